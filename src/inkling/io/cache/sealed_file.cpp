#include "inkling/io/cache/sealed_file.hpp"

#include <cstdio>
#include <stdexcept>
#include <string>

#include <fcntl.h>
#include <sodium.h>

namespace inkling {
namespace {

constexpr std::size_t plain_block_size = 65536;
constexpr std::size_t seal_size = crypto_secretstream_xchacha20poly1305_ABYTES;

using SealHeader = std::array<unsigned char, crypto_secretstream_xchacha20poly1305_HEADERBYTES>;

void require_sealed(bool success) {
  if (!success) throw std::runtime_error("the sealed file cannot be used");
}

}  // namespace

struct SealedStream {
  SealedStream(const std::filesystem::path& path, int flags, const char* mode)
      : file(fdopen(open(path.c_str(), flags | O_CLOEXEC, 0600), mode), std::fclose) {
    require_sealed(file && sodium_init() >= 0);
  }

  unsigned char* plain_bytes() { return reinterpret_cast<unsigned char*>(plain.data()); }

  void push_block() {
    crypto_secretstream_xchacha20poly1305_push(&state, sealed.data(), nullptr, plain_bytes(), plain.size(), nullptr, 0,
                                               0);
    require_sealed(std::fwrite(sealed.data(), plain.size() + seal_size, 1, file.get()) == 1);
    plain.clear();
  }

  std::string_view pull_block() {
    const std::size_t count = std::fread(sealed.data(), 1, sealed.size(), file.get());
    require_sealed(count > seal_size);
    plain.resize(count - seal_size);
    require_sealed(crypto_secretstream_xchacha20poly1305_pull(&state, plain_bytes(), nullptr, nullptr, sealed.data(),
                                                              count, nullptr, 0) == 0);
    return plain;
  }

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file;
  crypto_secretstream_xchacha20poly1305_state state{};
  std::string plain;
  std::array<unsigned char, plain_block_size + seal_size> sealed{};
};

SealedWriter::SealedWriter(const std::filesystem::path& path, const SealKey& key) {
  std::filesystem::remove(path);
  stream_ = std::make_shared<SealedStream>(path, O_WRONLY | O_CREAT | O_EXCL, "wb");
  SealHeader header{};
  crypto_secretstream_xchacha20poly1305_init_push(&stream_->state, header.data(), key.data());
  require_sealed(std::fwrite(header.data(), header.size(), 1, stream_->file.get()) == 1);
}

void SealedWriter::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, plain_block_size - stream_->plain.size());
    stream_->plain += part;
    bytes.remove_prefix(part.size());
    if (stream_->plain.size() == plain_block_size) stream_->push_block();
  }
}

void SealedWriter::finish() { stream_->push_block(); }

SealedReader::SealedReader(const std::filesystem::path& path, const SealKey& key)
    : stream_(std::make_shared<SealedStream>(path, O_RDONLY, "rb")) {
  SealHeader header{};
  require_sealed(std::fread(header.data(), header.size(), 1, stream_->file.get()) == 1);
  crypto_secretstream_xchacha20poly1305_init_pull(&stream_->state, header.data(), key.data());
}

void SealedReader::read(std::span<char> bytes) {
  while (!bytes.empty()) {
    if (unread_.empty()) unread_ = stream_->pull_block();
    const std::size_t count = unread_.copy(bytes.data(), bytes.size());
    unread_.remove_prefix(count);
    bytes = bytes.subspan(count);
  }
}

}  // namespace inkling
