#include "support/graph.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/interop/dlpack.hpp>
#include <ferry/pipeline.cuh>

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

#include <complex>
#include <numeric>
#include <thread>

#ifndef DLPACK_MAJOR_VERSION
// As DLPack 1 defines it.
struct DLManagedTensorVersioned {  // NOLINT(readability-identifier-naming)
  struct {
    std::uint32_t major;
    std::uint32_t minor;
  } version;
  void* manager_ctx;
  void (*deleter)(DLManagedTensorVersioned*);
  std::uint64_t flags;
  DLTensor dl_tensor;
};
#endif

BOOST_AUTO_TEST_SUITE(interop_dlpack)

using namespace test;
using ferry::dlpack_shape;

namespace {

static_assert(ferry::dlpack_type<float>.code == kDLFloat && ferry::dlpack_type<float>.bits == 32);
static_assert(ferry::dlpack_type<std::int8_t>.code == kDLInt &&
              ferry::dlpack_type<std::uint64_t>.code == kDLUInt);
static_assert(ferry::dlpack_element<const bool> && !ferry::dlpack_element<long double> &&
              !ferry::dlpack_element<float4> && !ferry::dlpack_element<int*>);
static_assert(!ferry::dlpack_exportable<const ferry::device_buffer<int>&>);
static_assert(ferry::dlpack_exportable<const ferry::device_buffer<int>&, DLManagedTensorVersioned>);
static_assert(!ferry::dlpack_exportable<const ferry::device_buffer<int>, DLManagedTensorVersioned>);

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

constexpr std::uint64_t read_only = 1;
constexpr std::uint64_t padded = 4;

/// Another library's tensor of `int`, with the arrays that it points to.
struct foreign {
  void* data;
  dlpack_shape shape;
  dlpack_shape strides{};  // NOLINT(readability-redundant-member-init)
  DLDeviceType side = kDLCPU;
  std::size_t offset = 0;

  DLTensor get() {
    return {data,
            {side, 0},
            static_cast<int>(shape.size()),
            ferry::dlpack_type<int>,
            shape.data(),
            strides.empty() ? nullptr : strides.data(),
            offset * sizeof(int)};
  }

  /// Where each element is, in row-major order.
  [[nodiscard]] std::vector<int> places() const {
    std::vector all{static_cast<int>(offset)};
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      std::vector<int> longer;
      for (const int outer : all) {
        for (int i = 0; i < shape[axis]; ++i)
          longer.push_back(outer + i * static_cast<int>(strides[axis]));
      }
      all = std::move(longer);
    }
    return all;
  }
};

