#pragma once

// Counts this thread's allocations, and makes one of them, or one of its thread starts, fail.

#include <cstddef>
#include <cstdint>

namespace test {

/// The calls of `operator new` that this thread has made.
std::size_t allocations_so_far() noexcept;

template <class Action>
std::size_t allocations_in(Action action) {
  const std::size_t before = allocations_so_far();
  action();
  return allocations_so_far() - before;
}

/// The successes that are left before one failure.
struct countdown {
  static constexpr std::size_t never = SIZE_MAX;

  /// Whether this is the one that fails.
  bool step() noexcept { return left != never && left-- == 0; }

  std::size_t left = never;
};

countdown& until_allocation_fails() noexcept;
countdown& until_thread_start_fails() noexcept;

}  // namespace test
