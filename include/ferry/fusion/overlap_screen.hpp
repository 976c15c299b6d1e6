#pragma once

#include <ferry/fusion/extent.hpp>
#include <ferry/memory/scratch_vector.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// Shows without sorting that no two extents overlap, which is the usual case.
///
/// Each extent marks its cells in a bitmap. Cells are as large as the extents' common alignment,
/// which is exact, or larger if the bitmap would outgrow the batch, which can only raise a false
/// alarm.
class overlap_screen {
 public:
  bool surely_disjoint(std::span<const fusion::extent> extents) {
    return surely_disjoint(extents.size(), [extents](std::size_t i) { return extents[i]; });
  }

  /// The same for `extent_at(0)`, `extent_at(1)`...
  template <class ExtentAt>
  bool surely_disjoint(std::size_t count, ExtentAt extent_at) {
    std::uintptr_t low = UINTPTR_MAX;
    std::uintptr_t high = 0;
    std::uintptr_t unaligned = 0;
    bool ascending = true;
    for (std::size_t i = 0; i < count; ++i) {
      const fusion::extent each = extent_at(i);
      ascending = ascending && each.address >= high;
      low = std::min(low, each.address);
      high = std::max(high, each.end());
      unaligned |= (each.address - extent_at(0).address) | each.size;
    }
    if (ascending) return true;

    const std::size_t max_cells = 128 * std::max<std::size_t>(count, 32);
    const int shift = std::max(std::countr_zero(unaligned),
                               static_cast<int>(std::bit_width((high - low) / max_cells)));
    cells_.assign(((high - low) >> shift) / 64 + 1, 0);
    for (std::size_t i = 0; i < count; ++i) {
      const fusion::extent each = extent_at(i);
      if (!mark((each.address - low) >> shift, (each.end() - 1 - low) >> shift)) return false;
    }
    return true;
  }

 private:
  /// Marks the cells from `first` to `last`. False if one was marked already.
  bool mark(std::size_t first, std::size_t last) noexcept {
    constexpr std::uint64_t all = ~std::uint64_t{0};
    std::uint64_t bits = all << first % 64;
    for (std::size_t word = first / 64; word <= last / 64; ++word, bits = all) {
      if (word == last / 64) bits &= all >> (63 - last % 64);
      if ((cells_[word] & bits) != 0) return false;
      cells_[word] |= bits;
    }
    return true;
  }

  scratch_vector<std::uint64_t> cells_;
};

}  // namespace ferry::detail
