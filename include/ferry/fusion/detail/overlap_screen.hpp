#pragma once

#include <ferry/fusion/extent.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// Where some extents lie as a whole, and the grid that they lie on.
struct outline {
  void add(const fusion::extent& next) noexcept {
    if (count++ == 0) first = next.address;
    ascending = ascending && next.address >= high;
    low = std::min(low, next.address);
    high = std::max(high, next.end());
    unaligned |= (next.address - first) | next.size;
  }

  std::size_t count = 0;
  std::uintptr_t first = 0;
  std::uintptr_t low = UINTPTR_MAX;
  std::uintptr_t high = 0;
  std::uintptr_t unaligned = 0;
  bool ascending = true;
};

/// Finds overlaps without sorting.
///
/// Each extent marks its cells in a bitmap, the latest first, so a cell that is marked already is
/// one that it loses. Cells are as large as the extents' common alignment, which is exact, or
/// larger if the bitmap would outgrow the batch, which can only raise a false alarm.
class overlap_screen {
 public:
  bool surely_disjoint(std::span<const fusion::extent> extents) {
    outline all;
    for (const fusion::extent& each : extents) all.add(each);
    return surely_disjoint(all, [extents](std::size_t i) { return extents[i]; });
  }

  template <class ExtentAt>
  bool surely_disjoint(const outline& all, ExtentAt extent_at) {
    return claim(all, extent_at, [](auto...) {}, false);
  }

  /// Calls `keep(index, skip, size)` for each part of `extent_at(0)`, `extent_at(1)`... that no
  /// later one covers, in any order. False, after some such calls, if that takes sorting.
  template <class ExtentAt, class Keep>
  bool resolve(const outline& all, ExtentAt extent_at, Keep keep) {
    return claim(all, extent_at, keep, true);
  }

 private:
  /// Extents that overlap scan the same cells again, so long ones are left to sorting.
  static constexpr std::size_t max_overlapping_cells = 4096;

  template <class ExtentAt, class Keep>
  bool claim(const outline& all, ExtentAt extent_at, Keep keep, bool may_overlap) {
    const auto [count, start, low, high, unaligned, ascending] = all;
    if (ascending) {
      for (std::size_t i = 0; i < count; ++i) keep(i, std::size_t{0}, extent_at(i).size);
      return true;
    }

    const std::size_t max_cells = 128 * std::max<std::size_t>(count, 32);
    const int exact = std::countr_zero(unaligned);
    const int shift = std::max(exact, static_cast<int>(std::bit_width((high - low) / max_cells)));
    cells_.assign(((high - low) >> shift) / 64 + 1, 0);
    for (std::size_t i = count; i-- != 0;) {
      const fusion::extent each = extent_at(i);
      const std::size_t first = (each.address - low) >> shift;
      const std::size_t end = ((each.end() - 1 - low) >> shift) + 1;
      if (take(first, end)) {
        keep(i, std::size_t{0}, each.size);
        continue;
      }
      if (!may_overlap || shift != exact || end - first > max_overlapping_cells) return false;
      for (std::size_t at = find(first, end, false); at != end;) {
        const std::size_t lost = find(at, end, true);
        keep(i, (at - first) << shift, (lost - at) << shift);
        at = find(lost, end, false);
      }
      mark(first, end);
    }
    return true;
  }

  /// Marks `[first, end)` if none of it is marked yet. Most extents lie within one word.
  bool take(std::size_t first, std::size_t end) noexcept {
    if (first / 64 == (end - 1) / 64) {
      const std::uint64_t wanted = bits(first, end - first);
      std::uint64_t& word = cells_[first / 64];
      if ((word & wanted) != 0) return false;
      word |= wanted;
      return true;
    }
    if (find(first, end, true) != end) return false;
    mark(first, end);
    return true;
  }

  /// Those of `count` cells from `first` on that lie in its word.
  static std::uint64_t bits(std::size_t first, std::size_t count) noexcept {
    return ~std::uint64_t{0} >> (64 - std::min<std::size_t>(count, 64)) << first % 64;
  }

  /// The first cell of `[first, end)` that is `marked`, or `end`.
  [[nodiscard]] std::size_t find(std::size_t first, std::size_t end, bool marked) const noexcept {
    for (; first < end; first += 64 - first % 64) {
      const std::uint64_t found = (marked ? cells_[first / 64] : ~cells_[first / 64]) >> first % 64;
      if (found != 0)
        return std::min(end, first + static_cast<std::size_t>(std::countr_zero(found)));
    }
    return end;
  }

  void mark(std::size_t first, std::size_t end) noexcept {
    for (; first < end; first += 64 - first % 64) cells_[first / 64] |= bits(first, end - first);
  }

  scratch_vector<std::uint64_t> cells_;
};

}  // namespace ferry::detail
