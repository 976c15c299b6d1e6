#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/core/options.hpp>

namespace ferry {

/// An allocator, pinned or executor policy that wants to know its engine. The engine calls `attach`
/// once, before any other member, with its device and its options.
template <class Policy>
concept attachable = requires(Policy& policy, const backend::any_device& device,
                              const options& sizes) { policy.attach(device, sizes); };

}  // namespace ferry
