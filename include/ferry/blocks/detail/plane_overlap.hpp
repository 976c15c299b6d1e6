#pragma once

#include <ferry/blocks/detail/pool_state.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <set>
#include <span>

namespace ferry::detail {

/// Whether any two planes of one shape share a byte. `starts` is sorted. Planes may interleave,
/// with the blocks of each in the padding of the others.
inline bool planes_overlap(std::span<const std::uintptr_t> starts, const plane_shape& shape) {
  const auto reaches = [&](std::uintptr_t first, std::uintptr_t second) {
    return second - first < shape.reach();
  };
  if (std::adjacent_find(starts.begin(), starts.end(), reaches) == starts.end()) return false;
  // Where the planes that reach the current one start, within a stride.
  std::set<std::size_t> phases;
  const auto collide = [&](std::size_t earlier, std::size_t later) {
    return (later + shape.stride - earlier) % shape.stride < shape.block_bytes;
  };
  const std::uintptr_t* oldest = starts.data();
  for (const std::uintptr_t start : starts) {
    for (; !reaches(*oldest, start); ++oldest) phases.erase(*oldest % shape.stride);
    const std::size_t phase = start % shape.stride;
    if (!phases.empty()) {
      const auto next = phases.lower_bound(phase);
      if (collide(phase, next != phases.end() ? *next : *phases.begin()) ||
          collide(*std::prev(next != phases.begin() ? next : phases.end()), phase))
        return true;
    }
    phases.insert(phase);
  }
  return false;
}

}  // namespace ferry::detail
