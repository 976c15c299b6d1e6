#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/core/size.hpp>

#include <unistd.h>

#include <atomic>
#include <cstddef>

namespace ferry::detail {

/// Comes before a wait for a transfer that host functions copy. CUDA's own wait spins, on a core
/// that they and their helpers need. This sleeps instead, and stops early enough that the transfer
/// outlasts its last sleep.
///
/// `is_done` must ask the device, since host functions are skipped after a device fault.
template <class IsDone>
void sleep_while_copying(const driver& device, const std::atomic<std::size_t>& uncopied_bytes,
                         IsDone is_done) {
  // The race checker's streams advance only for a wait.
  if (device.checker() != nullptr) return;
  while (uncopied_bytes > 16 * mib && !is_done()) ::usleep(100);
}

}  // namespace ferry::detail
