#pragma once

// The routines that copy between a user's memory and staging. They are chosen at run time and
// written as assembly, because users compile with no -march and <immintrin.h> is slow to compile.

#include <ferry/core/size.hpp>
#include <ferry/staging/policy.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <span>

namespace ferry::detail {

using copy_routine = void (*)(const std::byte* from, std::byte* to, std::size_t bytes) noexcept;

struct host_piece {
  const std::byte* from;
  std::byte* to;
  std::size_t bytes;
};

/// A core copies fastest from so many places at once.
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

/// The bytes before the destination's first whole line.
[[gnu::always_inline]] inline std::size_t head_of(const host_piece& each) noexcept {
  return std::min(-address_of(each.to) % cache_line, each.bytes);
}

/// One of the places that `copy_interleaved` copies from: some pieces, one after the other.
template <stores Kind>
class copy_cursor {
 public:
  copy_cursor() = default;
  [[gnu::always_inline]] explicit copy_cursor(std::span<const host_piece> pieces) noexcept
      : piece_{pieces.data()}, end_{piece_ + pieces.size()}, at_{head_of(*piece_)} {
    for (std::size_t at = 0; at < std::min(ahead, piece_->bytes); at += cache_line)
      prefetch(*piece_, at);
    for (const host_piece& each : pieces.first(std::min<std::size_t>(pieces.size(), 2)))
      prefetch_ends(each);
  }

  /// Copies the next few whole lines. False if none were left.
  [[gnu::always_inline]] bool advance() noexcept {
    if (piece_ == end_) return false;
    const auto [from, to, bytes] = *piece_;
    std::size_t at = at_;
    for (const std::size_t end = std::min(at + step, bytes); at + cache_line <= end;
         at += cache_line) {
      if (at + ahead < bytes) {
        prefetch({from, to, bytes}, at + ahead);
      } else if (piece_ + 1 != end_) {
        prefetch(piece_[1], at + ahead - bytes);
      }
      copy_line<Kind>(from + at, to + at);
    }
    at_ = at;
    if (at + cache_line <= bytes) return true;
    if (++piece_ == end_) return true;
    at_ = head_of(*piece_);
    if (piece_ + 1 != end_) prefetch_ends(piece_[1]);
    return true;
  }

 private:
  static constexpr std::size_t step = 4 * cache_line;
  static constexpr std::size_t ahead = 2 * step;

  [[gnu::always_inline]] static void prefetch(const host_piece& piece, std::size_t at) noexcept {
    __builtin_prefetch(piece.from + at, 0, 2);
    if constexpr (Kind == stores::ordinary) prefetch_for_writing(piece.to + at);
  }

  /// It starts the walks of the page tables early. Parts of lines at the ends are copied last, with
  /// ordinary stores.
  [[gnu::always_inline]] static void prefetch_ends(const host_piece& piece) noexcept {
    __builtin_prefetch(piece.from, 0, 2);
    if (head_of(piece) != 0) prefetch_for_writing(piece.to);
    if (address_of(piece.to + piece.bytes) % cache_line != 0)
      prefetch_for_writing(piece.to + piece.bytes);
  }

  const host_piece* piece_ = nullptr;
  const host_piece* end_ = nullptr;
  std::size_t at_ = 0;
};

/// Copies from several places in turn, a few lines at a time. The hardware prefetches only a few
/// lines for each page that is being read, so this keeps several times as many in flight. Call
/// `store_fence` afterwards. Without the target, any SSE instruction of the compiler's would make
/// the loop ten times slower.
template <stores Kind>
[[gnu::noinline, gnu::target("avx2")]] void copy_interleaved(
    std::span<const host_piece> pieces) noexcept {
  const std::size_t count = std::min(pieces.size(), interleaved_places);
  std::array<copy_cursor<Kind>, interleaved_places> cursors;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = pieces.size() * i / count;
    cursors[i] = copy_cursor<Kind>{pieces.subspan(first, pieces.size() * (i + 1) / count - first)};
  }
  // Each cursor starts a step after the one before it. They are often whole pages apart, and equal
  // offsets would compete for the same sets of the caches.
  for (std::size_t started = 1, busy = 1; busy != 0; started = std::min(started + 1, count)) {
    busy = count - started;
    for (std::size_t i = 0; i < started; ++i) busy += cursors[i].advance() ? 1U : 0U;
  }
  asm volatile("vzeroupper"
               :
               :
               : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
                 "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "memory");
  for (const host_piece& each : pieces) {
    const std::size_t tail = each.bytes - (each.bytes - head_of(each)) % cache_line;
    std::memcpy(each.to, each.from, head_of(each));
    std::memcpy(each.to + tail, each.from + tail, each.bytes - tail);
  }
}

/// Copies one range, from several places in it at once.
template <stores Kind>
[[gnu::noinline]] void copy_range(const std::byte* from, std::byte* to,
                                  std::size_t bytes) noexcept {
  // Each place has a page or more.
  const std::size_t count = std::clamp<std::size_t>(bytes / (4 * kib), 1, interleaved_places);
  const std::size_t head = -address_of(to) % cache_line;
  std::array<host_piece, interleaved_places> pieces;
  for (std::size_t i = 0, begin = 0; i < count; ++i) {
    const std::size_t end =
        i + 1 == count ? bytes : head + bytes / count / cache_line * cache_line * (i + 1);
    pieces[i] = {from + begin, to + begin, end - begin};
    begin = end;
  }
  // A short range is over before prefetching at a distance would pay.
  if (bytes <= 8 * kib) {
    for (std::size_t at = 0; at < bytes; at += cache_line) __builtin_prefetch(from + at, 0, 2);
  }
  copy_interleaved<Kind>({pieces.data(), count});
  store_fence();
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

/// Its best routine for a long range that leaves the destination in the caches.
inline copy_routine caching_copy() noexcept {
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
  if (__builtin_cpu_supports("avx2")) return copy_range<stores::ordinary>;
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
/// pushes its slots into the shared cache.
inline copy_routine packing_copy(std::size_t bytes) noexcept {
  if (bytes <= 16 * kib) return copy_cached;
  return bytes >= long_transfer ? caching_copy() : streaming_copy();
}

/// The routine that empties slots. A small result stays in the cache, for its reader.
inline copy_routine unpacking_copy(std::size_t bytes) noexcept {
  return bytes <= small_download ? copy_cached : streaming_copy();
}

}  // namespace ferry::detail
