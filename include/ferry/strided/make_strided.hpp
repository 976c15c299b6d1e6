#pragma once

// Strided views over existing memory.

#include <ferry/memory/make_pitched.hpp>
#include <ferry/strided/strided_view.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace ferry {
namespace detail {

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

/// Views memory whose bounds are not known. `first` is the element whose indices are all 0.
template <memory_kind Kind, class T>
strided_view<Kind, T> view_shape(const char* call, strided_shape shape, const void* first,
                                 origin from = {}) {
  const strided_reach reach = reach_of(shape, sizeof(T));
  checked_range(call, first, reach.after, 1);
  if (reach.before > address_of(first))
    fail(errc::size_overflow, "ferry::", call, ": the strides lead below address 0");
  check_aligned(call, first, alignof(T));
  shape.first = address_of(first);
  return {trusted_t{}, std::move(shape), from};
}

template <class T, class Storage>
auto view_storage(const char* call, Storage& storage, const integer_list& lengths,
                  std::optional<std::span<const std::ptrdiff_t>> strides,
                  std::optional<std::size_t> offset) {
  using element = as_const_as<T, Storage&>;
  const strided_shape shape = checked_shape(call, lengths.values(), strides, sizeof(T));
  const strided_reach reach = reach_of(shape, sizeof(T));
  const std::size_t start = offset ? checked_bytes(call, *offset, sizeof(T)) : reach.before;
  const auto first_in = [&](const void* data, std::size_t bytes) {
    if (reach.after != 0 && (start < reach.before || start + reach.after > bytes)) {
      fail(errc::out_of_range, "ferry::", call,
           ": the view is outside its storage: it spans bytes ",
           static_cast<std::ptrdiff_t>(start - reach.before), " to ", start + reach.after,
           bytes == SIZE_MAX ? "" : join(" of ", bytes));
    }
    checked_range(call, data, reach.after == 0 ? 0 : start + reach.after, 1);
    return pointer_to(address_of(data) + (reach.after == 0 ? 0 : start));
  };
  if constexpr (is_device_ptr<std::remove_cv_t<Storage>>) {
    return view_shape<memory_kind::device, element>(call, shape, first_in(storage.get(), SIZE_MAX));
  } else if constexpr (bare_pointer<Storage>) {
    return view_shape<memory_kind::device, element>(call, shape, first_in(storage, SIZE_MAX));
  } else if constexpr (device_range<Storage>) {
    const device_bytes all = bytes_of(call, storage);
    return view_shape<memory_kind::device, element>(call, shape, first_in(all.data, all.size),
                                                    all.from);
  } else {
    const host_bytes all = bytes_of(call, storage);
    return view_shape<is_pinned<view_t<Storage>> ? memory_kind::pinned : memory_kind::host,
                      element>(call, shape, first_in(all.data, all.size));
  }
}

/// The checks of storage are those of a pitched view with no static sizes.
template <side Side, class T, class Storage>
using why_no_strided = why_no_pitched<Side, T, Storage, extent2, no_padding, no_padding>;

/// An `mdspan` of any library, with plain pointers and a strided layout.
template <class X>
concept plain_mdspan = requires(const X& given) {
  { given.data_handle() } -> std::convertible_to<typename X::element_type*>;
  given.extent(0);
  requires X::is_always_strided();
  requires std::is_same_v<typename X::reference, typename X::element_type&>;
};

template <class T, class Mdspan>
using why_no_mdspan_view = decltype(first_of(
    why_not_representable<typename Mdspan::value_type>{},
    unless<
        is_one_of<std::remove_const_t<T>, void, typename Mdspan::value_type>,
        because::element_types_differ_convert_or_use_view_as<typename Mdspan::value_type, T>>{}));

template <memory_kind Kind, class T, plain_mdspan Mdspan>
auto view_any_mdspan(const char* call, const Mdspan& source) {
  using element = std::conditional_t<std::is_const_v<T>, const typename Mdspan::element_type,
                                     typename Mdspan::element_type>;
  std::vector<std::ptrdiff_t> lengths;
  std::vector<std::ptrdiff_t> strides;
  // The mapping gives the offset of the first element, which need not be 0.
  std::size_t first = 0;
  if constexpr (Mdspan::rank() != 0) {
    for (std::size_t axis = 0; axis < Mdspan::rank(); ++axis) {
      lengths.push_back(integer_list::item{source.extent(axis)}.value);
      strides.push_back(integer_list::item{source.stride(axis)}.value);
    }
    [&]<std::size_t... Axes>(std::index_sequence<Axes...>) {
      if (!source.empty()) first = static_cast<std::size_t>(source.mapping()((Axes * 0)...));
    }(std::make_index_sequence<Mdspan::rank()>{});
  }
  return view_shape<Kind, element>(call, checked_shape(call, lengths, strides, sizeof(element)),
                                   source.data_handle() + first);
}

}  // namespace detail

