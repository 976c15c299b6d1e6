#pragma once

// Recognises the number types of the language, the standard library and CUDA. It includes none of
// their headers, so that no user pays for compiling types that they do not use.

#include <concepts>
#include <type_traits>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;
struct __nv_fp8_e4m3;
struct __nv_fp8x2_e4m3;
struct __nv_fp8x4_e4m3;
struct __nv_fp8_e5m2;
struct __nv_fp8x2_e5m2;
struct __nv_fp8x4_e5m2;
struct __nv_fp8_e8m0;
struct __nv_fp8x2_e8m0;
struct __nv_fp8x4_e8m0;
struct __nv_fp6_e2m3;
struct __nv_fp6x2_e2m3;
struct __nv_fp6x4_e2m3;
struct __nv_fp6_e3m2;
struct __nv_fp6x2_e3m2;
struct __nv_fp6x4_e3m2;
struct __nv_fp4_e2m1;
struct __nv_fp4x2_e2m1;
struct __nv_fp4x4_e2m1;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
struct dim3;

namespace ferry::detail {

template <class T, class... Candidates>
inline constexpr bool is_one_of = std::disjunction_v<std::is_same<T, Candidates>...>;

/// An arithmetic type or an enum. It is found by elimination, because `std::is_arithmetic` leaves
/// out the compiler's own types, such as `__int128` and `_Float16`.
template <class T>
concept built_in_number =
    std::is_object_v<T> && !std::is_class_v<T> && !std::is_union_v<T> && !std::is_array_v<T> &&
    !std::is_pointer_v<T> && !std::is_member_pointer_v<T> && !std::is_null_pointer_v<T>;

/// CUDA's numbers that are classes. Its vector and raw types are plain aggregates.
template <class T>
concept cuda_number =
    is_one_of<T, __half, __half2, __nv_bfloat16, __nv_bfloat162, __nv_fp8_e4m3, __nv_fp8x2_e4m3,
              __nv_fp8x4_e4m3, __nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __nv_fp8_e8m0,
              __nv_fp8x2_e8m0, __nv_fp8x4_e8m0, __nv_fp6_e2m3, __nv_fp6x2_e2m3, __nv_fp6x4_e2m3,
              __nv_fp6_e3m2, __nv_fp6x2_e3m2, __nv_fp6x4_e3m2, __nv_fp4_e2m1, __nv_fp4x2_e2m1,
              __nv_fp4x4_e2m1, dim3>;

template <class T>
concept scalar_number = built_in_number<T> || cuda_number<T>;

/// `std::complex`, `cuda::std::complex`, `thrust::complex`, or a class with their interface that
/// has room for nothing but its two parts.
template <class T>
concept complex_number =
    requires(T number, typename T::value_type part) {
      { number.real() } -> std::same_as<typename T::value_type>;
      { number.imag() } -> std::same_as<typename T::value_type>;
      number.real(part);
      number.imag(part);
      T{part, part};
    } && scalar_number<typename T::value_type> && sizeof(T) == 2 * sizeof(typename T::value_type) &&
    std::is_trivially_destructible_v<T>;

template <class T>
concept any_number = scalar_number<T> || complex_number<T>;

}  // namespace ferry::detail
