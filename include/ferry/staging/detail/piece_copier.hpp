#pragma once

#include <ferry/staging/detail/host_copy.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <span>

namespace ferry::detail {

struct host_piece {
  const std::byte* from;
  std::byte* to;
  std::size_t bytes;
};

#ifdef __x86_64__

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
    for (const std::size_t end = std::min(at + copy_step, bytes); at + cache_line <= end;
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
  static constexpr std::size_t ahead = 2 * copy_step;

  [[gnu::always_inline]] static void prefetch(const host_piece& piece, std::size_t at) noexcept {
    prefetch_line<Kind>(piece.from + at, piece.to + at);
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

/// As `copy_places`, for scattered pieces. Call `store_fence` afterwards.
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
  leave_avx();
  for (const host_piece& each : pieces) {
    const std::size_t tail = each.bytes - (each.bytes - head_of(each)) % cache_line;
    std::memcpy(each.to, each.from, head_of(each));
    std::memcpy(each.to + tail, each.from + tail, each.bytes - tail);
  }
}

#endif

/// Copies scattered pieces of about a page as `copy` would copy one long range: several at once.
/// No two may overlap. Destruction finishes them.
class piece_copier {
 public:
  explicit piece_copier(copy_routine copy) noexcept : copy_{copy} {}
  piece_copier(const piece_copier&) = delete;
  piece_copier& operator=(const piece_copier&) = delete;

  ~piece_copier() {
    if (added_ == 0) return;
    flush();
#ifdef __x86_64__
    store_fence();
#endif
  }

  void add(const std::byte* from, std::byte* to, std::size_t bytes) noexcept {
    if (bytes < long_piece || copy_ == copy_cached) {
      std::memcpy(to, from, bytes);
      return;
    }
    if (added_ == pieces_.size()) flush();
    pieces_[added_++] = {from, to, bytes};
  }

 private:
  /// Other processors have only `copy_cached`, and hold no piece.
  void flush() noexcept {
#ifdef __x86_64__
    copy_ == copy_range<stores::ordinary>
        ? copy_interleaved<stores::ordinary>({pieces_.data(), added_})
        : copy_interleaved<stores::streaming>({pieces_.data(), added_});
#endif
    added_ = 0;
  }

  copy_routine copy_;
  std::array<host_piece, 8 * interleaved_places> pieces_;
  std::size_t added_ = 0;
};

}  // namespace ferry::detail
