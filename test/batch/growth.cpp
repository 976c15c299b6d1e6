// The work of a batch grows with its entries, and not with their square. These count steps.

#include "batch/batch_support.hpp"
#include "support/hold.hpp"
#include "support/scarcity.hpp"
#include "support/support.hpp"

#include <numeric>

BOOST_AUTO_TEST_SUITE(batch_growth)

using namespace test;
using ferry::detail::range_set;
using ferry::detail::staged_part;
using host = ferry::backend::host;

namespace {

/// The numbers below `count`: ascending, descending and shuffled.
std::array<std::vector<std::size_t>, 3> every_order(std::size_t count) {
  std::vector<std::size_t> ascending(count);
  std::iota(ascending.begin(), ascending.end(), 0);
  std::array orders{ascending, ascending, ascending};
  std::ranges::reverse(orders[1]);
  std::ranges::shuffle(orders[2], std::mt19937_64{count});
  return orders;
}

/// Counts the nodes that a search of the interval tree looks at.
struct counted_parts : std::vector<staged_part> {
  const staged_part& operator[](std::size_t index) const {
    ++looks;
    return data()[index];
  }

  mutable std::size_t looks = 0;
};

std::size_t questions = 0;

template <class Driver>
struct counts_questions : Driver {
  using Driver::Driver;
  ferry::detail::location locate(const void* address) override {
    ++questions;
    return Driver::locate(address);
  }
};

/// Takes each 16 bytes of `block` for a device allocation of its own.
template <class Driver>
struct many_allocations : Driver {
  using Driver::Driver;
  ferry::detail::location locate(const void* address) override {
    const std::uintptr_t at = ferry::detail::address_of(address);
    if (at - ferry::detail::address_of(block.data()) >= block.size())
      return Driver::locate(address);
    ++questions;
    return {ferry::detail::space::device, at / 16 * 16, at / 16 * 16 + 16, 0};
  }

