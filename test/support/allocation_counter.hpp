#pragma once

#include <cstddef>

namespace test {

/// The calls of `operator new` that this thread has made.
std::size_t allocations_so_far() noexcept;

template <class Action>
std::size_t allocations_in(Action action) {
  const std::size_t before = allocations_so_far();
  action();
  return allocations_so_far() - before;
}

}  // namespace test
