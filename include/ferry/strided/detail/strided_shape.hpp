#pragma once

// The shape and the strides of a view, and the checks on them.

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/layout.hpp>
#include <ferry/memory/detail/strided_copy.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ferry::detail {

/// A list for an error message, such as "{2, 3}".
template <integer N>
std::string list_text(std::span<const N> values) {
  std::string text;
  for (const N each : values) text += join(text.empty() ? "" : ", ", each);
  return join("{", text, "}");
}

/// A strided view with no element type. Its axes are outermost first, and it counts elements.
/// No size or offset in it overflows.
struct strided_shape {
  [[nodiscard]] std::size_t size() const noexcept {
    std::size_t count = 1;
    for (const std::size_t length : lengths) count *= length;
    return count;
  }

  [[nodiscard]] std::size_t checked_axis(const char* call, std::ptrdiff_t axis) const {
    if (axis < 0 || magnitude(axis) >= lengths.size()) {
      fail(errc::out_of_range, "ferry::", call, ": there is no axis ", axis, " in the shape ",
           list_text<std::size_t>(lengths));
    }
    return magnitude(axis);
  }

  [[nodiscard]] strided_shape permuted(std::span<const std::ptrdiff_t> order) const {
    strided_shape result{first, {}, {}};
    std::vector<bool> taken(lengths.size());
    for (const std::ptrdiff_t each : order) {
      const auto axis = static_cast<std::size_t>(each);
      if (axis >= taken.size() || taken[axis]) break;
      taken[axis] = true;
      result.lengths.push_back(lengths[axis]);
      result.strides.push_back(strides[axis]);
    }
    if (order.size() != lengths.size() || result.lengths.size() != lengths.size()) {
      fail(errc::invalid_argument, "ferry::permute: ", list_text(order),
           " does not name each of the ", lengths.size(), " axes once, from 0");
    }
    return result;
  }

  [[nodiscard]] strided_shape sliced(std::size_t axis, std::ptrdiff_t from, std::ptrdiff_t indices,
                                     std::ptrdiff_t step, std::size_t element_bytes) const {
    if (step == 0) fail(errc::invalid_argument, "ferry::slice: the step is 0");
    const std::size_t length = lengths[axis];
    // A negative start or count converts to more than any length.
    const auto start = static_cast<std::size_t>(from);
    const auto count = static_cast<std::size_t>(indices);
    if (count == 0 ? start > length
                   : start >= length ||
                         count - 1 > (step > 0 ? length - 1 - start : start) / magnitude(step)) {
      fail(errc::out_of_range, "ferry::slice: ", indices, " elements from ", from, " in steps of ",
           step, " leave axis ", axis, " of the shape ", list_text<std::size_t>(lengths));
    }
    strided_shape result = *this;
    result.lengths[axis] = count;
    // The strides of an empty view, and those along a length of one, were never checked.
    if (result.size() == 0) return result;
    result.first += offset_of(start * element_bytes, strides[axis]);
    if (count > 1) result.strides[axis] *= step;
    return result;
  }

  std::uintptr_t first = 0;  ///< The address of the element whose indices are all 0.
  std::vector<std::size_t> lengths{0};
  std::vector<std::ptrdiff_t> strides{1};
};

/// The bytes that a view spans before its first element, and from that element on.
struct strided_reach {
  std::size_t before = 0;
  std::size_t after = 0;
};

/// It saturates at `SIZE_MAX`. An empty view reaches nothing.
inline strided_reach reach_of(const strided_shape& shape, std::size_t element_bytes) noexcept {
  strided_reach reach{0, element_bytes};
  for (std::size_t axis = 0; axis < shape.lengths.size(); ++axis) {
    if (shape.lengths[axis] == 0) return {};
    std::size_t& side = shape.strides[axis] < 0 ? reach.before : reach.after;
    side = plus(
        side, times(times(shape.lengths[axis] - 1, magnitude(shape.strides[axis])), element_bytes));
  }
  return reach;
}

/// Checks a shape and its strides, which are row-major if there are none.
inline strided_shape checked_shape(const char* call, std::span<const std::ptrdiff_t> lengths,
                                   std::optional<std::span<const std::ptrdiff_t>> strides,
                                   std::size_t element_bytes) {
  if (strides && strides->size() != lengths.size()) {
    fail(errc::invalid_argument, "ferry::", call, ": the shape ", list_text(lengths),
         " and the strides ", list_text(*strides), " differ in rank");
  }
  strided_shape shape{0, std::vector<std::size_t>(lengths.size()),
                      std::vector<std::ptrdiff_t>(lengths.size())};
  std::size_t count = 1;
  for (std::size_t axis = lengths.size(); axis-- != 0;) {
    if (lengths[axis] < 0) {
      fail(errc::invalid_argument, "ferry::", call, ": the shape ", list_text(lengths),
           " has a negative extent");
    }
    shape.lengths[axis] = magnitude(lengths[axis]);
    shape.strides[axis] = strides ? (*strides)[axis] : static_cast<std::ptrdiff_t>(count);
    count = times(count, shape.lengths[axis]);
  }
  const strided_reach reach = reach_of(shape, element_bytes);
  if (times(count, element_bytes) > max_bytes || plus(reach.before, reach.after) > max_bytes) {
    fail(errc::size_overflow, "ferry::", call, ": the shape ", list_text(lengths),
         " or its strides overflow a size");
  }
  return shape;
}

}  // namespace ferry::detail
