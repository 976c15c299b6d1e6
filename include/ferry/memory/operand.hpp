#pragma once

// What a transfer's arguments may be, and the untyped form in which the engine works on them.

#include <ferry/core/size.hpp>
#include <ferry/memory/detail/box.hpp>
#include <ferry/memory/device_buffer.hpp>
#include <ferry/memory/device_span.hpp>
#include <ferry/memory/pinned_buffer.hpp>
#include <ferry/memory/pinned_span.hpp>
#include <ferry/memory/pitched_buffer.hpp>

#include <cstddef>
#include <span>  // and with it the range concepts, since <ranges> is slow to parse
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

template <class X>
inline constexpr bool is_device_span = false;
template <class T, std::size_t Extent>
inline constexpr bool is_device_span<device_span<T, Extent>> = true;

template <class X>
inline constexpr bool is_device_buffer = false;
template <class T>
inline constexpr bool is_device_buffer<device_buffer<T>> = true;

template <class X>
inline constexpr bool is_device_ptr = false;
template <class T>
inline constexpr bool is_device_ptr<device_ptr<T>> = true;

template <class X>
inline constexpr bool is_pitched_buffer = false;
template <class T, class Extent>
inline constexpr bool is_pitched_buffer<pitched_buffer<T, Extent>> = true;

template <class X>
inline constexpr bool is_pinned = false;
template <class T>
inline constexpr bool is_pinned<pinned_span<T>> = true;
template <class T>
inline constexpr bool is_pinned<pinned_buffer<T>> = true;

}  // namespace detail

/// A `device_buffer` or a `device_span`, or a reference to one.
template <class X>
concept device_range = detail::is_device_span<std::remove_cvref_t<X>> ||
                       detail::is_device_buffer<std::remove_cvref_t<X>>;

/// Any contiguous range of host memory, pinned or not, or a reference to one.
template <class X>
concept host_range =
    !device_range<X> && std::ranges::contiguous_range<X&> && std::ranges::sized_range<X&>;

/// Contiguous memory on either side.
template <class X>
concept flat_range = device_range<X> || host_range<X>;

/// A pitched view or a `pitched_buffer`, or a reference to one.
template <class X>
concept pitched_range = detail::is_pitched_view<std::remove_cvref_t<X>> ||
                        detail::is_pitched_buffer<std::remove_cvref_t<X>>;

