#pragma once

// A planned batch: every byte that must move, by the way it will go. It points to the payloads.

#include <ferry/backend/kernel_abi.hpp>
#include <ferry/batch/ledger.hpp>
#include <ferry/core/stats.hpp>
#include <ferry/memory/scratch_vector.hpp>

#include <cstddef>
#include <cstdint>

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
  std::size_t reach;  ///< The furthest end of this part and all before it. Reads may overlap.
};

/// A piece that a kernel moves through staging.
struct parcel {
  std::byte* device;
  std::byte* host;
  std::size_t weight;  ///< The slot bytes that all before it take, with their descriptors.
  std::uint16_t size;
  std::uint16_t period;
  std::uint16_t phase;
};

/// A payload lies as far past a word's start as its device side does, so that whole words can move.
inline std::size_t padding_of(const parcel& each) noexcept {
  return address_of(each.device) % word_bytes;
}

inline std::size_t weight_of(const parcel& each) noexcept {
  return sizeof(move_order) +
         round_up(padding_of(each) + (each.period != 0 ? each.period : each.size), word_bytes);
}

struct manifest {
  void clear() noexcept {
    operations.clear();
    parts.clear();
    parcels.clear();
    in_place.clear();
    bulk_from.clear();
    bulk_to.clear();
    bulk_sizes.clear();
    staged_bytes = parcel_weight = in_place_bytes = 0;
    borrows_in_place = false;
    moved = filled = {};
  }

  // In order, if `ordered`.
  scratch_vector<operation> operations;
  scratch_vector<staged_part> parts;
  std::size_t staged_bytes = 0;
  bool ordered = false;

  // The rest overlaps nothing, and may go in any order.
  scratch_vector<parcel> parcels;
  std::size_t parcel_weight = 0;
  scratch_vector<entry> in_place;  ///< Pinned memory that a kernel reads or writes where it is.
  std::size_t in_place_bytes = 0;
  // Pinned memory for the copy engine, as the driver's batch call takes it.
  scratch_vector<const void*> bulk_from;
  scratch_vector<void*> bulk_to;
  scratch_vector<std::size_t> bulk_sizes;

  bool borrows_in_place = false;  ///< The device itself touches the caller's memory.
  // Staged runs are counted under `routes.ring`, until it is known how they went.
  transfer_stats moved;
  transfer_stats filled;
};

}  // namespace ferry::detail
