#pragma once

// What the scatter and gather kernel moves: one launch for each slot.

#include <ferry/backend/detail/driver.hpp>
#include <ferry/backend/detail/kernel_abi.hpp>
#include <ferry/batch/detail/batch_plan.hpp>
#include <ferry/batch/detail/segment_list.hpp>
#include <ferry/core/detail/repeat.hpp>
#include <ferry/staging/detail/cargo.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/detail/in_place.hpp>
#include <ferry/staging/detail/slot_writer.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <new>
#include <span>

namespace ferry::detail {

class kernel_cargo : public cargo {
 public:
  [[nodiscard]] bool shows_when_dry() const noexcept override { return !uploads(); }

 protected:
  kernel_cargo(driver& device, direction way, std::size_t max_blocks, std::size_t bytes) noexcept
      : driver_{device}, way_{way}, max_blocks_{max_blocks} {
    packs = true;  // the orders, whichever way the payload goes
    // So that the link does not idle between one kernel's last warps and the next one's first.
    if (bytes >= 16 * mib) lanes_are = lane_use::wanted;
    // Kernels on several streams would together pass the cap.
    if (max_blocks != 0) lanes_are = lane_use::forbidden;
  }

  [[nodiscard]] bool uploads() const noexcept { return way_ == direction::up; }

  void write_order(std::byte* at, std::byte* host, std::byte* device, std::size_t size,
                   unsigned period) const noexcept {
    const auto [from, to] = ends_of(way_, host, device);
    ::new (at) copy_descriptor{from, to, static_cast<unsigned>(size), period};
  }

  void launch(stream_ref stream, const chunk& part, std::size_t count, std::size_t usual_bytes,
              std::size_t largest_bytes) {
    const auto turns = static_cast<unsigned>(divide_up(largest_bytes, max_move_bytes));
    const auto team = static_cast<unsigned>(
        std::clamp<std::size_t>(std::bit_ceil(usual_bytes / word_bytes), 4, 32));
    const std::size_t blocks = std::min(divide_up(count * turns * team, kernel_block_threads),
                                        max_blocks_ != 0 ? max_blocks_ : default_blocks);
    const std::size_t settled = part.packed_when_sent ? part.count * unit_bytes : 0;
    driver_.move(stream,
                 {reinterpret_cast<const copy_descriptor*>(part.slot), count, turns, team, settled},
                 blocks);
  }

 private:
  static constexpr std::size_t default_blocks = 64;

  driver& driver_;
  direction way_;
  std::size_t max_blocks_;
};

/// Pinned memory that the kernel reads or writes where it is. A unit is one entry's order.
class in_place_cargo final : public kernel_cargo {
 public:
  in_place_cargo(driver& device, direction way, std::size_t max_blocks,
                 std::span<const entry> entries, std::size_t bytes, std::size_t largest) noexcept
      : kernel_cargo{device, way, max_blocks, bytes},
        entries_{entries},
        bytes_{bytes},
        largest_{largest} {
    units = entries.size();
    unit_bytes = sizeof(copy_descriptor);
  }

  [[nodiscard]] staging::request request() const noexcept {
    return {units * unit_bytes, true, false, true};
  }

  void pack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    slot_writer orders{part.slot + (first - part.first) * unit_bytes, packing_copy(request())};
    for (std::size_t i = first; i < first + count; ++i) {
      write_order(orders.next(sizeof(copy_descriptor)), pointer_to(entries_[i].host),
                  entries_[i].device, entries_[i].size, 0);
    }
  }

  void send(const chunk& part, lane on) override {
    launch(on.stream, part, part.count, bytes_ / units, largest_);
  }

 private:
  std::span<const entry> entries_;
  std::size_t bytes_;
  std::size_t largest_;
};

