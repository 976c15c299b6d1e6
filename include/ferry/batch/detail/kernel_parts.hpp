#pragma once

// The parts of a batch that the scatter and gather kernel moves, with one launch for each chunk.

#include <ferry/backend/detail/driver.hpp>
#include <ferry/backend/detail/link_shape.hpp>
#include <ferry/batch/detail/batch_plan.hpp>
#include <ferry/core/detail/repeat.hpp>
#include <ferry/staging/detail/piece_copier.hpp>
#include <ferry/staging/detail/residence.hpp>
#include <ferry/staging/transfer.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>

namespace ferry::detail {

/// Writes consecutive descriptors or small payloads to a slot. They collect in a cached buffer and
/// leave it in long copies, because only whole cache lines can be written with streaming stores.
class slot_writer {
 public:
  static constexpr std::size_t capacity = 16 * kib;

  slot_writer(std::byte* to, copy_routine copy) noexcept : to_{to}, copy_{copy} {}
  slot_writer(const slot_writer&) = delete;
  slot_writer& operator=(const slot_writer&) = delete;
  ~slot_writer() { flush(); }

  /// Where to put the next `bytes`, which are at most `capacity`.
  std::byte* next(std::size_t bytes) noexcept {
    if (bytes > capacity - held_) flush();
    held_ += bytes;
    return buffer_.data() + held_ - bytes;
  }

  void add_descriptor(const copy_ends& ends, std::size_t size, unsigned period) noexcept {
    ::new (next(sizeof(copy_descriptor)))
        copy_descriptor{ends.from, ends.to, static_cast<unsigned>(size), period};
  }

 private:
  void flush() noexcept {
    copy_piece(copy_, buffer_.data(), to_, held_);
    to_ += held_;
    held_ = 0;
  }

  alignas(64) std::array<std::byte, capacity> buffer_;
  std::byte* to_;
  copy_routine copy_;
  std::size_t held_ = 0;
};

/// Launches the kernel on the `count` descriptors at the start of a chunk's slot.
inline void launch_copies(driver& device, stream_ref stream, const staging::chunk& part,
                          std::size_t count, std::size_t usual_bytes, std::size_t largest_bytes,
                          direction way, std::size_t max_blocks) {
  const auto passes = static_cast<unsigned>(divide_up(largest_bytes, max_move_bytes));
  const auto threads_each = static_cast<unsigned>(
      std::clamp<std::size_t>(std::bit_ceil(usual_bytes / word_bytes), 4, 32));
  const std::size_t threads = count * passes * threads_each;
  const launch_shape shape =
      max_blocks != 0
          ? launch_shape{.grid = std::min(divide_up(threads, kernel_block_threads), max_blocks),
                         .block = kernel_block_threads}
          : link_shape(threads,
                       std::min<std::size_t>(usual_bytes / threads_each,
                                             std::size_t{copy_depth} * word_bytes),
                       bytes_in_flight(way == direction::down, usual_bytes));
  // A chunk that a host function will pack later has no final bytes yet.
  const std::size_t final_bytes = part.packed_bytes != 0 ? part.count : 0;
  device.move(stream,
              {reinterpret_cast<const copy_descriptor*>(part.slot), count, passes, threads_each,
               final_bytes},
              shape);
}

/// Pinned memory that the kernel reads or writes where it is. Its bytes are one descriptor for each
/// entry.
class in_place_part {
 public:
  in_place_part() = default;
  in_place_part(direction way, std::size_t max_blocks, const batch_plan& plan,
                std::size_t threads) noexcept
      : way_{way},
        max_blocks_{max_blocks},
        plan_{&plan},
        entries_{plan.in_place.empty() ? plan.recorded_in_place : plan.in_place},
        pack_{packing_copy(bytes(), threads)} {}

  [[nodiscard]] std::size_t bytes() const noexcept { return entries_.size() * each; }

  void pack(const staging::chunk& part, std::size_t first, std::size_t count) const noexcept {
    slot_writer descriptors{part.slot + (first - part.first), pack_};
    for (const entry& one : entries_.subspan(first / each, count / each))
      descriptors.add_descriptor(ends_of(way_, pointer_to(one.host), one.device), one.size, 0);
  }

  void queue(driver& device, const staging::chunk& part, stream_ref stream) const {
    launch_copies(device, stream, part, part.count / each, plan_->in_place_bytes / entries_.size(),
                  plan_->largest_in_place, way_, max_blocks_);
  }

  static void unpack(const staging::chunk&, std::size_t, std::size_t) noexcept {}

 private:
  static constexpr std::size_t each = sizeof(copy_descriptor);

