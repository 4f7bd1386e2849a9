/// This folder stands in for TBB under scripts/check-threads. ThreadSanitizer cannot see how TBB, which is not
/// instrumented, orders its work, and would report races that are none.
#pragma once

#include <thread>

namespace tbb {

/// Neighbouring jobs always run on different threads, with nothing to order them, so that a race does not hide by luck.
template <class Index, class Job>
void parallel_for(Index first, Index end, const Job& job) {
  const auto every_other = [&](Index start) {
    for (Index i = start; i < end; i += 2) job(i);
  };
  std::jthread helper;
  if (end - first > 1) helper = std::jthread(every_other, first + 1);
  every_other(first);
}

}  // namespace tbb
