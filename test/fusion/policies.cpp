// The planner alone: no backend, and no payloads.

#include "support/support.hpp"

#include <ferry/testing/fusion_laws.hpp>

#include <map>
#include <numeric>
#include <optional>

BOOST_AUTO_TEST_SUITE(fusion_policies)

using namespace test;
using namespace ferry::fusion;
using ferry::testing::broken_fusion_law;

namespace {

using extents = std::vector<extent>;

template <class Policy>
std::size_t runs_of(const extents& batch) {
  runs out;
  Policy::fuse({batch}, out);
  return out.size();
}

/// The stretches of marked bytes in each allocation.
std::size_t fewest_runs(const extents& batch) {
  std::map<std::uintptr_t, std::uintptr_t> owner;
  for (const extent& each : batch) {
    for (std::uintptr_t at = each.address; at < each.end(); ++at) owner[at] = each.allocation;
  }
  return static_cast<std::size_t>(std::ranges::count_if(owner, [&](const auto& byte) {
    const auto before = owner.find(byte.first - 1);
    return before == owner.end() || before->second != byte.second;
  }));
}

/// `adjacent` by its definition, with a stack of runs for each allocation.
std::size_t adjacent_runs(const extents& batch) {
  std::map<std::uintptr_t, std::vector<std::pair<std::uintptr_t, std::uintptr_t>>> stacks;
  std::size_t count = 0;
  for (const extent& each : batch) {
    auto& stack = stacks[each.allocation];
    std::pair run{each.address, each.end()};
    for (; !stack.empty() && stack.back().first <= run.second && run.first <= stack.back().second;
         --count) {
      run = {std::min(run.first, stack.back().first), std::max(run.second, stack.back().second)};
      stack.pop_back();
    }
    stack.push_back(run);
    ++count;
  }
  return count;
}

enum class flaw : unsigned char { loses_the_last, reverses, joins_all, claims_disjoint, repeats };

struct flawed {
  using axis = ferry::fusion::axis;

  void fuse(request batch, runs& out) const {
    const auto count = static_cast<ferry::fusion::index>(batch.extents.size());
    for (ferry::fusion::index i = 0; i < count; ++i) {
      out.add(kind == flaw::reverses ? count - 1 - i : i);
      if (kind == flaw::repeats) out.add(i);
      if (i + 1 == count ? kind != flaw::loses_the_last : kind != flaw::joins_all) out.end_run();
    }
    if (kind == flaw::claims_disjoint) out.mark_disjoint();
  }

  flaw kind;
};

}  // namespace

BOOST_AUTO_TEST_CASE(every_policy_keeps_the_laws) {
  BOOST_TEST(broken_fusion_law(none{}) == "");
  BOOST_TEST(broken_fusion_law(adjacent{}) == "");
  BOOST_TEST(broken_fusion_law(coalesce{}) == "");
  BOOST_TEST(broken_fusion_law(packed{}) == "");
}

BOOST_AUTO_TEST_CASE(the_laws_catch_broken_policies) {
  BOOST_TEST(
      broken_fusion_law(flawed{flaw::loses_the_last}).starts_with("an entry is in no ended run"));
  BOOST_TEST(broken_fusion_law(flawed{flaw::reverses}).starts_with("an earlier entry overwrites"));
  BOOST_TEST(broken_fusion_law(flawed{flaw::joins_all}).starts_with("a run "));
  BOOST_TEST(broken_fusion_law(flawed{flaw::claims_disjoint}).starts_with("runs marked disjoint"));
  BOOST_TEST(broken_fusion_law(flawed{flaw::repeats}).starts_with("an entry is in two places"));
}

BOOST_AUTO_TEST_CASE(each_policy_makes_the_runs_that_it_promises) {
  std::mt19937_64 random{3};
  for (int round = 0; round < 500; ++round) {
    const extents batch = ferry::detail::random_extents(random, round % 2 == 0);
    BOOST_TEST_INFO_SCOPE("round " << round);
    BOOST_TEST(runs_of<none>(batch) == batch.size());
    BOOST_TEST(runs_of<adjacent>(batch) == adjacent_runs(batch));
    BOOST_TEST(runs_of<coalesce>(batch) == fewest_runs(batch));
  }
}

