#pragma once

// A block transfer whose ids the host knows, as copies for the copy engine.

#include <ferry/batch/detail/router.hpp>
#include <ferry/blocks/detail/block_operands.hpp>
#include <ferry/blocks/detail/block_workspace.hpp>
#include <ferry/memory/detail/layout.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace ferry::detail {

/// Rows of equal width at equal distances.
struct block_run {
  const std::byte* from;
  std::size_t from_pitch;
  std::byte* to;
  std::size_t to_pitch;
  std::size_t width;
  std::size_t rows;
};

// The copy engine takes no multiprocessor from other work, but it has a cost for each copy. From
// these sizes up, that cost is too small to matter. A flat run is an entry in one call of the
// driver, as a batch's pinned run is. A run with several rows is a call of its own.
inline constexpr std::size_t long_flat_run = copy_engine_from_pinned;
inline constexpr std::size_t long_pitched_run = mib;

/// The distance from each plane to the next, or 0 if a 2D copy cannot take them as its rows. That
/// needs them all in one allocation.
inline std::size_t plane_pitch(driver& device, const block_end& end) {
  const std::uintptr_t first = address_of(end.plane(0).data);
  const std::size_t pitch = address_of(end.plane(1).data) - first;
  if (pitch > max_pitch) return 0;
  for (std::size_t i = 2; i < end.planes; ++i) {
    if (address_of(end.plane(i).data) != first + i * pitch) return 0;
  }
  const std::uintptr_t last = first + (end.planes - 1) * pitch + end.shape.reach();
  return last <= device.locate(pointer_to(first)).end ? pitch : 0;
}

/// Calls `visit` with one run for each pair, whose rows are the planes.
template <class Visit>
void for_each_run_across_planes(const block_operands& what, const known_ids& ids,
                                std::size_t from_pitch, std::size_t to_pitch, Visit visit) {
  const auto& [from, to] = what;
  for (std::size_t pair = 0; pair < from.pairs; ++pair) {
    if (ids.skips(pair)) continue;
    visit(block_run{
        from.plane(0).data + static_cast<std::size_t>(ids.source(pair)) * from.shape.stride,
        from_pitch,
        to.plane(0).data + static_cast<std::size_t>(ids.destination(pair)) * to.shape.stride,
        to_pitch, from.shape.block_bytes, from.planes});
  }
}

/// Calls `visit` with the runs of one plane: pairs whose ids go up by constant steps.
template <class Visit>
void for_each_run_in_plane(const block_operands& what, const known_ids& ids, std::size_t plane,
                           Visit visit) {
  const block_end& from = what.from;
  const block_end& to = what.to;
  const std::size_t width = from.shape.block_bytes;
  const auto source = [&](std::size_t pair) {
    return static_cast<std::size_t>(ids.source(pair)) * from.shape.stride;
  };
  const auto destination = [&](std::size_t pair) {
    return static_cast<std::size_t>(ids.destination(pair)) * to.shape.stride;
  };
  for (std::size_t first = 0, count = 1; first < from.pairs; first += std::exchange(count, 1)) {
    if (ids.skips(first)) continue;
    block_run run{from.plane(plane).data + source(first),
                  width,
                  to.plane(plane).data + destination(first),
                  width,
                  width,
                  1};
    if (first + 1 < from.pairs) {
      run.from_pitch = source(first + 1) - source(first);
      run.to_pitch = destination(first + 1) - destination(first);
    }
    const bool flat = run.from_pitch == width && run.to_pitch == width;
    const bool pitched = std::min(run.from_pitch, run.to_pitch) >= width &&
                         std::max(run.from_pitch, run.to_pitch) <= max_pitch;
    // Any two pairs are evenly spaced, so long blocks would all become rows.
    while ((flat || (pitched && width < long_flat_run)) && first + count < from.pairs &&
           !ids.skips(first + count) &&
           source(first + count) == source(first) + count * run.from_pitch &&
           destination(first + count) == destination(first) + count * run.to_pitch)
      ++count;
    (flat ? run.width : run.rows) *= count;
    visit(run);
  }
}

}  // namespace ferry::detail
