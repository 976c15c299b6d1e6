#pragma once

#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/numbers.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <string_view>
#include <type_traits>

// `cuFloatComplex` is another name for `float2`.
struct float2;

namespace ferry {
namespace safetensors {

/// The element types of the format.
enum class dtype : unsigned char {
  boolean,
  f4,
  f6_e2m3,
  f6_e3m2,
  u8,
  i8,
  f8_e5m2,
  f8_e4m3,
  f8_e8m0,
  f8_e4m3fnuz,
  f8_e5m2fnuz,
  i16,
  u16,
  f16,
  bf16,
  i32,
  u32,
  f32,
  c64,
  f64,
  i64,
  u64,
};

}  // namespace safetensors

namespace detail {

struct dtype_facts {
  std::string_view name;
  std::size_t bits;
};

/// In the order of the enumerators, which is that of their sizes but for `boolean`.
inline constexpr std::array<dtype_facts, 22> all_dtypes{{
    {"BOOL", 8},        {"F4", 4},      {"F6_E2M3", 6}, {"F6_E3M2", 6}, {"U8", 8},
    {"I8", 8},          {"F8_E5M2", 8}, {"F8_E4M3", 8}, {"F8_E8M0", 8}, {"F8_E4M3FNUZ", 8},
    {"F8_E5M2FNUZ", 8}, {"I16", 16},    {"U16", 16},    {"F16", 16},    {"BF16", 16},
    {"I32", 32},        {"U32", 32},    {"F32", 32},    {"C64", 64},    {"F64", 64},
    {"I64", 64},        {"U64", 64},
}};

inline const dtype_facts& facts_of(safetensors::dtype type) {
  const auto index = static_cast<std::size_t>(type);
  if (index >= all_dtypes.size()) fail(errc::invalid_argument, "ferry: there is no dtype ", index);
  return all_dtypes[index];
}

template <class T>
constexpr std::optional<safetensors::dtype> find_dtype() noexcept {
  using enum safetensors::dtype;
  if constexpr (integer<T>) {
    constexpr auto by_size =
        std::is_signed_v<T> ? std::array{i8, i16, i32, i64} : std::array{u8, u16, u32, u64};
    return by_size[std::countr_zero(sizeof(T))];
  } else if constexpr (complex_number<T>) {
    if (std::is_same_v<typename T::value_type, float>) return c64;
  }
  if (std::is_same_v<T, bool>) return boolean;
  if (std::is_same_v<T, __nv_fp8_e5m2>) return f8_e5m2;
  if (std::is_same_v<T, __nv_fp8_e4m3>) return f8_e4m3;
  if (std::is_same_v<T, __nv_fp8_e8m0>) return f8_e8m0;
  if (std::is_same_v<T, __half>) return f16;
  if (std::is_same_v<T, __nv_bfloat16>) return bf16;
  if (std::is_same_v<T, float>) return f32;
  if (std::is_same_v<T, float2>) return c64;
  if (std::is_same_v<T, double>) return f64;
  return std::nullopt;
}

template <class T>
using why_no_dtype = unless<find_dtype<T>().has_value() && !std::is_const_v<T>,
                            because::safetensors_has_no_such_dtype_use_bytes<T>>;

}  // namespace detail

namespace safetensors {

/// A type that the format has: `bool`, an integer, `float`, `double`, a complex `float`, or CUDA's
/// half, bfloat16 or FP8.
template <class T>
concept element = detail::accepted<detail::why_no_dtype<T>>;

/// The dtype of a C++ type.
template <element T>
inline constexpr dtype dtype_of = detail::find_dtype<T>().value_or(dtype{});

/// The name that a file gives the dtype, such as "BF16".
[[nodiscard]] inline std::string_view name_of(dtype type) { return detail::facts_of(type).name; }

/// The size of one element, in bits.
[[nodiscard]] inline std::size_t bits_of(dtype type) { return detail::facts_of(type).bits; }

}  // namespace safetensors
}  // namespace ferry
