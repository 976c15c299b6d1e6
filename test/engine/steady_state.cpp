#include "support/scarcity.hpp"
#include "support/support.hpp"

BOOST_AUTO_TEST_SUITE(engine_steady_state)

using namespace test;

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

FERRY_GPU_TEST(reused_batches_allocate_nothing) {
  ferry::engine gpu;
  std::vector<int> host(100'000);
  auto pinned = gpu.allocate_pinned<int>(100'000);
  auto device = gpu.zeros<int>(100'000);
  ferry::write_batch writes;
  ferry::read_batch reads;
  const auto step = [&] {
    writes.clear();
    reads.clear();
    for (std::size_t i = 0; i < 5000; ++i) {
      const std::size_t at = i * 7919 % 99'000;
      const auto near = (i % 2 == 0 ? std::span{host} : std::span{pinned}).subspan(at, 1 + i % 40);
      i % 3 == 0 ? writes.write(near, device.subspan(at))
                 : writes.write(ferry::borrow(near), device.subspan(at));
      if (i % 100 == 0) writes.fill(device.subspan(at, 9), 3);
      reads.read(device.subspan(at, near.size()), near);
    }
    gpu.submit(writes);
    gpu.submit(reads);
  };
  for (int warm = 0; warm < 5; ++warm) step();
  BOOST_TEST(allocations_in([&] {
               for (int i = 0; i < 10; ++i) step();
             }) == 0U);
}

BOOST_AUTO_TEST_SUITE_END()
