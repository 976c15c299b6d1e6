// What moves blocks, when their ids are read, and blocks in batches, graphs and dry runs.

#include "blocks/blocks_support.hpp"
#include "support/graph.hpp"
#include "support/hold.hpp"
#include "support/scarcity.hpp"

#include <ranges>

BOOST_AUTO_TEST_SUITE(blocks_routes)

using namespace test;

FERRY_UNCHECKED_TEST(long_runs_take_the_copy_engine) {
  engine<Backend> gpu;
  auto host = gpu.template allocate_pinned<std::uint8_t>(8 * mib);
  const bytes values = random_bytes(host.size());
  auto device = gpu.template allocate<std::uint8_t>(host.size());
  const auto routes_of = [&](std::size_t planes, std::size_t length, const std::vector<int>& from,
                             const std::vector<int>& to) {
    const std::size_t each = host.size() / planes;
    std::vector<ferry::pinned_span<std::uint8_t>> host_planes;
    std::vector<ferry::device_span<std::uint8_t>> device_planes;
    bytes wanted(host.size());
    bytes back(host.size());
    for (std::size_t first = 0; first < host.size(); first += each) {
      host_planes.push_back(host.subspan(first, each));
      device_planes.push_back(device.subspan(first, each));
      for (std::size_t i = 0; i < from.size(); ++i) {
        const std::size_t at = first + static_cast<std::size_t>(from[i]) * length;
        std::memcpy(&wanted[first + static_cast<std::size_t>(to[i]) * length], &values[at], length);
        std::memcpy(&back[at], &values[at], length);
      }
    }
    const auto spill = ferry::blocks(gpu, host_planes, {.length = length});
    const auto cache = ferry::blocks(gpu, device_planes, {.length = length});
    std::ranges::copy(values, host.begin());
    gpu.fill(device, 0);
    gpu.reset_stats();
    gpu.upload(spill.select(from), cache.select(to));
    std::ranges::fill(host, 0);
    gpu.download(cache.select(to), spill.select(from));
    const ferry::stats counts = gpu.stats();
    BOOST_TEST((counts.upload == counts.download));
    BOOST_TEST(counts.upload.bytes == planes * length * from.size());
    BOOST_TEST(same(gpu.to_host(device), wanted));
    BOOST_TEST(same(host, back));
    return counts.upload.routes;
  };
  const auto steps = [](int first, int step, std::size_t count) {
    std::vector<int> ids(count);
    for (int& id : ids) id = std::exchange(first, first + step);
    return ids;
  };
  using ferry::route_stats;
  BOOST_TEST((routes_of(2, 4 * kib, steps(3, 1, 64), steps(9, 1, 64)) == route_stats{.direct = 2}));
  BOOST_TEST(
      (routes_of(2, 4 * kib, steps(3, 2, 300), steps(9, 3, 300)) == route_stats{.direct = 2}));
  BOOST_TEST((routes_of(2, 128 * kib, {5, 1, 9}, {0, 7, 2}) == route_stats{.direct = 6}));
  BOOST_TEST((routes_of(32, 32 * kib, {5, 1, 7}, {0, 7, 2}) == route_stats{.direct = 3}));
  BOOST_TEST(
      (routes_of(2, 4 * kib, steps(99, -1, 64), steps(9, 1, 64)) == route_stats{.kernel = 128}));
}

FERRY_TEST(borrowed_ids_are_read_in_stream_order_and_others_at_the_call) {
  small_pools<Backend> in;
  auto& [gpu, host, device, spill, cache] = in;
  auto pinned = gpu.template allocate_pinned<int>(1);
  auto on_device = gpu.template zeros<int>(1);
  pinned[0] = 0;
  const auto three = gpu.to_device(std::array{3});
  std::vector to{5};
  hold busy{gpu.stream(), hold::until_released};
  gpu.copy(three, on_device);
  const ferry::pending fetched = gpu.download_async(on_device, pinned);
  ferry::pending sent = gpu.upload_async(spill.select(pinned), cache.select(to));
  to[0] = 6;
  BOOST_TEST(busy.active());
  busy.release();
  sent.wait();
  BOOST_TEST(in.on_device()[5] == 12);
  BOOST_TEST(in.on_device()[6] == 0);
}

