#pragma once

#include <ferry/core/members.hpp>

#include <type_traits>

// Declared here so that no user pays for compiling CUDA's headers of these types.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;
struct __nv_fp8_e4m3;
struct __nv_fp8_e5m2;
struct __nv_fp8x2_e4m3;
struct __nv_fp8x2_e5m2;
struct __nv_fp8x4_e4m3;
struct __nv_fp8x4_e5m2;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
struct dim3;

namespace ferry {

/// Specialise as `true` for a union or class whose bytes mean the same on the device.
template <class T>
inline constexpr bool enable_device_representable = false;

/// Specialise as `true` for a union or class of which all-zero bytes are a valid value.
template <class T>
inline constexpr bool enable_zero_representable = false;

namespace detail {

template <class T, class... Candidates>
inline constexpr bool is_one_of = std::disjunction_v<std::is_same<T, Candidates>...>;

template <class T>
inline constexpr bool is_number =
    std::is_arithmetic_v<T> || std::is_enum_v<T> ||
    is_one_of<T, __half, __half2, __nv_bfloat16, __nv_bfloat162, __nv_fp8_e4m3, __nv_fp8_e5m2,
              __nv_fp8x2_e4m3, __nv_fp8x2_e5m2, __nv_fp8x4_e4m3, __nv_fp8x4_e5m2, dim3>;

template <class T>
inline constexpr bool may_opt_in =
    std::is_union_v<T> || (std::is_class_v<T> && !std::is_polymorphic_v<T>);

template <class T>
using innermost = std::remove_cv_t<std::remove_all_extents_t<T>>;

template <class T>
struct is_device_representable
    : std::disjunction<std::bool_constant<is_number<innermost<T>> ||
                                          (enable_device_representable<innermost<T>> &&
                                           may_opt_in<innermost<T>>)>,
                       aggregate_of<innermost<T>, is_device_representable>> {};

template <class T>
struct is_zero_representable
    : std::disjunction<
          std::bool_constant<is_number<innermost<T>> || enable_zero_representable<innermost<T>>>,
          aggregate_of<innermost<T>, is_zero_representable>> {};

}  // namespace detail

/// A type whose bytes mean the same on the host and the device: numbers, enums, CUDA's vector and
/// half types, `device_ptr`, `device_span`, arrays and aggregates of these, and what opts in.
template <class T>
concept device_representable = detail::is_device_representable<T>::value;

/// A `device_representable` type of which all-zero bytes are a valid value.
template <class T>
concept zero_representable = device_representable<T> && detail::is_zero_representable<T>::value;

/// What a buffer may hold.
template <class T>
concept buffer_element = device_representable<T> && !std::is_const_v<T> && !std::is_volatile_v<T>;

}  // namespace ferry