std::vector<int> counting(std::size_t count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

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

dlpack_shape array_of(const DLTensor& tensor, const std::int64_t* values) {
  return {values, values + tensor.ndim};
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

  foreign host_rows{host.data(), {2, 2}, {10, 1}, kDLCPU, 1};
  foreign device_rows{device.data(), {2, 2}, {3, 1}, kDLCUDA};
  gpu.upload(ferry::host_pitched<int>(host_rows.get()),
             ferry::device_pitched<int>(device_rows.get()));
  BOOST_TEST(same(gpu.to_host(device.subspan(0, 6)), std::vector{1, 2, 2, 11, 12, 5}));
}

FERRY_TEST(sources_and_sinks_take_any_strides) {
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
  }

  std::vector row{4, 5};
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

FERRY_TEST(the_manuals_round_trip) {
  engine<Backend> gpu;
  std::vector<int> storage = counting(6);
  foreign transposed{storage.data(), {2, 3}, {1, 2}};
  const DLTensor cpu_tensor = transposed.get();
  const auto owner = foreign_stream<Backend>();
  const ferry::stream_ref their_stream = owner.get();

  ferry::device_buffer<int> d = gpu.to_device(ferry::dlpack_source<int>(cpu_tensor));
  const ferry::dlpack_ptr<> tensor = ferry::to_dlpack(gpu, std::move(d), their_stream, {{2, 3}});
  const ferry::device_span<int> again = ferry::device_view<int>(*tensor);

  const DLTensor& made = tensor->dl_tensor;
  BOOST_TEST((array_of(made, made.shape) == dlpack_shape{2, 3} &&
              array_of(made, made.strides) == dlpack_shape{3, 1}));
  BOOST_TEST((made.device.device_type == kDLCUDA && made.device.device_id == gpu.device()));
  BOOST_TEST(same(gpu.fork(their_stream).to_host(again), transposed.places()));
}

FERRY_TEST(pitched_and_host_memory_go_out) {
  engine<Backend> gpu;
  auto volume = gpu.template allocate_pitched<int>(ferry::extent3{5, 4, 3});
  gpu.fill(volume, 7);
  const auto borrowed = ferry::to_dlpack(gpu, volume, gpu.stream());
  const DLTensor& made = borrowed->dl_tensor;
  BOOST_TEST((made.data == volume.data() && array_of(made, made.shape) == dlpack_shape{3, 4, 5}));
  BOOST_TEST((array_of(made, made.strides) == dlpack_shape{256, 64, 1}));

  const auto back = ferry::to_dlpack(gpu.to_host(ferry::device_pitched<int, ferry::extent3>(made)));
  BOOST_TEST((back->dl_tensor.ndim == 1 && back->dl_tensor.shape[0] == 60));
  BOOST_TEST(all_are(ferry::host_view<int>(*back), 7));
}

FERRY_TEST(a_refused_export_leaves_the_buffer) {
  engine<Backend> gpu;
  auto device = gpu.template zeros<int>(6);
  const auto send = [&](dlpack_shape shape) {
    return ferry::to_dlpack(gpu, std::move(device), gpu.stream(), std::move(shape));
  };
  FERRY_CHECK_ERROR(send({4, 2}), out_of_range,
                    "ferry::to_dlpack: the shape has 8 elements, and the memory 6");
  FERRY_CHECK_ERROR(send({-2, -3}), invalid_argument, "negative");
  FERRY_CHECK_ERROR(
      ferry::to_dlpack(gpu, ferry::device_pitched<int>(device, {3, 2}), gpu.stream(), {{6, 1}}),
      invalid_argument, "a shape of its own");
  std::vector<int> host(4);
  FERRY_CHECK_ERROR(ferry::to_dlpack(gpu, ferry::device_span{host.data(), 4}, gpu.stream()),
                    wrong_memory_space, "not device memory");

  const auto view = device.view();
  send({6}).reset();
  FERRY_CHECK_ERROR(ferry::to_dlpack(gpu, view, gpu.stream()), dangling_view, "destroyed");
}

FERRY_TEST(the_consumer_follows_the_engine_and_keeps_the_memory) {
  engine<Backend> gpu;
  const auto stream = foreign_stream<Backend>();
  engine<Backend> consumer{stream.get()};
  auto device = gpu.template zeros<int>(1000);
  auto copied = consumer.template zeros<int>(1000);
  gpu.warm_up();
  gpu.synchronize();

  const hold late_writer{gpu.stream(), hold::briefly};
  gpu.fill(device, 7);
  auto tensor = ferry::to_dlpack(gpu, std::move(device), stream.get());
  BOOST_TEST(all_are(consumer.to_host(ferry::device_view<int>(*tensor)), 7));

  const hold late_reader{stream.get(), hold::briefly};
  consumer.copy(ferry::device_view<int>(*tensor), copied);
  tensor.reset();
  const auto next = gpu.template zeros<int>(1000);
  BOOST_TEST(all_are(consumer.to_host(copied), 7));
}

FERRY_TEST(a_deleter_on_another_thread_keeps_the_memory_for_the_consumer) {
  const auto stream = foreign_stream<Backend>();
  std::vector<ferry::stream_ref> consumers{stream.get()};
  if (std::is_same_v<Backend, ferry::backend::gpu>) consumers.emplace_back(cudaStreamPerThread);
  for (const ferry::stream_ref on : consumers) {
    engine<Backend> gpu{ferry::options{.device_budget = mib}};
    engine<Backend> consumer{on};
    auto device = gpu.template zeros<int>(1000);
    auto copied = consumer.template zeros<int>(1000);
    gpu.warm_up();
    gpu.fill(device, 7);
    auto tensor = ferry::to_dlpack(gpu, std::move(device), on);

    const hold late_reader{on, hold::briefly};
    consumer.copy(ferry::device_view<int>(*tensor), copied);
    std::thread{[&] { tensor.reset(); }}.join();
    gpu.synchronize();
    std::ignore = gpu.template zeros<int>(1000);
    BOOST_TEST(all_are(consumer.to_host(copied), 7));
    BOOST_TEST(gpu.template allocate<char>(mib).size() == mib);
  }
}

FERRY_UNCHECKED_TEST(a_deleter_leaves_a_capture_of_the_consumer_alone) {
  for (const bool elsewhere : {false, true}) {
    capturer<Backend> capture;
    engine<Backend> gpu{ferry::options{.device_budget = mib}};
    engine<Backend> consumer;
    auto filled = consumer.template zeros<int>(10);
    auto tensor = ferry::to_dlpack(gpu, gpu.template zeros<int>(1000), consumer.stream());
    const auto fills = capture(consumer, [&] {
      if (elsewhere) std::thread{[&] { tensor.reset(); }}.join();
      tensor.reset();
      consumer.fill(filled, 3);
    });
    fills();
    BOOST_TEST(all_are(consumer.to_host(filled), 3));
    BOOST_TEST(gpu.template allocate<char>(mib).size() == mib);
  }
}

FERRY_TEST(the_next_export_lets_go_of_what_another_thread_deleted) {
  engine<Backend> gpu;
  const auto stream = foreign_stream<Backend>();
  engine<Backend> consumer{stream.get()};
  for (int round = 0; round < 20; ++round) {
    auto tensor = ferry::to_dlpack(gpu, gpu.template allocate<char>(mib), stream.get());
    std::thread{[&] { tensor.reset(); }}.join();
    consumer.synchronize();
    gpu.synchronize();
  }
  BOOST_TEST(gpu.stats().peak_device_bytes <= 3 * mib);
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

FERRY_TEST(const_memory_goes_out_read_only) {
  engine<Backend> gpu;
  auto device = gpu.to_device(counting(4));
  const auto lend = [&](auto&& memory) {
    return ferry::to_dlpack<DLManagedTensorVersioned>(gpu, memory, gpu.stream());
  };
  BOOST_TEST(lend(device)->flags == 0U);
  BOOST_TEST(lend(ferry::device_pitched<const int>(device, {2, 2}))->flags == read_only);
  const auto tensor = lend(std::as_const(device));
  BOOST_TEST((tensor->flags == read_only && tensor->dl_tensor.data == device.data()));
  BOOST_TEST(same(gpu.to_host(ferry::device_view<const int>(*tensor)), counting(4)));
  const std::vector<int> host = counting(4);
  BOOST_TEST(ferry::to_dlpack<DLManagedTensorVersioned>(host)->flags == read_only);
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

BOOST_AUTO_TEST_CASE(overlap_is_refused_exactly_when_it_could_corrupt) {
  engine<ferry::backend::host> gpu{ferry::options{.threads = 3, .chunk_bytes = sizeof(int)}};
  std::mt19937 random{3};
  std::vector<int> storage;
  const auto pick = [&](int least, int most) {
    return std::uniform_int_distribution{least, most}(random);
  };
  const auto slice = [&] {
    const bool packed = pick(0, 3) == 0;
    return foreign{storage.data(),
                   {3, 4},
                   {packed ? 4 : pick(-12, 12), packed ? 1 : pick(-3, 3)},
                   kDLCPU,
                   static_cast<std::size_t>(pick(40, 60))};
  };
  std::size_t refused = 0;
  std::size_t shared = 0;
  for (int round = 0; round < 1000; ++round) {
    storage = counting(100);
    foreign from = slice();
    foreign to = round % 10 == 0 ? from : slice();
    if (!ferry::detail::attempt([&] { static_cast<void>(ferry::dlpack_sink<int>(to.get())); }))
      continue;
    const std::vector<int> read = from.places();
    const std::vector<int> written = to.places();
    std::vector<int> wanted = storage;
    bool harmful = false;
    for (std::size_t i = 0; i < read.size(); ++i) {
      wanted[static_cast<std::size_t>(written[i])] = read[i];
      for (std::size_t later = i + 1; later < read.size(); ++later)
        harmful = harmful || read[later] == written[i];
    }
    const auto run = [&] {
      gpu.run(ferry::pipeline<int>{}, ferry::dlpack_source<int>(from.get()),
              ferry::dlpack_sink<int>(to.get()));
    };
    if (harmful) {
      FERRY_CHECK_ERROR(run(), overlap, "overlaps");
      ++refused;
    } else {
      run();
      if (std::ranges::find_first_of(read, written) != read.end()) ++shared;
    }
    BOOST_TEST_REQUIRE(same(storage, harmful ? counting(100) : wanted));
  }
  BOOST_TEST((refused > 50U && shared > 50U));
}

namespace {

struct previous {
  int operator()(const ferry::window<int>& w) const { return w[-1]; }
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_tensor_and_a_range_may_be_the_same_memory) {
  engine<ferry::backend::host> gpu{ferry::options{.threads = 3, .chunk_bytes = 64}};
  std::vector<int> storage = counting(1001);
  const std::span<int> front{storage.data(), 1000};
  foreign tensor{storage.data(), {1000}};
  foreign ahead{storage.data(), {1000}, {}, kDLCPU, 1};
  const auto shift = ferry::pipeline<int>{} | ferry::stencil({.halo = 1}, previous{});
  FERRY_CHECK_ERROR(gpu.run(shift, front, ferry::dlpack_sink<int>(ahead.get())), overlap,
                    "overlaps");
  FERRY_CHECK_ERROR(
      gpu.run(shift, ferry::dlpack_source<int>(tensor.get()), std::span{storage}.subspan(1)),
      overlap, "overlaps");
  FERRY_CHECK_ERROR(gpu.for_each_chunk(ferry::inputs(counting(1000)),
                                       ferry::outputs(front, ferry::dlpack_sink<int>(ahead.get())),
                                       {}, [](auto&) {}),
                    overlap, "two outputs");

  gpu.run(shift, ferry::dlpack_source<int>(tensor.get()), front);
  gpu.run(shift, front, ferry::dlpack_sink<int>(tensor.get()));
  BOOST_TEST(same(front.subspan(2), counting(998)));
}

FERRY_GPU_TEST(a_managed_tensor_may_not_overlap_the_device_side) {
  ferry::engine gpu;
  void* memory = nullptr;
  BOOST_TEST_REQUIRE(cudaMallocManaged(&memory, 100 * sizeof(int)) == cudaSuccess);
  const ferry::device_span<int> all{static_cast<int*>(memory), 100};
  foreign transposed{memory, {10, 10}, {1, 10}, kDLCUDAManaged};
  FERRY_CHECK_ERROR(gpu.upload(ferry::dlpack_source<int>(transposed.get()), all), overlap,
                    "ferry::upload");
  FERRY_CHECK_ERROR(gpu.download(all, ferry::dlpack_sink<int>(transposed.get())), overlap,
                    "ferry::download");
  BOOST_TEST(cudaFree(memory) == cudaSuccess);
}

FERRY_GPU_TEST(a_managed_tensor_is_read_in_stream_order) {
  ferry::engine gpu;
  gpu.warm_up();
  void* memory = nullptr;
  BOOST_TEST_REQUIRE(cudaMallocManaged(&memory, 100 * sizeof(int)) == cudaSuccess);
  const ferry::device_span<int> all{static_cast<int*>(memory), 100};
  foreign tensor{memory, {100}, {}, kDLCUDAManaged};
  auto device = gpu.zeros<int>(100);
  gpu.fill(all, 1);
  gpu.synchronize();

  const hold late_writer{gpu.stream(), hold::briefly};
  gpu.fill(all, 42);
  gpu.upload(ferry::dlpack_source<int>(tensor.get()), device);
  BOOST_TEST(all_are(gpu.to_host(device), 42));
  BOOST_TEST(cudaFree(memory) == cudaSuccess);
}

BOOST_AUTO_TEST_SUITE_END()
