#include "support/hold.hpp"
#include "support/support.hpp"

#include <array>
#include <numeric>

BOOST_AUTO_TEST_SUITE(batch_submit)

using namespace test;
using namespace ferry::fusion;
using ferry::route;

namespace {

std::vector<std::size_t> shuffled(std::size_t count, std::uint64_t seed) {
  std::vector<std::size_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  std::ranges::shuffle(ids, std::mt19937_64{seed});
  return ids;
}

template <class Engine, class Batch>
ferry::stats cost_of(Engine& gpu, const Batch& batch, const ferry::submit_options& how = {}) {
  gpu.reset_stats();
  gpu.submit(batch, how);
  return gpu.stats();
}

/// Hands out consecutive parts of one block, so that buffers lie end to end.
struct end_to_end {
  using axis = ferry::allocator::axis;
  void* allocate(ferry::stream_ref, std::size_t size, std::size_t) {
    return std::exchange(next, next + size);
  }
  static void deallocate(ferry::stream_ref, void*, std::size_t, std::size_t) noexcept {}
  std::uint8_t* next;
};

}  // namespace

FERRY_TEST(coalesce_makes_the_fewest_copies) {
  engine<Backend> owner;
  auto block = owner.template zeros<std::uint8_t>(512);
  owner.synchronize();
  engine<Backend, coalesce, end_to_end> gpu{ferry::options{}, end_to_end{block.data()}};
  auto a = gpu.template zeros<std::uint8_t>(256);
  auto b = gpu.template allocate<std::uint8_t>(256);
  const auto copies_and_bytes =
      [&](std::initializer_list<std::pair<ferry::device_span<std::uint8_t>, bytes>> list) {
        ferry::write_batch writes;
        for (const auto& [target, payload] : list) writes.write(payload, target);
        const ferry::transfer_stats cost = cost_of(gpu, writes).upload;
        BOOST_TEST(cost.requests == list.size());
        return std::array{cost.operations, cost.bytes};
      };
  const bytes four(4, 4);
  BOOST_TEST(
      same(copies_and_bytes({{a.subspan(14), {40, 50, 60, 70}}, {a.subspan(12), {10, 20, 90, 80}}}),
           std::array{1U, 6U}));
  BOOST_TEST(same(gpu.to_host(a.subspan(11, 8)), bytes{0, 10, 20, 90, 80, 60, 70, 0}));
  BOOST_TEST(same(copies_and_bytes({{a.subspan(4), four}, {a, bytes(8, 8)}}), std::array{1U, 8U}));
  BOOST_TEST(all_are(gpu.to_host(a.subspan(0, 8)), 8));
  BOOST_TEST(
      same(copies_and_bytes({{a, four}, {b, four}, {a.subspan(4), four}, {b.subspan(4), four}}),
           std::array{2U, 16U}));
  BOOST_TEST(a.data() + 256 == b.data());
  BOOST_TEST(same(copies_and_bytes({{a.subspan(252), four}, {b, four}}), std::array{2U, 8U}));

  // A user's pointer over both buffers is ordered against each.
  ferry::write_batch writes;
  writes.write(bytes{1, 1}, a.subspan(254));
  writes.write(bytes{2, 2}, ferry::device_span{a.data() + 255, 2});
  writes.write(bytes{3}, b);
  gpu.submit(writes);
  BOOST_TEST(same(gpu.to_host(block.subspan(254, 3)), bytes{1, 2, 3}));
}

FERRY_TEST(operations_follow_the_policy_in_both_directions) {
  const auto operations = [](auto gpu) {
    auto device = gpu.template zeros<int>(100);
    std::vector host(100, 1);
    ferry::write_batch writes;
    ferry::read_batch reads;
    for (const std::size_t at : {0U, 10U, 50U, 20U, 70U, 35U, 85U}) {
      writes.write(ferry::borrow(std::span{host}.subspan(90 - at, 10)), device.subspan(at));
      reads.read(device.subspan(at, 10), std::span{host}.subspan(90 - at));
    }
    const ferry::transfer_stats up = cost_of(gpu, writes).upload;
    BOOST_TEST((up == cost_of(gpu, reads).download));
    return up.routes;
  };
  BOOST_TEST((operations(engine<Backend, none>{}) == ferry::route_stats{.ring = 7}));
  BOOST_TEST((operations(engine<Backend, adjacent>{}) == ferry::route_stats{.ring = 6}));
  BOOST_TEST((operations(engine<Backend, coalesce>{}) == ferry::route_stats{.ring = 5}));
  BOOST_TEST((operations(engine<Backend, packed>{}) == ferry::route_stats{.kernel = 6}));
  BOOST_TEST(
      (operations(engine<Backend, ferry::staging::direct>{}) == ferry::route_stats{.driver = 7}));
}

