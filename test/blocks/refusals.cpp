// Bad pools and bad ids.

#include "blocks/blocks_support.hpp"
#include "support/hold.hpp"

#include <future>
#include <limits>

BOOST_AUTO_TEST_SUITE(blocks_refusals)

using namespace test;

FERRY_TEST(bad_pools_are_refused) {
  engine<Backend> gpu;
  std::vector<int> host(100);
  const std::span all{host};
  auto device = gpu.template allocate<int>(100);
  FERRY_CHECK_ERROR(ferry::blocks(gpu, host, {}), invalid_argument, "ferry::blocks", "length is 0");
  FERRY_CHECK_ERROR(ferry::blocks(gpu, host, {.length = 4, .stride = 3}), invalid_argument,
                    "stride");
  FERRY_CHECK_ERROR(ferry::blocks(gpu, host, {.length = SIZE_MAX / 2}), size_overflow, "stride");
  FERRY_CHECK_ERROR(ferry::blocks(gpu, std::vector<std::span<int>>{}, {.length = 4}),
                    invalid_argument, "no plane");
  FERRY_CHECK_ERROR(ferry::blocks(gpu, std::array{all.first(40), all.last(41)}, {.length = 4}),
                    invalid_argument, "plane 1 has 41 elements, and plane 0 has 40");
  FERRY_CHECK_ERROR(
      ferry::blocks(gpu, std::array{device.first(60), device.subspan(40)}, {.length = 4}), overlap,
      "planes overlap");
  FERRY_CHECK_ERROR(ferry::blocks(gpu, std::span{device.data(), 100}, {.length = 4}),
                    wrong_memory_space, "device memory");
  FERRY_CHECK_ERROR(ferry::blocks(gpu, ferry::device_span{host.data(), 100}, {.length = 4}),
                    wrong_memory_space, "not device memory");
  FERRY_CHECK_ERROR(ferry::blocks(gpu, ferry::pinned_span{host.data(), 100}, {.length = 4}),
                    wrong_memory_space, "not pinned");
  FERRY_CHECK_ERROR(ferry::blocks(gpu, host, {.length = 4}).planes(1, 1), out_of_range,
                    "a pool of 1");
  BOOST_TEST(ferry::blocks(gpu, host, {.length = 101}).block_count() == 0U);
  BOOST_TEST(ferry::blocks(gpu, host, {.length = 10, .stride = 30}).block_count() == 4U);
}

FERRY_TEST(bad_calls_move_nothing) {
  small_pools<Backend> in;
  auto& [gpu, host, device, spill, cache] = in;
  FERRY_CHECK_ERROR(gpu.upload(spill.select({1, 2}), cache.select({1})), invalid_argument, "2 ids");
  FERRY_CHECK_ERROR(gpu.upload(spill.planes(0, 1).select({1}), cache.select({1})), invalid_argument,
                    "1 planes");
  FERRY_CHECK_ERROR(gpu.upload(ferry::blocks(gpu, host, {.length = 5}).select({1}),
                               cache.planes(0, 1).select({1})),
                    invalid_argument, "20 bytes in a block");
  FERRY_CHECK_ERROR(gpu.upload(spill.select({1, 8}), cache.select({1, 2})), out_of_range,
                    "block 8 of the source", "index 1");
  FERRY_CHECK_ERROR(
      gpu.upload_async(spill.select({1, 2}), cache.select({std::size_t{1}, SIZE_MAX})),
      out_of_range, "block 18446744073709551615 of the destination");
  FERRY_CHECK_ERROR(gpu.upload(spill.select({1}), device.first(7)), out_of_range, "28 bytes", "32");
  FERRY_CHECK_ERROR(gpu.upload(host.first(9), cache.select({1})), out_of_range, "flat source");
  std::vector<int> pageable(64, 1);
  const auto on_device = gpu.to_device(std::array{1});
  FERRY_CHECK_ERROR(
      gpu.upload_async(ferry::blocks(gpu, pageable, {.length = 4}).select(on_device), device),
      invalid_argument, "not pinned", "std::span");
  FERRY_CHECK_ERROR(gpu.upload(spill.select(ferry::pinned_span{pageable.data(), 1}), device),
                    wrong_memory_space, "not pinned");
  BOOST_TEST(all_are(gpu.to_host(device), 0));
}

