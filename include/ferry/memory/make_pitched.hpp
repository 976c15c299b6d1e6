#pragma once

// Pitched views over existing memory.

#include <ferry/memory/detail/layout.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/memory/pitched_view.hpp>
#include <ferry/memory/transferable.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace ferry {
namespace detail {

template <class Storage>
concept bare_pointer =
    std::is_pointer_v<std::remove_cvref_t<Storage>> || is_device_ptr<std::remove_cvref_t<Storage>>;

template <class Storage>
struct stored {
  using element = element_t<Storage>;
  static constexpr std::size_t bytes = times(static_size<Storage>, sizeof(element));
};

template <bare_pointer Storage>
struct stored<Storage> {
  using element = typename std::pointer_traits<std::remove_cvref_t<Storage>>::element_type;
  static constexpr std::size_t bytes = SIZE_MAX;
};

template <side Side, class T, class Storage, class Extent, class Pitch, class Slice>
constexpr auto diagnose_pitched() {
  using range_fault = decltype(first_of(why_no_source<Side, Storage>{}, why_not_flat<Storage>{},
                                        why_no_borrow<Storage>{}));
  using fault =
      decltype(first_of(why_not_representable<T>{},
                        unless<(Side == side::device && bare_pointer<Storage>), range_fault>{}));
  if constexpr (!accepted<fault>) {
    return fault{};
  } else {
    using held = std::remove_cv_t<typename stored<Storage>::element>;
    return first_of(
        unless<
            is_one_of<held, std::remove_cv_t<T>, void, std::byte, char, signed char, unsigned char>,
            because::element_types_differ_convert_or_use_view_as<held, T>>{},
        diagnose_layout<T, Extent, Pitch, Slice, stored<Storage>::bytes>());
  }
}

template <side Side, class T, class Storage, class Extent, class Pitch, class Slice>
using why_no_pitched = decltype(diagnose_pitched<Side, T, Storage, Extent, Pitch, Slice>());

/// Checks a layout over `storage` bytes at `data`, and views it.
template <memory_kind Kind, class T, class Extent, class Pitch>
auto view_layout(const char* call, const void* data, std::size_t storage, const layout& shape,
                 origin from = {}) {
  check_layout<T>(call, shape, storage);
  checked_range(call, data, shape.reach(sizeof(T)), 1);
  check_aligned(call, data, alignof(T));
  using pitch = std::conditional_t<is_static_pitch<Pitch>, Pitch, pitch_bytes>;
  return pitched_view<Kind, T, Extent, pitch, alignof(T)>{
      trusted_t{}, reinterpret_cast<T*>(untyped(data)), shape, from};
}

template <class T, class Storage>
using as_const_as =
    std::conditional_t<std::is_const_v<typename stored<Storage>::element>, const T, T>;

}  // namespace detail

/// Host memory of `T` or of bytes that outlives the call, and a layout that breaks no rule the
/// compiler can check.
template <class Storage, class T, class Extent, class Pitch, class Slice>
concept host_storage_for =
    detail::accepted<detail::why_no_pitched<detail::side::host, T, Storage, Extent, Pitch, Slice>>;

/// The same for device memory, which may also be a bare pointer.
template <class Storage, class T, class Extent, class Pitch, class Slice>
concept device_storage_for = detail::accepted<
    detail::why_no_pitched<detail::side::device, T, Storage, Extent, Pitch, Slice>>;

/// Views a host range as rows of `T`, as `const` as the range is. A pitch that is left out means no
/// padding. Throws if the layout is impossible or the range is too short; the last row needs no
/// padding.
template <class T, class Storage, class Extent = extent2, class Pitch = detail::no_padding,
          class Slice = detail::no_padding>
  requires host_storage_for<Storage, T, Extent, Pitch, Slice>
[[nodiscard]] auto host_pitched(Storage&& storage, const Extent& extent, Pitch pitch = {},
                                Slice slice = {}) {
  using namespace detail;
  constexpr memory_kind kind = is_pinned<view_t<Storage>> ? memory_kind::pinned : memory_kind::host;
  const host_bytes bytes = bytes_of("host_pitched", storage);
  return view_layout<kind, as_const_as<T, Storage>, Extent, Pitch>(
      "host_pitched", bytes.data, bytes.size, layout_of<T>(triple_of(extent), pitch, slice));
}

/// The same over device memory: a buffer, a span, or a user's own pointer.
template <class T, class Storage, class Extent = extent2, class Pitch = detail::no_padding,
          class Slice = detail::no_padding>
  requires device_storage_for<Storage, T, Extent, Pitch, Slice>
[[nodiscard]] auto device_pitched(Storage&& storage, const Extent& extent, Pitch pitch = {},
                                  Slice slice = {}) {
  using namespace detail;
  device_bytes bytes{nullptr, SIZE_MAX, {}};
  if constexpr (device_range<Storage>) {
    bytes = bytes_of("device_pitched", storage);
    bytes.from.escape();
  } else if constexpr (is_device_ptr<std::remove_cvref_t<Storage>>) {
    bytes.data = untyped(storage.get());
  } else {
    bytes.data = untyped(storage);
  }
  return view_layout<memory_kind::device, as_const_as<T, Storage>, Extent, Pitch>(
      "device_pitched", bytes.data, bytes.size, layout_of<T>(triple_of(extent), pitch, slice),
      bytes.from);
}

// clang-format off
template <class T, class S, class E = extent2, class P = detail::no_padding, class Z = detail::no_padding,
          class Why = detail::why_no_pitched<detail::side::host, T, S, E, P, Z>> requires(!detail::accepted<Why>)
void host_pitched(S&&, const E&, P = {}, Z = {}) = delete;
template <class T, class S, class E = extent2, class P = detail::no_padding, class Z = detail::no_padding,
          class Why = detail::why_no_pitched<detail::side::device, T, S, E, P, Z>> requires(!detail::accepted<Why>)
void device_pitched(S&&, const E&, P = {}, Z = {}) = delete;
// clang-format on

}  // namespace ferry
