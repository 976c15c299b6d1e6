#pragma once

// The routines that copy between a user's memory and staging. They are chosen at run time and
// written as assembly, because users compile with no -march and <immintrin.h> is slow to compile.

#include <ferry/core/size.hpp>
#include <ferry/executor/detail/placement.hpp>
#include <ferry/staging/policy.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace ferry::detail {

using copy_routine = void (*)(const std::byte* from, std::byte* to, std::size_t bytes) noexcept;

inline void copy_cached(const std::byte* from, std::byte* to, std::size_t bytes) noexcept {
  std::memcpy(to, from, bytes);
}

#ifdef __x86_64__

inline constexpr std::size_t cache_line = 64;

/// Copies a line with stores that go past the caches, which saves reading the destination first.
[[gnu::always_inline]] inline void stream_line(const std::byte* from, std::byte* to) noexcept {
  // Each instruction is in both dialects, {AT&T|Intel}, since a user may pass -masm=intel.
  asm volatile(
      "vmovdqu {(%0), %%ymm0|ymm0, [%0]}\n\t"
      "vmovdqu {32(%0), %%ymm1|ymm1, [%0 + 32]}\n\t"
      "vmovntdq {%%ymm0, (%1)|[%1], ymm0}\n\t"
      "vmovntdq {%%ymm1, 32(%1)|[%1 + 32], ymm1}"
      :
      : "r"(from), "r"(to)
      : "xmm0", "xmm1", "memory");
}

/// Streams from eight places in turn, and returns the bytes that it copied. The hardware prefetches
/// only a few lines for each page that is being read, so this keeps eight times as many in flight.
[[gnu::always_inline]] inline std::size_t stream_interleaved(const std::byte* from, std::byte* to,
                                                             std::size_t bytes) noexcept {
  constexpr std::size_t ways = 8;
  constexpr std::size_t step = 4 * cache_line;
  constexpr std::size_t ahead = 2 * step;
  const std::size_t way_bytes = bytes / (ways * step) * step;
  for (std::size_t done = 0; done < way_bytes; done += step) {
    for (std::size_t first = done; first < ways * way_bytes; first += way_bytes) {
      for (std::size_t at = first; at < first + step; at += cache_line) {
        if (done + ahead < way_bytes) __builtin_prefetch(from + at + ahead, 0, 2);
        stream_line(from + at, to + at);
      }
    }
  }
  return ways * way_bytes;
}

[[gnu::noinline]] inline void copy_streaming_avx2(const std::byte* from, std::byte* to,
                                                  std::size_t bytes) noexcept {
  std::size_t done = std::min(-address_of(to) % cache_line, bytes);
  std::memcpy(to, from, done);
  // In a shorter range, the eight places would share pages.
  if (bytes >= 32 * kib) done += stream_interleaved(from + done, to + done, bytes - done);
  // The hardware prefetches only within a page, so this asks two pages ahead.
  constexpr std::size_t ahead = 8 * kib;
  for (std::size_t at = done; at < std::min(done + ahead, bytes); at += cache_line)
    __builtin_prefetch(from + at, 0, 2);
  for (; bytes - done >= cache_line; done += cache_line) {
    if (bytes - done > ahead) __builtin_prefetch(from + done + ahead, 0, 2);
    stream_line(from + done, to + done);
  }
  // Streaming stores are unordered until a fence.
  asm volatile("sfence\n\tvzeroupper"
               :
               :
               : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
                 "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "memory");
  std::memcpy(to + done, from + done, bytes - done);
}

/// Ordinary stores can go on while streaming stores drain, so on many threads a mix is fastest.
inline void copy_mixed_avx2(const std::byte* from, std::byte* to, std::size_t bytes) noexcept {
  const std::size_t streamed = bytes / (4 * cache_line) * (3 * cache_line);
  copy_streaming_avx2(from, to, streamed);
  std::memcpy(to + streamed, from + streamed, bytes - streamed);
}

#endif

/// This CPU's best routine that keeps all of the destination, or most of it, out of the caches.
inline copy_routine streaming_copy([[maybe_unused]] bool mostly = false) noexcept {
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
  if (__builtin_cpu_supports("avx2")) return mostly ? copy_mixed_avx2 : copy_streaming_avx2;
#endif
  return copy_cached;
}

/// Copies one piece of a batch. A short one has too few whole lines to stream.
inline void copy_piece(copy_routine copy, const std::byte* from, std::byte* to,
                       std::size_t bytes) noexcept {
  if (bytes < 2 * kib) {
    std::memcpy(to, from, bytes);
  } else {
    copy(from, to, bytes);
  }
}

inline constexpr std::size_t medium_upload = 4 * mib;
inline constexpr std::size_t long_transfer = 96 * mib;

/// The routine that fills slots. A thread is fastest with streaming stores. The device reads
/// fastest from the shared cache, then from memory, and slowest from a core's own cache. So
/// ordinary stores pay only in a long transfer, which pushes its slots into the shared cache, on
/// threads to spare.
inline copy_routine packing_copy(std::size_t bytes, std::size_t threads) noexcept {
  const bool through_shared_cache = bytes >= long_transfer && threads > link_threads;
  return bytes <= 16 * kib || through_shared_cache ? copy_cached : streaming_copy();
}

/// The routine that empties slots. A small result stays in the cache, for its reader.
inline copy_routine unpacking_copy(std::size_t bytes) noexcept {
  return bytes <= small_download ? copy_cached : streaming_copy();
}

}  // namespace ferry::detail
