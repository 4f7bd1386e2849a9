#include "inkling/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace inkling {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::mutex mutex;
  std::atomic<std::size_t> first_failed = count;
  std::exception_ptr failure;
  const auto guarded = [&](std::size_t i) {
    if (i > first_failed) return;
    try {
      job(i);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (i > first_failed) return;
      first_failed = i;
      failure = std::current_exception();
    }
  };
  // Isolated, so that a thread that waits for an inner loop starts no outer job on top of its own.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, guarded); });
  if (failure) std::rethrow_exception(failure);
}

void with_threads(int threads, const std::function<void()>& work) {
  const int cores = tbb::info::default_concurrency();
  tbb::task_arena(threads > 0 ? std::min(threads, cores) : cores).execute(work);
}

}  // namespace inkling
