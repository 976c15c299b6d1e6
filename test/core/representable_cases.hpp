#pragma once

// Compiled by the host compiler and by nvcc, which resolve brace elision differently.

#include <ferry/ferry.hpp>

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include <cuda_fp4.h>
#pragma GCC diagnostic pop

// In the .cpp suites, the namespace cuda would clash with the function test::cuda.
#ifdef __CUDACC__
#include <cuda/std/complex>
#include <cuda/std/utility>
#endif

#include <array>
#include <complex>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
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

/// Like `__half2`, it is harmless but not trivially copyable.
struct copied_by_hand {
  copied_by_hand() = default;
  // NOLINTNEXTLINE(modernize-use-equals-default)
  copied_by_hand(const copied_by_hand& other) : value{other.value} {}
  int value = 0;
};
struct owner {
  std::unique_ptr<int> owned;
};
struct signal {
  int id;
  std::complex<float> taps[2];
  std::pair<int, std::complex<double>> peak;
};
struct pair_and_pointer : std::pair<int, int> {
  pair_and_pointer();
  int* more;
};

struct wide_last {
  float values[1000];
  long double total;
};
struct wide_base : wide_last {
  int id;
};
struct no_default {
  explicit no_default(int);
  int value;
};
struct wide_without_default {
  no_default first;
  int pair[2];
  long double second;
};
struct wide_chain {
  ferry::device_ptr<wide_chain> next;
  ferry::device_span<const wide_last> rows;
};
struct from_anything {
  from_anything() = default;
  template <class T>
  from_anything(T);
  int value;
};
struct with_anything {
  from_anything any;
};
struct incomplete;

}  // namespace test::elements

template <>
inline constexpr bool ferry::enable_device_representable<test::elements::bits> = true;
template <>
inline constexpr bool ferry::enable_zero_representable<test::elements::bits> = true;
template <>
inline constexpr bool ferry::enable_device_representable<test::elements::ratio> = true;
template <>
inline constexpr bool ferry::enable_device_representable<test::elements::with_table> = true;
template <>
inline constexpr bool ferry::enable_device_representable<test::elements::copied_by_hand> = true;
template <>
inline constexpr bool ferry::enable_device_representable<test::elements::owner> = true;
template <>
inline constexpr bool ferry::enable_device_representable<std::vector<test::elements::pixel>> = true;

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

static_assert(none_representable<owner, owner[2], std::vector<pixel>, std::pair<int, owner>>,
              "a destructor rules out opting in");
static_assert(ferry::device_representable<copied_by_hand>);

static_assert(all_zeroable<__int128_t, __uint128_t, long double, cuComplex, cuDoubleComplex>);
static_assert(all_zeroable<__half_raw, __half2_raw, __nv_bfloat16_raw, __nv_bfloat162_raw>);
static_assert(all_zeroable<__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0>);
static_assert(all_zeroable<__nv_fp6_e2m3, __nv_fp6x2_e2m3, __nv_fp6x4_e2m3>);
static_assert(all_zeroable<__nv_fp6_e3m2, __nv_fp6x2_e3m2, __nv_fp6x4_e3m2>);
static_assert(all_zeroable<__nv_fp4_e2m1, __nv_fp4x2_e2m1, __nv_fp4x4_e2m1>);
static_assert(
    all_zeroable<std::complex<float>, const std::complex<double>, std::complex<long double>>);
static_assert(all_zeroable<signal>);
static_assert(all_zeroable<std::pair<char, double>, std::pair<__half2, std::pair<int, pixel>>>);
static_assert(none_representable<std::pair<int, int*>, std::pair<int*, int>, std::pair<int&, int>,
                                 pair_and_pointer>);
static_assert(ferry::device_representable<std::pair<int, ratio>> &&
              !ferry::zero_representable<std::pair<int, ratio>>);

#ifdef __CUDACC__
static_assert(all_zeroable<cuda::std::complex<float>, cuda::std::complex<double>,
                           cuda::std::complex<__half>>);
static_assert(all_zeroable<cuda::std::pair<__half2, std::pair<int, cuda::std::complex<float>>>>);
static_assert(none_representable<cuda::std::pair<int*, int>>);
#endif

template <class T>
inline constexpr bool in_kernels = ferry::detail::accepted<ferry::detail::why_not_in_kernels<T>>;
template <class... T>
inline constexpr bool all_in_kernels = (in_kernels<T> && ...);
template <class... T>
inline constexpr bool none_in_kernels = (!in_kernels<T> && ...);

static_assert(
    none_in_kernels<long double, const long double*, long double[2], std::array<long double, 2>>);
static_assert(none_in_kernels<std::complex<long double>, std::pair<int, long double>,
                              std::pair<wide_last, int>>);
static_assert(none_in_kernels<wide_last, wide_base, wide_without_default, wide_chain,
                              std::optional<long double>>);
static_assert(none_in_kernels<ferry::device_ptr<wide_last>, ferry::device_pitched_view<long double>,
                              ferry::device_span<ferry::device_span<const long double>>>);
static_assert(
    all_in_kernels<double, void*, __int128_t, __half2, node, mixed, long_array, signal, bits>);
static_assert(
    all_in_kernels<with_anything, with_union, with_reference, with_ratio, no_default, incomplete*>);

}  // namespace test::elements
// NOLINTEND(modernize-avoid-c-arrays)