FERRY_TEST(a_copy_may_share_whole_planes_and_no_block) {
  small_pools<Backend> in;
  auto& [gpu, host, device, spill, cache] = in;
  gpu.upload(host, device);
  const auto first_plane = ferry::blocks(gpu, device.first(32), {.length = 4});
  const auto shifted = ferry::blocks(gpu, device.subspan(2, 32), {.length = 4});
  FERRY_CHECK_ERROR(gpu.copy(cache.select({0, 1}), cache.select({1, 2})), overlap,
                    "block 1 is both");
  FERRY_CHECK_ERROR(gpu.copy(first_plane.select({3}), cache.planes(0, 1).select({3})), overlap,
                    "block 3");
  FERRY_CHECK_ERROR(gpu.copy(first_plane.select({0}), shifted.select({5})), overlap, "overlap");
  FERRY_CHECK_ERROR(gpu.copy(first_plane.select({0}), device.subspan(28)), overlap, "overlap");
  BOOST_TEST(same(gpu.to_host(device), host));
  gpu.copy(cache.select({0, 2, -1}), cache.select({1, 3, 2}));
  gpu.copy(cache.planes(0, 1).select({7}), cache.planes(1, 1).select({7}));
  gpu.copy(first_plane.select({4}), cache.planes(0, 1).select({5}));
  BOOST_TEST(
      same(in.on_device(), std::array{0, 0, 8, 8, 16, 16, 24, 28, 32, 32, 40, 40, 48, 52, 56, 28}));
}

FERRY_TEST(dead_buffers_are_found) {
  small_pools<Backend> in;
  auto& [gpu, host, device, spill, cache] = in;
  auto ids = gpu.to_device(std::array{1});
  const auto selected = cache.select(ids);
  ids = {};
  FERRY_CHECK_ERROR(gpu.upload(spill.select({1}), selected), dangling_view, "destroyed");
  host = {};
  FERRY_CHECK_ERROR(gpu.upload(spill.select({1}), cache.select({1})), dangling_view, "destroyed");
  device = {};
  std::array<int, 8> rows{};
  FERRY_CHECK_ERROR(gpu.download(cache.select({1}), rows), dangling_view, "destroyed");
}

FERRY_TEST(a_bad_id_on_the_device_skips_its_pair_and_is_reported_once) {
  small_pools<Backend> in;
  auto& [gpu, host, device, spill, cache] = in;
  const auto bad = gpu.to_device(std::array{1, 8, -1, 3});
  const std::array good{4, 5, 6, 7};
  FERRY_CHECK_ERROR(gpu.upload(spill.select(bad), cache.select(good)), out_of_range,
                    "ferry::upload", "index 1", "source");
  BOOST_TEST(same(in.on_device(), std::array{0, 0, 0, 0, 4, 0, 0, 12, 0, 0, 0, 0, 36, 0, 0, 44}));

  ferry::pending sent = gpu.upload_async(spill.select(good), cache.select(bad));
  FERRY_CHECK_ERROR(sent.wait(), out_of_range, "index 1", "destination");
  gpu.synchronize();

  gpu.copy(cache.select(good), cache.select(bad));
  engine<Backend> other = gpu.fork();
  other.wait(gpu.record());
  other.synchronize();
  FERRY_CHECK_ERROR(gpu.synchronize(), out_of_range, "ferry::synchronize");
  gpu.synchronize();

  gpu.copy(cache.select(good), cache.select(bad));
  FERRY_CHECK_ERROR(gpu.to_host(device), out_of_range, "index 1");

  // A destructor leaves it to the next call.
  static_cast<void>(gpu.upload_async(spill.select(good), cache.select(bad)));
  FERRY_CHECK_ERROR(gpu.fill(device, 0), out_of_range, "index 1");

  sent = other.upload_async(spill.select(good), cache.select(bad));
  other = gpu.fork();
  FERRY_CHECK_ERROR(sent.wait(), out_of_range, "index 1");
}

FERRY_TEST(each_bad_call_is_reported_by_its_own_wait) {
  small_pools<Backend> in;
  auto& [gpu, host, device, spill, cache] = in;
  const auto ids = gpu.to_device(std::array{1, 2, 8, 3, 4, 8});
  std::array<ferry::pending, 3> sent;
  for (std::size_t i = 0; i < sent.size(); ++i)
    sent[i] = gpu.upload_async(spill.select(ids.subspan(2 * i, 2)), cache.select({0, 1}));
  gpu.record().wait();
  sent[0].wait();
  FERRY_CHECK_ERROR(sent[2].wait(), out_of_range, "index 1");
  FERRY_CHECK_ERROR(sent[1].wait(), out_of_range, "index 0");
  gpu.synchronize();
}

