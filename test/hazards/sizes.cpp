// Memory that grows, and sizes that overflow. The cases of pitches and faces are in
// engine/pitched.cpp.

#include "support/graph.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <array>
#include <set>

BOOST_AUTO_TEST_SUITE(hazards_sizes)

using namespace test;

namespace {

using byte = std::uint8_t;
constexpr std::size_t gib = kib * mib;

cudaMemPool_t last_pool = nullptr;

template <class Driver>
struct telling_its_pool : Driver {
  using Driver::Driver;
  ferry::detail::pool_handle create_pool() override {
    auto* const made = Driver::create_pool();
    last_pool = reinterpret_cast<cudaMemPool_t>(made);
    return made;
  }
};

std::uint64_t reserved_peak(cudaMemPool_t pool) {
  std::uint64_t value = 0;
  cuda(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemHigh, &value));
  return value;
}

/// The bytes where a size that lost its high bits, or its sign, would show.
std::vector<std::size_t> probes(std::size_t size) {
  std::vector<std::size_t> places{0,           2 * gib - 2, 2 * gib - 1, 2 * gib,
                                  4 * gib - 2, 4 * gib - 1, size - 1};
  std::erase_if(places, [&](std::size_t at) { return at >= size; });
  return places;
}

/// `there(host, device)` and `back(device, host)` move exactly that many bytes.
template <class There, class Back>
void passes_32_bits(ferry::engine& gpu, std::span<byte> host, ferry::device_span<byte> device,
                    There there, Back back) {
  static byte mark = 0;
  for (const std::size_t size :
       {2 * gib - 1, 2 * gib, 2 * gib + 1, 4 * gib - 1, 4 * gib, 4 * gib + 1}) {
    BOOST_TEST_INFO_SCOPE(size << " bytes");
    mark = static_cast<byte>(mark % 200 + 1);
    gpu.fill(device, 0);
    for (const std::size_t at : probes(size + 1)) host[at] = mark;
    host[size - 1] = mark;
    there(host.first(size), device.first(size));
    BOOST_TEST(same(gpu.to_host(device.subspan(size - 1, 2)), bytes{mark, 0}));
    for (const std::size_t at : probes(size)) host[at] = 0;
    back(device.first(size), host.first(size));
    for (const std::size_t at : probes(size + 1)) BOOST_TEST(host[at] == mark);
  }
}

}  // namespace

FERRY_UNCHECKED_TEST(the_pool_does_not_thrash) {
  engine<altered<Backend, telling_its_pool>> gpu;
  std::set<const void*> addresses;
  for (int round = 0; round < 1000; ++round) {
    addresses.insert(gpu.template allocate<byte>(256 * mib).data());
    gpu.synchronize();
  }
  BOOST_TEST(addresses.size() == 1U);
  if constexpr (is_gpu<Backend>) {
    cudaMemPool_t default_pool = nullptr;
    cuda(cudaDeviceGetDefaultMemPool(&default_pool, 0));
    BOOST_TEST(reserved_peak(last_pool) == 256 * mib);
    BOOST_TEST(reserved_peak(default_pool) == 0U);
  }
}

FERRY_UNCHECKED_TEST(pinned_memory_does_not_bloat) {
  engine<Backend> gpu{ferry::options{.pinned_budget = 64 * mib}};
  {
    const auto pinned = gpu.template allocate_pinned<byte>(gib + 1);
    const auto found = Backend::open(std::nullopt, std::nullopt)->locate(pinned.data());
    BOOST_TEST(found.end - found.begin < gib + gib / 100);
    BOOST_TEST(gpu.stats().peak_pinned_bytes == gib + 1);
  }
  gpu.trim();
  gpu.reset_stats();
  const bytes sent(128 * mib, 5);
  auto device = gpu.template allocate<byte>(sent.size());
  for (std::size_t moved = 0; moved < (is_gpu<Backend> ? 16 * gib : gib / 2);
       moved += 2 * sent.size()) {
    gpu.upload(sent, device);
    gpu.upload_async(sent, device).wait();
  }
  BOOST_TEST(gpu.stats().peak_pinned_bytes <= 64 * mib);
  BOOST_TEST(gpu.to_host(device.subspan(sent.size() - 1))[0] == 5);
}

FERRY_GPU_TEST(sizes_pass_32_bits_by_every_route) {
  ferry::engine gpu;
  ferry::basic_engine<ferry::staging::direct> by_driver{gpu.stream()};
  ferry::host_buffer<byte> host{4 * gib + 2};
  auto device = gpu.allocate<byte>(host.size());
  auto other = gpu.allocate<byte>(host.size());
  const auto by = [&](const char* route, auto there, auto back) {
    BOOST_TEST_INFO_SCOPE(route);
    passes_32_bits(gpu, host, device, there, back);
  };
  const auto up = [&](auto from, auto to) { gpu.upload(from, to); };
  const auto down = [&](auto from, auto to) { gpu.download(from, to); };
  const auto batches = [&](const char* route, ferry::route way) {
    by(
        route,
        [&](auto from, auto to) {
          ferry::write_batch writes;
          writes.write(ferry::borrow(from), to);
          gpu.submit_async(writes, {.route = way}).wait();
        },
        [&](auto from, auto to) {
          ferry::read_batch reads;
          reads.read(from, to);
          reads.read(from.first(1), to);
          gpu.submit(reads, {.route = way});
        });
  };
  by("ring", up, down);
  by(
      "driver", [&](auto from, auto to) { by_driver.upload(from, to); },
      [&](auto from, auto to) { by_driver.download(from, to); });
  by(
      "host functions", [&](auto from, auto to) { gpu.upload_async(from, to).wait(); },
      [&](auto from, auto to) { gpu.download_async(from, to).wait(); });
  by(
      "copy",
      [&](auto from, auto to) {
        gpu.upload(from, other);
        gpu.copy(other.subspan(0, from.size()), to);
      },
      down);
  const auto chunked = [&](auto from, auto to) {
    gpu.for_each_chunk(ferry::inputs(from), ferry::outputs(to), {}, [](auto& chunk) {
      cuda(cudaMemcpyAsync(std::get<0>(chunk.out).data(), std::get<0>(chunk.in).data(), chunk.size,
                           cudaMemcpyDefault, chunk.stream));
    });
  };
  by("chunks", chunked, chunked);
  batches("staged copies", ferry::route::copy_engine);
  batches("staged kernel", ferry::route::kernel);
  const auto guard = gpu.pin(host);
  by("pinned", up, down);
  batches("kernel in place", ferry::route::kernel);
}

FERRY_UNCHECKED_TEST(a_write_lands_past_32_bits) {
  engine<Backend> gpu;
  constexpr std::size_t far = 4 * gib + 5;
  auto device = gpu.template allocate<byte>(far + 4);
  for (const ferry::route way : {ferry::route::copy_engine, ferry::route::kernel}) {
    const bytes patch = random_bytes(4);
    ferry::write_batch writes;
    writes.write(patch, device.subspan(far));
    writes.fill(device.subspan(5, 4), 9);
    gpu.submit(writes, {.route = way});
    BOOST_TEST(same(gpu.to_host(device.subspan(far)), patch));
    BOOST_TEST(all_are(gpu.to_host(device.subspan(5, 4)), 9));
  }
}

BOOST_AUTO_TEST_SUITE_END()
