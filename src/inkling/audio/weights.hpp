#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "inkling/base/json.hpp"

namespace inkling::audio {

/// A model's tensors, read one at a time from a safetensors file. A missing or misshapen one is a DataError.
class Weights {
 public:
  explicit Weights(std::filesystem::path path);

  std::vector<std::int64_t> shape(const std::string& name) const;
  std::vector<float> values(const std::string& name) const;
  std::vector<float> row(const std::string& name, std::int64_t index) const;

 private:
  std::vector<float> read(const std::string& name, std::int64_t first, std::int64_t count) const;
  [[noreturn]] void refuse() const;

  std::filesystem::path path_;
  std::uint64_t size_;
  Json tensors_;
  std::uint64_t header_size_ = 0;
};

}  // namespace inkling::audio
