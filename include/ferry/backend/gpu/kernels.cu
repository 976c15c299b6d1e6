// ferry's own kernels. They reach users as the PTX in kernels_ptx.hpp, so that a program needs no
// nvcc to run them. After a change here or in kernel_abi.hpp, run cmake/embed-kernels.

#include <ferry/backend/gpu/kernel_abi.hpp>

#include <cstddef>
#include <cstdint>

namespace ferry::detail {

/// Repeats `pattern` over `size` bytes, as thread `rank` of `threads`.
/// There are at least `period` threads, and at least `word_bytes`.
__device__ inline void repeat(std::byte* to, std::size_t size, const std::byte* pattern,
                              unsigned period, unsigned rank, unsigned threads) {
  const std::size_t to_boundary = -reinterpret_cast<std::uintptr_t>(to) % word_bytes;
  const std::size_t head = to_boundary < size ? to_boundary : size;
  const std::size_t words = (size - head) / word_bytes;
  const std::size_t tail = head + words * word_bytes;
  if (rank < head) to[rank] = pattern[rank % period];
  if (tail + rank < size) to[tail + rank] = pattern[(tail + rank) % period];

  // With a stride of whole periods, a thread stores the same word every time.
  const unsigned stride = threads - threads % period;
  if (rank >= stride) return;
  unsigned phase = (static_cast<unsigned>(head) + rank * word_bytes) % period;
  const auto next_four = [&] {
    unsigned four = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
      four |= static_cast<unsigned>(pattern[phase]) << shift;
      phase = phase + 1 == period ? 0 : phase + 1;
    }
    return four;
  };
  const uint4 value{next_four(), next_four(), next_four(), next_four()};
  auto* const body = reinterpret_cast<uint4*>(to + head);
#pragma unroll 1
  for (std::size_t i = rank; i < words; i += stride) body[i] = value;
}

extern "C" __global__ void ferry_fill(std::byte* to, std::size_t size,
                                      const __grid_constant__ fill_pattern pattern) {
  repeat(to, size, pattern.bytes, pattern.size, blockIdx.x * blockDim.x + threadIdx.x,
         gridDim.x * blockDim.x);
}

}  // namespace ferry::detail
