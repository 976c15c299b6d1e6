// Tensors that share memory with the other end of a call, or with work on the device.

#include "support/dlpack.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

BOOST_AUTO_TEST_SUITE(interop_dlpack_aliasing)

using namespace test;
using namespace test::dlpack;

namespace {

struct previous {
  int operator()(const ferry::window<int>& w) const { return w[-1]; }
};

}  // namespace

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
