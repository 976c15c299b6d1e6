#pragma once

// A planned batch: every byte that must move, sorted by its route. It points to the payloads.

#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/batch/detail/segment_list.hpp>
#include <ferry/core/stats.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>
#include <ferry/staging/detail/residence.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// Device bytes, and the host memory that they come from or go to.
struct piece {
  std::byte* device;
  std::byte* host;  ///< For a fill, its pattern.
  std::size_t size;
  std::uintptr_t registration;  ///< The identity of the pinned memory that holds `host`, or 0.
  std::uint32_t period;         ///< The bytes of a fill's pattern, or 0.
  std::uint32_t phase;          ///< Where in its pattern a fill starts.
};

/// One operation of the copy engine, or one fill.
struct operation {
  piece whole;         ///< If it is staged, it has no `host`: its parts do.
  std::size_t offset;  ///< Its place in the staged bytes. One that is not staged takes none.
};

/// Host bytes, and their place in the staged bytes.
struct staged_part {
  std::byte* host;
  std::size_t offset;
  std::size_t size;
  std::size_t reach;  ///< For the interval tree, since the parts of reads may overlap.
};

struct batch_plan {
  [[nodiscard]] bool uses_kernels() const noexcept {
    return segments.size() != 0 || in_place_bytes != 0;
  }

  /// Adds pinned memory that the copy engine moves in any order.
  void add_bulk(const copy_ends& ends, std::size_t size) {
    bulk_from.push_back(ends.from);
    bulk_to.push_back(ends.to);
    bulk_sizes.push_back(size);
    borrows_in_place = true;
    count_operation(moved, &route_stats::direct, size);
  }

  void clear() noexcept {
    operations.clear();
    parts.clear();
    segments.clear();
    in_place.clear();
    recorded_in_place = {};
    largest_in_place = max_move_bytes;
    bulk_from.clear();
    bulk_to.clear();
    bulk_sizes.clear();
    staged_bytes = in_place_bytes = 0;
    ordered = contiguous = borrows_in_place = reads_pinned = other_device = false;
    moved = filled = {};
  }

  // The copy engine's operations and the fills. They must keep this order if `ordered`.
  scratch_vector<operation> operations;
  scratch_vector<staged_part> parts;  ///< An interval tree.
  std::size_t staged_bytes = 0;
  bool ordered = false;

  // The rest overlaps nothing, and may go in any order.
  segment_list segments;
  scratch_vector<entry> in_place;  ///< Pinned memory that a kernel reads or writes where it is.
  std::span<const entry> recorded_in_place;  ///< The batch's entries, if `in_place` is empty.
  std::size_t in_place_bytes = 0;
  std::size_t largest_in_place = 0;
  // Pinned memory for the copy engine, as the driver's batch call takes it.
  scratch_vector<const void*> bulk_from;
  scratch_vector<void*> bulk_to;
  scratch_vector<std::size_t> bulk_sizes;

  bool borrows_in_place = false;  ///< The device itself touches the caller's memory.
  bool contiguous = false;        ///< The batch is one plain copy.
  bool reads_pinned = false;      ///< Some pinned memory of the caller's goes through staging.
  bool other_device = false;      ///< Some of the device memory is on another device.
  // Staged runs are counted under `routes.ring`, until it is known how they went.
  transfer_stats moved;
  transfer_stats filled;
};

}  // namespace ferry::detail
