#pragma once

// Converts one number, with the bits of CUDA's own conversions. The host and the kernel share this
// code. It has no branches, so that compilers vectorise loops over it. On the host it needs the
// default floating-point environment.

#include <ferry/core/detail/config.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace ferry::detail {

enum class half_bits : std::uint16_t {};
enum class bfloat16_bits : std::uint16_t {};

template <class To, class From>
[[gnu::always_inline]] FERRY_DETAIL_HOST_DEVICE inline To bits_as(From value) noexcept {
  static_assert(sizeof(To) == sizeof(From));
  To result{};
  std::memcpy(&result, &value, sizeof result);
  return result;
}

/// With `?:`, g++ would move floating-point work into a branch, and then not vectorise it.
[[gnu::always_inline]] FERRY_DETAIL_HOST_DEVICE inline std::uint32_t either(
    bool condition, std::uint32_t if_true, std::uint32_t if_false) noexcept {
  const std::uint32_t mask = 0U - static_cast<std::uint32_t>(condition);
  return (if_true & mask) | (if_false & ~mask);
}

inline constexpr std::uint32_t float_sign = 0x80000000;
inline constexpr std::uint32_t float_infinity = 0x7F800000;
/// CUDA gives every NaN these bits when it rounds a `float` to 16 bits.
inline constexpr std::uint32_t short_nan = 0x7FFF;
/// The difference between the exponent biases of `float` and half, in the place of the former's.
inline constexpr std::uint32_t half_rebias = 112U << 23;

[[gnu::always_inline]] FERRY_DETAIL_HOST_DEVICE inline float widened(half_bits value) noexcept {
  const auto bits = static_cast<std::uint32_t>(value);
  const std::uint32_t size = bits & 0x7FFFU;
  const auto subnormal =
      bits_as<std::uint32_t>(static_cast<float>(static_cast<std::int32_t>(size)) * 0x1p-24F);
  const std::uint32_t finite = either(size < 0x0400, subnormal, (size << 13) + half_rebias);
  const std::uint32_t number = either(size == 0x7C00, float_infinity, finite) | (bits ^ size) << 16;
  return bits_as<float>(either(size > 0x7C00, ~float_sign, number));
}

[[gnu::always_inline]] FERRY_DETAIL_HOST_DEVICE inline float widened(bfloat16_bits value) noexcept {
  return bits_as<float>(static_cast<std::uint32_t>(value) << 16);
}

/// Drops the lowest bits, and rounds to nearest even.
[[gnu::always_inline]] FERRY_DETAIL_HOST_DEVICE inline std::uint32_t rounded_shift(
    std::uint32_t bits, unsigned dropped) noexcept {
  return (bits + (1U << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
}

template <class Short>
[[gnu::always_inline]] FERRY_DETAIL_HOST_DEVICE inline Short shortened(float value) noexcept {
  const auto bits = bits_as<std::uint32_t>(value);
  const std::uint32_t size = bits & ~float_sign;
  std::uint32_t number = rounded_shift(bits, 16);
  if constexpr (std::is_same_v<Short, half_bits>) {
    // The last bit of a float near 0.5 is worth 2^-24, as that of a subnormal half is. So this
    // addition does the rounding.
    const std::uint32_t subnormal =
        bits_as<std::uint32_t>(bits_as<float>(size) + 0.5F) - bits_as<std::uint32_t>(0.5F);
    const std::uint32_t normal = rounded_shift(size - half_rebias, 13);
    number = either(size < half_rebias + (1U << 23), subnormal,
                    either(normal < 0x7C00, normal, 0x7C00)) |
             (bits ^ size) >> 16;
  }
  return static_cast<Short>(either(size > float_infinity, short_nan, number));
}

/// Rounds towards zero, and sets the last bit if that lost anything. Rounding the result again, to
/// 16 bits, then gives what one rounding would.
[[gnu::always_inline]] FERRY_DETAIL_HOST_DEVICE inline float rounded_to_odd(double value) noexcept {
  const auto nearest = static_cast<float>(value);
  const auto exact = bits_as<std::int64_t>(value) & INT64_MAX;
  const auto found = bits_as<std::int64_t>(static_cast<double>(nearest)) & INT64_MAX;
  return bits_as<float>(
      (bits_as<std::uint32_t>(nearest) - static_cast<std::uint32_t>(found > exact)) |
      static_cast<std::uint32_t>(found != exact));
}

/// The same for an integer, to the precision of `double`.
template <class Integer>
[[gnu::always_inline]] FERRY_DETAIL_HOST_DEVICE inline double exact_or_odd(Integer value) noexcept {
  if constexpr (sizeof(Integer) == sizeof(std::uint64_t)) {
    constexpr Integer lost = 0x7FF;
    const Integer high = value >> 53;
    if (high != 0 && high != ~Integer{0}) value = (value | ((value & lost) + lost)) & ~lost;
  }
  return static_cast<double>(value);
}

template <class Integer>
inline constexpr Integer highest = static_cast<Integer>(
    UINT64_MAX >> (64 - 8 * sizeof(Integer) + (std::is_signed_v<Integer> ? 1 : 0)));

template <class To, class From>
inline constexpr bool may_be_too_high = static_cast<std::uint64_t>(highest<From>) >
                                        static_cast<std::uint64_t>(highest<To>);

template <class To, class From>
inline constexpr bool may_be_too_low =
    std::is_signed_v<From> && (std::is_unsigned_v<To> || sizeof(To) < sizeof(From));

/// The nearest value that `To` has too.
template <class To, class From>
[[gnu::always_inline]] FERRY_DETAIL_HOST_DEVICE inline From clamped(From value) noexcept {
  if constexpr (may_be_too_high<To, From>) {
    constexpr auto most = static_cast<From>(highest<To>);
    value = value > most ? most : value;
  }
  if constexpr (may_be_too_low<To, From>) {
    constexpr auto least = static_cast<From>(std::is_signed_v<To> ? ~highest<To> : 0);
    value = value < least ? least : value;
  }
  return value;
}

/// An integer that does not fit is clamped, and sets `misfit`.
template <class To, class From>
[[gnu::always_inline]] FERRY_DETAIL_HOST_DEVICE inline To converted(
    From value, [[maybe_unused]] unsigned& misfit) noexcept {
  if constexpr (std::is_enum_v<From>) {
    return converted<To>(widened(value), misfit);
  } else if constexpr (std::is_integral_v<To>) {
    const From nearest = clamped<To>(value);
    misfit |= static_cast<unsigned>(nearest != value);
    return static_cast<To>(nearest);  // NOLINT(bugprone-signed-char-misuse)
  } else if constexpr (!std::is_enum_v<To>) {
    return static_cast<To>(value);
  } else if constexpr (std::is_same_v<From, float> || sizeof(From) <= 2) {
    return shortened<To>(static_cast<float>(value));
  } else if constexpr (std::is_same_v<From, double>) {
    return shortened<To>(rounded_to_odd(value));
  } else {
    return shortened<To>(rounded_to_odd(exact_or_odd(value)));
  }
}

}  // namespace ferry::detail
