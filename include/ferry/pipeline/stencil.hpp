#pragma once

#include <ferry/core/detail/config.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/pipeline/stage.hpp>

#include <cstddef>
#include <utility>

namespace ferry {
namespace detail {

/// The records that a stencil may read, and those that it writes.
struct stencil_area {
  std::size_t width;
  std::size_t halo;
  std::size_t rows;       ///< The rows of the input, with its halos.
  std::size_t before;     ///< The rows of the leading halo.
  std::size_t first_row;  ///< The index of the first output row in the whole input.
};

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

template <class Function>
struct stencil_stage {
  static constexpr stage_kind kind = stage_kind::positional;

  template <class In>
  using output = result_of<Function, window<In>>;

  template <class In>
  static constexpr auto diagnose() {
    return diagnose_transform<Function, window<In>, In>();
  }

  stage_shape shape;
  Function function;
};

}  // namespace detail

/// A stage that gives `function` a `window` on each element.
template <stage_function Function>
[[nodiscard]] constexpr detail::stencil_stage<Function> stencil(const stage_shape& shape,
                                                                Function function) {
  return {shape, std::move(function)};
}

template <class Function, class Why = detail::why_no_stage_function<Function>>
  requires(!stage_function<Function>)
detail::stencil_stage<Function> stencil(const stage_shape&, Function) = delete;

}  // namespace ferry
