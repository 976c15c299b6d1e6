#pragma once

// Pitched views to and from cuda::std::mdspan, whose indices run (y, x) or (z, y, x).

#include <ferry/core/error.hpp>
#include <ferry/interop/detail/strides.hpp>
#include <ferry/memory/make_pitched.hpp>

#include <cuda/std/array>
#include <cuda/std/mdspan>

#include <algorithm>
#include <cstddef>

namespace ferry {
namespace detail {

template <class X>
inline constexpr bool is_plain_mdspan = false;
template <class T, class Extents, class Layout>
inline constexpr bool
    is_plain_mdspan<cuda::std::mdspan<T, Extents, Layout, cuda::std::default_accessor<T>>> = true;

template <class X>
constexpr auto diagnose_mdspan() {
  if constexpr (!is_plain_mdspan<X>) {
    return because::not_a_strided_mdspan_of_rank_2_or_3<X>{};
  } else {
    return first_of(unless<((X::rank() == 2 || X::rank() == 3) && X::is_always_strided()),
                           because::not_a_strided_mdspan_of_rank_2_or_3<X>>{},
                    why_not_representable<typename X::value_type>{});
  }
}

template <class X>
using why_no_mdspan = decltype(diagnose_mdspan<X>());

template <memory_kind Kind, class Mdspan>
auto view_mdspan(const char* call, const Mdspan& source) {
  using element = typename Mdspan::element_type;
  constexpr std::size_t rank = Mdspan::rank();
  const auto length = [&](std::size_t axis) {
    return axis < rank ? static_cast<std::size_t>(source.extent(rank - 1 - axis)) : 1;
  };
  // An absent axis's stride is never read, but g++ cannot see that when it optimises.
  const auto step = [&](std::size_t axis) {
    const auto stride = axis < rank ? source.stride(rank - 1 - axis) : 0;
    return times(static_cast<std::size_t>(stride), sizeof(element));
  };
  const layout shape =
      strided_layout(call, {length(0), length(1), length(2)}, sizeof(element), step);
  return view_layout<Kind, element, dynamic_extent_of<rank>, pitch_bytes>(
      call, source.data_handle(), SIZE_MAX, shape);
}

}  // namespace detail

/// A `cuda::std::mdspan` of rank 2 or 3 with a strided layout and `device_representable` elements.
template <class X>
concept pitched_mdspan = detail::accepted<detail::why_no_mdspan<X>>;

/// Views an `mdspan` of device memory. Throws `errc::invalid_argument`, with the reason, unless its
/// last index is contiguous and its rows and slices follow each other.
template <pitched_mdspan Mdspan>
[[nodiscard]] auto device_pitched(const Mdspan& source) {
  return detail::view_mdspan<detail::memory_kind::device>("device_pitched", source);
}

/// The same for host memory.
template <pitched_mdspan Mdspan>
[[nodiscard]] auto host_pitched(const Mdspan& source) {
  return detail::view_mdspan<detail::memory_kind::host>("host_pitched", source);
}

// clang-format off
template <class X, class Why = detail::why_no_mdspan<X>> requires(!detail::accepted<Why>)
void device_pitched(const X&) = delete;
template <class X, class Why = detail::why_no_mdspan<X>> requires(!detail::accepted<Why>)
void host_pitched(const X&) = delete;
// clang-format on

/// The same memory as an `mdspan` with `layout_stride`. Its strides count elements, so this throws
/// `errc::invalid_argument` if a pitch is no whole number of them.
template <detail::lasting_pitched_range X>
[[nodiscard]] auto to_mdspan(X&& range) {
  const auto view = detail::view_of(range);
  using element = detail::element_t<X>;
  using extents = cuda::std::dextents<std::size_t, decltype(view)::rank>;
  using result = cuda::std::mdspan<element, extents, cuda::std::layout_stride>;
  const detail::layout& shape = layout_in(view);
  // Strides are positive, even if it is empty.
  const auto elements = [](std::size_t bytes) {
    return std::max<std::size_t>(1, detail::as_call("to_mdspan", 0, [&] {
                                   return detail::stride_of(bytes, sizeof(element));
                                 }));
  };
  using strides = cuda::std::array<std::size_t, extents::rank()>;
  if constexpr (extents::rank() == 2) {
    return result{view.data(), typename result::mapping_type{extents{shape.size.y, shape.size.x},
                                                             strides{elements(shape.pitch), 1}}};
  } else {
    return result{view.data(), typename result::mapping_type{
                                   extents{shape.size.z, shape.size.y, shape.size.x},
                                   strides{elements(shape.slice), elements(shape.pitch), 1}}};
  }
}

}  // namespace ferry
