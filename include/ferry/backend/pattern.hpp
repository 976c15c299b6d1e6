#pragma once

#include <ferry/backend/driver.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace ferry::detail {

/// Queues repeating a pattern of any length over `bytes`, starting `phase` bytes into it.
/// The pattern is read before the call returns.
inline void queue_pattern(driver& device, stream_ref stream, std::byte* to, std::size_t bytes,
                          std::span<const std::byte> pattern, std::size_t phase = 0) {
  const std::size_t period = std::min(pattern.size(), bytes);
  // The pattern travels in launch parameters, so a long one is written once in parts, then doubled.
  const bool whole = period <= max_pattern_bytes;
  std::array<std::byte, max_pattern_bytes> part{};
  for (std::size_t done = 0; done < period; done += part.size()) {
    const std::size_t size = std::min(part.size(), period - done);
    for (std::size_t i = 0; i < size; ++i) part[i] = pattern[(phase + done + i) % pattern.size()];
    device.fill(stream, to + done, whole ? bytes : size, std::span{part}.first(size));
  }
  if (whole) return;
  for (std::size_t done = period; done < bytes; done *= 2) {
    device.copy(stream, to, to + done, std::min(done, bytes - done));
  }
}

}  // namespace ferry::detail
