#pragma once

#include <ferry/memory/detail/scratch_vector.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace ferry::detail {

/// Known ranges of memory. Ranges that overlap become one.
///
/// It is a splay tree in one vector. So a call takes amortised logarithmic time in any order of
/// addresses, the range that was found last is found at once, and a warm set allocates nothing.
class range_set {
 public:
  struct range {
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;
    bool managed = false;  ///< Some of it is managed memory.

    [[nodiscard]] bool empty() const noexcept { return begin == end; }
  };

  void clear() noexcept {
    nodes_.clear();
    root_ = none;
  }

  [[nodiscard]] bool empty() const noexcept { return root_ == none; }

  /// The range that holds `address`, or an empty one.
  [[nodiscard]] range find(std::uintptr_t address) noexcept {
    if (empty()) return {};
    if (!holds(nodes_[root_], address)) root_ = splay(root_, address);
    return holds(nodes_[root_], address) ? nodes_[root_].bounds : range{};
  }

  [[gnu::noinline]] void add(range added) {
    nodes_.make_room(1);
    link below = none;
    link above = none;
    if (!empty()) {
      const link nearest = splay(root_, added.begin);
      const bool lower = nodes_[nearest].bounds.end <= added.begin;
      below = lower ? nearest : std::exchange(nodes_[nearest].below, none);
      above = lower ? std::exchange(nodes_[nearest].above, none) : nearest;
    }
    for (; above != none; above = nodes_[above].above) {
      above = splay(above, 0);
      const range& lowest = nodes_[above].bounds;
      if (lowest.begin >= added.end) break;
      added = {std::min(added.begin, lowest.begin), std::max(added.end, lowest.end),
               added.managed || lowest.managed};
    }
    root_ = static_cast<link>(nodes_.size());
    nodes_.push_back({added, below, above});
  }

 private:
  using link = std::uint32_t;
  static constexpr link none = UINT32_MAX;

  struct node {
    range bounds;
    link below;
    link above;
  };

  static bool holds(const node& each, std::uintptr_t address) noexcept {
    return each.bounds.begin <= address && address < each.bounds.end;
  }

  /// Returns the new root of the subtree `top`: the range that holds `address`, or else one of the
  /// two beside it.
  [[gnu::noinline]] link splay(link top, std::uintptr_t address) noexcept {
    // The nodes that the search passes collect in two trees, each of which grows at one link.
    link lower = none;
    link higher = none;
    link* lower_end = &lower;
    link* higher_end = &higher;
    while (!holds(nodes_[top], address)) {
      const bool up = address >= nodes_[top].bounds.end;
      const auto ahead = up ? &node::above : &node::below;
      const auto behind = up ? &node::below : &node::above;
      const link next = nodes_[top].*ahead;
      if (next == none) break;
      if (up ? address >= nodes_[next].bounds.end : address < nodes_[next].bounds.begin) {
        nodes_[top].*ahead = std::exchange(nodes_[next].*behind, top);
        top = next;
        if (nodes_[top].*ahead == none) break;
      }
      link*& passed = up ? lower_end : higher_end;
      *passed = top;
      passed = &(nodes_[top].*ahead);
      top = *passed;
    }
    *lower_end = nodes_[top].below;
    *higher_end = nodes_[top].above;
    nodes_[top].below = lower;
    nodes_[top].above = higher;
    return top;
  }

  scratch_vector<node> nodes_;
  link root_ = none;
};

}  // namespace ferry::detail