/// Parcels that go through staging. A unit is a byte of weight, and a segment belongs wholly to the
/// chunk that its weight begins in. A slot holds its segments' orders, then their payloads.
class parcel_cargo final : public kernel_cargo {
 public:
  parcel_cargo(driver& device, direction way, std::size_t max_blocks,
               const batch_plan& plan) noexcept
      : kernel_cargo{device, way, max_blocks, plan.segments.weight()}, segments_{plan.segments} {
    units = segments_.weight();
    spill_bytes = std::min(units, sizeof(copy_descriptor) + word_bytes + max_move_bytes);
    unpacks = way == direction::down;
    packing_ = packing_copy(request());
    unpacking_ = unpacking_copy(request());
  }

  [[nodiscard]] staging::request request() const noexcept {
    return {units, uploads(), unpacks, true};
  }

  void pack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    const share mine = share_of(part, first, count);
    if (mine.begin == mine.end) return;
    slot_writer orders{part.slot + (mine.begin - mine.base) * sizeof(copy_descriptor), packing_};
    slot_writer small{mine.payloads, packing_};
    std::byte* room = mine.payloads;
    // Long payloads have whole lines of their own.
    const bool gather = count / (mine.end - mine.begin) < 2 * kib;
    for (std::size_t i = mine.begin; i < mine.end; ++i) {
      const segment each = segments_[i];
      const std::size_t bytes = segments_.room_of(each);
      write_order(orders.next(sizeof(copy_descriptor)), room + padding_of(each), each.device,
                  each.size, each.period);
      if (uploads()) {
        prefetch_after(i, mine.end);
        std::byte* const payload = (gather ? small.next(bytes) : room) + padding_of(each);
        if (each.period != 0) {
          repeat_pattern({each.host, each.period}, each.phase, {payload, each.period});
        } else {
          copy_piece(gather ? copy_cached : packing_, each.host, payload, each.size);
        }
      }
      room += bytes;
    }
  }

  void send(const chunk& part, lane on) override {
    const std::size_t count =
        segments_.index_at(part.first + part.count) - segments_.index_at(part.first);
    if (count == 0) return;
    const std::size_t usual_weight = std::max(part.count / count, sizeof(copy_descriptor));
    launch(on.stream, part, count, usual_weight - sizeof(copy_descriptor), max_move_bytes);
  }

  void unpack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    const share mine = share_of(part, first, count);
    const std::byte* room = mine.payloads;
    for (std::size_t i = mine.begin; i < mine.end; ++i) {
      const segment each = segments_[i];
      prefetch_after(i, mine.end);
      copy_piece(unpacking_, room + padding_of(each), each.host, each.size);
      room += segments_.room_of(each);
    }
  }

 private:
  /// The segments of one piece of a chunk.
  struct share {
    std::size_t base;  ///< The chunk's first.
    std::size_t begin;
    std::size_t end;
    std::byte* payloads;
  };

  [[nodiscard]] share share_of(const chunk& part, std::size_t first,
                               std::size_t count) const noexcept {
    share mine{segments_.index_at(part.first), segments_.index_at(first),
               segments_.index_at(first + count), nullptr};
    if (mine.begin == mine.end) return mine;
    // Past the weight of the earlier segments, and the orders of this and the later ones.
    mine.payloads =
        part.slot + (segments_[mine.begin].weight - segments_[mine.base].weight) +
        (segments_.index_at(part.first + part.count) - mine.begin) * sizeof(copy_descriptor);
    return mine;
  }

  /// The host side is scattered, so the hardware cannot see it coming. Unless this is inlined, g++
  /// takes it for a function with no effect, and drops the call.
  [[gnu::always_inline]] void prefetch_after(std::size_t index, std::size_t end) const noexcept {
    constexpr std::size_t ahead = 8;
    if (index + ahead >= end) return;
    const segment later = segments_[index + ahead];
    const std::size_t size = std::min<std::size_t>(later.size, 256);
    for (std::size_t at = 0; at < size; at += 64) __builtin_prefetch(later.host + at);
    __builtin_prefetch(later.host + size - 1);
  }

  const segment_list& segments_;
  copy_routine packing_;
  copy_routine unpacking_;
};

}  // namespace ferry::detail