FERRY_TEST(routes_follow_size_and_memory_unless_forced) {
  engine<Backend> gpu;
  auto device = gpu.template allocate<char>(16 * mib);
  auto pinned = gpu.template allocate_pinned<char>(2 * mib);
  const std::vector<char> pageable(2 * mib);
  ferry::write_batch writes;
  writes.write(ferry::borrow(pageable), device);
  writes.write(ferry::borrow(std::span{pageable}.first(100)), device.subspan(4 * mib));
  writes.write(ferry::borrow(pinned), device.subspan(8 * mib));
  writes.write(ferry::borrow(pinned.subspan(0, 100)), device.subspan(12 * mib));
  writes.write(std::array{'x'}, device.subspan(14 * mib));
  using routes = ferry::route_stats;
  BOOST_TEST((cost_of(gpu, writes).upload.routes == routes{.direct = 1, .ring = 1, .kernel = 3}));
  BOOST_TEST((cost_of(gpu, writes, {.route = route::copy_engine}).upload.routes ==
              routes{.direct = 2, .ring = 3}));
  BOOST_TEST((cost_of(gpu, writes, {.route = route::kernel}).upload.routes == routes{.kernel = 5}));
}

FERRY_TEST(a_covering_borrow_stays_in_place_and_registrations_do_not_merge) {
  engine<Backend, coalesce> gpu;
  auto device = gpu.template zeros<std::uint8_t>(200);
  ferry::host_buffer<std::uint8_t> host{4 * mib};
  const registration<Backend> low{host.data(), 2 * mib};
  const registration<Backend> high{host.data() + 2 * mib, 2 * mib};
  const auto middle = std::span{host}.subspan(2 * mib - 100, 200);
  std::ranges::copy(random_bytes(200), middle.begin());
  ferry::write_batch writes;
  writes.write(bytes(10, 1), device.subspan(20));
  for (std::size_t at = 0; at < 200; at += 50)
    writes.write(ferry::borrow(middle.subspan(at, 50)), device.subspan(at));
  BOOST_TEST((cost_of(gpu, writes).upload == ferry::transfer_stats{5, 210, 2, 200, {.direct = 2}}));
  BOOST_TEST(same(gpu.to_host(device), middle));
}

FERRY_TEST(a_fill_needs_no_payload_and_keeps_its_phase) {
  engine<Backend> gpu;
  auto device = gpu.template allocate<std::uint32_t>(8 * mib);
  ferry::write_batch writes;
  writes.fill(device, 0x04030201);
  writes.write(bytes{9, 9, 9}, ferry::view_as<std::uint8_t>(device).subspan(6));
  const ferry::stats cost = cost_of(gpu, writes);
  BOOST_TEST(cost.upload.bytes == 3U);
  BOOST_TEST(cost.device.bytes == 32 * mib - 3);
  BOOST_TEST(cost.peak_pinned_bytes <= 2 * mib);
  std::vector<std::uint32_t> wanted(device.size(), 0x04030201);
  wanted[1] = 0x09090201;
  wanted[2] = 0x04030209;
  BOOST_TEST(same(gpu.to_host(device), wanted));
}

FERRY_TEST(one_overlap_among_many_small_entries_is_found) {
  engine<Backend> gpu;
  auto device = gpu.template zeros<int>(200);
  std::vector<int> host(200);
  ferry::write_batch writes;
  ferry::read_batch reads;
  for (const std::size_t at : shuffled(200, 1)) {
    writes.write(std::array{static_cast<int>(at)}, device.subspan(at));
    reads.read(device.subspan(at, 1), std::span{host}.subspan(at));
  }
  writes.write(std::array{-1}, device.subspan(7));
  reads.read(device.subspan(7, 1), std::span{host}.subspan(9));
  BOOST_TEST(cost_of(gpu, writes).upload.bytes == 800U);
  gpu.submit(reads);
  BOOST_TEST(same(std::span{host}.subspan(6, 5), std::array{6, -1, 8, -1, 10}));
}

