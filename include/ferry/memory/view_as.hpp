#pragma once

#include <ferry/core/detail/because.hpp>
#include <ferry/core/error.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/memory/transferable.hpp>

#include <cstddef>
#include <span>
#include <type_traits>

namespace ferry {
namespace detail {

template <class X, class T>
using why_no_view_as = decltype(first_of(why_no_source<side::either, X>{}, why_not_flat<X>{},
                                         why_not_representable<T>{}, why_no_borrow<X>{}));

template <class X>
using why_not_writable =
    decltype(first_of(why_no_destination<side::either, X>{}, why_not_flat<X>{}));

}  // namespace detail

/// Memory on either side that outlives the call, and whose bytes may be seen as `T`.
template <class X, class T>
concept viewable_as = detail::accepted<detail::why_no_view_as<X, T>>;

/// Writable memory on either side that outlives the call.
template <class X>
concept writable_range = detail::accepted<detail::why_not_writable<X>>;

/// The same bytes as elements of `T`, in the same memory space and no less `const`: a
/// `device_span`, a `pinned_span` or a `std::span`. Throws `errc::invalid_argument` unless they are
/// aligned for `T` and a whole number of `T`.
template <class T, viewable_as<T> X>
[[nodiscard]] auto view_as(X&& range) {
  using element = std::conditional_t<std::is_const_v<detail::element_t<X>>, const T, T>;
  const auto bytes = detail::bytes_of("view_as", range);
  if (bytes.size % sizeof(T) != 0) {
    detail::fail(errc::invalid_argument, "ferry::view_as: ", bytes.size,
                 " bytes are no whole number of elements of ", sizeof(T));
  }
  detail::check_aligned("view_as", bytes.data, alignof(T));
  auto* const data = reinterpret_cast<element*>(bytes.data);
  const std::size_t count = bytes.size / sizeof(T);
  if constexpr (device_range<X>) {
    bytes.from.escape();
    return device_span<element>{detail::trusted_t{}, data, count, bytes.from};
  } else if constexpr (detail::is_pinned<detail::view_t<X>>) {
    return pinned_span<element>{data, count};
  } else {
    return std::span<element>{data, count};
  }
}

template <class T, class X, class Why = detail::why_no_view_as<X, T>>
  requires(!viewable_as<X, T>)
void view_as(X&&) = delete;

/// A read-only view of the bytes of `range`, in its memory space.
template <viewable_as<std::byte> X>
[[nodiscard]] auto as_bytes(X&& range) {
  return view_as<const std::byte>(range);
}

template <class X, class Why = detail::why_no_view_as<X, std::byte>>
  requires(!viewable_as<X, std::byte>)
void as_bytes(X&&) = delete;

/// A writable view of the bytes of `range`, in its memory space.
template <writable_range X>
[[nodiscard]] auto as_writable_bytes(X&& range) {
  return view_as<std::byte>(range);
}

template <class X, class Why = detail::why_not_writable<X>>
  requires(!writable_range<X>)
void as_writable_bytes(X&&) = delete;

}  // namespace ferry
