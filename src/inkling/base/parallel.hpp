#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

namespace inkling {

/// Runs `job(0)` to `job(count - 1)` on the shared threads; loops may nest. When jobs throw, the error of the
/// lowest index is the one passed on, so that a message does not depend on the threads.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job);

/// The results of `job(i)`, in order.
template <class Job>
auto parallel_map(std::size_t count, const Job& job) {
  using Result = std::invoke_result_t<Job, std::size_t>;
  static_assert(!std::is_same_v<Result, bool>, "vector<bool> shares bytes between jobs");
  std::vector<Result> results(count);
  parallel_for(count, [&](std::size_t i) { results[i] = job(i); });
  return results;
}

/// Runs `work` with its parallel loops on at most `threads` threads; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace inkling