FERRY_TEST(empty_entries_queue_nothing) {
  engine<Backend> gpu;
  auto device = gpu.template allocate<int>(4);
  std::vector<int> nothing;
  ferry::write_batch writes;
  ferry::read_batch reads;
  writes.write(nothing, device);
  writes.write(ferry::borrow(nothing), device);
  writes.fill(device.subspan(4), 1);
  writes.write_blocks(nothing, nothing, device, nothing, 2);
  writes.write_blocks(nothing, std::array{0}, device, std::array{0}, 0);
  reads.read(device.subspan(4), nothing);
  BOOST_TEST((writes.empty() && reads.empty()));
  const hold busy{gpu.stream(), hold::until_released};
  BOOST_TEST((cost_of(gpu, writes) == ferry::stats{} && cost_of(gpu, reads) == ferry::stats{}));
  BOOST_TEST((gpu.submit_async(writes).ready() && gpu.submit_async(reads).ready()));
  BOOST_TEST(busy.active());
}

FERRY_TEST(writes_then_work_then_reads_is_one_wait) {
  engine<Backend> gpu;
  gpu.warm_up();
  auto state = gpu.template zeros<int>(1000);
  auto next = gpu.template zeros<int>(1000);
  std::vector<int> results(100);
  ferry::write_batch writes;
  ferry::read_batch reads;
  for (int i = 0; i < 100; ++i) {
    writes.write(std::array{i}, state.subspan(7 * i));
    reads.read(next.subspan(7 * i, 1), std::span{results}.subspan(static_cast<std::size_t>(i)));
  }
  hold busy{gpu.stream(), hold::until_released};
  gpu.submit(writes);
  writes.clear();
  gpu.copy(state, next);
  BOOST_TEST(busy.active());
  busy.release();
  gpu.submit(reads);
  BOOST_TEST(same(results, std::views::iota(0, 100)));
  BOOST_TEST(gpu.stats().waits == 1U);
}

FERRY_TEST(a_batch_may_be_reused_while_its_submit_is_pending) {
  engine<Backend> gpu;
  gpu.warm_up();
  auto device = gpu.template zeros<int>(100);
  hold busy{gpu.stream(), hold::until_released};
  std::vector<ferry::pending> borrows;
  {
    ferry::write_batch writes;
    for (int i = 0; i < 100; ++i) {
      if (i % 10 == 0) writes.clear();
      writes.write(std::array{i}, device.subspan(i % 10 * 10 + i / 10));
      if (i % 5 == 4) borrows.push_back(gpu.submit_async(writes));
    }
  }
  BOOST_TEST((busy.active() && !borrows.front().ready()));
  busy.release();
  BOOST_TEST(same(gpu.to_host(device), std::views::iota(0, 100) | std::views::transform([](int i) {
                                         return i % 10 * 10 + i / 10;
                                       })));
}

FERRY_TEST(a_borrowed_source_is_free_on_return) {
  engine<Backend> gpu;
  gpu.warm_up();
  auto pinned = gpu.template allocate_pinned<int>(10);
  auto device = gpu.template zeros<int>(10);
  ferry::write_batch writes;
  writes.write_blocks(pinned, shuffled(10, 1), device, shuffled(10, 2), 1);
  std::ranges::fill(pinned, 0x11);
  const hold busy{gpu.stream(), hold::briefly};
  gpu.submit(writes);
  std::ranges::fill(pinned, 0xEE);
  BOOST_TEST(all_are(gpu.to_host(device), 0x11));
}