  alignas(16) static inline std::array<std::uint8_t, 16 * 300> block{};
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_long_part_does_not_make_a_search_scan_the_short_ones) {
  constexpr std::size_t count = 1 << 14;
  std::vector<staged_part> parts{{nullptr, 0, 16 * count, 0}};
  for (std::size_t i = 0; i < count; ++i) parts.push_back({nullptr, 16 * i, 4, 0});
  ferry::detail::build_interval_tree(parts, 0, parts.size());
  const counted_parts counted{parts};
  for (std::size_t i = 1; i < count; i += 97) {
    std::size_t found = 0;
    counted.looks = 0;
    ferry::detail::for_each_overlapping(counted, 16 * i + 2, 16 * i + 18,
                                        [&](const staged_part&) { ++found; });
    BOOST_TEST(found == 3U);
    BOOST_TEST(counted.looks <= 4U * 15);
  }
}

BOOST_AUTO_TEST_CASE(the_interval_tree_finds_each_overlap_once) {
  std::mt19937_64 random{1};
  for (int round = 0; round < 300; ++round) {
    std::vector<staged_part> parts(random() % 60);
    for (staged_part& each : parts)
      each = {nullptr, random() % 200, 1 + random() % (random() % 4 == 0 ? 200 : 5), 0};
    std::ranges::sort(parts, {}, &staged_part::offset);
    ferry::detail::build_interval_tree(parts, 0, parts.size());
    const std::size_t begin = random() % 220;
    const std::size_t end = begin + 1 + random() % 30;
    std::vector<const staged_part*> wanted;
    for (const staged_part& each : parts) {
      if (each.offset < end && begin < each.offset + each.size) wanted.push_back(&each);
    }
    std::vector<const staged_part*> found;
    ferry::detail::for_each_overlapping(parts, begin, end,
                                        [&](const staged_part& each) { found.push_back(&each); });
    BOOST_TEST(same(found, wanted));
  }
}

BOOST_AUTO_TEST_CASE(a_range_set_joins_exactly_the_ranges_that_overlap) {
  std::mt19937_64 random{2};
  range_set set;
  for (int round = 0; round < 100; ++round) {
    set.clear();
    std::vector<range_set::range> owner(400);
    for (int added = 0; added < 60; ++added) {
      const std::size_t begin = 1 + random() % 350;
      const std::size_t end = begin + 1 + random() % (added % 10 == 9 ? 40 : 4);
      set.add({begin, end});
      const range_set::range joined{owner[begin].empty() ? begin : owner[begin].begin,
                                    std::max(end, owner[end - 1].end)};
      std::fill(&owner[joined.begin], &owner[joined.end], joined);
      for (int asked = 0; asked < 5; ++asked) {
        const std::size_t at = random() % owner.size();
        const range_set::range found = set.find(at);
        BOOST_TEST((found.begin == owner[at].begin && found.end == owner[at].end));
      }
    }
  }
}

// A sorted vector or an unbalanced tree would not finish.
BOOST_AUTO_TEST_CASE(a_range_set_takes_many_ranges_in_any_order) {
  constexpr std::size_t count = 400'000;
  range_set set;
  for (const auto& order : every_order(count)) {
    set.clear();
    for (const std::size_t i : order) set.add({8 * i + 8, 8 * i + 16});
    BOOST_TEST(std::ranges::all_of(
        order, [&](std::size_t i) { return set.find(8 * i + 11).begin == 8 * i + 8; }));
  }
  set.clear();
  BOOST_TEST(allocations_in([&] {
               for (std::size_t i = 1; i < count; ++i) set.add({8 * i, 8 * i + 8});
             }) == 0U);
}

FERRY_TEST(a_whole_buffer_is_read_beside_its_parts) {
  constexpr std::size_t count = 2000;
  engine<Backend> gpu{ferry::options{.threads = 3, .chunk_bytes = 5000}};
  const bytes values = random_bytes(64 * count);
  const auto device = gpu.to_device(values);
  for (const auto& order : every_order(count)) {
    for (const ferry::route way : all_routes) {
      for (const bool async : {false, true}) {
        bytes whole(values.size());
        bytes parts(8 * count);
        bytes wanted(parts.size());
        ferry::read_batch reads;
        reads.read(device, whole);
        for (const std::size_t i : order) {
          reads.read(device.subspan(64 * i, 8), std::span{parts}.subspan(8 * i));
          std::copy_n(&values[64 * i], 8, &wanted[8 * i]);
        }
        submit_and_wait(gpu, reads, async, way);
        BOOST_TEST((same(whole, values) && same(parts, wanted)));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(entries_across_many_registrations_ask_about_each_once) {
  constexpr std::size_t count = 300;
  engine<altered<host, counts_questions>> gpu;
  bytes source = random_bytes(16 * count);
  auto device = gpu.zeros<std::uint8_t>(source.size());
  std::vector<std::unique_ptr<registration<host>>> pinned(count);
  for (std::size_t i = 0; i < count; ++i)
    pinned[i] = std::make_unique<registration<host>>(&source[16 * i], 16);
  gpu.warm_up();
  for (const auto& order : every_order(count)) {
    ferry::write_batch writes;
    for (const std::size_t i : order)
      writes.write(ferry::borrow(ferry::pinned_span{source.data(), 16 * (i + 1)}), device);
    gpu.fill(device, 0);
    questions = 0;
    gpu.submit(writes);
    BOOST_TEST(questions <= 2 * count);
    BOOST_TEST(same(gpu.to_host(device), source));
  }
}

BOOST_AUTO_TEST_CASE(entries_across_many_allocations_ask_about_each_once) {
  auto& block = many_allocations<ferry::detail::host_driver>::block;
  const std::size_t count = block.size() / 16;
  engine<altered<host, many_allocations>> gpu;
  for (const auto& order : every_order(count)) {
    const bytes source = random_bytes(block.size());
    ferry::write_batch writes;
    for (const std::size_t i : order)
      writes.write(ferry::borrow(std::span{source}.first(16 * (i + 1))),
                   ferry::device_span{block.data(), block.size()});
    questions = 0;
    gpu.submit(writes);
    BOOST_TEST(questions <= 2 * count);
    gpu.synchronize();
    BOOST_TEST(same(block, source));
  }
}

FERRY_TEST(recording_beside_pendings_and_copies_seldom_moves_the_payload) {
  constexpr int count = 64;
  engine<Backend> gpu;
  gpu.warm_up();
  auto device = gpu.template zeros<int>(count);
  ferry::write_batch writes;
  std::vector<ferry::write_batch> copies;
  std::vector<ferry::pending> borrows;
  hold busy{gpu.stream(), hold::until_released};
  int moves = 0;
  const std::byte* payload = nullptr;
  for (int i = 0; i < count; ++i) {
    writes.write(std::array{i + 1}, device.subspan(i));
    const std::byte* const now = entries_of(writes).payload().data();
    moves += std::exchange(payload, now) != now ? 1 : 0;
    copies.push_back(writes);
    borrows.push_back(gpu.submit_async(writes));
  }
  busy.release();
  BOOST_TEST(moves <= 7);
  BOOST_TEST(same(gpu.to_host(device), std::views::iota(1, count + 1)));

  // A copy that records writes over nothing that the others read.
  copies[40].write(std::array{-1}, device);
  gpu.fill(device, 0);
  gpu.submit(copies[41]);
  BOOST_TEST(same(gpu.to_host(device.subspan(0, 42)), std::views::iota(1, 43)));
  gpu.submit(copies[40]);
  BOOST_TEST(same(gpu.to_host(device.subspan(0, 2)), std::array{-1, 2}));
}

// The dry backend has no streams that would allocate.
BOOST_AUTO_TEST_CASE(a_warm_submit_allocates_nothing) {
  struct checked : ferry::fusion::adjacent {};
  engine<ferry::backend::dry, checked> gpu;
  auto device = gpu.allocate<std::uint8_t>(1000);
  std::vector<ferry::pinned_buffer<std::uint8_t>> pinned(20);
  for (auto& each : pinned) each = gpu.allocate_pinned<std::uint8_t>(50);
  ferry::write_batch writes;
  const auto step = [&] {
    writes.clear();
    for (std::size_t i = 0; i < 200; ++i) {
      writes.write(ferry::borrow(pinned[i % 20]), device.subspan(i * 97 % 900));
      writes.write(pinned[0], ferry::device_span{device.data() + i * 53 % 900, 50});
    }
    gpu.submit(writes);
  };
  for (int warm = 0; warm < 5; ++warm) step();
  BOOST_TEST(allocations_in(step) == 0U);
}

BOOST_AUTO_TEST_SUITE_END()
