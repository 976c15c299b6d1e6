#include "support/hold.hpp"
#include "support/scarcity.hpp"
#include "support/support.hpp"

#include <ferry/core/detail/free_list.hpp>

#include <map>

BOOST_AUTO_TEST_SUITE(allocator_arena)

using namespace test;

namespace {

template <class Backend>
using arena_engine = engine<Backend, ferry::allocator::arena>;
using block = ferry::device_buffer<std::uint8_t>;

/// The smallest hole between `taken` parts that fits, and of those the lowest.
std::optional<std::size_t> best_hole(const std::map<std::size_t, std::size_t>& taken,
                                     std::size_t capacity, std::size_t size) {
  std::optional<std::size_t> best;
  std::size_t least = SIZE_MAX;
  std::size_t begin = 0;
  const auto hole_until = [&](std::size_t end) {
    if (end - begin < size || end - begin >= least) return;
    least = end - begin;
    best = begin;
  };
  for (const auto& [offset, length] : taken) {
    hole_until(offset);
    begin = offset + length;
  }
  hole_until(capacity);
  return best;
}

/// The offsets of a seeded series of blocks, which two forks allocate and free.
template <class Backend>
std::vector<std::ptrdiff_t> placements(bool held) {
  arena_engine<Backend> gpu{ferry::options{.device_budget = mib}};
  auto side = gpu.fork();
  const block base = gpu.template allocate<std::uint8_t>(1);
  std::optional<hold> busy;
  if (held) busy.emplace(side.stream(), hold::until_released);
  std::mt19937_64 random{3};
  std::vector<block> live(20);
  std::vector<std::ptrdiff_t> offsets;
  for (int round = 0; round < 60; ++round) {
    block& next = live[random() % live.size()];
    next = (round % 2 == 0 ? gpu : side).template allocate<std::uint8_t>(1 + random() % 20'000);
    offsets.push_back(next.data() - base.data());
  }
  BOOST_TEST((!busy || busy->active()));
  return offsets;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_free_list_matches_a_model_and_gives_without_allocating) {
  constexpr std::size_t capacity = 1000;
  ferry::detail::free_list holes{capacity};
  std::map<std::size_t, std::size_t> taken;
  std::mt19937_64 random{1};
  for (int round = 0; round < 5000; ++round) {
    if (!taken.empty() && random() % 5 < 2 + (round / 500 % 2 == 0 ? 0U : 1U)) {
      const auto part =
          std::next(taken.begin(), static_cast<std::ptrdiff_t>(random() % taken.size()));
      BOOST_TEST_REQUIRE(allocations_in([&] { holes.give(part->first, part->second); }) == 0U);
      taken.erase(part);
      continue;
    }
    const std::size_t size = 1 + random() % 30;
    const auto offset = holes.take(size);
    BOOST_TEST_REQUIRE((offset == best_hole(taken, capacity, size)));
    if (offset) taken[*offset] = size;
  }
  for (const auto& [offset, size] : taken) holes.give(offset, size);
  BOOST_TEST(holes.largest_hole() == capacity);
}

FERRY_TEST(exhaustion_tells_what_is_free_and_neighbours_join) {
  arena_engine<Backend> gpu{ferry::options{.device_budget = 4 * kib}};
  std::vector<block> quarters;
  quarters.reserve(4);
  for (int i = 0; i < 4; ++i) quarters.push_back(gpu.template allocate<std::uint8_t>(1000));
  const std::uint8_t* const base = quarters[0].data();
  BOOST_TEST(quarters[3].data() - base == 3072);
  quarters[0] = {};
  quarters[2] = {};
  FERRY_CHECK_ERROR(gpu.template allocate<std::uint8_t>(1500), out_of_memory,
                    "no room for 1500 bytes", "2048 of 4096 are free",
                    "largest free block is 1024");
  quarters[1] = {};
  BOOST_TEST((gpu.template allocate<std::uint8_t>(3072).data() == base));
}

FERRY_TEST(placement_does_not_depend_on_timing) {
  BOOST_TEST(same(placements<Backend>(true), placements<Backend>(false)));
}

FERRY_TEST(the_next_user_of_a_block_waits_and_others_do_not) {
  for (const bool forks_first : {true, false}) {
    arena_engine<Backend> gpu{ferry::options{.device_budget = 2 * mib}};
    gpu.warm_up();
    auto side = forks_first ? gpu.fork() : arena_engine<Backend>{};
    block old = gpu.template zeros<std::uint8_t>(mib);
    const void* const place = old.data();
    gpu.synchronize();
    hold busy{gpu.stream(), hold::until_released};
    gpu.fill(old, 0xEE);
    if (forks_first) {
      BOOST_TEST(all_are(side.to_host(side.template zeros<std::uint8_t>(100)), 0));
      BOOST_TEST(busy.active());
    }
    old = {};
    if (!forks_first) side = gpu.fork();
    block fresh = side.template allocate<std::uint8_t>(mib);
    side.fill(fresh, 0x11);
    BOOST_TEST(fresh.data() == place);
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
    busy.release();
    gpu.synchronize();
    BOOST_TEST(all_are(side.to_host(fresh), 0x11));
  }
}

FERRY_TEST(the_reservation_has_its_size_and_trim_returns_it) {
  const auto device = Backend::open(0, std::nullopt);
  const auto reserved = [&](const void* data) {
    const ferry::detail::location found = device->locate(data);
    return found.end - found.begin;
  };
  arena_engine<Backend> gpu{ferry::options{}, ferry::allocator::arena{4 * mib}};
  block kept = gpu.template zeros<std::uint8_t>(10);
  const void* const place = kept.data();
  gpu.trim();
  BOOST_TEST(reserved(place) == 4 * mib);
  kept = {};
  gpu.trim();
  BOOST_TEST(reserved(place) == 0U);
  BOOST_TEST(reserved(gpu.template allocate<char>(1).data()) == 4 * mib);

  const std::size_t unused = device->free_bytes();
  BOOST_TEST(reserved(arena_engine<Backend>{}.template allocate<char>(1).data()) > unused / 2);
  arena_engine<Backend> greedy{ferry::options{.device_budget = mib << 30}};
  FERRY_CHECK_ERROR(greedy.template allocate<char>(1), out_of_memory,
                    "cannot reserve 1125899906842624 bytes");
}

BOOST_AUTO_TEST_SUITE_END()
