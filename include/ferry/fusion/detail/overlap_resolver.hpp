#pragma once

#include <ferry/fusion/detail/sorter.hpp>
#include <ferry/fusion/extent.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// The range that holds some extents, and the alignment that they share.
struct extent_bounds {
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

/// The part of an extent that nothing later overwrites: `size` bytes, from `skip` on.
struct survivor {
  fusion::index index;
  std::size_t skip;
  std::size_t size;
};

/// Decides which extent wins each byte: the latest that covers it. It touches no payload, and keeps
/// its memory between batches.
///
/// The quick method is a bitmap. Each extent marks its cells, the latest extent first, so a cell
/// that is marked already is one that it loses. Cells are as large as the extents' common
/// alignment, which is exact. If the bitmap would outgrow the batch they are larger, which can only
/// report an overlap that is not there. The general method sorts the extents and sweeps them.
class overlap_resolver {
 public:
  /// Compares each pair, which is exact and the quickest for a handful of extents.
  template <class ExtentAt>
  static bool few_disjoint(std::size_t count, ExtentAt extent_at) noexcept {
    for (std::size_t i = 1; i < count; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (extent_at(i).address < extent_at(j).end() && extent_at(j).address < extent_at(i).end())
          return false;
      }
    }
    return true;
  }

  bool surely_disjoint(std::span<const fusion::extent> extents) {
    extent_bounds all;
    for (const fusion::extent& each : extents) all.add(each);
    return surely_disjoint(all, [extents](std::size_t i) { return extents[i]; });
  }

  template <class ExtentAt>
  bool surely_disjoint(const extent_bounds& all, ExtentAt extent_at) {
    return claim(all, extent_at, [](auto...) {}, false);
  }

  /// Calls `keep(index, skip, size)` for each part of `extent_at(0)`, `extent_at(1)`... that no
  /// later one covers, in any order. Returns false if the extents need sorting; it may have
  /// called `keep` by then.
  template <class ExtentAt, class Keep>
  bool resolve_without_sorting(const extent_bounds& all, ExtentAt extent_at, Keep keep) {
    return claim(all, extent_at, keep, true);
  }

  /// Calls `emit` with the longest possible survivors, in ascending order, in O(n log n).
  /// `ascending` lists the extents by address.
  ///
  /// Invariant: the heap holds every extent that covers the sweep's position, and some that have
  /// ended. Once those are off its top, the top is the latest extent that covers the position.
  template <class Emit>
  void resolve(std::span<const fusion::extent> extents, std::span<const fusion::index> ascending,
               Emit emit) {
    survivor open{0, 0, 0};
    std::uintptr_t at = 0;
    covering_.clear();
    for (auto next = ascending.begin(); next != ascending.end() || !covering_.empty();) {
      if (covering_.empty()) at = extents[*next].address;
      for (; next != ascending.end() && extents[*next].address <= at; ++next) {
        covering_.push_back(*next);
        std::push_heap(covering_.begin(), covering_.end());
      }
      const fusion::index winner = covering_.front();
      const fusion::extent& won = extents[winner];
      const std::uintptr_t stop =
          next == ascending.end() ? won.end() : std::min(won.end(), extents[*next].address);
      if (winner != open.index || open.size == 0) {
        if (open.size != 0) emit(open);
        open = {winner, at - won.address, 0};
      }
      open.size += stop - at;
      at = stop;
      while (!covering_.empty() && extents[covering_.front()].end() <= at) {
        std::pop_heap(covering_.begin(), covering_.end());
        covering_.pop_back();
      }
    }
    if (open.size != 0) emit(open);
  }

  sorter order;

 private:
  /// Extents that overlap scan the same cells again, so long ones are left to sorting.
  static constexpr std::size_t max_overlapping_cells = 4096;

  template <class ExtentAt, class Keep>
  bool claim(const extent_bounds& all, ExtentAt extent_at, Keep keep, bool may_overlap) {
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
  scratch_vector<fusion::index> covering_;
};

}  // namespace ferry::detail
