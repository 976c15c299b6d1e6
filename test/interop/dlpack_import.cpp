#include "support/dlpack.hpp"
#include "support/support.hpp"

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

#include <complex>
#include <numeric>

BOOST_AUTO_TEST_SUITE(interop_dlpack_import)

using namespace test;
using namespace test::dlpack;

namespace {

static_assert(ferry::dlpack_type<float>.code == kDLFloat && ferry::dlpack_type<float>.bits == 32);
static_assert(ferry::dlpack_type<std::int8_t>.code == kDLInt &&
              ferry::dlpack_type<std::uint64_t>.code == kDLUInt);
static_assert(ferry::dlpack_element<const bool> && !ferry::dlpack_element<long double> &&
              !ferry::dlpack_element<float4> && !ferry::dlpack_element<int*>);

template <class T>
constexpr bool is_named(std::uint8_t code, std::uint8_t bits, std::uint16_t lanes = 1) {
  constexpr DLDataType type = ferry::dlpack_type<T>;
  return ferry::dlpack_element<T> && type.code == code && type.bits == bits && type.lanes == lanes;
}

static_assert(is_named<std::complex<float>>(5, 64) && is_named<std::complex<double>>(5, 128));
static_assert(is_named<cuComplex>(5, 64) && is_named<cuDoubleComplex>(5, 128));
static_assert(is_named<__int128_t>(0, 128) && is_named<__uint128_t>(1, 128));
static_assert(is_named<__half2>(2, 16, 2) && is_named<__nv_bfloat162>(4, 16, 2));
static_assert(is_named<__nv_fp8x2_e4m3>(10, 8, 2) && is_named<__nv_fp8x4_e5m2>(12, 8, 4));
static_assert(is_named<__nv_fp8_e8m0>(14, 8) && is_named<__nv_fp4x2_e2m1>(17, 4, 2));
static_assert(!ferry::dlpack_element<std::complex<long double>> &&
              !ferry::dlpack_element<__nv_fp6x4_e2m3>);

/// A slice of a packed tensor over `storage`, with its axes shuffled and some of them reversed.
foreign random_slice(std::vector<int>& storage, std::mt19937& random) {
  const auto below = [&](std::int64_t limit) {
    return static_cast<std::int64_t>(random()) % limit;
  };
  std::vector<std::pair<std::int64_t, std::int64_t>> axes;
  std::int64_t size = 1;
  std::int64_t offset = 0;
  for (std::int64_t rank = below(5); rank > 0; --rank) {
    const std::int64_t length = 1 + below(9);
    const std::int64_t step = size * (below(3) == 0 ? 2 : 1);
    const bool reversed = below(5) == 0;
    axes.emplace(axes.begin(), length, reversed ? -step : step);
    if (reversed) offset += step * (length - 1);
    size = step * (length + below(2));
  }
  if (below(2) == 0) std::ranges::shuffle(axes, random);
  storage = counting(static_cast<std::size_t>(size));
  foreign made{storage.data(), {}, {}, kDLCPU, static_cast<std::size_t>(offset)};
  for (const auto& [length, stride] : axes) {
    made.shape.push_back(length);
    made.strides.push_back(stride);
  }
  return made;
}

}  // namespace

FERRY_TEST(packed_and_pitched_tensors_are_views) {
  engine<Backend> gpu;
  std::vector<int> host = counting(60);
  auto device = gpu.template zeros<int>(60);
  foreign from{host.data(), {3, 1, 20}, {20, -7, 1}};
  foreign to{device.data(), {3, 4, 5}, {}, kDLCUDA};
  gpu.upload(ferry::host_view<const int>(from.get()), ferry::device_view<int>(to.get()));
  BOOST_TEST(same(gpu.to_host(device), host));
  BOOST_TEST(ferry::device_view<std::byte>(to.get()).size() == 240U);

  foreign block{device.data(), {2, 2, 3}, {20, 5, 1}, kDLCUDA, 26};
  BOOST_TEST(
      same(gpu.to_host(ferry::device_pitched<int, ferry::extent3>(block.get())), block.places()));

  foreign crop{device.data(), {1, 2, 1, 3, 1}, {7, 5, -9, 1, 0}, kDLCUDA, 26};
  BOOST_TEST(ferry::device_pitched<int>(crop.get()).extent().width == 3U);
  BOOST_TEST(same(gpu.to_host(ferry::device_pitched<int>(crop.get())), crop.places()));

  foreign host_rows{host.data(), {2, 2}, {10, 1}, kDLCPU, 1};
  foreign device_rows{device.data(), {2, 2}, {3, 1}, kDLCUDA};
  gpu.upload(ferry::host_pitched<int>(host_rows.get()),
             ferry::device_pitched<int>(device_rows.get()));
  BOOST_TEST(same(gpu.to_host(device.subspan(0, 6)), std::vector{1, 2, 2, 11, 12, 5}));
}

