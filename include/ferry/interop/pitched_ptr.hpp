#pragma once

// Pitched views to and from cudaPitchedPtr, which describes a slice by its number of rows.

#include <ferry/core/error.hpp>
#include <ferry/memory/make_pitched.hpp>

#include <driver_types.h>

namespace ferry {

/// Views `extent` elements of the device memory that `memory` describes, as `cudaMalloc3D` gives
/// it. Throws if they do not fit its pitch or its rows.
template <device_representable T, any_extent Extent = extent2>
[[nodiscard]] device_pitched_view<T, Extent> device_pitched(cudaPitchedPtr memory,
                                                            const Extent& extent) {
  const detail::layout shape{detail::triple_of(extent), memory.pitch,
                             detail::times(memory.pitch, memory.ysize)};
  return detail::view_layout<detail::memory_kind::device, T, Extent, pitch_bytes>(
      "device_pitched", memory.ptr, SIZE_MAX, shape);
}

/// The same memory as a `cudaPitchedPtr`, whose `xsize` is a row's bytes. Throws
/// `errc::invalid_argument` if the slice pitch is no whole number of rows.
template <detail::lasting_pitched_range X>
[[nodiscard]] cudaPitchedPtr to_pitched_ptr(X&& range) {
  const auto view = detail::view_of(range);
  const detail::layout& shape = layout_in(view);
  std::size_t rows = shape.size.y;
  if (shape.size.z > 1 && shape.pitch != 0) {
    if (shape.slice % shape.pitch != 0) {
      detail::fail(errc::invalid_argument, "ferry::to_pitched_ptr: a slice pitch of ", shape.slice,
                   " bytes is no whole number of rows of ", shape.pitch);
    }
    rows = shape.slice / shape.pitch;
  }
  return {detail::untyped(view.data()), shape.pitch, shape.size.x * sizeof(detail::element_t<X>),
          rows};
}

}  // namespace ferry
