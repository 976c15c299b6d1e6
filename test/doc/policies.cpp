// The policies that the manual writes, with checks of what it says they do.

#include "support/support.hpp"

#include <ferry/testing/staging_laws.hpp>
#include <ferry/testing/streams_laws.hpp>

BOOST_AUTO_TEST_SUITE(doc_policies)

using test::all_are;

namespace {

struct in_pairs {
  using axis = ferry::streams::axis;

  static std::size_t count() { return 3; }
  static std::size_t stream_for(std::size_t chunk) { return chunk / 2 % 3; }
};

struct only_when_large {
  using axis = ferry::staging::axis;

  static ferry::staging::plan plan_for(ferry::staging::request transfer) {
    if (transfer.bytes < (4 << 20)) return ferry::staging::direct::plan_for(transfer);
    return {.via = ferry::staging::method::ring, .chunk_bytes = 1 << 20, .staging_bytes = 4 << 20};
  }
};

struct last_gpu : ferry::backend::gpu {
  static auto open(std::optional<int> device, const std::optional<ferry::stream_ref>& lent) {
    if (!device && !lent) device = device_count() - 1;
    return gpu::open(device, lent);
  }
};

}  // namespace

FERRY_GPU_TEST(own_backend) {
  ferry::basic_engine<last_gpu> gpu;
  BOOST_TEST(gpu.device() == ferry::backend::gpu::device_count() - 1);
  BOOST_TEST(all_are(gpu.to_host(gpu.to_device(std::vector(1 << 20, 6))), 6));
  BOOST_TEST(gpu.stats().upload.routes.ring == 1U);
}

FERRY_TEST(own_streams_and_staging) {
  BOOST_TEST(ferry::testing::broken_streams_law(in_pairs{}) == "");
  BOOST_TEST(ferry::testing::broken_staging_law(only_when_large{}) == "");
  test::engine<Backend, in_pairs, only_when_large> gpu;
  for (const std::size_t count : {1000U, 3U << 20})
    BOOST_TEST(all_are(gpu.to_host(gpu.to_device(std::vector(count, 6))), 6));
  BOOST_TEST((gpu.stats().upload.routes == ferry::route_stats{.driver = 1, .ring = 1}));
  BOOST_TEST(gpu.stats().peak_pinned_bytes == 4U << 20);
}

FERRY_TEST(owning_memory) {
  test::engine<Backend> gpu;
  auto d = gpu.template zeros<float>(4);
  const auto [data, size, deleter] = std::move(d).release();
  const ferry::device_buffer<float> again = gpu.adopt(data, size, deleter);

  std::vector<float> frame(4, 1.0F);
  const auto pinned = gpu.pin(frame);
  gpu.download(again, pinned.view());
  BOOST_TEST(all_are(frame, 0));
}

FERRY_GPU_TEST(forks_that_name_their_streams) {
  ferry::engine gpu{ferry::options{.protect_forks = false}};
  ferry::engine side = gpu.fork();
  auto scratch = gpu.allocate<int>(1000);
  side.wait(gpu.record());
  cudaMemsetAsync(scratch.data(), 0, scratch.size_bytes(), side.stream());
  scratch.used_on(side.stream());  // without this, its memory could be reused too soon
  BOOST_TEST(all_are(side.to_host(scratch), 0));
}

BOOST_AUTO_TEST_SUITE_END()
