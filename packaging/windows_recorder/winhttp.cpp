#include <array>
#include <memory>

#include <windows.h>
#include <winhttp.h>

#include "inkling/collect/recorder/client.hpp"
#include "inkling/collect/upload.hpp"

namespace inkling::collect {
namespace {

using Internet = std::unique_ptr<void, decltype(&WinHttpCloseHandle)>;

Reply unreached() {
  const DWORD cause = GetLastError();
  return {0,
          {{"error", "The study's server cannot be reached, or its certificate is not trusted (error " +
                         std::to_string(cause) + ")."}}};
}

Reply read_reply(HINTERNET request) {
  DWORD status = 0;
  DWORD count = sizeof status;
  if (!WinHttpQueryHeaders(request, WINHTTP_QUERY_STATUS_CODE | WINHTTP_QUERY_FLAG_NUMBER, nullptr, &status, &count,
                           nullptr))
    return unreached();
  std::string text;
  std::array<char, 8192> block{};
  while (text.size() < upload_limit_bytes && WinHttpReadData(request, block.data(), block.size(), &count) && count > 0)
    text.append(block.data(), count);
  Json body = Json::parse(text, nullptr, false);
  // Such as the page of a proxy whose server is down. It must count neither as stored nor as refused.
  if (!body.is_object()) return {0, Json::object()};
  return {static_cast<int>(status), std::move(body)};
}

}  // namespace

Reply Client::request(std::string_view path, const std::string* json) const {
  const auto wide = [](std::string_view text) { return std::wstring(text.begin(), text.end()); };
  const std::wstring server = wide(server_);
  std::array<wchar_t, 256> host{};
  URL_COMPONENTS url{.dwStructSize = sizeof url, .lpszHostName = host.data(), .dwHostNameLength = host.size()};
  if (!WinHttpCrackUrl(server.c_str(), 0, 0, &url)) return unreached();
  const bool secure = url.nScheme == INTERNET_SCHEME_HTTPS;
  // A request in the clear is for this machine, and must not leave it.
  const Internet session(
      WinHttpOpen(L"Inkling", secure ? WINHTTP_ACCESS_TYPE_AUTOMATIC_PROXY : WINHTTP_ACCESS_TYPE_NO_PROXY, nullptr,
                  nullptr, 0),
      WinHttpCloseHandle);
  if (!session) return unreached();
  WinHttpSetTimeouts(session.get(), 5000, 5000, 30'000, 30'000);
  const Internet connection(WinHttpConnect(session.get(), host.data(), url.nPort, 0), WinHttpCloseHandle);
  if (!connection) return unreached();
  const Internet request(WinHttpOpenRequest(connection.get(), json ? L"PUT" : L"GET", wide(path).c_str(), nullptr,
                                            nullptr, nullptr, secure ? WINHTTP_FLAG_SECURE : 0),
                         WinHttpCloseHandle);
  DWORD disabled = WINHTTP_DISABLE_REDIRECTS;
  const std::wstring headers = L"Content-Type: application/json\r\nAuthorization: Bearer " + wide(token_);
  std::string body = json ? *json : "";
  const bool answered =
      request && WinHttpSetOption(request.get(), WINHTTP_OPTION_DISABLE_FEATURE, &disabled, sizeof disabled) &&
      WinHttpSendRequest(request.get(), headers.c_str(), headers.size(), body.data(), body.size(), body.size(), 0) &&
      WinHttpReceiveResponse(request.get(), nullptr);
  return answered ? read_reply(request.get()) : unreached();
}

}  // namespace inkling::collect
