#pragma once

#include <ferry/backend/detail/builtin_kernel.hpp>
#include <ferry/codec/policy.hpp>
#include <ferry/core/detail/config.hpp>

#include <cstdint>

namespace ferry::detail {

#ifdef __CUDA_ARCH__
/// Each load may cross the link, so a thread has several in flight before it stores any.
template <class Step>
__device__ void copy_in_steps(const void* from, void* to, unsigned bytes) {
  constexpr unsigned depth = plain_block_bytes / codec_threads / sizeof(uint4);
  const unsigned steps = bytes / sizeof(Step);
#pragma unroll 1
  for (unsigned first = threadIdx.x; first < steps; first += depth * codec_threads) {
    Step held[depth]{};
    for (unsigned i = 0, at = first; i < depth; ++i, at += codec_threads) {
      if (at < steps) held[i] = static_cast<const Step*>(from)[at];
    }
    for (unsigned i = 0, at = first; i < depth; ++i, at += codec_threads) {
      if (at < steps) static_cast<Step*>(to)[at] = held[i];
    }
  }
}

[[gnu::noinline]] inline __device__ void copy_by_thread_block(const void* from, void* to,
                                                              unsigned bytes) {
  const std::uintptr_t bits =
      reinterpret_cast<std::uintptr_t>(from) | reinterpret_cast<std::uintptr_t>(to) | bytes;
  if (bits % sizeof(uint4) == 0) {
    copy_in_steps<uint4>(from, to, bytes);
  } else if (bits % sizeof(unsigned) == 0) {
    copy_in_steps<unsigned>(from, to, bytes);
  } else {
    copy_in_steps<unsigned char>(from, to, bytes);
  }
}
#endif

/// Copies between a group's workspace and all other memory. All its threads make each call
/// together, and none waits for the others.
struct group_memory {
  FERRY_DETAIL_HOST_DEVICE void read(const void* from, void* own, unsigned bytes) const noexcept {
#ifdef __CUDA_ARCH__
    copy_by_thread_block(from, own, bytes);
#else
    on_host->read(from, own, bytes);
#endif
  }

  FERRY_DETAIL_HOST_DEVICE void write(const void* own, void* to, unsigned bytes) const noexcept {
#ifdef __CUDA_ARCH__
    copy_by_thread_block(own, to, bytes);
#else
    on_host->write(own, to, bytes);
#endif
  }

  const kernel_memory* on_host = nullptr;
};

}  // namespace ferry::detail