namespace detail {

/// A `pitched_range` whose memory outlives the call.
template <class X>
concept lasting_pitched_range =
    pitched_range<X> && (std::is_lvalue_reference_v<X> || is_pitched_view<std::remove_cv_t<X>>);

template <class X>
concept operand = flat_range<X> || pitched_range<X>;

template <class X>
concept on_device = device_range<X> || is_pitched_buffer<std::remove_cvref_t<X>> ||
                    is_pitched_view_of<std::remove_cvref_t<X>, memory_kind::device>;

template <class X>
concept on_host = operand<X> && !on_device<X>;

/// A view of `range` whose type tells its memory space, its element and any static extent.
template <operand X>
decltype(auto) view_of(X& range) {
  using plain = std::remove_const_t<X>;
  if constexpr (is_device_span<plain> || is_pitched_view<plain>) {
    return std::as_const(range);  // copying a new view would stall store forwarding
  } else if constexpr (is_device_buffer<plain> || is_pitched_buffer<plain>) {
    return range.view();
  } else if constexpr (is_pinned<plain>) {
    return pinned_span{range.data(), range.size()};
  } else {
    return std::span{range};
  }
}

/// The same for ferry's own use: the buffer is not marked as escaped. The view may lose the
/// constness of a buffer.
template <operand X>
decltype(auto) tracked_view_of(X& range) {
  using plain = std::remove_const_t<X>;
  if constexpr (is_device_buffer<plain> || is_pitched_buffer<plain>) {
    return tracked_view(range);
  } else {
    return view_of(range);
  }
}

template <operand X>
using view_t = std::remove_cvref_t<decltype(view_of(std::declval<X&>()))>;

/// The element type, with the constness that `X` gives it.
template <operand X>
using element_t = typename view_t<X>::element_type;

template <operand X>
using value_t = std::remove_cv_t<element_t<X>>;

template <flat_range X>
inline constexpr std::size_t static_size = [] {
  if constexpr (is_pinned<view_t<X>>) {
    return std::dynamic_extent;
  } else {
    return view_t<X>::extent;
  }
}();

/// `X`, as a forwarding reference deduces it, names memory that outlives the expression.
template <class X>
concept outlives_call =
    std::is_lvalue_reference_v<X> || lasting_pitched_range<X> ||
    is_device_span<std::remove_cv_t<X>> || std::ranges::enable_borrowed_range<std::remove_cv_t<X>>;

// Constness is checked before these are made, so one type serves sources and destinations.
struct host_bytes {
  std::byte* data = nullptr;
  std::size_t size = 0;
  bool said_pinned = false;
};

struct device_bytes {
  std::byte* data = nullptr;
  std::size_t size = 0;
  origin from;
};

/// Pitched memory. Its `reach` runs from its first byte to its last, padding included.
template <class Bytes>
struct pitched_bytes {
  Bytes reach;
  box shape;
  strides steps;
};

using host_box = pitched_bytes<host_bytes>;
using device_box = pitched_bytes<device_bytes>;

inline device_bytes reach_of(const device_bytes& range) noexcept { return range; }
inline device_bytes reach_of(const device_box& range) noexcept { return range.reach; }

inline std::byte* untyped(const void* data) noexcept {
  return static_cast<std::byte*>(const_cast<void*>(data));
}

/// The first `count` elements of `range`, which has at least that many.
template <flat_range X>
auto bytes_of(const char* call, X& range, std::size_t count) {
  const auto& view = tracked_view_of(range);
  const std::size_t size = checked_range(call, view.data(), count, sizeof(element_t<X>));
  if constexpr (device_range<X>) {
    return device_bytes{untyped(view.data()), size, origin_of(view)};
  } else {
    return host_bytes{untyped(view.data()), size, is_pinned<view_t<X>>};
  }
}

template <flat_range X>
std::size_t size_of(X& range) {
  return tracked_view_of(range).size();
}

template <flat_range X>
auto bytes_of(const char* call, X& range) {
  return bytes_of(call, range, size_of(range));
}

/// The part of `destination` that a flat copy of `source` writes.
template <flat_range Source, flat_range Destination>
auto target_of(const char* call, Source& source, Destination& destination) {
  check_fits(call, size_of(source), size_of(destination));
  return bytes_of(call, destination, size_of(source));
}

template <pitched_range X>
auto bytes_of(const char*, X& range) {
  const auto& view = tracked_view_of(range);
  const layout& given = layout_in(view);
  const std::size_t reach = given.reach(sizeof(element_t<X>));
  const box shape{given.size.x * sizeof(element_t<X>), given.size.y, given.size.z};
  if constexpr (on_device<X>) {
    return device_box{
        {untyped(view.data()), reach, origin_of(view)}, shape, {given.pitch, given.slice}};
  } else {
    return host_box{
        {untyped(view.data()), reach, is_pitched_view_of<view_t<X>, memory_kind::pinned>},
        shape,
        {given.pitch, given.slice}};
  }
}

/// The extent, in elements.
template <pitched_range X>
triple extent_of(X& range) noexcept {
  const auto& view = tracked_view_of(range);
  return layout_in(view).size;
}

template <pitched_range Source, pitched_range Destination>
auto target_of(const char* call, Source& source, Destination& destination) {
  if (extent_of(source) != extent_of(destination)) {
    fail(errc::out_of_range, "ferry::", call, ": the extents differ: ", extent_of(source), " and ",
         extent_of(destination));
  }
  return bytes_of(call, destination);
}

}  // namespace detail
}  // namespace ferry
