#pragma once

// The parameter that the host shares with the kernel of block pools (kernels.cu).

#include <ferry/core/detail/config.hpp>

#include <cstddef>
#include <cstdint>

namespace ferry::detail {

/// One side of a launch. The addresses of its planes are in the launch's `table`.
struct block_side {
  /// The address of its ids, or their offset in the table. With `id_bytes` 0, pair `i` has id `i`.
  std::uintptr_t ids;
  std::size_t blocks;
  std::size_t stride;
  unsigned id_bytes;
  bool signed_ids;
  bool ids_in_table;
};

/// Copies block `from.ids[i]` to block `to.ids[i]`, for each pair `i` and each plane.
struct block_descriptor {
  static constexpr std::size_t table_words = 496;
  static constexpr std::size_t max_planes = 128;

  block_side from;
  block_side to;
  std::size_t pairs;
  std::size_t first_pair;  ///< Its place in the call's lists.
  std::size_t block_bytes;
  /// In pinned memory, or null if the host has checked the ids. It gets the report of a bad id.
  std::uint64_t* bad_id;
  unsigned planes;
  unsigned step;  ///< 16, 4 or 1. It divides every address and size here.
  /// The source's planes, the destination's planes, and then any ids that the host has copied.
  std::uint64_t table[table_words];  // NOLINT(modernize-avoid-c-arrays): device code indexes it
};

// PTX 8.0 allows no larger parameter.
static_assert(sizeof(block_descriptor) <= 4096);

/// The loads that each thread has in flight.
inline constexpr unsigned block_depth = 8;

/// The threads that share a segment. With whole words, one load of them all is a cache line.
FERRY_DETAIL_HOST_DEVICE constexpr unsigned group_size_for(unsigned step) noexcept {
  return step == 16 ? 8 : 32;
}

/// A negative id converts to more than any count.
FERRY_DETAIL_HOST_DEVICE constexpr bool names_a_block(std::int64_t id,
                                                      std::size_t blocks) noexcept {
  const auto number = static_cast<std::size_t>(id);
  return number < blocks;
}

inline constexpr unsigned bad_id_in_destination = 1;

/// Its lowest bit tells the side, and the others the id's place, counted from 1.
FERRY_DETAIL_HOST_DEVICE constexpr std::uint64_t bad_id_report(std::size_t place,
                                                               unsigned side_bit) noexcept {
  return (place + 1) << 1 | side_bit;
}

}  // namespace ferry::detail
