#pragma once

// Hides memory that is pinned only for another thread's call, which may end at any moment.

#include <ferry/backend/detail/driver.hpp>
#include <ferry/core/error.hpp>

#include <atomic>

namespace ferry::detail {

struct transient_pins {
  using locator = location (*)(driver&, const void*);

  /// It is null until the first `staging::temporary_pin`, so other programs compile no table.
  [[gnu::visibility("default")]] static std::atomic<locator>& locate() noexcept {
    static std::atomic<locator> installed{nullptr};
    return installed;
  }
};

/// As `driver::locate`, but a transient registration is pageable memory that has bounds.
inline location locate_lasting(driver& device, const void* address) {
  const location found = device.locate(address);
  if (found.kind != space::pinned) return found;
  const transient_pins::locator again = transient_pins::locate();
  return again != nullptr ? again(device, address) : found;
}

/// Whether a copy may have failed only because a transient registration came between a query and
/// the copy. CUDA refuses a range that lies partly in a registration.
inline bool may_have_met_transient_pin(const error& failure) noexcept {
  return failure.code() == errc::invalid_argument && transient_pins::locate() != nullptr;
}

}  // namespace ferry::detail
