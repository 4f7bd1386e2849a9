#pragma once

namespace tbb {

struct task_arena {
  explicit task_arena(int /*threads*/) {}
  void execute(const auto& work) const { work(); }
};

namespace this_task_arena {
void isolate(const auto& work) { work(); }
}  // namespace this_task_arena

}  // namespace tbb
