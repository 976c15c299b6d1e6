#pragma once

// Keeps ferry's other calls away from memory that is pinned only for one call, which may end at any
// moment. They treat it as pageable, and give it to the driver only after it has been unpinned.
// CUDA faults if a range is unregistered while another thread queues a copy of it.

#include <ferry/backend/detail/driver.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace ferry::detail {

/// One thread's use of a range of host memory. See `range_claims`.
struct range_claim {
  const std::byte* data;
  std::size_t bytes;
  bool pins = false;  ///< If not, the driver copies the range.
  /// No private mapping of a file comes between `data` and this address. A claim that continues
  /// another of its thread takes this over, since finding it out is slow.
  std::uintptr_t pinnable_end = 0;
  int thread = 0;
  range_claim* next = nullptr;
};

struct transient_pins {
  location (*locate)(driver&, const void*);
  void (*claim)(range_claim&);
  void (*release)(range_claim&) noexcept;

  /// It is null until the first `staging::temporary_pin`, so other programs compile no table.
  [[gnu::visibility("default")]] static std::atomic<const transient_pins*>& installed() noexcept {
    static std::atomic<const transient_pins*> functions{nullptr};
    return functions;
  }
};

/// As `driver::locate`, but a transient registration is pageable memory that has bounds.
inline location locate_lasting(driver& device, const void* address) {
  const location found = device.locate(address);
  if (found.kind != space::pinned) return found;
  const transient_pins* const pins = transient_pins::installed();
  return pins != nullptr ? pins->locate(device, address) : found;
}

/// Hold it while pageable memory is given to the driver. It waits until no other thread has a
/// transient pin in the range, and keeps new ones out.
class driver_copy_scope {
 public:
  driver_copy_scope(const std::byte* data, std::size_t bytes)
      : pins_{bytes != 0 ? transient_pins::installed().load() : nullptr}, claim_{data, bytes} {
    if (pins_ != nullptr) pins_->claim(claim_);
  }
  driver_copy_scope(const driver_copy_scope&) = delete;
  driver_copy_scope& operator=(const driver_copy_scope&) = delete;
  ~driver_copy_scope() {
    if (pins_ != nullptr) pins_->release(claim_);
  }

 private:
  const transient_pins* const pins_;
  range_claim claim_;
};

}  // namespace ferry::detail
