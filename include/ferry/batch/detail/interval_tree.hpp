#pragma once

// Finds the intervals that overlap a range, when a long interval may lie among many short ones.
//
// The intervals have an `offset` and a `size`, and are sorted by offset. They form an implicit
// binary tree: the root of `[low, high)` is its middle element. Invariant: the `reach` of a root is
// the furthest end in its subtree, so a search skips each subtree that ends too early.

#include <algorithm>
#include <cstddef>

namespace ferry::detail {

/// Sets the `reach` of intervals `[low, high)`, and returns the furthest.
template <class Intervals>
// NOLINTNEXTLINE(misc-no-recursion): the depth is the logarithm of the count
std::size_t build_interval_tree(Intervals& all, std::size_t low, std::size_t high) noexcept {
  if (low == high) return 0;
  const std::size_t middle = low + (high - low) / 2;
  auto& root = all[middle];
  std::size_t reach = root.offset + root.size;
  if (low != middle) reach = std::max(reach, build_interval_tree(all, low, middle));
  if (middle + 1 != high) reach = std::max(reach, build_interval_tree(all, middle + 1, high));
  return root.reach = reach;
}

/// Visits those of intervals `[low, high)` that start before `point` and end after it.
template <class Intervals, class Visit>
// NOLINTNEXTLINE(misc-no-recursion): the depth is the logarithm of the count
void for_each_crossing(const Intervals& all, std::size_t low, std::size_t high, std::size_t point,
                       const Visit& visit) {
  while (low != high) {
    const std::size_t middle = low + (high - low) / 2;
    const auto& root = all[middle];
    if (root.reach <= point) return;
    if (root.offset >= point) {
      high = middle;
      continue;
    }
    for_each_crossing(all, low, middle, point, visit);
    if (root.offset + root.size > point) visit(root);
    low = middle + 1;
  }
}

/// Visits each interval that overlaps `[begin, end)`, which is not empty.
template <class Intervals, class Visit>
void for_each_overlapping(const Intervals& all, std::size_t begin, std::size_t end,
                          const Visit& visit) {
  for_each_crossing(all, 0, all.size(), begin, visit);
  auto at = std::partition_point(all.begin(), all.end(),
                                 [begin](const auto& each) { return each.offset < begin; });
  for (; at != all.end() && at->offset < end; ++at) visit(*at);
}

}  // namespace ferry::detail
