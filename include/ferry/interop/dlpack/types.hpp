#pragma once

// DLPack's structures and element types, as ferry knows them.

#include <ferry/core/detail/numbers.hpp>
#include <ferry/core/representable.hpp>

#ifndef DLPACK_DLPACK_H_
#include <dlpack/dlpack.h>
#endif

#include <climits>
#include <cstdint>
#include <memory>
#include <type_traits>

// DLPack defines it from 1.0 on.
struct DLManagedTensorVersioned;  // NOLINT(readability-identifier-naming)

// `cuFloatComplex` and `cuDoubleComplex` are other names for these.
struct float2;
struct double2;

namespace ferry {
namespace detail {

// Older headers have no names for these flags, nor for the type codes below.
inline constexpr std::uint64_t dlpack_read_only_flag = 1;
inline constexpr std::uint64_t dlpack_padded_flag = 4;

/// An IEEE binary format of at most 64 bits.
template <class T>
concept ieee_float = is_one_of<T, float, double, __half>
#if defined(__FLT16_MAX__) && !defined(__CUDACC__)
                     || std::is_same_v<T, _Float16>
#endif
    ;

template <class T>
constexpr DLDataType built_in_dlpack_type() noexcept {
  // `T` holds as many lanes as fit.
  constexpr auto coded = [](int code, std::size_t bits = sizeof(T) * CHAR_BIT) {
    return DLDataType{static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(bits),
                      static_cast<std::uint16_t>(sizeof(T) * CHAR_BIT / bits)};
  };
  constexpr int boolean = 6;
  constexpr int float8_e4m3fn = 10;
  constexpr int float8_e5m2 = 12;
  constexpr int float8_e8m0fnu = 14;
  constexpr int float4_e2m1fn = 17;
  if constexpr (complex_number<T>) {
    if (ieee_float<typename T::value_type>) return coded(kDLComplex);
  }
  if (is_one_of<T, float2, double2>) return coded(kDLComplex);
  if (std::is_same_v<T, bool>) return coded(boolean);
  if (std::is_same_v<T, __int128_t>) return coded(kDLInt);
  if (std::is_same_v<T, __uint128_t>) return coded(kDLUInt);
  if (std::is_integral_v<T>) return coded(std::is_signed_v<T> ? kDLInt : kDLUInt);
  if (ieee_float<T>) return coded(kDLFloat);
  if (std::is_same_v<T, __half2>) return coded(kDLFloat, 16);
  if (is_one_of<T, __nv_bfloat16, __nv_bfloat162>) return coded(kDLBfloat, 16);
  if (is_one_of<T, __nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>) return coded(float8_e4m3fn, 8);
  if (is_one_of<T, __nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>) return coded(float8_e5m2, 8);
  if (is_one_of<T, __nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0>)
    return coded(float8_e8m0fnu, 8);
  // CUDA gives a whole byte to a single FP4 value and to each FP6 value, which DLPack's types pack.
  if (is_one_of<T, __nv_fp4x2_e2m1, __nv_fp4x4_e2m1>) return coded(float4_e2m1fn, 4);
  return {};
}

struct call_dlpack_deleter {
  template <class Managed>
  void operator()(Managed* tensor) const noexcept {
    if (tensor->deleter != nullptr) tensor->deleter(tensor);
  }
};

}  // namespace detail

/// How DLPack names `T`. It knows `bool`, integers, `float`, `double`, complex numbers, and CUDA's
/// half, bfloat16, FP8 and packed FP4 types. Specialise it for any other.
template <device_representable T>
inline constexpr DLDataType dlpack_type = detail::built_in_dlpack_type<T>();

/// A type, perhaps `const`, that has a `dlpack_type` of its own size.
template <class T>
concept dlpack_element =
    device_representable<T> && (std::size_t{dlpack_type<std::remove_const_t<T>>.bits} *
                                    dlpack_type<std::remove_const_t<T>>.lanes ==
                                sizeof(T) * CHAR_BIT);

/// One of DLPack's two structures that own a tensor.
template <class X>
concept dlpack_managed = detail::is_one_of<X, DLManagedTensor, DLManagedTensorVersioned>;

/// One of those, or a plain `DLTensor`.
template <class X>
concept dlpack_tensor = dlpack_managed<X> || std::is_same_v<X, DLTensor>;

/// Owns a tensor, and calls its deleter. `release()` gives the pointer for another library to own.
template <dlpack_managed Managed = DLManagedTensor>
using dlpack_ptr = std::unique_ptr<Managed, detail::call_dlpack_deleter>;

}  // namespace ferry
