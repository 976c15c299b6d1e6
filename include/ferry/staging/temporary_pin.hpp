#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/pinned/detail/registrations.hpp>

#include <cstddef>
#include <memory>
#include <span>

namespace ferry::staging {

/// Pins a user's memory for a strategy, until it is destroyed. That waits for the whole device.
///
/// Meanwhile other calls of ferry treat the memory as pageable, and `pin` of it waits. Parts that
/// were pinned already stay as they are, so the range may lie in several registrations.
class temporary_pin {
 public:
  /// It throws `ferry::error`, and pins nothing, if the device cannot pin all of the range or
  /// another `temporary_pin` holds some of it. With `read_only` the device must not write it.
  temporary_pin(const backend::any_device& device, std::span<const std::byte> memory,
                bool read_only) {
    const detail::driver_scope scope{*driver_of(device)};
    range_ = std::make_unique<detail::pinned_range<>>(driver_of(device), nullptr, memory.data(),
                                                      memory.size(), read_only);
  }

 private:
  std::unique_ptr<detail::pinned_range<>> range_;
};

}  // namespace ferry::staging
