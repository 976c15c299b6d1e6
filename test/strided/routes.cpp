// What moves strided memory, and strided memory in batches, graphs and dry runs.

#include "strided/strided_support.hpp"
#include "support/graph.hpp"
#include "support/hold.hpp"

#include <ferry/prepared.hpp>

#include <stdexcept>

BOOST_AUTO_TEST_SUITE(strided_routes)

using namespace test;
using ferry::device_strided;
using ferry::host_strided;
using ferry::route_stats;
using ints = std::vector<int>;

namespace {

ints transposed(const ints& matrix, std::size_t columns) {
  ints result(matrix.size());
  const std::size_t rows = matrix.size() / columns;
  for (std::size_t i = 0; i < matrix.size(); ++i)
    result[i % columns * rows + i / columns] = matrix[i];
  return result;
}

template <class Driver>
struct counts_copies : Driver {
  using Driver::Driver;
  void copy_between(ferry::stream_ref stream, const void* from, int from_device, void* to,
                    int to_device, std::size_t size) override {
    ++calls;
    Driver::copy_between(stream, from, from_device, to, to_device, size);
  }
  void copy_rows(ferry::stream_ref stream, const void* from, std::size_t from_pitch, void* to,
                 std::size_t to_pitch, std::size_t width, std::size_t rows) override {
    ++calls;
    Driver::copy_rows(stream, from, from_pitch, to, to_pitch, width, rows);
  }

  static inline int calls = 0;
};

}  // namespace

FERRY_UNCHECKED_TEST(only_the_distinct_elements_cross_the_link_in_the_narrower_type) {
  engine<Backend> gpu;
  auto host = gpu.template allocate_pinned<int>(64 * 128);
  std::ranges::fill(host, 1);
  auto device = gpu.template allocate<int>(host.size());
  const auto matrix = host_strided<int>(host, {64, 128});
  const auto remote = device_strided<int>(device, {64, 128});
  const auto crosses = [&](const auto& from, auto&& to, std::size_t size, route_stats routes) {
    gpu.reset_stats();
    gpu.upload(from, to);
    return gpu.stats().upload.bytes == size && gpu.stats().upload.routes == routes;
  };
  const std::size_t all = host.size_bytes();
  BOOST_TEST(
      crosses(matrix.permute({1, 0}).flip(0), remote.permute({1, 0}).flip(0), all, {.direct = 1}));
  BOOST_TEST(crosses(matrix.slice(1, 0, 64).flip(0), remote.slice(1, 64, 64).flip(0), all / 2,
                     {.direct = 1}));
  BOOST_TEST(crosses(matrix.slice(1, 0, 32, 4), device, all / 4, {.ring = 1}));
  BOOST_TEST(crosses(matrix.permute({1, 0}), device, all, {.kernel = 1}));
  BOOST_TEST(crosses(host_strided<int>(host, {64, 128}, {0, 1}), device, all / 64, {.kernel = 1}));
  auto shorts = gpu.template allocate<short>(host.size());
  auto doubles = gpu.template allocate<double>(host.size());
  BOOST_TEST(crosses(ferry::convert<short>(host), shorts, all / 2, {.ring = 1}));
  BOOST_TEST(crosses(ferry::convert<double>(host), doubles, all, {.kernel = 1}));
  BOOST_TEST(gpu.stats().upload.requested_bytes == 2 * all);
  BOOST_TEST(all_are(gpu.to_host(ferry::convert<int>(shorts)), 1));
  BOOST_TEST(all_are(gpu.to_host(ferry::convert<float>(doubles)), 1));
  BOOST_TEST(gpu.stats().download.bytes == all / 2 + all);
}

FERRY_UNCHECKED_TEST(a_large_transpose_has_bounded_scratch_and_can_do_without) {
  const std::size_t columns = is_gpu<Backend> ? 4099 : 509;
  const ints host = counting_from<int>(0, columns * (columns - 3));
  const ints wanted = transposed(host, columns);
  const std::size_t size = host.size() * sizeof(int);
  const std::size_t chunk = is_gpu<Backend> ? 4 * mib : 64 * kib;
  for (const std::size_t budget : {std::size_t{0}, size + kib}) {
    engine<Backend> gpu{{.chunk_bytes = chunk, .device_budget = budget}};
    auto device = gpu.template allocate<int>(host.size());
    const auto remote = device_strided<int>(device, {columns, columns - 3}).permute({1, 0});
    gpu.upload(host, remote);
    BOOST_TEST(same(gpu.to_host(device), wanted));
    BOOST_TEST(same(gpu.to_host(remote), host));
    auto pinned = gpu.template allocate_pinned<int>(host.size());
    gpu.download_async(remote, pinned).wait();
    BOOST_TEST(same(pinned, host));
    BOOST_TEST(gpu.stats().peak_device_bytes <=
               (budget != 0 ? budget : size + 2 * (chunk + 17 * kib)));
  }
}

