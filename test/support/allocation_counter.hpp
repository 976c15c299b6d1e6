#pragma once

#include <cstddef>

namespace test {

/// The calls of `operator new` that this thread has made.
std::size_t allocations_so_far() noexcept;

/// Makes one `operator new` of this thread fail, after `successes` more. `SIZE_MAX` calls that off.
void fail_allocation_after(std::size_t successes) noexcept;

template <class Action>
std::size_t allocations_in(Action action) {
  const std::size_t before = allocations_so_far();
  action();
  return allocations_so_far() - before;
}

}  // namespace test
