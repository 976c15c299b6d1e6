#pragma once

// Strided copies, conversions and fills within device memory.

#include <ferry/backend/detail/pattern.hpp>
#include <ferry/engine/detail/late_reports.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/strided/detail/device_copy.hpp>
#include <ferry/strided/detail/tensor_operands.hpp>
#include <ferry/strided/detail/tensor_overlap.hpp>

#include <cstddef>
#include <optional>
#include <span>

namespace ferry::detail {

/// Queues a copy or a conversion between two ends in device memory. Call it within `perform`.
inline void queue_copy(engine_state& engine, const tensor_operands& what) {
  const device_bytes from = device_reach(what.pairs, what.from);
  const device_bytes to = remote_reach(what);
  if (const std::optional<box_pair> pair = as_box(what)) {
    queue_copy(engine, device_box{from, pair->shape, pair->first},
               device_box{to, pair->shape, pair->second});
    return;
  }
  const int from_device = engine.track_use(from);
  const int to_device = engine.track_use(to);
  check_overlap(what);
  const bool here = from_device == engine.device.device() && to_device == from_device;
  const bool by_kernel = here && has_tile_kernel(engine, what.change);
  const auto by_rows = [&] {
    copy_by_rows(engine.device, engine.stream, what.pairs, what.from.element_bytes);
  };
  if (by_kernel) {
    copy_by_tiles(
        engine.device, engine.stream, what.pairs,
        {what.from.element_bytes, what.to.element_bytes, what.change},
        what.change.misfit_report != 0 ? late_reports_of(engine).lasting_word() : nullptr);
  } else if (what.change && here) {
    fail(errc::backend_failure,
         "this device cannot run ferry's kernels, so it converts only in "
         "an upload or a download");
  } else if (what.change) {
    fail(errc::wrong_memory_space,
         "a conversion needs both ends on the engine's device; copy first, and then convert");
  } else if (here) {
    by_rows();
  } else {
    between_devices(engine, from, from_device, to, to_device, by_rows);
  }
  count_request(engine.counts.device, by_kernel ? &route_stats::kernel : &route_stats::direct,
                bytes_in(what));
}

/// The elements of a destination that is not empty, as the simplified `from` side of a copy.
inline strided_copy places_to_fill(const tensor_end& to) {
  check_destination("fill", to);
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a flat destination does not come here
  strided_copy places = simplified(onto_itself(to.first, *to.axes));
  check_rank("fill", places);
  return places;
}

/// Fills the first element, then copies it to all of them.
inline void fill(engine_state& engine, const tensor_end& to, std::span<const std::byte> pattern) {
  if (to.size == 0) return;
  strided_copy places = places_to_fill(to);
  const device_bytes reach = device_reach(places, to.memory);
  if (const std::optional<box_pair> pair = as_box(places, pattern.size())) {
    fill(engine, device_box{reach, pair->shape, pair->first}, pattern);
    return;
  }
  engine.perform("fill", to.size * pattern.size(), under_capture::works, [&] {
    track_kernel_use(engine, reach);
    const bool by_kernel = has_tile_kernel(engine);
    queue_pattern(engine.device, engine.stream, reach.data, pattern.size(), pattern);
    if (by_kernel) {
      for (copy_axis& axis : places.axes) axis.from = 0;
      copy_by_tiles(engine.device, engine.stream, places, {pattern.size(), pattern.size()},
                    nullptr);
    } else {
      repeat_by_doubling(engine.device, engine.stream, places, pattern.size());
    }
    count_request(engine.counts.device, &route_stats::kernel, to.size * pattern.size());
  });
}

}  // namespace ferry::detail