FERRY_UNCHECKED_TEST(a_chunk_may_be_of_any_size) {
  const ints host = counting_from<int>(0, 256 * 256);
  for (const std::size_t chunk : {SIZE_MAX, SIZE_MAX - 1000}) {
    engine<Backend> gpu{{.chunk_bytes = chunk}};
    auto pinned = gpu.template allocate_pinned<int>(host.size());
    std::ranges::copy(host, pinned.begin());
    const auto device = gpu.to_device(host_strided(pinned, {256, 256}).permute({1, 0}));
    BOOST_TEST(same(gpu.to_host(device), transposed(host, 256)));
  }
}

FERRY_TEST(an_async_batch_that_could_not_be_staged_changes_nothing) {
  engine<Backend> gpu{{.pinned_budget = 0}};
  const ints host{1, 2};
  auto device = gpu.template zeros<int>(4);
  ferry::write_batch writes;
  writes.fill(device, 9);
  writes.write(host_strided(host, {2}).flip(0), device);
  FERRY_CHECK_ERROR(gpu.submit_async(writes), out_of_memory, "no staging", "(entry 1)");
  BOOST_TEST(all_are(gpu.to_host(device), 0));
}

BOOST_AUTO_TEST_CASE(sparse_views_of_a_huge_matrix_are_compared_by_their_elements) {
  engine<ferry::backend::dry> gpu;
  constexpr std::size_t side = std::size_t{1} << 20;
  auto matrix = gpu.allocate<float>(side * side);
  const auto diagonal = device_strided(matrix, {1000}, {1000 * (side + 1)}, side + 1);
  gpu.copy(diagonal, device_strided(matrix, {1000}, {1000 * side}));
  BOOST_TEST(gpu.stats().device.requests == 1U);
  FERRY_CHECK_ERROR(gpu.copy(diagonal, device_strided(matrix, {1000}, {1000 * side}, side + 5001)),
                    overlap, "overlap");
  FERRY_CHECK_ERROR(gpu.fill(device_strided<char>(static_cast<void*>(matrix.data()),
                                                  {std::size_t{1} << 60, 2}, {2, 3}),
                             0),
                    out_of_memory, "ferry::fill");
}

FERRY_UNCHECKED_TEST(blocking_calls_need_no_pinning_and_async_ones_say_that_they_do) {
  engine<without_pinning<Backend>> gpu;
  const ints host = counting_from<int>(0, 600);
  const auto columns = host_strided<int>(host, {20, 30}).permute({1, 0});
  auto device = gpu.to_device(columns);
  BOOST_TEST(same(gpu.to_host(device), transposed(host, 30)));
  BOOST_TEST(
      same(gpu.to_host(ferry::convert<long>(device_strided<int>(device, {30, 20}).permute({1, 0}))),
           host));
  FERRY_CHECK_ERROR(gpu.upload_async(columns, device), out_of_memory, "no staging");
}

