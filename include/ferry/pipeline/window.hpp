#pragma once

// What the function of a stencil sees.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/config.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/memory/detail/allocation.hpp>

#include <cstddef>

namespace ferry {
namespace detail {

/// The records that a stencil may read, and those that it writes.
struct stencil_area {
  std::size_t width;
  std::size_t halo;
  std::size_t rows;           ///< The rows of the input, with its halos.
  std::size_t before;         ///< The rows of the leading halo.
  std::size_t first_row;      ///< The index of the first output row in the whole input.
  bool* past_halo = nullptr;  ///< Under the checker, a read past the halo sets it.
};

template <std::ptrdiff_t Dy, std::size_t Halo>
using why_not_in_halo = unless<static_cast<std::size_t>(Dy < 0 ? -Dy : Dy) <= Halo,
                               because::read_is_past_the_halo_raise_the_n_of_stencil<Dy, Halo>>;

}  // namespace detail

/// An element and its neighbours, for a `stencil`'s function. Reading past an edge of the whole
/// input, or past the halo, gives the nearest element within them.
template <device_representable T>
class window {
 public:
  FERRY_DETAIL_HOST_DEVICE window(const T* input, const detail::stencil_area& area,
                                  std::size_t output) noexcept
      : input_{input},
        area_{area},
        x_{output % area.width},
        y_{output / area.width + area.before} {}

  /// The element `dx` further along its record, and `dy` records further on.
  FERRY_DETAIL_HOST_DEVICE const T& operator()(std::ptrdiff_t dx,
                                               std::ptrdiff_t dy) const noexcept {
#ifndef __CUDA_ARCH__
    if (area_.past_halo != nullptr &&
        (dy < 0 ? 0 - static_cast<std::size_t>(dy) : static_cast<std::size_t>(dy)) > area_.halo)
      *area_.past_halo = true;
#endif
    return input_[step(y_, dy, area_.halo, area_.rows) * area_.width +
                  step(x_, dx, area_.width, area_.width)];
  }

  /// The element `records` records further on. Without records, that is a plain neighbour.
  FERRY_DETAIL_HOST_DEVICE const T& operator[](std::ptrdiff_t records) const noexcept {
    return (*this)(0, records);
  }

  /// The element's index in its record, and the record's index in the whole input.
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE std::size_t x() const noexcept { return x_; }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE std::size_t y() const noexcept {
    return y_ - area_.before + area_.first_row;
  }

 private:
  FERRY_DETAIL_HOST_DEVICE static std::size_t step(std::size_t from, std::ptrdiff_t by,
                                                   std::size_t most, std::size_t size) noexcept {
    const auto least = [](std::size_t a, std::size_t b) { return a < b ? a : b; };
    const auto distance = static_cast<std::size_t>(by);
    return by < 0 ? from - least(least(0 - distance, most), from)
                  : from + least(least(distance, most), size - 1 - from);
  }

  const T* input_;
  detail::stencil_area area_;
  std::size_t x_;
  std::size_t y_;
};

namespace detail {

/// No offset converts to this. It stands in for a deleted `operator()`, which clang reports twice.
struct refused_offset {
  template <class Why = because::a_static_window_is_read_with_ferry_at>
  FERRY_DETAIL_HOST_DEVICE refused_offset(std::ptrdiff_t) = delete;
};

}  // namespace detail

/// The window of a `stencil<Halo>`. Read it with `at`.
template <device_representable T, std::size_t Halo>
class static_window : window<T> {
 public:
  using window<T>::window;
  using window<T>::x;
  using window<T>::y;

  // clang-format off
  /// No call of this compiles: use `ferry::at`.
  FERRY_DETAIL_HOST_DEVICE const T& operator()(detail::refused_offset, std::ptrdiff_t) const;
  template <class Why = detail::because::a_static_window_is_read_with_ferry_at>
  FERRY_DETAIL_HOST_DEVICE const T& operator[](std::ptrdiff_t) const = delete;
  // clang-format on

  friend FERRY_DETAIL_HOST_DEVICE const window<T>& unchecked(detail::trusted_t,
                                                             const static_window& self) noexcept {
    return self;
  }
};

/// A number of records that is at most the halo, in either direction.
template <std::ptrdiff_t Dy, std::size_t Halo>
concept within_halo = detail::accepted<detail::why_not_in_halo<Dy, Halo>>;

/// The element `Dx` further along its record, and `Dy` records further on. Past an edge of the
/// whole input it is the nearest one.
template <std::ptrdiff_t Dx, std::ptrdiff_t Dy, device_representable T, std::size_t Halo>
  requires within_halo<Dy, Halo>
[[nodiscard]] FERRY_DETAIL_HOST_DEVICE const T& at(const static_window<T, Halo>& around) noexcept {
  return unchecked(detail::trusted_t{}, around)(Dx, Dy);
}

// clang-format off
template <std::ptrdiff_t Dx, std::ptrdiff_t Dy, class T, std::size_t Halo, class Why = detail::why_not_in_halo<Dy, Halo>> requires(!detail::accepted<Why>)
FERRY_DETAIL_HOST_DEVICE const T& at(const static_window<T, Halo>&) = delete;
// clang-format on

}  // namespace ferry
