#pragma once

#include <ferry/core/size.hpp>

namespace ferry {
namespace detail {

/// A type with integer members `x`, `y` and `z`, such as `dim3`.
template <class Dims>
concept xyz =
    integer<decltype(Dims::x)> && integer<decltype(Dims::y)> && integer<decltype(Dims::z)>;

}  // namespace detail

/// The size of a grid or a block: one to three integers of any type, or a `dim3`.
struct launch_extent {
  any_size x = 1;
  any_size y = 1;
  any_size z = 1;

  constexpr launch_extent() = default;

  template <integer X, integer Y = int, integer Z = int>
  constexpr launch_extent(X along_x, Y along_y = 1, Z along_z = 1)
      : x{along_x}, y{along_y}, z{along_z} {}

  template <detail::xyz Dims>
  constexpr launch_extent(const Dims& dims) : x{dims.x}, y{dims.y}, z{dims.z} {}
};

/// How a kernel is launched. A grid with a zero in it launches nothing.
struct launch_shape {
  launch_extent grid = 1;
  launch_extent block = 1;
  any_size shared_bytes = 0;  ///< Dynamic shared memory for each block.
};

}  // namespace ferry
