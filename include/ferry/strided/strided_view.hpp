#pragma once

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/strided_copy.hpp>
#include <ferry/memory/pitched_view.hpp>
#include <ferry/memory/transferable.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace ferry {

/// A shape, strides or a permutation as a parameter: a braced list or any range of integers.
class integer_list {
 public:
  /// An integer of any type. One that is over `PTRDIFF_MAX` throws `errc::size_overflow`.
  struct item {
    template <integer N>
    item(N n) : value{static_cast<std::ptrdiff_t>(n)} {
      if (std::is_unsigned_v<N> && value < 0)
        detail::fail(errc::size_overflow, "ferry: ", +n, " is too large for an extent or a stride");
    }
    item(any_size n) : item{std::size_t{n}} {}

    std::ptrdiff_t value;
  };

  integer_list(std::initializer_list<item> values) {
    for (const item each : values) values_.push_back(each.value);
  }

  template <std::ranges::input_range Range>
    requires integer<std::ranges::range_value_t<Range>>
  integer_list(Range&& values) {  // NOLINT(bugprone-forwarding-reference-overload)
    for (const item each : values) values_.push_back(each.value);
  }

  [[nodiscard]] std::span<const std::ptrdiff_t> values() const noexcept { return values_; }

 private:
  std::vector<std::ptrdiff_t> values_;
};

namespace detail {

/// Such as "{2, 3}".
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

  void check_axis(const char* call, std::size_t axis) const {
    if (axis >= lengths.size()) {
      fail(errc::out_of_range, "ferry::", call, ": there is no axis ", axis, " in the shape ",
           list_text<std::size_t>(lengths));
    }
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

  /// `step` is not 0.
  [[nodiscard]] strided_shape sliced(std::size_t axis, std::size_t start, std::size_t count,
                                     std::ptrdiff_t step, std::size_t element_bytes) const {
    const std::size_t length = lengths[axis];
    if (count == 0 ? start > length
                   : start >= length ||
                         count - 1 > (step > 0 ? length - 1 - start : start) / magnitude(step)) {
      fail(errc::out_of_range, "ferry::slice: ", count, " elements from ", start, " in steps of ",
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

/// A view of elements with any shape and strides, as a tensor has them. It owns nothing. Axis 0 is
/// the outermost, and strides count elements. They may be zero or negative.
template <memory_kind Kind, pointee T>
class strided_view {
 public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;

  /// An empty view of rank 1.
  strided_view() = default;

  strided_view(trusted_t, strided_shape shape, origin from) noexcept
      : shape_{std::move(shape)}, origin_{from} {}

  /// Converts from a view without `const`, or of pinned memory.
  template <memory_kind K, qualifies_to<T> U>
    requires(K == Kind || (K == memory_kind::pinned && Kind == memory_kind::host))
  strided_view(const strided_view<K, U>& other)
      : shape_{shape_of(other)}, origin_{origin_of(other)} {}

  // It has no move, since a view with no axes has one element.
  strided_view(const strided_view&) = default;
  strided_view& operator=(const strided_view&) = default;

  /// The address of the element whose indices are all 0.
  [[nodiscard]] T* data() const noexcept {
    origin_.escape();
    return reinterpret_cast<T*>(pointer_to(shape_.first));
  }

  [[nodiscard]] std::size_t rank() const noexcept { return shape_.lengths.size(); }
  [[nodiscard]] std::vector<std::size_t> shape() const { return shape_.lengths; }
  [[nodiscard]] std::vector<std::ptrdiff_t> strides() const { return shape_.strides; }
  /// The product of the shape.
  [[nodiscard]] std::size_t size() const noexcept { return shape_.size(); }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }

  /// Axis `i` of the result is axis `order[i]` of this view. Throws `errc::invalid_argument` unless
  /// `order` names each axis once.
  [[nodiscard]] strided_view permute(const integer_list& order) const {
    return {trusted_t{}, shape_.permuted(order.values()), origin_};
  }

  /// Keeps `count` indices of an axis: `first`, `first + step` and so on. The step may be negative.
  /// Throws `errc::out_of_range` if one of them is outside the axis.
  [[nodiscard]] strided_view slice(any_size axis, any_size first, any_size count,
                                   integer_list::item step = 1) const {
    shape_.check_axis("slice", axis);
    if (step.value == 0) fail(errc::invalid_argument, "ferry::slice: the step is 0");
    return {trusted_t{}, shape_.sliced(axis, first, count, step.value, sizeof(T)), origin_};
  }

  /// Reverses an axis.
  [[nodiscard]] strided_view flip(any_size axis) const {
    shape_.check_axis("flip", axis);
    const std::size_t length = shape_.lengths[axis];
    return length == 0 ? *this : slice(axis, length - 1, length, -1);
  }

  friend const strided_shape& shape_of(const strided_view& view) noexcept { return view.shape_; }
  friend origin origin_of(const strided_view& view) noexcept { return view.origin_; }

 private:
  strided_shape shape_;
  origin origin_;
};

template <class X>
inline constexpr bool is_strided_view = false;
template <memory_kind Kind, class T>
inline constexpr bool is_strided_view<strided_view<Kind, T>> = true;

template <memory_kind Kind, class T>
struct stand_in<strided_view<Kind, T>> : tensor_stand_in<strided_view<Kind, T>> {
  using type = std::conditional_t<Kind == memory_kind::device, device_span<T>, std::span<T>>;
};

}  // namespace detail

/// A strided view of device memory.
template <pointee T>
using device_strided_view = detail::strided_view<detail::memory_kind::device, T>;

/// A strided view of host memory. One of pinned memory converts to it.
template <pointee T>
using host_strided_view = detail::strided_view<detail::memory_kind::host, T>;

/// A strided view of any memory, or a reference to one.
template <class X>
concept strided_range = detail::is_strided_view<std::remove_cvref_t<X>>;

}  // namespace ferry
