#pragma once

#include <cstddef>

namespace ferry {

/// The bytes of a task's current call, or of its last one.
struct task_progress {
  std::size_t done = 0;
  std::size_t total = 0;

  friend bool operator==(const task_progress&, const task_progress&) = default;
};

}  // namespace ferry
