#pragma once

#include <ferry/core/size.hpp>
#include <ferry/memory/pitched_view.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/strided/detail/strided_shape.hpp>
#include <ferry/strided/integer_list.hpp>

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace ferry {
namespace detail {

/// What the strided views of memory and of files share. Axis 0 is the outermost, and strides count
/// elements. They may be zero or negative.
template <class View, class T>
class strided_base {
 public:
  using value_type = std::remove_cv_t<T>;

  // It has no move, since a moved-from view would have no axes, and so one element.
  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): only a view can make the first one
  strided_base(const strided_base&) = default;
  strided_base& operator=(const strided_base&) = default;

  /// The number of axes.
  [[nodiscard]] std::size_t rank() const noexcept { return shape_.lengths.size(); }
  /// The length of each axis, outermost first.
  [[nodiscard]] std::vector<std::size_t> shape() const { return shape_.lengths; }
  /// The stride of each axis, in elements.
  [[nodiscard]] std::vector<std::ptrdiff_t> strides() const { return shape_.strides; }
  /// The product of the shape.
  [[nodiscard]] std::size_t size() const noexcept { return shape_.size(); }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }

  /// Axis `i` of the result is axis `order[i]` of this view. Throws `errc::invalid_argument` unless
  /// `order` names each axis once.
  [[nodiscard]] View permute(const integer_list& order) const {
    return with(shape_.permuted(order.values()));
  }

  /// Keeps `count` indices of an axis: `first`, `first + step` and so on. The step may be negative.
  /// Throws `errc::out_of_range` if one of them is outside the axis.
  [[nodiscard]] View slice(any_integer axis, any_integer first, any_integer count,
                           any_integer step = 1) const {
    return with(shape_.sliced(shape_.checked_axis("slice", axis.value), first.value, count.value,
                              step.value, sizeof(T)));
  }

  /// Reverses an axis. Throws `errc::out_of_range` if there is no such axis.
  [[nodiscard]] View flip(any_integer axis) const {
    const std::size_t length = shape_.lengths[shape_.checked_axis("flip", axis.value)];
    return slice(axis, length == 0 ? 0 : length - 1, length, -1);
  }

  friend const strided_shape& shape_of(const strided_base& view) noexcept { return view.shape_; }

 private:
  friend View;

  strided_base() = default;
  explicit strided_base(strided_shape shape) noexcept : shape_{std::move(shape)} {}

  [[nodiscard]] View with(strided_shape shape) const {
    View result = static_cast<const View&>(*this);
    result.shape_ = std::move(shape);
    return result;
  }

  strided_shape shape_;
};

/// A view of memory with any shape and strides, as a tensor has them. It owns nothing.
template <memory_kind Kind, pointee T>
class strided_view : public strided_base<strided_view<Kind, T>, T> {
 public:
  using element_type = T;

  /// An empty view of rank 1.
  strided_view() = default;

  strided_view(trusted_t, strided_shape shape, origin from) noexcept
      : strided_base<strided_view, T>{std::move(shape)}, origin_{from} {}

  /// Converts from a view without `const`, or of pinned memory.
  template <memory_kind K, qualifies_to<T> U>
    requires(K == Kind || (K == memory_kind::pinned && Kind == memory_kind::host))
  strided_view(const strided_view<K, U>& other)
      : strided_view{trusted_t{}, shape_of(other), origin_of(other)} {}

  /// The address of the element whose indices are all 0.
  [[nodiscard]] T* data() const noexcept {
    origin_.escape();
    return reinterpret_cast<T*>(pointer_to(shape_of(*this).first));
  }

  friend origin origin_of(const strided_view& view) noexcept { return view.origin_; }

 private:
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