BOOST_AUTO_TEST_CASE(adjacent_absorbs_backwards_but_never_reaches_past_a_run) {
  BOOST_TEST(runs_of<adjacent>({{1, 0, 4}, {1, 8, 4}, {1, 4, 4}}) == 1U);
  BOOST_TEST(runs_of<adjacent>({{1, 8, 4}, {2, 100, 4}, {1, 4, 4}}) == 2U);
  BOOST_TEST(runs_of<adjacent>({{1, 0, 4}, {1, 50, 4}, {1, 4, 4}}) == 3U);
}

BOOST_AUTO_TEST_CASE(sorting_is_stable_at_every_size) {
  std::mt19937_64 random{5};
  ferry::detail::sorter sorter;
  for (const std::size_t count : {0U, 1U, 31U, 32U, 4095U, 4096U, 50'000U}) {
    for (const std::uintptr_t bits : {0xFFFF'FFFF'FFFF'FFFFU, 0x7000'0000'0F00U}) {
      extents batch(count);
      for (extent& each : batch) each = {1, random() & bits, 1};
      std::vector<ferry::fusion::index> wanted(count);
      std::iota(wanted.begin(), wanted.end(), 0);
      std::ranges::sort(wanted, {}, [&](auto i) { return std::pair{batch[i].address, i}; });
      BOOST_TEST(std::ranges::equal(sorter.sort(batch, &extent::address), wanted));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_bitmap_never_misses_an_overlap) {
  std::mt19937_64 random{9};
  ferry::detail::overlap_resolver resolver;
  for (const std::size_t block : {1U, 48U, 256U, 100'000U}) {
    extents batch;
    for (std::size_t i = 0; i < 300; ++i) batch.push_back({1, 7 + 2 * i * block, block});
    std::ranges::shuffle(batch, random);
    BOOST_TEST(resolver.surely_disjoint(batch));
    for (int round = 0; round < 200; ++round) {
      const extent hit = batch[random() % 300];
      batch.push_back(
          {1, round % 2 == 0 ? hit.address : hit.end() - 1, round % 4 == 0 ? block : 1});
      BOOST_TEST(!resolver.surely_disjoint(batch));
      batch.pop_back();
    }
  }
}

BOOST_AUTO_TEST_CASE(the_bitmap_leaves_long_overlapping_extents_to_sorting) {
  const auto kept_bytes = [](std::size_t size) -> std::optional<std::size_t> {
    extents batch;
    ferry::detail::extent_bounds all;
    for (std::size_t i = 0; i < 1000; ++i) all.add(batch.emplace_back(extent{1, 1000 - i, size}));
    std::size_t kept = 0;
    const auto keep = [&](std::size_t, std::size_t, std::size_t part) { kept += part; };
    if (!ferry::detail::overlap_resolver{}.resolve_without_sorting(
            all, [&](std::size_t i) { return batch[i]; }, keep))
      return std::nullopt;
    return kept;
  };
  BOOST_TEST((kept_bytes(4096) == 4096U + 999));
  BOOST_TEST(!kept_bytes(50'000).has_value());
}

// Each of these shapes is quadratic for some simple resolver, and would not finish.
BOOST_AUTO_TEST_CASE(hostile_orders_resolve) {
  constexpr std::size_t count = 400'000;
  const auto survivors = [](auto extent_at) {
    ferry::detail::fused_batch planner;
    std::byte anywhere{};
    for (std::size_t i = 0; i < count; ++i) planner.extents.push_back(extent_at(i));
    planner.hosts.assign(count, {&anywhere, 0, 1});
    coalesce::fuse({planner.extents}, planner.runs);
    ferry::detail::batch_plan plan;
    planner.route({}, plan);
    BOOST_TEST(planner.runs.size() == 1U);
    return plan.operations.size();
  };
  BOOST_TEST(survivors([](std::size_t i) { return extent{1, 2 * (count - i), 3}; }) == count);
  BOOST_TEST(survivors([](std::size_t i) {
               return extent{1, 1 + 2 * i % count + 2 * i / count, 1};
             }) == count);
  BOOST_TEST(survivors([](std::size_t i) { return extent{1, 1 + i, 2 * (count - i)}; }) ==
             2 * count - 1);
  BOOST_TEST(survivors([](std::size_t i) { return extent{1, count - i, 2 * i + 1}; }) == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
