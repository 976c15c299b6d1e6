#pragma once

#include <ferry/core/detail/because.hpp>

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
/// when all work on it is done. It may be `attachable`.
template <class Policy>
concept pinned_policy =
    std::same_as<typename Policy::axis, pinned::axis> && std::move_constructible<Policy> &&
    requires(Policy& policy, void* data, std::size_t n) {
      { policy.allocate(n, n) } -> std::same_as<void*>;
      { policy.deallocate(data, n, n) } noexcept;
    };

namespace pinned {

/// Specialise it as true for a policy whose `deallocate` may run beside any other call. A free that
/// waits for the device then holds up no other thread. A derived class does not inherit it.
template <pinned_policy Policy>
inline constexpr bool enable_concurrent_calls = false;

/// Specialise it as true for a policy with `allocate_staging(bytes, alignment)`. ferry then calls
/// that for its own staging, which no user and no forked child reads, and frees it by `deallocate`.
/// A derived class does not inherit it, so that its own `allocate` sees every request.
template <pinned_policy Policy>
inline constexpr bool enable_allocate_staging = false;

}  // namespace pinned

namespace detail {

template <class Policy>
concept has_allocate_staging = requires(Policy& policy, std::size_t n) {
  { policy.allocate_staging(n, n) } -> std::same_as<void*>;
};

template <class Policy>
constexpr auto diagnose_pinned() {
  if constexpr (!pinned_policy<Policy>) {
    return because::pinned_policy_needs_allocate_and_noexcept_deallocate<Policy>{};
  } else {
    return unless<!pinned::enable_allocate_staging<Policy> || has_allocate_staging<Policy>,
                  because::enable_allocate_staging_needs_a_member_allocate_staging<Policy>>{};
  }
}

}  // namespace detail
}  // namespace ferry
