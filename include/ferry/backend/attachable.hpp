#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/core/options.hpp>

namespace ferry {

/// An allocator, pinned or executor policy that wants to know its engine. The engine calls `attach`
/// once, before any other member, with its device and its options.
template <class Policy>
concept attachable = requires(Policy& policy, const backend::any_device& device,
                              const options& sizes) { policy.attach(device, sizes); };

namespace detail {

/// A class that derives from a built-in policy may hide `attach` behind an unrelated member. The
/// built-in policies have this friend, so that they are attached all the same.
template <class Policy>
concept wants_device =
    attachable<Policy> || requires(Policy& policy, const backend::any_device& device,
                                   const options& sizes) { attach_base(policy, device, sizes); };

template <class Policy>
void attach_policy([[maybe_unused]] Policy& policy,
                   [[maybe_unused]] const backend::any_device& device,
                   [[maybe_unused]] const options& sizes) {
  if constexpr (attachable<Policy>) {
    policy.attach(device, sizes);
  } else if constexpr (wants_device<Policy>) {
    attach_base(policy, device, sizes);
  }
}

}  // namespace detail
}  // namespace ferry
