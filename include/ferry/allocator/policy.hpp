#pragma once

#include <ferry/core/detail/declaring_class.hpp>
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
/// work may still be queued on the stream passed to `deallocate`.
///
/// Three members are optional: `attach`, as in `attachable`; `trim()`, which gives back idle
/// memory; and `enable_peer_access(int peer)`, which precedes each use of a block by that other
/// device.
template <class Policy>
concept allocator_policy =
    std::same_as<typename Policy::axis, allocator::axis> && std::move_constructible<Policy> &&
    requires(Policy& policy, stream_ref stream, void* data, std::size_t n) {
      { policy.allocate(stream, n, n) } -> std::same_as<void*>;
      { policy.deallocate(stream, data, n, n) } noexcept;
    };

namespace detail {

template <class Policy>
constexpr bool inherits_reuse_at_once() noexcept;

}  // namespace detail

namespace allocator {

/// Specialise it as true for a policy that only keeps a list of its free memory: `deallocate`
/// leaves the bytes alone, and they stay valid until `trim()` or the policy's end. It then gets a
/// block back while work on it is still queued, and ferry makes the next user's stream wait for
/// that work. A derived class keeps the promise only if it declares neither `allocate` nor
/// `deallocate`, or is an `adaptor`.
template <allocator_policy Policy>
inline constexpr bool enable_reuse_at_once = detail::inherits_reuse_at_once<Policy>();

}  // namespace allocator

namespace detail {

template <class Policy>
constexpr bool inherits_reuse_at_once() noexcept {
  if constexpr (requires {
                  requires std::same_as<declaring_class<&Policy::allocate>,
                                        declaring_class<&Policy::deallocate>>;
                }) {
    using base = declaring_class<&Policy::allocate>;
    if constexpr (!std::same_as<base, Policy> && allocator_policy<base>)
      return allocator::enable_reuse_at_once<base>;
  }
  return false;
}

template <class Policy>
concept declares_stream_order = Policy::stream_ordered;

template <class Policy>
concept has_trim = requires(Policy& policy) { policy.trim(); };

template <class Policy>
concept has_peer_access = requires(Policy& policy, int peer) { policy.enable_peer_access(peer); };

}  // namespace detail
}  // namespace ferry
