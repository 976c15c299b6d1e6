#pragma once

// DLPack's structures and element types, as ferry knows them.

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

namespace ferry {
namespace detail {

template <class T>
constexpr DLDataType built_in_dlpack_type() noexcept {
  constexpr auto coded = [](int code) {
    return DLDataType{static_cast<std::uint8_t>(code),
                      static_cast<std::uint8_t>(sizeof(T) * CHAR_BIT), 1};
  };
  // Older headers have no names for these codes.
  constexpr int boolean = 6;
  constexpr int float8_e4m3fn = 10;
  constexpr int float8_e5m2 = 12;
  if (std::is_same_v<T, bool>) return coded(boolean);
  if (std::is_integral_v<T>) return coded(std::is_signed_v<T> ? kDLInt : kDLUInt);
  if (is_one_of<T, float, double, __half>) return coded(kDLFloat);
  if (std::is_same_v<T, __nv_bfloat16>) return coded(kDLBfloat);
  if (std::is_same_v<T, __nv_fp8_e4m3>) return coded(float8_e4m3fn);
  if (std::is_same_v<T, __nv_fp8_e5m2>) return coded(float8_e5m2);
  return {};
}

struct call_dlpack_deleter {
  template <class Managed>
  void operator()(Managed* tensor) const noexcept {
    if (tensor->deleter != nullptr) tensor->deleter(tensor);
  }
};

}  // namespace detail

/// How DLPack names `T`. It knows `bool`, integers, `float`, `double`, and CUDA's half, bfloat16
/// and FP8 types. Specialise it for any other.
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
