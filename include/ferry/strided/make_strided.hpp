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

/// The element of a view: `T`, or for `void` the storage's own.
template <class T, class Storage>
using viewed_as =
    as_const_as<std::conditional_t<std::is_void_v<T>, typename stored<Storage>::element, T>,
                Storage>;

template <class T, class Storage>
auto view_storage(const char* call, Storage& storage, const integer_list& lengths,
                  std::optional<std::span<const std::ptrdiff_t>> strides,
                  std::optional<std::size_t> offset) {
  using element = viewed_as<T, Storage&>;
  const strided_shape shape = checked_shape(call, lengths.values(), strides, sizeof(element));
  const strided_reach reach = reach_of(shape, sizeof(element));
  const std::size_t start = offset ? checked_bytes(call, *offset, sizeof(element)) : reach.before;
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

template <side Side, class T, class Storage>
constexpr auto diagnose_strided() {
  using range_fault = decltype(first_of(why_no_source<Side, Storage>{}, why_not_flat<Storage>{},
                                        why_no_borrow<Storage>{}));
  if constexpr (!accepted<range_fault> && (Side != side::device || !bare_pointer<Storage>)) {
    return range_fault{};
  } else {
    using held = std::remove_cv_t<typename stored<Storage>::element>;
    // `uint8_t` does not count as bytes, so that an image is not read as floats by mistake.
    return first_of(
        why_not_representable<viewed_as<T, Storage>>{},
        unless<is_one_of<held, std::remove_cv_t<viewed_as<T, Storage>>, void, std::byte, char>,
               because::element_types_differ_convert_or_use_view_as<held, T>>{});
  }
}

template <side Side, class T, class Storage>
using why_no_strided = decltype(diagnose_strided<Side, T, Storage>());

/// An `mdspan` of any library, with plain pointers and a strided layout.
template <class X>
concept plain_mdspan = requires(const X& given) {
  { given.data_handle() } -> std::convertible_to<typename X::element_type*>;
  given.extent(0);
  requires X::is_always_strided();
  requires std::is_same_v<typename X::reference, typename X::element_type&>;
};

/// It may be one of DLPack's structures, which have overloads of their own.
template <class X>
concept from_dlpack = requires(X given) { given.ndim; } || requires(X given) { given.dl_tensor; };

template <class T, class X>
constexpr auto diagnose_mdspan_view() {
  if constexpr (plain_mdspan<X>) {
    using held = typename X::value_type;
    return first_of(why_not_representable<held>{},
                    unless<is_one_of<std::remove_const_t<T>, void, held>,
                           because::element_types_differ_convert_or_use_view_as<held, T>>{});
  } else {
    return because::give_a_range_its_shape_and_a_dlpack_tensor_its_element_type<X>{};
  }
}

template <class T, class X>
using why_no_mdspan_view = decltype(diagnose_mdspan_view<T, X>());

template <memory_kind Kind, class T, plain_mdspan Mdspan>
auto view_any_mdspan(const char* call, const Mdspan& source) {
  using element = std::conditional_t<std::is_const_v<T>, const typename Mdspan::element_type,
                                     typename Mdspan::element_type>;
  std::vector<std::ptrdiff_t> lengths;
  std::vector<std::ptrdiff_t> strides;
  // The mapping gives the offset of the first element, which need not be 0.
  std::size_t first = 0;  // NOLINT(misc-const-correctness): only for no axes
  if constexpr (Mdspan::rank() != 0) {
    for (std::size_t axis = 0; axis < Mdspan::rank(); ++axis) {
      lengths.push_back(any_integer{source.extent(axis)}.value);
      strides.push_back(any_integer{source.stride(axis)}.value);
    }
    [&]<std::size_t... Axes>(std::index_sequence<Axes...>) {
      if (!source.empty()) first = static_cast<std::size_t>(source.mapping()((Axes * 0)...));
    }(std::make_index_sequence<Mdspan::rank()>{});
  }
  return view_shape<Kind, element>(call, checked_shape(call, lengths, strides, sizeof(element)),
                                   source.data_handle() + first);
}

}  // namespace detail

/// Host memory of `T`, `std::byte` or `char` that outlives the call. `void` stands for its own
/// type.
template <class Storage, class T = void>
concept host_strided_storage =
    detail::accepted<detail::why_no_strided<detail::side::host, T, Storage>>;

/// The same for device memory, which may also be a bare pointer.
template <class Storage, class T = void>
concept device_strided_storage =
    detail::accepted<detail::why_no_strided<detail::side::device, T, Storage>>;

/// An `mdspan` with a strided layout, whose elements are `T` unless that is `void`.
template <class Mdspan, class T = void>
concept strided_mdspan = detail::accepted<detail::why_no_mdspan_view<T, Mdspan>>;

/// Views the start of a host range as a row-major array of `T`, as `const` as the range is. Throws
/// `errc::out_of_range` if the range is too short.
template <class T = void, host_strided_storage<T> Storage>
[[nodiscard]] auto host_strided(Storage&& storage, const integer_list& shape) {
  return detail::view_storage<T>("host_strided", storage, shape, std::nullopt, std::nullopt);
}

/// The same with any strides. `offset` is the place of the element whose indices are all 0. By
/// default it is as low as negative strides allow, so that the view starts where the range does.
template <class T = void, host_strided_storage<T> Storage>
[[nodiscard]] auto host_strided(Storage&& storage, const integer_list& shape,
                                const integer_list& strides,
                                std::optional<any_size> offset = std::nullopt) {
  return detail::view_storage<T>("host_strided", storage, shape, strides.values(), offset);
}

/// Views device memory as a row-major array of `T`: a buffer, a span, or a user's own pointer.
/// Throws `errc::out_of_range` if a buffer or a span is too short.
template <class T = void, device_strided_storage<T> Storage>
[[nodiscard]] auto device_strided(Storage&& storage, const integer_list& shape) {
  return detail::view_storage<T>("device_strided", storage, shape, std::nullopt, std::nullopt);
}

/// The same with any strides. `offset` is as for `host_strided`.
template <class T = void, device_strided_storage<T> Storage>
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
template <class T = void, class S, class Why = detail::why_no_strided<detail::side::host, T, S>> requires(!detail::accepted<Why>)
void host_strided(S&&, const integer_list&, const integer_list& = {}, std::optional<any_size> = {}) = delete;
template <class T = void, class S, class Why = detail::why_no_strided<detail::side::device, T, S>> requires(!detail::accepted<Why>)
void device_strided(S&&, const integer_list&, const integer_list& = {}, std::optional<any_size> = {}) = delete;
template <class T = void, class M, class Why = detail::why_no_mdspan_view<T, M>> requires(!detail::accepted<Why> && (std::is_void_v<T> || !detail::from_dlpack<M>))
void host_strided(const M&) = delete;
template <class T = void, class M, class Why = detail::why_no_mdspan_view<T, M>> requires(!detail::accepted<Why> && (std::is_void_v<T> || !detail::from_dlpack<M>))
void device_strided(const M&) = delete;
// clang-format on

}  // namespace ferry
