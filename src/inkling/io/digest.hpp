#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "inkling/io/file.hpp"

namespace inkling {

/// XXH3-128, in hexadecimal. It tells contents apart at the speed of reading them; secrets need `hash_of`.
std::string digest_of(std::string_view bytes);

/// Works out `digest_of` a file while a reader reads it, so that a large zip is not unpacked a second time.
class FileDigest {
 public:
  explicit FileDigest(const File& file);

  /// The file to read.
  const File& file() const { return watched_; }
  /// Reads the file itself only if no reader got to its end.
  std::string finish() const;

 private:
  std::shared_ptr<std::string> digest_ = std::make_shared<std::string>();
  File watched_;
};

}  // namespace inkling
