#pragma once

// The routines that copy between a user's memory and staging. They are chosen at run time and
// written as assembly, because users compile with no -march and <immintrin.h> is slow to compile.

#include <ferry/core/size.hpp>
#include <ferry/staging/policy.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace ferry::detail {

using copy_routine = void (*)(const std::byte* from, std::byte* to, std::size_t bytes) noexcept;

/// A core copies fastest when it reads this many separate address ranges, or places, in turn.
inline constexpr std::size_t interleaved_places = 8;

inline void copy_cached(const std::byte* from, std::byte* to, std::size_t bytes) noexcept {
  std::memcpy(to, from, bytes);
}

#ifdef __x86_64__

inline constexpr std::size_t cache_line = 64;

/// Streaming stores go past the caches, which saves reading the destination first.
enum class stores : bool { ordinary, streaming };

// Each instruction is in both dialects, {AT&T|Intel}, since a user may pass -masm=intel.
template <stores Kind>
[[gnu::always_inline]] inline void copy_line(const std::byte* from, std::byte* to) noexcept {
  // NOLINTNEXTLINE(bugprone-branch-clone): the instructions differ
  if constexpr (Kind == stores::streaming) {
    asm volatile(
        "vmovdqu {(%0), %%ymm0|ymm0, [%0]}\n\t"
        "vmovdqu {32(%0), %%ymm1|ymm1, [%0 + 32]}\n\t"
        "vmovntdq {%%ymm0, (%1)|[%1], ymm0}\n\t"
        "vmovntdq {%%ymm1, 32(%1)|[%1 + 32], ymm1}"
        :
        : "r"(from), "r"(to)
        : "xmm0", "xmm1", "memory");
  } else {
    asm volatile(
        "vmovdqu {(%0), %%ymm0|ymm0, [%0]}\n\t"
        "vmovdqu {32(%0), %%ymm1|ymm1, [%0 + 32]}\n\t"
        "vmovdqu {%%ymm0, (%1)|[%1], ymm0}\n\t"
        "vmovdqu {%%ymm1, 32(%1)|[%1 + 32], ymm1}"
        :
        : "r"(from), "r"(to)
        : "xmm0", "xmm1", "memory");
  }
}

/// `__builtin_prefetch` gives this instruction only with -march.
[[gnu::always_inline]] inline void prefetch_for_writing(const std::byte* line) noexcept {
  asm volatile("prefetchw {(%0)|[%0]}" : : "r"(line));
}

/// Streaming stores are unordered until a fence.
[[gnu::always_inline]] inline void store_fence() noexcept { asm volatile("sfence" : : : "memory"); }

