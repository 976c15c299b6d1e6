#pragma once

// The body of the kernels that encode and decode, for ferry's codecs and for a user's.

#ifdef __CUDACC__

#include <ferry/encoded/detail/kernel_abi.hpp>

#include <cstddef>

namespace ferry::detail {

template <class Codecs, bool Encodes>
__device__ void code_blocks(const codec_descriptor& all) {
  __shared__ codec_workspace own;
  // A size that the compiler does not know keeps it from unrolling every loop of every codec.
  const codec::group threads{nullptr, threadIdx.x, blockDim.x};
#pragma unroll 1
  for (std::size_t index = blockIdx.x; index < all.blocks(); index += gridDim.x) {
    const block_coder<Codecs> block{all, index, threads, {}, own};
    if constexpr (Encodes) {
      block.encode();
    } else {
      block.decode();
    }
    threads.sync();
  }
}

template <class Codec, bool Encodes>
__global__ void __launch_bounds__(codec_threads) code_blocks_with(const codec_descriptor all) {
  code_blocks<codec_list<Codec>, Encodes>(all);
}

}  // namespace ferry::detail

#endif
