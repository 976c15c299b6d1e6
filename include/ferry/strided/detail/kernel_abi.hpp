#pragma once

// The parameter that the host shares with the kernel of strided copies (kernels.cu), and the
// arithmetic on it.
//
// The kernel copies one tile at a time through shared memory. It reads a tile in the source's order
// and writes it in the destination's, so that both are coalesced. All tiles have one shape: the
// last one along an axis starts early, and so copies some words a second time.

#include <ferry/core/detail/config.hpp>

#include <cstddef>
#include <cstdint>

namespace ferry::detail {

enum class number_type : unsigned char {
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  half,
  bfloat16,
  float32,
  float64,
};

/// Converts packed numbers on the host. False if an integer did not fit. With `streaming` the
/// results go past the caches.
using convert_routine = bool (*)(const std::byte* from, std::byte* to, std::size_t count,
                                 bool streaming) noexcept;

/// A change of element type, or none.
struct conversion {
  FERRY_DETAIL_HOST_DEVICE explicit operator bool() const noexcept { return from != to; }

  number_type from = {};
  number_type to = {};
  convert_routine on_host = nullptr;
  std::uint64_t misfit_report = 0;  ///< It is 0 if every value fits.
};

/// The most axes that a transfer may have once it is simplified.
inline constexpr unsigned max_strided_rank = 8;

inline constexpr unsigned tile_threads = 256;
inline constexpr unsigned tile_depth = 8;  ///< The words that each thread has of a tile.
inline constexpr unsigned tile_capacity = tile_threads * tile_depth;

/// Its steps count words. Offsets within a tile fit an `int`.
struct tiled_axis {
  std::size_t length;
  std::ptrdiff_t from_step;
  std::ptrdiff_t to_step;
  std::size_t tiles;
  unsigned tile_length;
  unsigned index_step;  ///< Its step when a tile's words are numbered in the source's order.
};

struct tile_descriptor {
  /// An element that is not one word adds an axis.
  static constexpr unsigned max_axes = max_strided_rank + 1;

  std::uintptr_t from;
  std::uintptr_t to;
  // NOLINTBEGIN(modernize-avoid-c-arrays): device code indexes them
  tiled_axis axes[max_axes];         ///< In the source's order.
  unsigned char to_order[max_axes];  ///< The same axes, in the destination's order.
  // NOLINTEND(modernize-avoid-c-arrays)
  unsigned rank;
  unsigned tile_words;
  std::size_t tiles;
  unsigned from_bytes;  ///< Of a word: a power of two, up to 16. With a conversion it is a number.
  unsigned to_bytes;
  conversion change;
  std::uint64_t* report;  ///< In pinned memory. It gets `change.misfit_report`.
};

/// The places of the `Count` words of any tile that are numbered `first`, `first + stride` and so
/// on.
template <unsigned Count>
struct tile_places {
  FERRY_DETAIL_HOST_DEVICE tile_places(const tile_descriptor& all, unsigned first,
                                       unsigned stride) noexcept {
    unsigned read_rest[Count];   // NOLINT(modernize-avoid-c-arrays)
    unsigned write_rest[Count];  // NOLINT(modernize-avoid-c-arrays)
    for (unsigned i = 0; i < Count; ++i) read_rest[i] = write_rest[i] = first + i * stride;
    for (unsigned axis = 0; axis < all.rank; ++axis) {
      const tiled_axis& reading = all.axes[axis];
      const tiled_axis& writing = all.axes[all.to_order[axis]];
      for (unsigned i = 0; i < Count; ++i) {
        from[i] += static_cast<int>(read_rest[i] % reading.tile_length) *
                   static_cast<int>(reading.from_step);
        read_rest[i] /= reading.tile_length;
        const unsigned at = write_rest[i] % writing.tile_length;
        to[i] += static_cast<int>(at) * static_cast<int>(writing.to_step);
        index[i] += at * writing.index_step;
        write_rest[i] /= writing.tile_length;
      }
    }
  }

  // NOLINTBEGIN(modernize-avoid-c-arrays)
  int from[Count]{};        ///< The offset of that word in the source's order.
  int to[Count]{};          ///< The offset of that word in the destination's order.
  unsigned index[Count]{};  ///< The number that the latter has in the source's order.
  // NOLINTEND(modernize-avoid-c-arrays)
};

/// The addresses of a tile's first word.
struct tile_start {
  FERRY_DETAIL_HOST_DEVICE tile_start(const tile_descriptor& all, std::size_t tile) noexcept {
    for (unsigned axis = 0; axis < all.rank; ++axis) {
      const tiled_axis& along = all.axes[axis];
      if (along.tiles == 1) continue;
      const std::size_t rest = tile / along.tiles;
      const std::size_t usual = (tile - rest * along.tiles) * along.tile_length;
      const std::size_t last = along.length - along.tile_length;
      const std::size_t at = usual < last ? usual : last;
      from += at * static_cast<std::uintptr_t>(along.from_step);
      to += at * static_cast<std::uintptr_t>(along.to_step);
      tile = rest;
    }
    from = all.from + from * all.from_bytes;
    to = all.to + to * all.to_bytes;
  }

  std::uintptr_t from = 0;
  std::uintptr_t to = 0;
};

/// Where a word is in shared memory. The padding spreads a column of a tile over the banks.
FERRY_DETAIL_HOST_DEVICE constexpr unsigned padded_index(unsigned index) noexcept {
  return index + index / 32;
}

/// The shared memory of each word.
FERRY_DETAIL_HOST_DEVICE constexpr unsigned cell_bytes(const tile_descriptor& all) noexcept {
  const unsigned word = all.from_bytes > all.to_bytes ? all.from_bytes : all.to_bytes;
  return word > 4 ? word : 4;
}

}  // namespace ferry::detail
