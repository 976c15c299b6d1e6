#include "support/dlpack.hpp"
#include "support/graph.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <thread>

BOOST_AUTO_TEST_SUITE(interop_dlpack_export)

using namespace test;
using namespace test::dlpack;

namespace {

static_assert(!ferry::dlpack_exportable<const ferry::device_buffer<int>&>);
static_assert(ferry::dlpack_exportable<const ferry::device_buffer<int>&, DLManagedTensorVersioned>);
static_assert(!ferry::dlpack_exportable<const ferry::device_buffer<int>, DLManagedTensorVersioned>);

dlpack_shape array_of(const DLTensor& tensor, const std::int64_t* values) {
  return {values, values + tensor.ndim};
}

}  // namespace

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

BOOST_AUTO_TEST_SUITE_END()
