#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/interop/dlpack.hpp>

#include <numeric>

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
  odd.dtype.bits = 4;
  FERRY_CHECK_ERROR(ferry::host_view<std::byte>(odd), invalid_argument, "no whole number of bytes");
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

#ifdef DLPACK_MAJOR_VERSION
BOOST_AUTO_TEST_CASE(versions_and_flags_are_checked) {
  const auto tensor = ferry::to_dlpack<DLManagedTensorVersioned>(counting(4));
  BOOST_TEST(ferry::host_view<int>(*tensor)[3] == 3);
  tensor->flags = DLPACK_FLAG_BITMASK_READ_ONLY;
  BOOST_TEST(ferry::host_view<const int>(*tensor)[3] == 3);
  FERRY_CHECK_ERROR(ferry::host_view<int>(*tensor), invalid_argument, "read-only");
  FERRY_CHECK_ERROR(ferry::dlpack_sink<int>(*tensor), invalid_argument, "read-only");
  tensor->version.major = 2;
  FERRY_CHECK_ERROR(ferry::host_view<const int>(*tensor), invalid_argument, "DLPack 2, not 1");
}
#endif

BOOST_AUTO_TEST_SUITE_END()
