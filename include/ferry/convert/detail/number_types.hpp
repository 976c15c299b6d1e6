#pragma once

// The types that `convert` knows, and the conversion between two of them.

#include <ferry/convert/detail/host_conversion.hpp>
#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/numbers.hpp>
#include <ferry/core/size.hpp>
#include <ferry/engine/detail/late_reports.hpp>
#include <ferry/strided/detail/kernel_abi.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>

namespace ferry {

/// `double`, `float`, `__half`, `__nv_bfloat16`, or an integer type other than `bool`.
template <class T>
concept convertible_number = (integer<T> && std::is_same_v<T, std::remove_cv_t<T>>) ||
                             detail::is_one_of<T, double, float, __half, __nv_bfloat16>;

namespace detail {

template <convertible_number T>
inline constexpr number_type number_type_of = [] {
  if (std::is_same_v<T, __half>) return number_type::half;
  if (std::is_same_v<T, __nv_bfloat16>) return number_type::bfloat16;
  if (std::is_same_v<T, float>) return number_type::float32;
  if (std::is_same_v<T, double>) return number_type::float64;
  return static_cast<number_type>(2 * std::countr_zero(sizeof(T)) + (std::is_signed_v<T> ? 0 : 1));
}();

/// The type that `converted` takes for `T`.
template <convertible_number T>
using plain_number = std::tuple_element_t<
    static_cast<std::size_t>(number_type_of<T>),
    std::tuple<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
               std::int64_t, std::uint64_t, half_bits, bfloat16_bits, float, double>>;

template <class To, class From>
using why_not_convertible = decltype(first_of(
    unless<convertible_number<To>,
           because::convert_takes_integers_float_double_half_and_bfloat16<To>>{},
    unless<convertible_number<From>,
           because::convert_takes_integers_float_double_half_and_bfloat16<From>>{},
    unless<integer<From> || !integer<To>,
           because::floating_point_does_not_convert_to_an_integer_round_it_yourself<From, To>>{}));

template <convertible_number To, convertible_number From>
conversion conversion_between() noexcept {
  using to = plain_number<To>;
  using from = plain_number<From>;
  if constexpr (std::is_same_v<to, from>) {
    return {};
  } else {
    conversion change{number_type_of<From>, number_type_of<To>, host_conversion<to, from>()};
    if constexpr (integer<To>) {
      if (may_be_too_high<to, from> || may_be_too_low<to, from>)
        change.misfit_report = misfit_report(sizeof(to), std::is_signed_v<to>);
    }
    return change;
  }
}

}  // namespace detail
}  // namespace ferry