/// Host memory of `T` or of bytes that outlives the call.
template <class Storage, class T>
concept host_strided_storage =
    detail::accepted<detail::why_no_strided<detail::side::host, T, Storage>>;

/// The same for device memory, which may also be a bare pointer.
template <class Storage, class T>
concept device_strided_storage =
    detail::accepted<detail::why_no_strided<detail::side::device, T, Storage>>;

/// An `mdspan` with a strided layout, whose elements are `T` unless that is `void`.
template <class Mdspan, class T = void>
concept strided_mdspan =
    detail::plain_mdspan<Mdspan> && detail::accepted<detail::why_no_mdspan_view<T, Mdspan>>;

/// Views the start of a host range as a row-major array of `T`, as `const` as the range is. Throws
/// `errc::out_of_range` if the range is too short.
template <class T, host_strided_storage<T> Storage>
[[nodiscard]] auto host_strided(Storage&& storage, const integer_list& shape) {
  return detail::view_storage<T>("host_strided", storage, shape, std::nullopt, std::nullopt);
}

/// The same with any strides. `offset` is the place of the element whose indices are all 0. By
/// default it is as low as negative strides allow, so that the view starts where the range does.
template <class T, host_strided_storage<T> Storage>
[[nodiscard]] auto host_strided(Storage&& storage, const integer_list& shape,
                                const integer_list& strides,
                                std::optional<any_size> offset = std::nullopt) {
  return detail::view_storage<T>("host_strided", storage, shape, strides.values(), offset);
}

/// The same two over device memory: a buffer, a span, or a user's own pointer.
template <class T, device_strided_storage<T> Storage>
[[nodiscard]] auto device_strided(Storage&& storage, const integer_list& shape) {
  return detail::view_storage<T>("device_strided", storage, shape, std::nullopt, std::nullopt);
}

template <class T, device_strided_storage<T> Storage>
[[nodiscard]] auto device_strided(Storage&& storage, const integer_list& shape,
                                  const integer_list& strides,
                                  std::optional<any_size> offset = std::nullopt) {
  return detail::view_storage<T>("device_strided", storage, shape, strides.values(), offset);
}

/// Views an `mdspan` of host memory, of any rank.
template <class T = void, strided_mdspan<T> Mdspan>
[[nodiscard]] auto host_strided(const Mdspan& source) {
  return detail::view_any_mdspan<detail::memory_kind::host, T>("host_strided", source);
}

/// The same for device memory.
template <class T = void, strided_mdspan<T> Mdspan>
[[nodiscard]] auto device_strided(const Mdspan& source) {
  return detail::view_any_mdspan<detail::memory_kind::device, T>("device_strided", source);
}

// clang-format off
template <class T, class S, class Why = detail::why_no_strided<detail::side::host, T, S>> requires(!detail::accepted<Why>)
void host_strided(S&&, const integer_list&, const integer_list& = {}, std::optional<any_size> = {}) = delete;
template <class T, class S, class Why = detail::why_no_strided<detail::side::device, T, S>> requires(!detail::accepted<Why>)
void device_strided(S&&, const integer_list&, const integer_list& = {}, std::optional<any_size> = {}) = delete;
template <class T = void, detail::plain_mdspan M, class Why = detail::why_no_mdspan_view<T, M>> requires(!detail::accepted<Why>)
void host_strided(const M&) = delete;
template <class T = void, detail::plain_mdspan M, class Why = detail::why_no_mdspan_view<T, M>> requires(!detail::accepted<Why>)
void device_strided(const M&) = delete;
// clang-format on

}  // namespace ferry
