#pragma once

// Queues a 2D or 3D copy (a box of bytes, with its own pitches on each side), by the copy engine or
// by a kernel.

#include <ferry/backend/detail/driver.hpp>
#include <ferry/backend/detail/kernel_abi.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/box.hpp>
#include <ferry/memory/detail/layout.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace ferry::detail {

/// One side of such a copy. The address is that of the box's first byte, which may itself lie
/// outside the memory when only a part is copied.
struct box_side {
  std::uintptr_t address;
  strides steps;

  [[nodiscard]] std::byte* at(const box& shape, const slab& part) const noexcept {
    return pointer_to(address + steps.offset(shape, part.row) + part.column);
  }
};

/// Rows below these sizes go faster through a kernel than through the copy engine.
inline constexpr std::size_t narrow_in_place = 256;
inline constexpr std::size_t narrow_when_staged = 512;

/// The copy engine has a fixed cost for each row, and needs a call for each slice. So a kernel is
/// faster for many narrow rows, and for many small slices.
constexpr bool wants_kernel(const box& shape, std::size_t narrow_below) noexcept {
  const bool narrow = shape.row_bytes < narrow_below && shape.all_rows() > 256;
  return narrow || (shape.slices > 2 && shape.row_bytes * shape.rows < 256 * kib);
}

/// Copies bytes `[first, first + count)` of the box, counted without padding.
inline void copy_box_by_engine(driver& device, stream_ref stream, const box& shape,
                               const box_side& from, const box_side& to, std::size_t first,
                               std::size_t count) {
  for_each_slab(shape, first, count, [&](const slab& part, std::size_t) {
    const std::byte* const source = from.at(shape, part);
    std::byte* const target = to.at(shape, part);
    if (part.rows == 1 || (from.steps.pitch == part.width && to.steps.pitch == part.width)) {
      device.copy(stream, source, target, part.width * part.rows);
    } else if (std::max(from.steps.pitch, to.steps.pitch) <= max_pitch) {
      device.copy_rows(stream, source, from.steps.pitch, target, to.steps.pitch, part.width,
                       part.rows);
    } else {
      // When slices are treated as rows, their distance may exceed the largest pitch that CUDA
      // takes.
      for (std::size_t row = 0; row < part.rows; ++row) {
        device.copy(stream, source + row * from.steps.pitch, target + row * to.steps.pitch,
                    part.width);
      }
    }
  });
}

inline void copy_box_by_kernel(driver& device, stream_ref stream, const box& shape,
                               const box_side& from, const box_side& to, std::size_t first,
                               std::size_t count) {
  const std::size_t all = from.address | from.steps.pitch | from.steps.slice | to.address |
                          to.steps.pitch | to.steps.slice | shape.row_bytes | first | count |
                          word_bytes;
  device.move(stream, box_descriptor{{from.address, from.steps.pitch, from.steps.slice},
                                     {to.address, to.steps.pitch, to.steps.slice},
                                     shape.row_bytes,
                                     shape.rows,
                                     first,
                                     count,
                                     1U << std::countr_zero(all)});
}

/// Copies the first row of a box to all its other rows.
inline void repeat_first_row(driver& device, stream_ref stream, const box& shape,
                             const box_side& to) {
  if (device.has_kernels()) {
    copy_box_by_kernel(device, stream, shape, {to.address, {0, 0}}, to, shape.row_bytes,
                       shape.bytes() - shape.row_bytes);
    return;
  }
  // Each copy doubles what is written.
  const auto copy_to = [&](std::size_t offset, const box& part) {
    copy_box_by_engine(device, stream, part, to, {to.address + offset, to.steps}, 0, part.bytes());
  };
  for (std::size_t done = 1; done < shape.rows; done *= 2)
    copy_to(done * to.steps.pitch, {shape.row_bytes, std::min(done, shape.rows - done), 1});
  if (shape.slices > 1) {
    copy_box_by_engine(device, stream, {shape.row_bytes, shape.rows, shape.slices - 1},
                       {to.address, {to.steps.pitch, 0}}, {to.address + to.steps.slice, to.steps},
                       0, shape.bytes() - shape.row_bytes * shape.rows);
  }
}

inline void copy_box(driver& device, stream_ref stream, bool by_kernel, const box& shape,
                     const box_side& from, const box_side& to, std::size_t first,
                     std::size_t count) {
  (by_kernel ? copy_box_by_kernel : copy_box_by_engine)(device, stream, shape, from, to, first,
                                                        count);
}

}  // namespace ferry::detail