FERRY_TEST(blocks_go_out_and_come_back_through_a_small_budget) {
  engine<Backend> gpu{ferry::options{.threads = 3, .pinned_budget = 128 * kib}};
  constexpr std::size_t size = 3 * mib;
  auto pinned = engine<Backend>{}.template allocate_pinned<std::uint8_t>(size);
  bytes pageable(size);
  auto cache = gpu.template allocate<std::uint8_t>(size);
  int variant = 0;
  for (const std::size_t block : {48U, 4096U, 12'289U, 256U * 1024}) {
    for (const std::span<std::uint8_t> pool : {std::span{pinned}, std::span{pageable}}) {
      for (const bool async : {false, true}) {
        BOOST_TEST_INFO_SCOPE("variant " << variant++);
        const auto pool_ids = shuffled(size / block, 1);
        const auto cache_ids = shuffled(size / block, 2);
        const bytes sent = random_bytes(size / block * block);
        std::ranges::copy(sent, pool.begin());
        ferry::write_batch in{ferry::disjoint};
        ferry::read_batch out{ferry::disjoint};
        in.write_blocks(pool, pool_ids, cache, cache_ids, block);
        out.read_blocks(cache, cache_ids, pool, pool_ids, block);
        BOOST_TEST(in.size() == size / block);
        async ? gpu.submit_async(in, {.max_blocks = 8}).wait() : gpu.submit(in);
        BOOST_TEST(same(gpu.to_host(cache.subspan(cache_ids[3] * block, block)),
                        std::span{sent}.subspan(pool_ids[3] * block, block)));
        std::ranges::fill(pool, 0);
        async ? gpu.submit_async(out).wait() : gpu.submit(out);
        BOOST_TEST(same(pool.first(sent.size()), sent));
      }
    }
  }
  BOOST_TEST(gpu.stats().peak_pinned_bytes <= 128 * kib);
}

FERRY_TEST(a_few_pinned_entries_keep_the_order_however_they_lie) {
  engine<Backend> gpu;
  auto pinned = gpu.template allocate_pinned<std::uint8_t>(16);
  auto device = gpu.template zeros<std::uint8_t>(16);
  for (std::size_t second = 0; second <= 8; ++second) {
    BOOST_TEST_INFO_SCOPE("the second entry is at " << second);
    const bytes sent = random_bytes(16);
    std::ranges::copy(sent, pinned.begin());
    ferry::write_batch writes;
    writes.write(ferry::borrow(pinned.subspan(0, 4)), device.subspan(2));
    writes.write(ferry::borrow(pinned.subspan(12, 4)), device.subspan(second));
    bytes wanted(16);
    std::copy_n(sent.data(), 4, &wanted[2]);
    std::copy_n(&sent[12], 4, &wanted[second]);
    gpu.fill(device, 0);
    gpu.reset_stats();
    gpu.submit(writes);
    BOOST_TEST((gpu.stats().upload.requests == 2U && gpu.stats().waits == 1U));
    BOOST_TEST(same(gpu.to_host(device), wanted));

    gpu.upload(sent, device);
    std::ranges::fill(pinned, 0);
    ferry::read_batch reads;
    reads.read(device.subspan(0, 4), pinned.subspan(2));
    reads.read(device.subspan(12, 4), pinned.subspan(second));
    gpu.submit(reads);
    BOOST_TEST(same(pinned, wanted));
  }
}

namespace {

template <class Driver>
struct counts_host_functions : Driver {
  using Driver::Driver;
  void call(ferry::stream_ref stream, void (*function)(void*), void* argument) override {
    ++calls;
    Driver::call(stream, function, argument);
  }

  static inline int calls = 0;
};

}  // namespace

FERRY_UNCHECKED_TEST(a_small_async_batch_needs_a_host_function_only_to_keep_stream_order) {
  using counted = counts_host_functions<
      std::conditional_t<is_gpu<Backend>, ferry::detail::gpu_driver, ferry::detail::host_driver>>;
  engine<altered<Backend, counts_host_functions>> gpu;
  gpu.warm_up();
  auto device = gpu.template zeros<int>(24);
  const auto sevens = gpu.to_device(std::vector(12, 7));
  std::vector<int> host(12, 1);
  ferry::write_batch borrowed;
  ferry::write_batch copied;
  for (std::size_t i = 0; i < 12; ++i) {
    borrowed.write(ferry::borrow(std::span{host}.subspan(i, 1)), device.subspan(2 * i));
    copied.write(std::array{7}, device.subspan(2 * i + 1));
  }
  gpu.synchronize();
  counted::calls = 0;
  gpu.submit_async(borrowed).wait();
  hold busy{gpu.stream(), hold::until_released};
  const ferry::pending first = gpu.submit_async(copied);
  BOOST_TEST(counted::calls == 0);
  const ferry::pending changed = gpu.download_async(sevens, host);
  const ferry::pending second = gpu.submit_async(borrowed);
  BOOST_TEST(counted::calls == 2);
  busy.release();
  BOOST_TEST(all_are(gpu.to_host(device), 7));
}

BOOST_AUTO_TEST_SUITE_END()
