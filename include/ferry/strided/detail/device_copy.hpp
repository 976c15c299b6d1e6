#pragma once

// Queues a strided copy between memory that the device reaches, by the kernel or by the copy
// engine.

#include <ferry/backend/detail/box_copy.hpp>
#include <ferry/backend/detail/driver.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/late_reports.hpp>
#include <ferry/strided/detail/tile_kernel.hpp>
#include <ferry/strided/detail/tiling.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace ferry::detail {

/// Whether the kernel can do a copy with that conversion. The first call loads it.
inline bool has_tile_kernel(engine_state& engine, const conversion& change = {}) {
  if (!engine.has_tile_kernel) engine.has_tile_kernel = engine.device.load(tile_kernel);
  return *engine.has_tile_kernel &&
         (change.misfit_report == 0 || late_reports_of(engine).reached_by_kernels());
}

/// Which side of a copy is host memory, which the kernel then uses over the link.
enum class side_on_host : unsigned char { neither, from, to };

/// `report` is where the kernel reports an integer that does not fit, if there may be one.
inline void copy_by_tiles(driver& device, stream_ref stream, strided_copy copy,
                          const element_pair& elements, std::uint64_t* report,
                          side_on_host host = side_on_host::neither) {
  // A dry run would walk every word, only to zero those on the host.
  if (device.dry() && host != side_on_host::to) return;
  tile_descriptor all = tiles_for(std::move(copy), elements);
  all.report = report;
  // A block should have several tiles, since it first computes the offsets that all tiles share. A
  // copy over the link is slow, and should leave most multiprocessors to other kernels.
  const std::size_t blocks =
      host == side_on_host::neither ? std::clamp<std::size_t>(all.tiles / 16, 512, INT32_MAX) : 64;
  device.run(stream, tile_kernel,
             {.grid = std::min(all.tiles, blocks),
              .block = tile_threads,
              .shared_bytes = padded_index(tile_capacity) * cell_bytes(all)},
             std::as_writable_bytes(std::span{&all, 1}));
}

/// Copies with the copy engine, where no kernel can be used. It takes a 2D copy for each place on
/// all but two of the axes.
inline void copy_by_rows(driver& device, stream_ref stream, strided_copy copy,
                         std::size_t element_bytes) {
  copy = simplified(std::move(copy));
  box shape{take_run(copy, element_bytes), 1, 1};
  strides from = packed_strides(shape);
  strides to = from;
  const auto rows_along = [&](const copy_axis& axis) {
    return std::cmp_greater_equal(std::min(axis.from, axis.to), shape.row_bytes) ? axis.length : 1;
  };
  if (const auto longest = std::ranges::max_element(copy.axes, {}, rows_along);
      longest != copy.axes.end() && rows_along(*longest) != 1) {
    shape.rows = longest->length;
    from.pitch = magnitude(longest->from);
    to.pitch = magnitude(longest->to);
    copy.axes.erase(longest);
  }
  for (std::size_t place = 0, places = copy.size(); place < places; ++place) {
    const auto [source, target] = place_of(copy, place);
    copy_box_by_engine(device, stream, shape, {source, from}, {target, to}, 0, shape.bytes());
  }
}

/// Copies the first element of a layout to all others, with no kernel. Each copy doubles what is
/// written along one axis.
inline void repeat_by_doubling(driver& device, stream_ref stream, const strided_copy& places,
                               std::size_t element_bytes) {
  strided_copy written{places.from, places.from};
  for (const copy_axis& axis : places.axes) {
    written.axes.push_back(axis);
    for (std::size_t done = 1; done < axis.length; done *= 2) {
      written.axes.back().length = std::min(done, axis.length - done);
      written.to = places.from + offset_of(done, axis.from);
      copy_by_rows(device, stream, written, element_bytes);
    }
    written.axes.back() = axis;
  }
}

}  // namespace ferry::detail
