#include "support/allocation_counter.hpp"
#include "support/support.hpp"

using namespace test;

BOOST_AUTO_TEST_SUITE(engine_steady_state)

// The host backend's own streams allocate, so only the GPU can show this.
FERRY_GPU_TEST(transfers_allocate_nothing) {
  ferry::engine gpu;
  bytes host(20 * mib);
  auto pinned = gpu.allocate_pinned<std::uint8_t>(mib);
  auto device = gpu.allocate<std::uint8_t>(host.size());
  const auto round = [&] {
    for (const std::size_t size : {std::size_t{64}, mib, host.size()}) {
      gpu.upload(std::span{host}.first(size), device);
      gpu.download(device.subspan(0, size), host);
    }
    gpu.upload_async(pinned, device).wait();
    gpu.fill(ferry::view_as<int>(device), 0x01020304);
    gpu.copy(device.subspan(0, mib), device.subspan(mib));
    gpu.synchronize();
  };
  for (int warm = 0; warm < 5; ++warm) round();
  BOOST_TEST(allocations_in([&] {
               for (int i = 0; i < 10; ++i) round();
             }) == 0U);
  BOOST_TEST(allocations_in([&] { host.resize(host.capacity() + 1); }) == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
