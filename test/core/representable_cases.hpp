#pragma once

// Compiled by the host compiler and by nvcc, which resolve brace elision differently.

#include <ferry/ferry.hpp>

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// NOLINTBEGIN(modernize-avoid-c-arrays)
namespace test::elements {

enum class colour : std::uint8_t { red, green };
struct empty {};
struct pixel {
  std::uint8_t r, g, b;
};
struct node {
  ferry::device_ptr<node> next;
  ferry::device_span<const float> weights;
};
struct mixed : empty {
  float4 position;
  __half2 uv;
  dim3 size;
  pixel corners[2][2];
  unsigned flag : 1;
};
struct long_array {
  int head;
  float values[100'000];
  int tail;
};

struct pointer_last {
  int count;
  float values[100'000];
  int* data;
};
struct nested {
  int id;
  pointer_last inner[2];
};
struct derived : pointer_last {};
struct with_reference {
  const int& value;
};
struct with_span {
  int id;
  std::span<int> view;
};
struct with_text {
  int id;
  std::string_view text;
};
struct with_optional {
  int id;
  std::optional<int*> maybe;
};
struct with_union {
  int kind;
  union {
    int whole;
    float real;
  };
};
struct with_table {
  virtual ~with_table() = default;
};

union bits {
  int whole;
  float real;
};
class ratio {
 public:
  ratio(int over = 1) : over_{over} {}
  [[nodiscard]] int over() const { return over_; }

 private:
  int over_;
};
struct with_ratio {
  int id;
  ratio scale;
};

}  // namespace test::elements

template <>
inline constexpr bool ferry::enable_device_representable<test::elements::bits> = true;
template <>
inline constexpr bool ferry::enable_zero_representable<test::elements::bits> = true;
template <>
inline constexpr bool ferry::enable_device_representable<test::elements::ratio> = true;
template <>
inline constexpr bool ferry::enable_device_representable<test::elements::with_table> = true;

namespace test::elements {

template <class... T>
inline constexpr bool all_zeroable = (ferry::zero_representable<T> && ...);
template <class... T>
inline constexpr bool none_representable = (!ferry::device_representable<T> && ...);

static_assert(all_zeroable<bool, char, std::byte, double, colour, const int, int[3]>);
static_assert(
    all_zeroable<float4, uchar3, __half, __half2, __nv_bfloat16, __nv_fp8_e4m3, __nv_fp8x4_e5m2>);
static_assert(all_zeroable<empty, pixel, node, mixed, long_array, std::array<mixed, 9>, bits>);

static_assert(none_representable<void, int*, int&, int* [2], int pixel::*, std::nullptr_t>);
static_assert(none_representable<std::span<int>, std::string_view, std::vector<int>>);
static_assert(none_representable<pointer_last, nested, derived, std::array<nested, 2>>);
static_assert(none_representable<with_reference, with_span, with_text, with_optional, with_union>);
static_assert(none_representable<with_table>, "not even by opting in");

static_assert(ferry::device_representable<ratio> && !ferry::zero_representable<ratio>);
static_assert(ferry::device_representable<with_ratio> && !ferry::zero_representable<with_ratio>);
static_assert(!ferry::zero_representable<ferry::device_span<int, 4>>);

}  // namespace test::elements
// NOLINTEND(modernize-avoid-c-arrays)
