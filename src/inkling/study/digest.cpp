#include "inkling/study/digest.hpp"

#include <vector>

#include "inkling/io/hash.hpp"

namespace inkling {
namespace {

/// Chains the hashes of fixed blocks, so that the result does not depend on how much each read asks for.
struct HashingStream {
  static constexpr std::size_t block_size = std::size_t{1} << 16U;

  File::Stream source;
  std::shared_ptr<std::string> digest;
  std::uint64_t unread;
  std::string block;
  std::string chain;

  std::size_t operator()(std::span<char> buffer) {
    const std::size_t count = source(buffer);
    for (std::string_view fresh(buffer.data(), count); !fresh.empty();) {
      const std::string_view part = fresh.substr(0, block_size - block.size());
      block += part;
      fresh.remove_prefix(part.size());
      if (block.size() == block_size) chain = hash_of(chain + hash_of(std::exchange(block, {})));
    }
    unread -= count;
    if (count == 0 || unread == 0) *digest = hash_of(chain + block);
    return count;
  }
};

}  // namespace

FileDigest::FileDigest(const File& file)
    : watched_(file.path(), file.size(),
               [file, digest = digest_] { return File::Stream(HashingStream{file.open(), digest, file.size()}); }) {}

std::string FileDigest::finish() const {
  if (digest_->empty()) {
    std::vector<char> buffer(HashingStream::block_size);
    for (const File::Stream stream = watched_.open(); stream(buffer) > 0;) continue;
  }
  return *digest_;
}

}  // namespace inkling
