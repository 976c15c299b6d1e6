#pragma once

#include <ferry/fusion/extent.hpp>
#include <ferry/memory/scratch_vector.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// Orders extents by one of their members, stably and in linear time.
class sorter {
 public:
  struct item {
    std::uintptr_t key;
    fusion::index index;
  };

  /// The result is valid until the next call.
  std::span<const item> sort(std::span<const fusion::extent> extents,
                             std::uintptr_t fusion::extent::* key) {
    items_.resize(extents.size());
    std::uintptr_t varying = 0;
    bool sorted = true;
    for (fusion::index i = 0; i < extents.size(); ++i) {
      items_[i] = {extents[i].*key, i};
      varying |= items_[i].key ^ items_[0].key;
      sorted = sorted && (i == 0 || items_[i - 1].key <= items_[i].key);
    }
    if (sorted) return items_;
    if (items_.size() < 64) {
      std::sort(items_.begin(), items_.end(), [](const item& a, const item& b) {
        return a.key != b.key ? a.key < b.key : a.index < b.index;
      });
      return items_;
    }
    // Addresses share most of their bits, and only digits that vary need a pass.
    const int digit_bits = items_.size() < 4096 ? 8 : max_digit_bits;
    const std::uintptr_t mask = (std::uintptr_t{1} << digit_bits) - 1;
    while (varying != 0) {
      const int shift = std::countr_zero(varying);
      sort_by_digit(shift, mask);
      varying &= ~(mask << shift);
    }
    return items_;
  }

 private:
  static constexpr int max_digit_bits = 11;

  void sort_by_digit(int shift, std::uintptr_t mask) {
    std::array<fusion::index, std::size_t{1} << max_digit_bits> starts;
    std::fill_n(starts.begin(), mask + 1, 0);
    for (const item& each : items_) ++starts[each.key >> shift & mask];
    fusion::index before = 0;
    for (std::size_t digit = 0; digit <= mask; ++digit)
      before += std::exchange(starts[digit], before);
    spare_.resize(items_.size());
    for (const item& each : items_) spare_[starts[each.key >> shift & mask]++] = each;
    items_.swap(spare_);
  }

  scratch_vector<item> items_;
  scratch_vector<item> spare_;
};

}  // namespace ferry::detail
