#pragma once

#include <ferry/fusion/extent.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// The part of an extent that nothing later overwrites: `size` bytes, from `skip` on.
struct survivor {
  fusion::index index;
  std::size_t skip;
  std::size_t size;
};

/// Decides who wins each byte, in O(n log n) and without touching a payload.
///
/// It sweeps upwards. Invariant: the heap holds every extent that covers the sweep's position, and
/// some that have ended; so once those are off its top, the top is the latest that covers it.
class resolver {
 public:
  /// Calls `emit` with the longest possible survivors, in ascending order. `order` lists extents by
  /// ascending address.
  template <class Emit>
  void resolve(std::span<const fusion::extent> extents, std::span<const fusion::index> order,
               Emit emit) {
    survivor open{0, 0, 0};
    std::uintptr_t at = 0;
    covering_.clear();
    for (auto next = order.begin(); next != order.end() || !covering_.empty();) {
      if (covering_.empty()) at = extents[*next].address;
      for (; next != order.end() && extents[*next].address <= at; ++next) {
        covering_.push_back(*next);
        std::push_heap(covering_.begin(), covering_.end());
      }
      const fusion::index winner = covering_.front();
      const fusion::extent& won = extents[winner];
      const std::uintptr_t stop =
          next == order.end() ? won.end() : std::min(won.end(), extents[*next].address);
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

 private:
  scratch_vector<fusion::index> covering_;
};

}  // namespace ferry::detail
