// What the recorder's shared code needs of the system, for Windows.
#include <array>
#include <random>

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

#include "inkling/collect/secrets.hpp"
#include "inkling/platform/descriptor.hpp"
#include "inkling/platform/process.hpp"

namespace inkling {
namespace {

/// In the order of `Opening`. Windows syncs only a file that is open for writing.
constexpr std::array open_flags{_O_RDWR, _O_WRONLY | _O_CREAT | _O_EXCL, _O_WRONLY | _O_CREAT | _O_TRUNC,
                                _O_WRONLY | _O_CREAT | _O_APPEND, _O_RDWR | _O_CREAT | _O_TRUNC};

/// A folder cannot be opened, so a file beside it stands in, and goes when it is closed.
int open_path(const std::filesystem::path& path, Opening opening) {
  const bool is_folder = std::filesystem::is_directory(path);
  std::filesystem::path file = path;
  if (is_folder) file = std::filesystem::canonical(path) += ".lock";
  const int flags = is_folder ? _O_RDWR | _O_CREAT | _O_TEMPORARY : open_flags.at(static_cast<std::size_t>(opening));
  return _wsopen(file.c_str(), flags | _O_BINARY, _SH_DENYNO, _S_IREAD | _S_IWRITE);
}

bool lock_first_byte(int number, DWORD flags) {
  OVERLAPPED start{};
  return LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(number)), LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0, &start);
}

}  // namespace

Descriptor::Descriptor(std::filesystem::path path, Opening opening)
    : path_(std::move(path)), number_(open_path(path_, opening)) {
  if (number_ < 0) fail();
}

Descriptor::~Descriptor() { _close(number_); }

void Descriptor::write(std::string_view bytes) const {
  if (_write(number_, bytes.data(), bytes.size()) != std::ssize(bytes)) fail();
}

void Descriptor::sync() const {
  if (_commit(number_) != 0) fail();
}

void Descriptor::lock() const { lock_first_byte(number_, 0); }

bool Descriptor::try_lock() const { return lock_first_byte(number_, LOCKFILE_FAIL_IMMEDIATELY); }

void Descriptor::fail() const {
  throw std::filesystem::filesystem_error("cannot use", path_, {errno, std::generic_category()});
}

/// The recorder's folder is in the user's profile, whose rights its files inherit.
void make_new_files_private() {}

std::string collect::random_code(std::size_t length) {
  std::random_device random;
  std::string code(length, ' ');
  for (char& c : code) c = static_cast<char>('A' + random() % 26);
  return code;
}

}  // namespace inkling