[[gnu::always_inline]] inline void leave_avx() noexcept {
  asm volatile("vzeroupper"
               :
               :
               : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
                 "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "memory");
}

/// The bytes copied from one place before the next has its turn. Prefetches run two steps ahead.
inline constexpr std::size_t copy_step = 4 * cache_line;

template <stores Kind>
[[gnu::always_inline]] inline void prefetch_line(const std::byte* from, std::byte* to) noexcept {
  __builtin_prefetch(from, 0, 2);
  if constexpr (Kind == stores::ordinary) prefetch_for_writing(to);
}

/// Copies from several places in turn, and returns the bytes that it copied. The hardware
/// prefetches only a few lines for each page that is being read, so this keeps several times as
/// many in flight.
template <stores Kind>
[[gnu::always_inline]] inline std::size_t copy_places(const std::byte* from, std::byte* to,
                                                      std::size_t bytes) noexcept {
  constexpr std::size_t ahead = 2 * copy_step;
  // An odd number of steps, since places that are whole pages apart compete for sets of the caches.
  const std::size_t each = ((bytes / (interleaved_places * copy_step) - 1) | 1) * copy_step;
  for (std::size_t done = 0; done < each; done += copy_step) {
    for (std::size_t first = done; first < interleaved_places * each; first += each) {
      for (std::size_t at = first; at < first + copy_step; at += cache_line) {
        if (done + ahead < each) prefetch_line<Kind>(from + at + ahead, to + at + ahead);
        copy_line<Kind>(from + at, to + at);
      }
    }
  }
  return interleaved_places * each;
}

/// Without the target, any SSE instruction of the compiler's would make the loop ten times slower.
template <stores Kind, bool Interleaved = true>
[[gnu::noinline, gnu::target("avx2")]] void copy_range(const std::byte* from, std::byte* to,
                                                       std::size_t bytes) noexcept {
  std::size_t done = std::min(-address_of(to) % cache_line, bytes);
  std::memcpy(to, from, done);
  // In a shorter range, the places would share pages.
  if (Interleaved && bytes >= 32 * kib)
    done += copy_places<Kind>(from + done, to + done, bytes - done);
  // The hardware prefetches only within a page, so this asks two pages ahead.
  constexpr std::size_t ahead = 8 * kib;
  for (std::size_t at = done; at < std::min(done + ahead, bytes); at += cache_line)
    prefetch_line<Kind>(from + at, to + at);
  for (; bytes - done >= cache_line; done += cache_line) {
    if (bytes - done > ahead) prefetch_line<Kind>(from + done + ahead, to + done + ahead);
    copy_line<Kind>(from + done, to + done);
  }
  store_fence();
  leave_avx();
  std::memcpy(to + done, from + done, bytes - done);
}

/// Ordinary stores can go on while streaming stores drain, so on many threads a mix is fastest.
inline void copy_mixed(const std::byte* from, std::byte* to, std::size_t bytes) noexcept {
  const std::size_t streamed = bytes / (4 * cache_line) * (3 * cache_line);
  copy_range<stores::streaming>(from, to, streamed);
  std::memcpy(to + streamed, from + streamed, bytes - streamed);
}

#endif

/// This CPU's best routine that keeps all of the destination, or most of it, out of the caches.
inline copy_routine streaming_copy([[maybe_unused]] bool mostly = false) noexcept {
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
  if (__builtin_cpu_supports("avx2")) return mostly ? copy_mixed : copy_range<stores::streaming>;
#endif
  return copy_cached;
}

/// This CPU's best routine for a long range that leaves the destination in the caches.
inline copy_routine caching_copy() noexcept {
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
  if (__builtin_cpu_supports("avx2")) return copy_range<stores::ordinary>;
#endif
  return copy_cached;
}

/// This CPU's best routine for a destination whose pages fault. It does not interleave its reads,
/// since that is slower there.
inline copy_routine faulting_copy() noexcept {
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
  if (__builtin_cpu_supports("avx2")) return copy_range<stores::streaming, false>;
#endif
  return copy_cached;
}

/// A shorter piece has too few whole lines for those routines.
inline constexpr std::size_t long_piece = 2 * kib;

inline void copy_piece(copy_routine copy, const std::byte* from, std::byte* to,
                       std::size_t bytes) noexcept {
  if (bytes < long_piece) {
    std::memcpy(to, from, bytes);
  } else {
    copy(from, to, bytes);
  }
}

inline constexpr std::size_t medium_upload = 4 * mib;
inline constexpr std::size_t long_transfer = 96 * mib;

/// The routine that fills slots. The device reads fastest from the shared cache, then from memory,
/// and slowest from a core's own cache. So ordinary stores pay only in a long transfer, which
/// pushes its slots into the shared cache. One or two threads limit a transfer themselves, and are
/// a little faster with streaming stores.
inline copy_routine packing_copy(std::size_t bytes, std::size_t threads) noexcept {
  if (bytes <= 16 * kib) return copy_cached;
  return bytes >= long_transfer && threads > 2 ? caching_copy() : streaming_copy();
}

/// The routine that empties slots. A small result stays in the cache, for its reader.
inline copy_routine unpacking_copy(std::size_t bytes) noexcept {
  return bytes <= small_download ? copy_cached : streaming_copy();
}

}  // namespace ferry::detail
