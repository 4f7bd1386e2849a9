#include "inkling/platform/descriptor.hpp"

#include <array>
#include <cerrno>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace inkling {
namespace {

/// In the order of `Opening`.
constexpr std::array open_flags{O_RDONLY, O_WRONLY | O_CREAT | O_EXCL, O_WRONLY | O_CREAT | O_TRUNC,
                                O_WRONLY | O_CREAT | O_APPEND, O_RDWR | O_CREAT | O_TRUNC | O_NOFOLLOW};

}  // namespace

Descriptor::Descriptor(std::filesystem::path path, Opening opening)
    : path_(std::move(path)),
      number_(open(path_.c_str(), open_flags.at(static_cast<std::size_t>(opening)) | O_CLOEXEC, 0666)) {
  if (number_ < 0) fail();
}

Descriptor::~Descriptor() { close(number_); }

void Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(number_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) bytes.remove_prefix(count);
  }
}

void Descriptor::copy(const Descriptor& source) const {
  std::array<char, 65536> chunk{};
  off_t done = 0;
  while (const ssize_t count = pread(source.number_, chunk.data(), chunk.size(), done)) {
    if (count < 0) source.fail();
    write({chunk.data(), static_cast<std::size_t>(count)});
    done += count;
  }
}

void Descriptor::sync() const {
  // Some network disks cannot sync a folder.
  if (fsync(number_) != 0 && errno != EINVAL && errno != ENOTSUP) fail();
}

void Descriptor::lock() const { flock(number_, LOCK_EX); }

bool Descriptor::try_lock() const { return flock(number_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

void Descriptor::fail() const {
  const std::error_code cause(errno, std::generic_category());
  throw std::filesystem::filesystem_error("cannot use", path_, cause);
}

}  // namespace inkling
