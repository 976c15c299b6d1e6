#pragma once

#include <ferry/codec/bit_packed.hpp>
#include <ferry/codec/exponent_window.hpp>
#include <ferry/core/representable.hpp>

#include <cstdint>
#include <type_traits>

namespace ferry {
namespace detail {

template <class T>
constexpr auto default_codec() noexcept {
  if constexpr (codec::packable_float<T>) {
    return codec::exponent_window<T>{};
  } else if constexpr (std::is_same_v<T, __nv_bfloat162>) {
    return codec::exponent_window<__nv_bfloat16>{};
  } else if constexpr (std::is_same_v<T, __half2>) {
    return codec::exponent_window<__half>{};
  } else if constexpr (alignof(T) >= 8) {
    return codec::bit_packed<std::uint64_t>{};
  } else if constexpr (alignof(T) == 4) {
    return codec::bit_packed<std::uint32_t>{};
  } else {
    return codec::bit_packed<std::conditional_t<alignof(T) == 2, std::uint16_t, std::uint8_t>>{};
  }
}

}  // namespace detail

namespace codec {

/// The codec that `encode` takes unless it is given one: `exponent_window` for the types that it
/// knows and CUDA's pairs of them, and else `bit_packed` on words as wide as the type's alignment.
template <buffer_element T>
using default_for = decltype(detail::default_codec<T>());

}  // namespace codec
}  // namespace ferry
