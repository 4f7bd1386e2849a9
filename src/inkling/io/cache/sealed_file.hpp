/// Files that are encrypted and authenticated a block at a time, so that neither end holds the whole in memory.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace inkling {

using SealKey = std::array<unsigned char, 32>;

struct SealedStream;

/// Failures are `std::runtime_error`.
class SealedWriter {
 public:
  /// Replaces the file with one that only its owner may open.
  SealedWriter(const std::filesystem::path& path, const SealKey& key);

  void write(std::string_view bytes);
  /// Without this, the last block is lost.
  void finish();

 private:
  std::shared_ptr<SealedStream> stream_;
};

/// Gives only bytes that were written under this key. A missing, changed or short file is a `std::runtime_error`.
class SealedReader {
 public:
  SealedReader(const std::filesystem::path& path, const SealKey& key);

  void read(std::span<char> bytes);

 private:
  std::shared_ptr<SealedStream> stream_;
  std::string_view unread_;
};

}  // namespace inkling