FERRY_TEST(async_calls_wait_for_nothing_and_keep_their_order) {
  engine<Backend> gpu;
  const ints host = counting_from<int>(0, 40'000);
  ints back(host.size());
  auto device = gpu.template allocate<int>(host.size());
  const auto there_and_back = [&] {
    std::vector<ferry::pending> calls;
    calls.push_back(gpu.upload_async(host_strided<int>(host, {100, 400}).permute({1, 0}), device));
    calls.push_back(gpu.download_async(device_strided<int>(device, {40'000}).flip(0), back));
    return calls;
  };
  there_and_back();
  gpu.fill(device, 0);
  std::ranges::fill(back, 0);
  hold busy{gpu.stream(), hold::until_released};
  std::vector<ferry::pending> calls = there_and_back();
  BOOST_TEST(busy.active());
  busy.release();
  calls.clear();
  BOOST_TEST(std::ranges::equal(back | std::views::reverse, transposed(host, 400)));
}

FERRY_TEST(a_pinned_source_with_gaps_is_read_after_earlier_work) {
  engine<Backend> gpu;
  auto pinned = gpu.template allocate_pinned<int>(8);
  std::ranges::fill(pinned, 0);
  const auto first = gpu.to_device(counting_from<int>(1, 8));
  const hold busy{gpu.stream(), hold::briefly};
  const ferry::pending written = gpu.download_async(first, pinned);
  BOOST_TEST(
      same(gpu.to_host(gpu.to_device(host_strided<int>(pinned, {4}, {2}))), ints{1, 3, 5, 7}));
}

FERRY_TEST(a_source_fills_pitched_memory_and_a_sink_drains_it) {
  engine<Backend> gpu{{.chunk_bytes = 4 * kib}};
  for (const ferry::extent3 extent : {ferry::extent3{3, 700, 2}, ferry::extent3{300, 5, 3}}) {
    auto volume = gpu.template allocate_pitched<int>(extent);
    const ints wanted = counting_from<int>(0, volume.size());
    gpu.upload(ferry::source<int>(volume.size(),
                                  [](std::span<int> slot, std::size_t first) {
                                    std::iota(slot.begin(), slot.end(), static_cast<int>(first));
                                  }),
               volume);
    BOOST_TEST(same(gpu.to_host(volume), wanted));
    ints drained;
    gpu.download(volume, ferry::sink<int>([&](std::span<const int> slot) {
                   drained.insert(drained.end(), slot.begin(), slot.end());
                 }));
    BOOST_TEST(same(drained, wanted));
    ints flipped(wanted.size());
    gpu.download(volume, host_strided<int>(flipped, {extent.depth, extent.height, extent.width})
                             .flip(0)
                             .flip(1)
                             .flip(2));
    BOOST_TEST(std::ranges::equal(flipped, wanted | std::views::reverse));
  }
  auto device = gpu.template allocate<int>(4096);
  const auto failing =
      ferry::source<long>(4096, [](std::span<long>) { throw std::domain_error{""}; });
  BOOST_CHECK_THROW(gpu.upload(ferry::convert<int>(failing), device), std::domain_error);
}

BOOST_AUTO_TEST_CASE(a_pitched_copy_between_devices_is_one_operation) {
  using counted = altered<ferry::backend::host, counts_copies>;
  engine<counted> first{{.device = 0}};
  engine<counted> second{{.device = 1}};
  const ints host = counting_from<int>(0, 100 * 50);
  const auto image = first.to_device(ferry::host_pitched<int>(host, {100, 50}));
  const int before = counts_copies<ferry::detail::host_driver>::calls;
  const auto copy = second.clone(image);
  BOOST_TEST(counts_copies<ferry::detail::host_driver>::calls == before + 1);
  BOOST_TEST(same(second.to_host(copy), host));
  const auto flat = first.to_device(host);
  auto shorts = first.allocate<short>(host.size());
  first.synchronize();
  second.upload(ferry::convert<short>(host), shorts);
  BOOST_TEST(same(second.to_host(ferry::convert<int>(shorts)), host));
  const auto columns = device_strided<int>(flat, {50, 100}).permute({1, 0});
  BOOST_TEST(same(second.to_host(second.clone(columns)), transposed(host, 100)));
  FERRY_CHECK_ERROR(second.clone(ferry::convert<float>(flat)), wrong_memory_space, "copy first");
}

FERRY_TEST(a_batch_keeps_the_order_of_all_kinds_of_entries) {
  dice random{1};
  engine<Backend> gpu{{.chunk_bytes = 4 * kib}};
  const std::vector<long> longs = counting_from<long>(1, 2000);
  const ints host = counting_from<int>(-2000, 2000);
  for (unsigned round = 0; round < 12; ++round) {
    auto device = gpu.template zeros<int>(4000);
    ints wanted(device.size());
    ints read(device.size());
    ints wanted_read = read;
    ferry::write_batch writes;
    ferry::read_batch reads;
    std::vector<std::array<std::size_t, 4>> entries(20);
    const std::size_t longest = std::array{40U, 1500U}.at(round % 2);
    for (auto& [at, from, count, kind] : entries) {
      count = 1 + random.below(longest);
      at = random.below(4000 - count);
      from = random.below(2000 - count);
      kind = random.below(3);
      const auto to = device.subspan(at, count);
      const std::span part = std::span{host}.subspan(from, count);
      if (kind == 0) writes.write(part, to);
      const std::span changed = std::span{wanted}.subspan(at, count);
      std::ranges::copy(part, changed.begin());
      if (kind == 1) {
        writes.write(ferry::borrow(host_strided<int>(part, {count}).flip(0)), to);
        std::ranges::reverse(changed);
      } else if (kind == 2) {
        writes.write(ferry::convert<int>(std::span{longs}.subspan(from, count)), to);
        std::iota(changed.begin(), changed.end(), static_cast<int>(longs[from]));
      }
    }
    for (const auto& [at, from, count, kind] : entries) {
      const auto all = device_strided<int>(device.subspan(from, count), {count});
      reads.read(kind == 0 ? all : all.flip(0), std::span{read}.subspan(at, count));
      const std::span changed = std::span{wanted_read}.subspan(at, count);
      std::ranges::copy(std::span{wanted}.subspan(from, count), changed.begin());
      if (kind != 0) std::ranges::reverse(changed);
    }
    BOOST_TEST(writes.size() == entries.size());
    if (round % 3 == 0) {
      const ferry::pending written = gpu.submit_async(std::exchange(writes, {}));
      gpu.submit_async(reads).wait();
    } else {
      gpu.submit(writes);
      gpu.submit(reads);
    }
    BOOST_TEST_REQUIRE(same(gpu.to_host(device), wanted));
    BOOST_TEST_REQUIRE(same(read, wanted_read));
  }
}

FERRY_TEST(a_batch_copies_its_source_now_and_checks_every_entry_first) {
  engine<Backend> gpu;
  ints host = counting_from<int>(1, 6);
  auto device = gpu.template zeros<int>(8);
  auto doomed = gpu.template zeros<int>(6);
  const auto columns = host_strided<int>(host, {2, 3}).permute({1, 0});
  ferry::write_batch writes;
  writes.fill(device.subspan(6), 9);
  writes.write(columns, device);
  const ferry::write_batch good = writes;
  writes.write(columns, doomed);
  ferry::write_batch plain_last = good;
  plain_last.write(host, doomed);
  FERRY_CHECK_ERROR(writes.write(columns, device.first(5)), out_of_range, "(entry 3)");
  doomed = {};
  std::ranges::fill(host, 0);
  FERRY_CHECK_ERROR(gpu.submit(writes), dangling_view, "(entry 2)");
  FERRY_CHECK_ERROR(gpu.submit_async(plain_last), dangling_view, "(entry 2)");
  FERRY_CHECK_ERROR(ferry::prepare(gpu, good), invalid_argument, "cannot be prepared", "(entry 1)");
  BOOST_TEST(all_are(gpu.to_host(device), 0));
  gpu.submit(good);
  BOOST_TEST(same(gpu.to_host(device), ints{1, 4, 2, 5, 3, 6, 9, 9}));
}

FERRY_UNCHECKED_TEST(pinned_and_device_memory_replay_in_a_graph) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  auto in = gpu.template allocate_pinned<long>(12);
  auto out = gpu.template allocate_pinned<float>(6);
  auto device = gpu.template zeros<int>(6);
  auto flipped = gpu.template zeros<int>(6);
  ints pageable(6);
  ferry::read_batch reads;
  reads.read(ferry::convert<float>(flipped), out);
  const auto replay = capture(gpu, [&] {
    const auto evens = host_strided<long>(in, {2, 3}, {6, 2}).permute({1, 0});
    static_cast<void>(gpu.upload_async(ferry::convert<int>(evens), device));
    gpu.copy(device_strided<int>(device, {6}).flip(0), flipped);
    gpu.fill(device_strided<int>(flipped, {2}, {5}), -1);
    static_cast<void>(gpu.submit_async(reads));
    FERRY_CHECK_ERROR(gpu.upload_async(host_strided<int>(pageable, {6}).flip(0), device),
                      capture_refused, "pageable");
  });
  for (const int first : {0, 100}) {
    std::iota(in.begin(), in.end(), first);
    replay();
    BOOST_TEST(same(out, ints{-1, first + 4, first + 8, first + 2, first + 6, -1}));
  }
  in[2] = 1L << 40;
  FERRY_CHECK_ERROR(replay(), out_of_range, "int32_t");
}

BOOST_AUTO_TEST_CASE(a_dry_run_counts_a_huge_transpose_and_zeroes_what_it_reads) {
  engine<ferry::backend::dry> gpu;
  constexpr std::size_t side = std::size_t{1} << 17;
  auto matrix = gpu.allocate<float>(side * side);
  const auto columns = device_strided<float>(matrix, {side, side}).permute({1, 0});
  const auto copy = gpu.clone(ferry::convert<__half>(columns));
  BOOST_TEST(gpu.to_host(columns).size() == side * side);
  BOOST_TEST(gpu.stats().download.bytes == matrix.size_bytes());
  BOOST_TEST(gpu.stats().peak_device_bytes <= matrix.size_bytes() + copy.size_bytes() + 32 * mib);
  std::vector<double> corner(12, 1);
  gpu.download(ferry::convert<double>(columns.slice(0, 0, 3).slice(1, 0, 4)), corner);
  BOOST_TEST(all_are(corner, 0));
}

BOOST_AUTO_TEST_SUITE_END()