  direction way_ = direction::up;
  std::size_t max_blocks_ = 0;
  const batch_plan* plan_ = nullptr;
  std::span<const entry> entries_;
  copy_routine pack_ = nullptr;
};

/// Segments that go through staging. Each belongs wholly to the chunk that its offset falls in. A
/// slot holds the descriptors of its segments, and then their payloads.
class segment_part {
 public:
  segment_part() = default;
  segment_part(direction way, std::size_t max_blocks, const batch_plan& plan,
               std::size_t threads) noexcept
      : way_{way},
        max_blocks_{max_blocks},
        segments_{&plan.segments},
        pack_{packing_copy(bytes(), threads)} {}

  [[nodiscard]] std::size_t bytes() const noexcept { return segments_->bytes(); }

  /// How far a chunk's last segment may reach past the chunk.
  [[nodiscard]] std::size_t extra_slot_bytes() const noexcept {
    return std::min(bytes(), sizeof(copy_descriptor) + word_bytes + max_move_bytes);
  }

  void pack(const staging::chunk& part, std::size_t first, std::size_t count) const noexcept {
    const piece_segments own = segments_of(part, first, count);
    if (own.begin == own.end) return;
    const segment_list& segments = *segments_;
    const direction way = way_;
    slot_writer descriptors{part.slot + (own.begin - own.base) * sizeof(copy_descriptor), pack_};
    slot_writer small{own.payloads, pack_};
    piece_copier large{pack_};
    std::byte* room = own.payloads;
    // Long payloads have whole cache lines of their own, and need no gathering.
    const bool gather = count / (own.end - own.begin) < long_piece;
    for (std::size_t i = own.begin; i < own.end; ++i) {
      const segment each = segments[i];
      const std::size_t room_bytes = segments.room_of(each);
      descriptors.add_descriptor(ends_of(way, room + padding_of(each), each.device), each.size,
                                 each.period);
      if (way == direction::up) {
        prefetch_after(segments, i, own.end);
        std::byte* const payload = (gather ? small.next(room_bytes) : room) + padding_of(each);
        if (each.period != 0) {
          repeat_pattern({each.host, each.period}, each.phase, {payload, each.period});
        } else if (gather) {
          std::memcpy(payload, each.host, each.size);
        } else {
          large.add(each.host, payload, each.size);
        }
      }
      room += room_bytes;
    }
  }

  void queue(driver& device, const staging::chunk& part, stream_ref stream) const {
    const std::size_t count =
        segments_->index_at(part.first + part.count) - segments_->index_at(part.first);
    if (count == 0) return;
    const std::size_t usual = std::max(part.count / count, sizeof(copy_descriptor));
    launch_copies(device, stream, part, count, usual - sizeof(copy_descriptor), max_move_bytes,
                  way_, max_blocks_);
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) const noexcept {
    const piece_segments own = segments_of(part, first, count);
    const segment_list& segments = *segments_;
    piece_copier pieces{unpacking_copy(bytes())};
    const std::byte* room = own.payloads;
    for (std::size_t i = own.begin; i < own.end; ++i) {
      const segment each = segments[i];
      prefetch_after(segments, i, own.end);
      pieces.add(room + padding_of(each), each.host, each.size);
      room += segments.room_of(each);
    }
  }

 private:
  /// The segments of one piece of a chunk.
  struct piece_segments {
    std::size_t base;  ///< The first segment of the chunk.
    std::size_t begin;
    std::size_t end;
    std::byte* payloads;
  };

  [[nodiscard]] piece_segments segments_of(const staging::chunk& part, std::size_t first,
                                           std::size_t count) const noexcept {
    const segment_list& all = *segments_;
    piece_segments own{all.index_at(part.first), all.index_at(first), all.index_at(first + count),
                       nullptr};
    if (own.begin == own.end) return own;
    // Before them lie the chunk's earlier segments, and the descriptors of these and later ones.
    own.payloads = part.slot + (all[own.begin].offset - all[own.base].offset) +
                   (all.index_at(part.first + part.count) - own.begin) * sizeof(copy_descriptor);
    return own;
  }

  /// The host side is scattered, so the hardware does not prefetch it. Unless this is inlined, g++
  /// takes it for a function with no effect, and drops the call.
  [[gnu::always_inline]] static void prefetch_after(const segment_list& segments, std::size_t index,
                                                    std::size_t end) noexcept {
    constexpr std::size_t ahead = 8;
    if (index + ahead >= end) return;
    const segment later = segments[index + ahead];
    const std::size_t size = std::min<std::size_t>(later.size, 256);
    for (std::size_t at = 0; at < size; at += 64) __builtin_prefetch(later.host + at);
    __builtin_prefetch(later.host + size - 1);
  }

  direction way_ = direction::up;
  std::size_t max_blocks_ = 0;
  const segment_list* segments_ = nullptr;
  copy_routine pack_ = nullptr;
};

}  // namespace ferry::detail
