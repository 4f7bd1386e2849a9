#pragma once

#include <memory>
#include <string>

#include "inkling/io/file.hpp"

namespace inkling {

/// Hashes a file while a reader reads it, so that a large zip is not unpacked a second time.
class FileDigest {
 public:
  explicit FileDigest(const File& file);

  /// The file to read.
  const File& file() const { return watched_; }
  /// Reads the file itself only if the reader stopped early.
  std::string finish() const;

 private:
  std::shared_ptr<std::string> digest_ = std::make_shared<std::string>();
  File watched_;
};

}  // namespace inkling
