#pragma once

#include <ferry/fusion/extent.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace ferry::detail {

/// Orders entries by a key, stably and in linear time.
class sorter {
 public:
  struct item {
    std::uintptr_t key;
    fusion::index index;
  };

  /// Returns the indices of `extents` in the order of `key`. They are valid until the next call.
  std::span<const fusion::index> sort(std::span<const fusion::extent> extents,
                                      std::uintptr_t fusion::extent::* key) {
    return sort(extents.size(), [&](fusion::index i) { return item{extents[i].*key, i}; });
  }

  /// The same for `item_at(0)`, `item_at(1)`...
  template <class ItemAt>
  std::span<const fusion::index> sort(std::size_t count, ItemAt item_at) {
    items_.resize(count);
    for (fusion::index i = 0; i < count; ++i) items_[i] = item_at(i);
    sort_items();
    indices_.resize(count);
    for (std::size_t i = 0; i < count; ++i) indices_[i] = items_[i].index;
    return indices_;
  }

 private:
  static constexpr int max_digit_bits = 11;

  void sort_items() {
    std::uintptr_t varying = 0;
    bool sorted = true;
    for (std::size_t i = 1; i < items_.size(); ++i) {
      varying |= items_[i].key ^ items_[0].key;
      sorted = sorted && items_[i - 1].key <= items_[i].key;
    }
    if (sorted) return;
    if (items_.size() < 32) {
      sort_by_insertion();
      return;
    }
    // Addresses share most of their bits, and only digits that vary need a pass.
    const int digit_bits = items_.size() < 4096 ? 8 : max_digit_bits;
    const std::uintptr_t mask = (std::uintptr_t{1} << digit_bits) - 1;
    while (varying != 0) {
      const int shift = std::countr_zero(varying);
      sort_by_digit(shift, mask);
      varying &= ~(mask << shift);
    }
  }

  void sort_by_insertion() noexcept {
    for (std::size_t i = 1; i < items_.size(); ++i) {
      for (std::size_t at = i; at != 0 && items_[at - 1].key > items_[at].key; --at)
        std::swap(items_[at - 1], items_[at]);
    }
  }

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
  scratch_vector<fusion::index> indices_;
};

}  // namespace ferry::detail
