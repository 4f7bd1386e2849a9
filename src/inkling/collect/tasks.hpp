#pragma once

#include <array>
#include <string_view>

namespace inkling::collect {

/// What is kept of the words that a participant types.
enum class KeptText { none, to_compare_with_prompt, as_language };

struct Task {
  std::string_view name;
  KeptText text;
  /// Whether one sitting goes through all its prompts, or takes the next in turn.
  bool all_prompts = false;
};

/// Typing outside the study's pages, from `inkling record` or a phone's keyboard.
inline constexpr std::string_view everyday_task = "everyday";

inline constexpr std::array<Task, 6> tasks{{{"copy", KeptText::none},
                                            {"picture", KeptText::as_language},
                                            {"conversation", KeptText::as_language, true},
                                            {"sentence", KeptText::to_compare_with_prompt},
                                            {"writing", KeptText::as_language},
                                            {everyday_task, KeptText::none}}};

/// Null for an unknown name.
constexpr const Task* find_task(std::string_view name) {
  for (const Task& task : tasks) {
    if (task.name == name) return &task;
  }
  return nullptr;
}

}  // namespace inkling::collect