FERRY_TEST(a_pool_follows_the_pinning_of_its_memory) {
  engine<Backend> gpu;
  std::vector<int> host(4096, 7);
  auto rows = gpu.template zeros<int>(8);
  const auto ids = gpu.to_device(std::array{3});
  const auto table = ferry::blocks(gpu, std::as_const(host), {.length = 8});
  FERRY_CHECK_ERROR(gpu.upload_async(table.select(ids), rows), invalid_argument, "not pinned");
  {
    const auto guard = gpu.pin(host);
    gpu.upload_async(table.select(ids), rows).wait();
  }
  const auto first_part = gpu.pin(std::span{host}.first(1024));
  FERRY_CHECK_ERROR(gpu.upload_async(table.select(ids), rows), invalid_argument, "not pinned");
  host[24] = 1;
  gpu.upload(table.select(ids), rows);
  BOOST_TEST(same(gpu.to_host(rows), std::array{1, 7, 7, 7, 7, 7, 7, 7}));
}

FERRY_TEST(a_batch_borrows_the_blocks_of_host_ids) {
  small_pools<Backend> in;
  auto& [gpu, host, device, spill, cache] = in;
  const std::array row{70, 0, 0, 0};
  ferry::write_batch writes;
  writes.write(spill.select({1, -1, 2}), cache.select(std::views::iota(0, 3)));
  writes.write(ferry::borrow(row), cache.planes(1, 1).select({2}));
  FERRY_CHECK_ERROR(writes.write(spill.select({1, 9}), cache.select({4, 5})), out_of_range,
                    "ferry::write", "block 9", "entry 5");
  BOOST_TEST(writes.size() == 5U);
  host[4] = -4;
  gpu.submit(writes);
  std::array<int, 16> rows{};
  ferry::read_batch reads;
  reads.read(cache.select({2, 0}), rows);
  gpu.submit(reads);
  BOOST_TEST(same(std::array{rows[0], rows[4], rows[8], rows[12]}, std::array{8, -4, 70, 36}));
}

FERRY_UNCHECKED_TEST(a_graph_reads_its_ids_at_each_replay) {
  capturer<Backend> capture;
  small_pools<Backend> in;
  auto from = in.gpu.template allocate_pinned<int>(2);
  auto to = in.gpu.template allocate<int>(2);
  std::vector<int> pageable(64);
  const auto replay = capture(in.gpu, [&] {
    auto& [gpu, host, device, spill, cache] = in;
    FERRY_CHECK_ERROR(gpu.upload_async(spill.select({1, 2}), cache.select(to)), capture_refused,
                      "ids");
    FERRY_CHECK_ERROR(
        gpu.upload_async(ferry::blocks(gpu, pageable, {.length = 4}).select(from), device),
        capture_refused, "pageable");
    BOOST_TEST(gpu.upload_async(spill.select(from), cache.select(to)).ready());
    gpu.copy(cache.planes(0, 1).select(to), cache.planes(1, 1).select(to));
  });
  for (const int step : {1, 2}) {
    from[0] = step;
    from[1] = 7;
    in.gpu.upload(std::array{step + 2, -1}, to);
    replay();
  }
  BOOST_TEST(same(in.on_device(), std::array{0, 0, 0, 4, 8, 0, 0, 0, 0, 0, 0, 4, 8, 0, 0, 0}));
  from[1] = 8;
  FERRY_CHECK_ERROR(replay(), out_of_range, "index 1", "source");
  from[1] = -1;
  replay();
}

BOOST_AUTO_TEST_CASE(a_dry_run_counts_blocks_and_zeroes_what_it_would_write) {
  small_pools<ferry::backend::dry> in;
  auto& [gpu, host, device, spill, cache] = in;
  const auto ids = gpu.to_device(std::array{5, 6});
  gpu.reset_stats();
  gpu.download(cache.select(ids), spill.select({1, -1}));
  BOOST_TEST(same(std::array{host[3], host[4], host[8], host[36]}, std::array{3, 0, 8, 0}));
  BOOST_TEST((gpu.stats().download.routes == ferry::route_stats{.kernel = 4}));
}

FERRY_GPU_TEST(a_warm_call_allocates_nothing) {
  small_pools<ferry::backend::gpu> in;
  const auto to = in.gpu.to_device(std::array{5, 6});
  const std::array from{1, 2};
  const auto swap = [&] {
    in.gpu.upload_async(in.spill.select(from), in.cache.select(to)).wait();
    in.gpu.download(in.cache.planes(1, 1).select(to), in.spill.planes(1, 1).select(from));
  };
  swap();
  BOOST_TEST(allocations_in(swap) == 0U);
}

BOOST_AUTO_TEST_SUITE_END()
