#pragma once

#include <ferry/backend/detail/driver.hpp>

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
  // A fill kernel takes its pattern as a launch parameter, which limits its length. A longer
  // pattern is written once, in parts, and then doubled by copies. With no kernels, each part is a
  // memset of one byte.
  const std::size_t part_bytes =
      is_uniform(pattern) || device.has_kernels() ? max_pattern_bytes : 1;
  const bool whole = period <= part_bytes;
  std::array<std::byte, max_pattern_bytes> part{};
  for (std::size_t done = 0; done < period; done += part_bytes) {
    const std::size_t size = std::min(part_bytes, period - done);
    for (std::size_t i = 0; i < size; ++i) part[i] = pattern[(phase + done + i) % pattern.size()];
    device.fill(stream, to + done, whole ? bytes : size, std::span{part}.first(size));
  }
  if (whole) return;
  for (std::size_t done = period; done < bytes; done *= 2) {
    device.copy(stream, to, to + done, std::min(done, bytes - done));
  }
}

}  // namespace ferry::detail