FERRY_TEST(a_bad_borrowed_id_skips_only_its_pair_of_pageable_blocks) {
  engine<Backend> gpu;
  const std::vector values{1, 2, 3};
  auto rows = gpu.template zeros<int>(2);
  const ferry::detail::host_pages pages{128 * kib};
  const std::span all{reinterpret_cast<int*>(pages.data()), 32 * kib};
  const std::array guards{gpu.pin(all.first(16 * kib)), gpu.pin(all.last(16 * kib))};
  const ferry::pinned_span ids{&all[16 * kib - 1], 2};
  ids[0] = 3;
  ids[1] = 2;
  FERRY_CHECK_ERROR(gpu.upload(ferry::blocks(gpu, values, {.length = 1}).select(ids), rows),
                    out_of_range, "index 0");
  BOOST_TEST(same(gpu.to_host(rows), std::array{0, 3}));
}

FERRY_TEST(a_dead_pinned_buffer_of_any_engine_is_found) {
  small_pools<Backend> in;
  engine<Backend> other;
  auto pinned = other.template allocate_pinned<int>(8);
  const auto pool = ferry::blocks(in.gpu, pinned, {.length = 4});
  pinned = {};
  pinned = other.template allocate_pinned<int>(8);
  FERRY_CHECK_ERROR(in.gpu.download(in.device.first(4), pool.select({1})), dangling_view,
                    "destroyed");
  ferry::read_batch reads;
  FERRY_CHECK_ERROR(reads.read(in.device.first(4), pool.select({1})), dangling_view, "destroyed");
}

FERRY_UNCHECKED_TEST(a_guard_that_ends_during_a_call_is_noticed_by_the_next) {
  engine<Backend> gpu;
  const ferry::detail::host_pages pages{128 * kib};
  const std::span all{pages.data(), 128 * kib};
  const auto kept = gpu.pin(all.first(64 * kib));
  std::optional ending{gpu.pin(all.last(64 * kib))};
  auto rows = gpu.template allocate<std::byte>(128);
  const auto pool = ferry::blocks(gpu, {kept.view(), ending->view()}, {.length = 64});
  const auto other = foreign_stream<Backend>();
  const hold busy{other.get(), hold::briefly};
  auto unpinning = std::async(std::launch::async, [&] { ending.reset(); });
  do {
    gpu.upload(pool.planes(0, 1).select({1}), rows);
  } while (unpinning.wait_for(std::chrono::milliseconds{1}) != std::future_status::ready);
  gpu.upload(pool.planes(0, 1).select({1}), rows);
  FERRY_CHECK_ERROR(gpu.upload(pool.select({1}), rows), dangling_view, "no longer pinned");
}

BOOST_AUTO_TEST_CASE(the_checker_finds_a_borrowed_block_that_changes) {
  ferry::testing::checker check;
  small_pools<ferry::backend::host> in;
  ferry::pending sent = in.gpu.upload_async(in.spill.select({1}), in.cache.select({0}));
  in.host[5] = 2;
  sent.wait();
  const auto found = check.findings();
  BOOST_TEST_REQUIRE(!found.empty());
  BOOST_TEST((found[0].kind == ferry::testing::flaw::changed_source));
}

FERRY_TEST(ids_of_every_integer_type_are_read_whole) {
  small_pools<Backend> in;
  const auto check = [&]<class Id>(Id) {
    auto& [gpu, host, device, spill, cache] = in;
    using limits = std::numeric_limits<Id>;
    gpu.fill(device, 0);
    const auto skipping = gpu.to_device(std::array<Id, 2>{limits::min(), 7});
    gpu.upload(spill.select({1, 2}), cache.select(skipping));
    BOOST_TEST(in.on_device()[0] == (limits::is_signed ? 0 : 4));
    BOOST_TEST(in.on_device()[7] == 8);
    // The second one would be block 1, if its upper half were lost.
    for (const Id bad : {limits::max(), static_cast<Id>((Id{1} << (limits::digits - 1)) + 1)}) {
      const auto ids = gpu.to_device(std::array{bad});
      FERRY_CHECK_ERROR(gpu.upload(spill.select({1}), cache.select(ids)), out_of_range, "index 0");
    }
    BOOST_TEST(in.on_device()[1] == 0);
  };
  std::apply([&](auto... ids) { (check(ids), ...); },
             std::tuple<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                        std::uint32_t, std::int64_t, std::uint64_t>{});
}

FERRY_GPU_TEST(a_pool_of_another_backend_is_refused) {
  small_pools<ferry::backend::host> in;
  ferry::engine gpu;
  auto rows = gpu.allocate<int>(8);
  FERRY_CHECK_ERROR(gpu.upload(in.spill.select({1}), rows), wrong_memory_space, "the block pool");
}

BOOST_AUTO_TEST_SUITE_END()
