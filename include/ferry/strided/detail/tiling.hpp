#pragma once

// Cuts a strided copy into the tiles of the kernel.

#include <ferry/backend/detail/kernel_abi.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/strided_copy.hpp>
#include <ferry/strided/detail/kernel_abi.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>

namespace ferry::detail {

/// The size of an element on each side of a copy, and the conversion between them.
struct element_pair {
  std::size_t from_bytes;
  std::size_t to_bytes;
  conversion change = {};
};

/// Makes the elements of a copy with no conversion the widest words that its alignment allows.
/// Returns their size.
inline std::size_t regroup_into_words(strided_copy& copy, std::size_t element_bytes) {
  const std::size_t run = take_run(copy, element_bytes);
  std::uintptr_t bits = word_bytes | run | copy.from | copy.to;
  for (const copy_axis& axis : copy.axes) bits |= magnitude(axis.from) | magnitude(axis.to);
  const std::ptrdiff_t word = std::ptrdiff_t{1} << std::countr_zero(bits);
  if (magnitude(word) != run)
    copy.axes.insert(copy.axes.begin(), {run / magnitude(word), word, word});
  return magnitude(word);
}

/// Lengthens the tile along the axes in that order, until it has `wanted` neighbouring words or
/// meets a limit.
inline void grow_tile(tile_descriptor& all, std::span<const unsigned char> order,
                      std::size_t wanted) noexcept {
  const std::span axes{all.axes, all.rank};
  const auto distance = [](const tiled_axis& axis) {
    return std::max({magnitude(axis.from_step), magnitude(axis.to_step), std::size_t{1}});
  };
  std::size_t run = 1;
  for (const unsigned char index : order.first(all.rank)) {
    tiled_axis& axis = axes[index];
    std::size_t spare_offsets = INT_MAX;
    for (const tiled_axis& each : axes) spare_offsets -= (each.tile_length - 1) * distance(each);
    const unsigned others = all.tile_words / axis.tile_length;
    std::size_t length = std::min({divide_up(wanted, run), std::size_t{tile_capacity / others},
                                   axis.tile_length + spare_offsets / distance(axis)});
    // Whole warps keep the runs aligned.
    if (length > 32 && length < axis.length) length -= length % 32;
    axis.tile_length =
        static_cast<unsigned>(std::clamp<std::size_t>(length, axis.tile_length, axis.length));
    all.tile_words = others * axis.tile_length;
    run *= axis.tile_length;
    if (axis.tile_length != axis.length) return;
  }
}

/// The copy has at most `max_strided_rank` axes once it is simplified.
inline tile_descriptor tiles_for(strided_copy copy, element_pair elements) {
  copy = simplified(std::move(copy));
  if (!elements.change)
    elements.from_bytes = elements.to_bytes = regroup_into_words(copy, elements.from_bytes);
  tile_descriptor all{};
  all.from = copy.from;
  all.to = copy.to;
  all.tile_words = 1;
  all.from_bytes = static_cast<unsigned>(elements.from_bytes);
  all.to_bytes = static_cast<unsigned>(elements.to_bytes);
  all.change = elements.change;
  for (const copy_axis& axis : copy.axes)
    all.axes[all.rank++] = {
        axis.length, axis.from / all.from_bytes, axis.to / all.to_bytes, 1, 1, 0};

  std::array<unsigned char, tile_descriptor::max_axes> from_order{};
  std::iota(from_order.begin(), from_order.end(), 0);
  std::ranges::copy(from_order, all.to_order);
  // clang warns of libstdc++ 12's `stable_sort`, so the index breaks ties.
  std::ranges::sort(std::span{all.to_order, all.rank}, {}, [&](unsigned char index) {
    return std::pair{magnitude(all.axes[index].to_step), index};
  });
  grow_tile(all, from_order, 32);
  grow_tile(all, all.to_order, 64);
  grow_tile(all, from_order, tile_capacity);
  grow_tile(all, all.to_order, tile_capacity);

  all.tiles = all.tile_words = 1;
  for (tiled_axis& axis : std::span{all.axes, all.rank}) {
    axis.tiles = divide_up(axis.length, axis.tile_length);
    // Along a short axis, the last tile would copy a large part twice.
    if (axis.tiles < 8)
      axis.tile_length = static_cast<unsigned>(divide_up(axis.length, axis.tiles));
    axis.index_step = all.tile_words;
    all.tile_words *= axis.tile_length;
    all.tiles *= axis.tiles;
  }
  return all;
}

}  // namespace ferry::detail
