#pragma once

#include <filesystem>
#include <string_view>

namespace inkling {

/// `create` fails where the file exists. `scratch` replaces a file, can read it back, and follows no link.
enum class Opening { read, create, replace, append, scratch };

/// An open file or folder, for what streams cannot do: report a full disk, reach the disk, and lock.
/// Failures are `std::filesystem::filesystem_error`.
class Descriptor {
 public:
  Descriptor(std::filesystem::path path, Opening opening);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  void write(std::string_view bytes) const;
  /// Writes all that `source` holds.
  void copy(const Descriptor& source) const;
  void sync() const;
  /// Waits for any other holder, and lasts until this is closed. Does nothing where the disk has no locks.
  void lock() const;
  /// As `lock`, but false at once where another holds it.
  bool try_lock() const;

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  int number_;
};

}  // namespace inkling
