#pragma once

#include <ferry/backend/detail/kernel_abi.hpp>
#include <ferry/core/launch_shape.hpp>
#include <ferry/core/size.hpp>

#include <algorithm>
#include <cstddef>

namespace ferry::detail {

/// The launch of a kernel that copies over the link, has work for so many `threads`, and has
/// `bytes_each` in flight in each thread.
///
/// A matrix product needs whole multiprocessors, and loses each one that holds a block of ours. So
/// the blocks are large, and only as many as keep the link busy. Writes to the host need fewer, and
/// more of them would fill the queues of the memory system that other kernels use too.
inline launch_shape link_shape(std::size_t threads, std::size_t bytes_each,
                               bool writes_host) noexcept {
  constexpr std::size_t most_blocks = 8;
  const std::size_t in_flight = writes_host ? 256 * kib : 512 * kib;
  const std::size_t blocks =
      std::min({divide_up(threads, kernel_block_threads), most_blocks,
                divide_up(in_flight, max_block_threads * std::max<std::size_t>(bytes_each, 1))});
  return {
      .grid = blocks,
      .block = std::min<std::size_t>(round_up(divide_up(threads, blocks), 32), max_block_threads)};
}

}  // namespace ferry::detail
