#pragma once

#include <atomic>
#include <cstdint>

namespace ferry::detail {

/// It goes up before and after a pin guard's registration ends. What was found pinned stays pinned
/// while this stays the same, unless a buffer dies or the program unregisters the memory itself.
[[gnu::visibility("default")]] inline std::atomic<std::uint64_t>& unpin_count() noexcept {
  static std::atomic<std::uint64_t> count{0};
  return count;
}

}  // namespace ferry::detail
