#pragma once

// Converts between ferry's pitches, in bytes, and other libraries' strides, in elements.

#include <ferry/core/error.hpp>
#include <ferry/memory/detail/layout.hpp>

#include <cstddef>

namespace ferry::detail {

/// The layout of `size` elements. `step(axis)` gives the bytes from one to the next along x, y or
/// z. It is not called for an extent of one or an empty view, where any stride will do.
template <class Step>
layout strided_layout(const char* call, const triple& size, std::size_t element_bytes, Step step) {
  const bool empty = size.x == 0 || size.y == 0 || size.z == 0;
  const auto along = [&](std::size_t axis, std::size_t length, std::size_t packed) {
    return empty || length == 1 ? packed : std::size_t{step(axis)};
  };
  if (const std::size_t last = along(0, size.x, element_bytes); last != element_bytes) {
    fail(errc::invalid_argument, "ferry::", call,
         ": a row's elements are not adjacent: the last stride is ", last / element_bytes);
  }
  const std::size_t pitch = along(1, size.y, times(size.x, element_bytes));
  return {size, pitch, along(2, size.z, times(pitch, size.y))};
}

/// A pitch as a stride. Call it within `as_call`, which names the call in its error.
inline std::size_t stride_of(std::size_t pitch, std::size_t element_bytes) {
  if (pitch % element_bytes != 0) {
    fail(errc::invalid_argument, "a pitch of ", pitch, " bytes is no whole number of elements of ",
         element_bytes);
  }
  return pitch / element_bytes;
}

}  // namespace ferry::detail
