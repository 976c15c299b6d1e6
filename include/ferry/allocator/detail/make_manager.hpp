#pragma once

// Chooses the manager of an allocator policy at compile time, so that a program compiles no other.

#include <ferry/allocator/adaptor.hpp>
#include <ferry/allocator/detail/any_allocator.hpp>
#include <ferry/allocator/detail/at_once_manager.hpp>
#include <ferry/allocator/detail/memory_manager.hpp>
#include <ferry/allocator/detail/ordered_manager.hpp>
#include <ferry/allocator/plain.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/allocator/pooled.hpp>
#include <ferry/core/options.hpp>

#include <memory>
#include <type_traits>
#include <utility>

namespace ferry::detail {

template <reuse When>
[[gnu::cold]] memory_manager* new_manager_for(const manager_setup& setup) {
  if constexpr (When == reuse::at_once) {
    return new at_once_manager<>{setup};
  } else if constexpr (When == reuse::in_stream_order) {
    return new ordered_manager{setup};
  } else {
    return new memory_manager{setup};
  }
}

/// A dry run replaces a policy that would take real memory by one that gets its blocks back as
/// soon.
template <allocator_policy Policy>
[[gnu::cold]] std::unique_ptr<any_allocator> erase_allocator(Policy policy,
                                                             const driver_ptr& device,
                                                             const options& sizes) {
  if constexpr (!uses_attached_device<Policy>()) {
    using substitute = std::conditional_t<reuse_of<Policy>() == reuse::when_done, allocator::plain,
                                          allocator::pooled>;
    if (device->dry()) return erase_allocator(substitute{}, device, sizes);
  }
  std::unique_ptr<any_allocator> erased{
      new erased_allocator<Policy>{std::move(policy), device, sizes}};
  erased->new_manager = &new_manager_for<reuse_of<Policy>()>;
  return erased;
}

/// The manager of an engine's device memory. `allocator` comes from `erase_allocator`.
inline std::shared_ptr<memory_manager> make_memory_manager(
    std::unique_ptr<any_allocator> allocator, const std::shared_ptr<stream_set>& streams,
    const options& sizes) {
  return memory_manager::share(allocator->new_manager(
      {allocator, streams, {.protect_forks = sizes.protect_forks}, sizes.device_budget}));
}

}  // namespace ferry::detail
