#pragma once

// The laws of a fusion policy, for any test framework.

#include <ferry/core/error.hpp>
#include <ferry/fusion/policy.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace ferry {
namespace detail {

constexpr bool overlap(const fusion::extent& a, const fusion::extent& b) noexcept {
  return a.address < b.end() && b.address < a.end();
}

/// Extents in three allocations of 64 bytes that lie end to end.
inline std::vector<fusion::extent> random_extents(std::mt19937_64& random, bool disjoint) {
  constexpr std::uintptr_t base = 4096;
  constexpr std::size_t each = 64;
  std::vector<fusion::extent> extents;
  const std::size_t longest = 1 + random() % 24;
  for (std::size_t tries = random() % 120; tries != 0; --tries) {
    const std::uintptr_t allocation = random() % 3;
    const std::size_t offset = random() % each;
    const fusion::extent next{allocation + 1, base + allocation * each + offset,
                              std::min<std::size_t>(1 + random() % longest, each - offset)};
    const auto overlaps = [&](const fusion::extent& other) { return overlap(other, next); };
    if (!disjoint || std::none_of(extents.begin(), extents.end(), overlaps))
      extents.push_back(next);
  }
  return extents;
}

/// The law that one run breaks, or nothing.
inline const char* law_broken_by_run(std::vector<fusion::extent> members) {
  std::sort(members.begin(), members.end(),
            [](const fusion::extent& a, const fusion::extent& b) { return a.address < b.address; });
  std::uintptr_t end = members.front().address;
  for (const fusion::extent& each : members) {
    if (each.allocation != members.front().allocation) return "a run spans two allocations";
    if (each.address > end) return "a run has a gap";
    end = std::max(end, each.end());
  }
  return nullptr;
}

inline const char* law_broken_by_order(const std::vector<fusion::extent>& extents,
                                       const std::vector<std::size_t>& run_of, bool disjoint) {
  for (std::size_t later = 0; later < extents.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      if (!overlap(extents[earlier], extents[later])) continue;
      if (run_of[earlier] > run_of[later]) return "an earlier entry overwrites a later one";
      if (run_of[earlier] != run_of[later] && disjoint) return "runs marked disjoint overlap";
    }
  }
  return nullptr;
}

inline const char* law_broken_by(const std::vector<fusion::extent>& extents,
                                 const fusion::runs& runs) {
  const std::size_t nowhere = runs.size();
  std::vector<std::size_t> run_of(extents.size(), nowhere);
  for (std::size_t run = 0; run < runs.size(); ++run) {
    std::vector<fusion::extent> members;
    for (const fusion::index entry : runs[run]) {
      if (entry >= extents.size()) return "a run holds an entry that does not exist";
      if (std::exchange(run_of[entry], run) != nowhere) return "an entry is in two places";
      members.push_back(extents[entry]);
    }
    if (const char* law = law_broken_by_run(std::move(members))) return law;
  }
  if (std::find(run_of.begin(), run_of.end(), nowhere) != run_of.end())
    return "an entry is in no ended run";
  return law_broken_by_order(extents, run_of, runs.disjoint());
}

}  // namespace detail

namespace testing {

/// Gives `policy` `rounds` seeded random batches. Returns the first law of `fusion_policy` that it
/// breaks, with the round that shows it, or an empty string.
template <fusion_policy Policy>
[[nodiscard]] std::string broken_fusion_law(const Policy& policy, std::uint64_t seed = 0,
                                            std::size_t rounds = 1000) {
  std::mt19937_64 random{seed};
  fusion::runs runs;
  for (std::size_t round = 0; round < rounds; ++round) {
    // Of the disjoint batches, half come with the promise.
    const auto extents = detail::random_extents(random, round % 2 == 1);
    runs.clear();
    policy.fuse({extents, round % 4 == 3}, runs);
    if (const char* law = detail::law_broken_by(extents, runs)) {
      return detail::join(law, " (seed ", seed, ", round ", round, ")");
    }
  }
  return {};
}

}  // namespace testing
}  // namespace ferry
