#pragma once

#include <ferry/core/stream_ref.hpp>

#include <concepts>
#include <cstddef>

namespace ferry {
namespace allocator {

/// The axis of the policies that decide where device memory comes from.
struct axis {};

}  // namespace allocator

/// Hands out device memory that is valid for later work on the stream.
///
/// An engine and its forks share one, and call it one at a time with their device current. It
/// reports exhaustion by `std::bad_alloc`, a null pointer or a `ferry::error`. ferry gives a block
/// back only when all work on it is done, unless the policy declares `stream_ordered = true`: then
/// work may still be queued on the stream passed to `deallocate`. A `trim()` member is optional.
template <class Policy>
concept allocator_policy =
    std::same_as<typename Policy::axis, allocator::axis> && std::move_constructible<Policy> &&
    requires(Policy& policy, stream_ref stream, void* data, std::size_t n) {
      { policy.allocate(stream, n, n) } -> std::same_as<void*>;
      { policy.deallocate(stream, data, n, n) } noexcept;
    };

}  // namespace ferry
