#pragma once

#include <concepts>
#include <cstddef>

namespace ferry {
namespace pinned {

/// The axis of the policies that decide where pinned host memory comes from.
struct axis {};

}  // namespace pinned

/// Hands out pinned host memory that kernels can reach at its own address, for staging and for
/// `allocate_pinned`.
///
/// It is called, and reports exhaustion, as an `allocator_policy` is. ferry gives a block back only
/// when all work on it is done.
template <class Policy>
concept pinned_policy =
    std::same_as<typename Policy::axis, pinned::axis> && std::move_constructible<Policy> &&
    requires(Policy& policy, void* data, std::size_t n) {
      { policy.allocate(n, n) } -> std::same_as<void*>;
      { policy.deallocate(data, n, n) } noexcept;
    };

}  // namespace ferry
