#include "cli/console.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

namespace inkling::cli {
namespace {

constexpr std::chrono::milliseconds drawing_interval(100);

void to_standard_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

std::string printable(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(safe, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
  return safe;
}

Console::Console() : on_terminal_(isatty(STDERR_FILENO) == 1) {}

void Console::begin(std::string_view stage, std::size_t total) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  stage_ = printable(stage);
  total_ = total;
  done_ = 0;
  next_drawing_ = std::chrono::steady_clock::now() + drawing_interval;
}

void Console::advance(std::size_t units) {
  if (!on_terminal_) return;
  const std::scoped_lock lock(mutex_);
  done_ += units;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_drawing_) return;
  next_drawing_ = now + drawing_interval;
  bar_shown_ = true;
  const std::size_t percent = total_ == 0 ? 0 : std::min<std::size_t>(100, 100 * done_ / total_);
  to_standard_error(total_ == 0
                        ? fmt::format("\r{:.40} {}\x1b[K", stage_, fmt::group_digits(done_))
                        : fmt::format("\r{:.40} [{:<25}] {:3}%\x1b[K", stage_, std::string(percent / 4, '#'), percent));
}

void Console::warn(std::string_view message) { say(fmt::format("Warning: {}", message)); }

void Console::say(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  to_standard_error(printable(message) + '\n');
}

void Console::print(std::string_view text) {
  finish();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void Console::finish() {
  const std::scoped_lock lock(mutex_);
  erase_bar();
}

void Console::erase_bar() {
  if (bar_shown_) to_standard_error("\r\x1b[K");
  bar_shown_ = false;
}

}  // namespace inkling::cli
