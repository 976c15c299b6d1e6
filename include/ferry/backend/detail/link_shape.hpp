#pragma once

#include <ferry/backend/detail/kernel_abi.hpp>
#include <ferry/core/launch_shape.hpp>
#include <ferry/core/size.hpp>

#include <algorithm>
#include <cstddef>

namespace ferry::detail {

/// The bytes that a kernel must have in flight to keep the link busy, with runs of this size.
///
/// Stores to the host that the link cannot take yet fill queues that other kernels use too. So a
/// kernel that writes gets no more than it needs, and long runs, which miss the TLB less, need
/// less. With under 136 KiB, both thread blocks would fit one multiprocessor, and run at its speed.
constexpr std::size_t bytes_in_flight(bool writes_host, std::size_t run_bytes) noexcept {
  if (!writes_host) return 512 * kib;
  return run_bytes >= 16 * kib ? 136 * kib : 224 * kib;
}

/// The launch of a kernel that copies over the link, has work for `threads` threads, and has
/// `bytes_each` in flight in each thread.
///
/// A matrix product needs whole multiprocessors, and loses each one that holds a block of ours. So
/// the blocks are large, and only as many as hold `in_flight` bytes.
inline launch_shape link_shape(std::size_t threads, std::size_t bytes_each, std::size_t in_flight) {
  constexpr std::size_t most_blocks = 8;
  const std::size_t enough = divide_up(in_flight, std::max<std::size_t>(bytes_each, 1));
  // One multiprocessor cannot fill the link.
  const std::size_t blocks =
      std::min(divide_up(threads, kernel_block_threads),
               std::clamp<std::size_t>(divide_up(enough, max_block_threads), 2, most_blocks));
  const std::size_t each = round_up(divide_up(std::min(threads, enough), blocks), 32);
  return {.grid = blocks, .block = std::min<std::size_t>(each, max_block_threads)};
}

}  // namespace ferry::detail