FERRY_TEST(sources_sinks_and_strided_views_take_any_strides) {
  engine<Backend> gpu{ferry::options{.chunk_bytes = 4 * kib}};
  std::mt19937 random{8};
  for (int round = 0; round < 200; ++round) {
    std::vector<int> storage;
    foreign slice = random_slice(storage, random);
    const std::vector<int> places = slice.places();
    auto sent = gpu.to_device(ferry::dlpack_source<int>(slice.get()));
    BOOST_TEST_REQUIRE(same(gpu.to_host(sent), places));

    const std::vector<int> wanted = storage;
    for (const int place : places) storage[static_cast<std::size_t>(place)] = -1;
    gpu.download(sent, ferry::dlpack_sink<int>(slice.get()));
    BOOST_TEST_REQUIRE(same(storage, wanted));

    auto whole = gpu.template zeros<int>(storage.size());
    foreign remote = slice;
    remote.data = whole.data();
    remote.side = kDLCUDA;
    gpu.upload(ferry::host_strided<std::byte>(slice.get()),
               ferry::device_strided<std::byte>(remote.get()));
    BOOST_TEST_REQUIRE(same(gpu.to_host(ferry::device_strided<const int>(remote.get())), places));
  }

  std::vector row{4, 5};
  // A stride of -1, as CuPy 14 exports it.
  foreign flipped{row.data(), {2}, {(std::int64_t{1} << 62) - 1}, kDLCPU, 1};
  BOOST_TEST(
      same(gpu.to_host(gpu.to_device(ferry::host_strided<int>(flipped.get()))), std::vector{5, 4}));
  foreign repeated{row.data(), {2, 2, 2}, {0, 1, 0}};
  BOOST_TEST(same(gpu.to_host(gpu.to_device(ferry::dlpack_source<int>(repeated.get()))),
                  std::vector{4, 4, 5, 5, 4, 4, 5, 5}));
  FERRY_CHECK_ERROR(ferry::dlpack_sink<int>(repeated.get()), overlap, "elements overlap");

  const auto three = gpu.template zeros<int>(3);
  FERRY_CHECK_ERROR(gpu.download(three, ferry::dlpack_sink<int>(foreign{row.data(), {2}}.get())),
                    out_of_range, "the tensor has 2 elements");
  BOOST_TEST(
      gpu.to_device(ferry::dlpack_source<int>(foreign{nullptr, {3, 0}, {5, 2}}.get())).empty());
}

BOOST_AUTO_TEST_CASE(bytes_may_be_cut_inside_an_element) {
  std::vector<int> storage = counting(12);
  const std::array<ferry::detail::strided_axis, 2> axes{{{2, 8}, {3, 16}}};
  const ferry::detail::strided_bytes walk{ferry::detail::untyped(storage.data()), 4, axes};
  for (std::size_t cut = 0; cut <= 24; ++cut) {
    std::vector<int> gathered(6, -1);
    const auto all = std::as_writable_bytes(std::span{gathered});
    walk.gather(0, all.first(cut));
    walk.gather(cut, all.subspan(cut));
    BOOST_TEST(same(gathered, std::vector{0, 2, 4, 6, 8, 10}));
  }
}

BOOST_AUTO_TEST_CASE(bad_tensors_are_refused) {
  std::vector<int> host(16);
  int* const data = host.data();
  const auto flat = [](foreign given) { return ferry::host_view<int>(given.get()); };
  const auto rows = [](foreign given) { return ferry::host_pitched<int>(given.get()); };
  constexpr std::int64_t huge = std::int64_t{1} << 62;
  FERRY_CHECK_ERROR(flat({data, {4}, {}, kDLCUDA}), wrong_memory_space, "ferry::host_view",
                    "not in host memory");
  FERRY_CHECK_ERROR(ferry::device_view<int>(foreign{data, {4}, {}, kDLROCM}.get()),
                    wrong_memory_space, "type is 10");
  FERRY_CHECK_ERROR(ferry::host_view<float>(foreign{data, {4}}.get()), invalid_argument,
                    "has {code 0, bits 32, lanes 1}, not {code 2");
  FERRY_CHECK_ERROR(flat({data, {2, 2}, {1, 2}}), invalid_argument, "not packed", "dlpack_source");
  FERRY_CHECK_ERROR(flat({data, {2, -2}}), invalid_argument, "negative extent");
  FERRY_CHECK_ERROR(flat({nullptr, {2}}), invalid_argument, "null");
  FERRY_CHECK_ERROR(flat({ferry::detail::untyped(data) + 1, {2}}), invalid_argument, "alignment");
  FERRY_CHECK_ERROR(flat({data, {huge, 8}}), size_overflow, "overflow");
  FERRY_CHECK_ERROR(flat({data, {2}, {-huge}}), size_overflow, "overflow");
  FERRY_CHECK_ERROR(rows({data, {4}}), invalid_argument, "the ranks differ");
  FERRY_CHECK_ERROR(rows({data, {2, 2}, {4, 2}}), invalid_argument, "the last stride is 2");
  FERRY_CHECK_ERROR(rows({data, {2, 2}, {-4, 1}, kDLCPU, 4}), invalid_argument,
                    "a stride is negative");
  FERRY_CHECK_ERROR(rows({data, {2, 4}, {2, 1}}), invalid_argument, "the pitch is below the row");
  BOOST_TEST(flat({data, {}}).size() == 1U);
  BOOST_TEST(rows({nullptr, {0, 3}, {-1, -1}}).empty());

  DLTensor odd = foreign{data, {}}.get();
  odd.dtype.bits = 0;
  FERRY_CHECK_ERROR(ferry::host_view<std::byte>(odd), invalid_argument, "no bits");
  odd.dtype.bits = 32;
  odd.shape = nullptr;
  odd.ndim = 2;
  FERRY_CHECK_ERROR(ferry::host_view<int>(odd), invalid_argument, "no shape");
  odd.ndim = -1;
  FERRY_CHECK_ERROR(ferry::host_view<int>(odd), invalid_argument, "rank is negative");
}

