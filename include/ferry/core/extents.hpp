#pragma once

// The sizes and positions of pitched memory. Extents and offsets count elements, and pitches count
// bytes.

#include <ferry/core/detail/config.hpp>
#include <ferry/core/size.hpp>

#include <concepts>
#include <cstddef>

namespace ferry {

/// The size of an image, in elements.
struct extent2 {
  static constexpr std::size_t rank = 2;
  any_size width = 0;
  any_size height = 0;

  friend bool operator==(const extent2&, const extent2&) = default;
};

/// The size of a volume, in elements.
struct extent3 {
  static constexpr std::size_t rank = 3;
  any_size width = 0;
  any_size height = 0;
  any_size depth = 0;

  friend bool operator==(const extent3&, const extent3&) = default;
};

/// A position in an image, in elements.
struct offset2 {
  static constexpr std::size_t rank = 2;
  any_size x = 0;
  any_size y = 0;
};

/// A position in a volume, in elements.
struct offset3 {
  static constexpr std::size_t rank = 3;
  any_size x = 0;
  any_size y = 0;
  any_size z = 0;
};

namespace detail {

/// The optional third template argument of a static extent or offset.
template <std::size_t... Third>
concept optional_third = sizeof...(Third) <= 1;

}  // namespace detail

/// An extent that the compiler knows, and checks.
template <std::size_t Width, std::size_t Height, std::size_t... Depth>
  requires detail::optional_third<Depth...>
struct static_extent {
  static constexpr std::size_t rank = 2 + sizeof...(Depth);
  static constexpr std::size_t width = Width;
  static constexpr std::size_t height = Height;
  static constexpr std::size_t depth = (1 * ... * Depth);
};

/// An offset that the compiler knows, and checks.
template <std::size_t X, std::size_t Y, std::size_t... Z>
  requires detail::optional_third<Z...>
struct static_offset {
  static constexpr std::size_t rank = 2 + sizeof...(Z);
  static constexpr std::size_t x = X;
  static constexpr std::size_t y = Y;
  static constexpr std::size_t z = (0 + ... + Z);
};

/// The bytes from one row to the next.
struct pitch_bytes {
  FERRY_DETAIL_HOST_DEVICE constexpr explicit pitch_bytes(any_size bytes) noexcept : value{bytes} {}
  friend bool operator==(const pitch_bytes&, const pitch_bytes&) = default;

  std::size_t value;
};

/// The bytes from one slice to the next.
struct slice_bytes {
  FERRY_DETAIL_HOST_DEVICE constexpr explicit slice_bytes(any_size bytes) noexcept : value{bytes} {}
  friend bool operator==(const slice_bytes&, const slice_bytes&) = default;

  std::size_t value;
};

/// A `pitch_bytes` that the compiler knows, and checks.
template <std::size_t Bytes>
struct static_pitch {
  static constexpr std::size_t value = Bytes;
};

/// A `slice_bytes` that the compiler knows, and checks.
template <std::size_t Bytes>
struct static_slice {
  static constexpr std::size_t value = Bytes;
};

namespace detail {

template <class X>
inline constexpr bool is_static_extent = false;
template <std::size_t Width, std::size_t Height, std::size_t... Depth>
inline constexpr bool is_static_extent<static_extent<Width, Height, Depth...>> = true;

template <class X>
inline constexpr bool is_static_offset = false;
template <std::size_t X, std::size_t Y, std::size_t... Z>
inline constexpr bool is_static_offset<static_offset<X, Y, Z...>> = true;

template <class X>
inline constexpr bool is_static_pitch = false;
template <std::size_t Bytes>
inline constexpr bool is_static_pitch<static_pitch<Bytes>> = true;

template <class X>
inline constexpr bool is_static_slice = false;
template <std::size_t Bytes>
inline constexpr bool is_static_slice<static_slice<Bytes>> = true;

}  // namespace detail

/// `extent2`, `extent3` or a `static_extent`.
template <class X>
concept any_extent =
    std::same_as<X, extent2> || std::same_as<X, extent3> || detail::is_static_extent<X>;

/// `offset2`, `offset3` or a `static_offset`.
template <class X>
concept any_offset =
    std::same_as<X, offset2> || std::same_as<X, offset3> || detail::is_static_offset<X>;

/// `pitch_bytes` or a `static_pitch`.
template <class X>
concept any_pitch = std::same_as<X, pitch_bytes> || detail::is_static_pitch<X>;

/// `slice_bytes` or a `static_slice`.
template <class X>
concept any_slice_pitch = std::same_as<X, slice_bytes> || detail::is_static_slice<X>;

}  // namespace ferry
