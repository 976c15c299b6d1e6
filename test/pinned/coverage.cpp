#include "support/support.hpp"

#include <ferry/pinned/detail/coverage.hpp>

#include <random>

BOOST_AUTO_TEST_SUITE(pinned_coverage)

BOOST_AUTO_TEST_CASE(it_agrees_with_a_count_for_each_address) {
  constexpr std::uintptr_t base = 0x7FFF'FFFF'FF80;
  std::minstd_rand random{1};
  ferry::detail::coverage<> tree;
  std::vector<ferry::detail::address_range> ranges;
  std::vector<int> counts(301);
  for (int step = 0; step < 2000; ++step) {
    const bool adds = random() % 12 >= ranges.size();
    if (adds) {
      const std::uintptr_t begin = base + random() % 200;
      ranges.push_back({begin, begin + 1 + random() % 100});
      tree.add(ranges.back());
    } else {
      std::swap(ranges[random() % ranges.size()], ranges.back());
      tree.remove(ranges.back());
    }
    for (auto at = ranges.back().begin; at < ranges.back().end; ++at)
      counts[at - base] += adds ? 1 : -1;
    if (!adds) ranges.pop_back();

    const std::size_t from = random() % counts.size();
    std::size_t first = from;
    while (counts[first] != 0) ++first;
    BOOST_TEST_REQUIRE(tree.first_uncovered(base + from) == base + first);
  }
}

BOOST_AUTO_TEST_SUITE_END()