BOOST_AUTO_TEST_CASE(versions_and_flags_are_checked) {
  const auto tensor = ferry::to_dlpack<DLManagedTensorVersioned>(counting(4));
  BOOST_TEST(ferry::host_view<int>(*tensor)[3] == 3);
  tensor->flags = read_only;
  BOOST_TEST(ferry::host_view<const int>(*tensor)[3] == 3);
  FERRY_CHECK_ERROR(ferry::host_view<int>(*tensor), invalid_argument, "read-only");
  FERRY_CHECK_ERROR(ferry::dlpack_sink<int>(*tensor), invalid_argument, "read-only");
  tensor->version.major = 2;
  FERRY_CHECK_ERROR(ferry::host_view<const int>(*tensor), invalid_argument, "DLPack 2, not 1");
}

FERRY_TEST(sources_and_sinks_need_no_alignment) {
  engine<Backend> gpu;
  std::vector<int> storage(101);
  const std::vector<int> values = counting(100);
  foreign shifted{ferry::detail::untyped(storage.data()) + 1, {10, 10}, {1, 10}};
  gpu.download(gpu.to_device(values), ferry::dlpack_sink<int>(shifted.get()));
  int second_in_memory = 0;
  std::memcpy(&second_in_memory, ferry::detail::untyped(storage.data()) + 5, sizeof(int));
  BOOST_TEST(second_in_memory == 10);
  BOOST_TEST(same(gpu.to_host(gpu.to_device(ferry::dlpack_source<int>(shifted.get()))), values));
  shifted.strides = {10, 1};
  FERRY_CHECK_ERROR(ferry::host_pitched<int>(shifted.get()), invalid_argument, "alignment");
}

FERRY_TEST(elements_under_a_byte_move_as_bytes) {
  engine<Backend> gpu;
  bytes storage(64);
  std::iota(storage.begin(), storage.end(), std::uint8_t{0});
  foreign held{storage.data(), {}};
  const auto tensor = [&](std::uint8_t bits, dlpack_shape shape, dlpack_shape strides = {}) {
    held = {storage.data(), std::move(shape), std::move(strides)};
    DLTensor made = held.get();
    made.dtype = {17, bits, 1};
    return made;
  };
  const auto sent = [&](const auto& given) {
    const auto back = gpu.to_host(gpu.to_device(ferry::dlpack_source<std::byte>(given)));
    const auto view = ferry::view_as<std::uint8_t>(back);
    return bytes(view.begin(), view.end());
  };
  BOOST_TEST(same(sent(tensor(4, {4, 32})), storage));
  BOOST_TEST(same(sent(tensor(4, {3, 3})), bytes{0, 1, 2, 3, 4}));
  BOOST_TEST(same(sent(tensor(4, {})), bytes{0}));
  BOOST_TEST(same(sent(tensor(6, {2, 4}, {8, 1})), bytes{0, 1, 2, 6, 7, 8}));
  BOOST_TEST(same(sent(tensor(4, {2, 2, 3}, {20, 3, 1})), bytes{0, 1, 2, 10, 11, 12}));
  BOOST_TEST(sent(tensor(4, {0, 3})).empty());
  BOOST_TEST(
      same(sent(DLManagedTensorVersioned{{1, 1}, nullptr, nullptr, padded, tensor(4, {3}, {2})}),
           bytes{0, 2, 4}));
  BOOST_TEST(ferry::host_view<std::byte>(tensor(1, {4, 16})).size() == 8U);
  const auto rows = ferry::host_pitched<std::byte>(tensor(4, {3, 4}, {10, 1}));
  BOOST_TEST((rows.extent().width == 2U && rows.extent().height == 3U &&
              rows.pitch() == ferry::pitch_bytes{5}));

  FERRY_CHECK_ERROR(sent(tensor(4, {4}, {2})), invalid_argument, "share bytes");
  FERRY_CHECK_ERROR(sent(tensor(4, {2, 4}, {5, 1})), invalid_argument, "share bytes");
  FERRY_CHECK_ERROR(ferry::host_pitched<std::byte>(tensor(4, {2, 3})), invalid_argument,
                    "a row is no whole");

  gpu.download(gpu.template zeros<std::byte>(2),
               ferry::dlpack_sink<std::byte>(tensor(4, {2, 2}, {4, 1})));
  BOOST_TEST(same(std::span{storage}.first(4), bytes{0, 1, 0, 3}));
}

BOOST_AUTO_TEST_SUITE_END()
