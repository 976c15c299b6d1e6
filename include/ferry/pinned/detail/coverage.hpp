#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace ferry::detail {

/// Addresses from `begin` up to `end`.
struct address_range {
  std::uintptr_t begin;
  std::uintptr_t end;
};

/// The addresses that a collection of ranges covers, as a segment tree. No call takes longer for
/// more ranges, however they overlap.
template <class Lazy = void>
class coverage {
 public:
  /// If it throws, nothing has changed.
  void add(address_range range) {
    try {
      make_nodes(root_, all, range);
    } catch (...) {
      count(root_, all, range, 0);
      throw;
    }
    count(root_, all, range, 1);
  }

  /// Takes out a range that was added.
  void remove(address_range range) noexcept { count(root_, all, range, -1); }

  [[nodiscard]] std::uintptr_t first_uncovered(std::uintptr_t from) const noexcept {
    return first_uncovered(root_.get(), all, from);
  }

 private:
  struct node {
    std::ptrdiff_t ranges = 0;  ///< Those that cover all of this node, but not all of its parent.
    bool covered = false;
    std::array<std::unique_ptr<node>, 2> halves;
  };

  static constexpr address_range all{0, UINTPTR_MAX};

  static address_range half_of(address_range span, std::size_t which) noexcept {
    const std::uintptr_t middle = span.begin + (span.end - span.begin) / 2;
    return which == 0 ? address_range{span.begin, middle} : address_range{middle, span.end};
  }

  static bool apart(address_range a, address_range b) noexcept {
    return a.end <= b.begin || b.end <= a.begin;
  }

  static bool within(address_range inner, address_range outer) noexcept {
    return outer.begin <= inner.begin && inner.end <= outer.end;
  }

  // NOLINTBEGIN(misc-no-recursion): the tree is at most 64 nodes deep
  static void make_nodes(std::unique_ptr<node>& at, address_range span, address_range range) {
    if (apart(span, range)) return;
    if (!at) at = std::make_unique<node>();
    if (within(span, range)) return;
    for (std::size_t i = 0; i < 2; ++i) make_nodes(at->halves[i], half_of(span, i), range);
  }

  /// Changes the counts of the range's nodes, and deletes the nodes that cover nothing.
  static void count(std::unique_ptr<node>& at, address_range span, address_range range,
                    std::ptrdiff_t change) noexcept {
    if (!at || apart(span, range)) return;
    auto& [low, high] = at->halves;
    if (within(span, range)) {
      at->ranges += change;
    } else {
      count(low, half_of(span, 0), range, change);
      count(high, half_of(span, 1), range, change);
    }
    at->covered = at->ranges != 0 || (low && low->covered && high && high->covered);
    if (at->ranges == 0 && !low && !high) at.reset();
  }

  /// Moves `from` past what is covered, within `span`.
  static std::uintptr_t first_uncovered(const node* at, address_range span,
                                        std::uintptr_t from) noexcept {
    if (at == nullptr || from < span.begin || from >= span.end) return from;
    if (at->covered) return span.end;
    for (std::size_t i = 0; i < 2; ++i)
      from = first_uncovered(at->halves[i].get(), half_of(span, i), from);
    return from;
  }
  // NOLINTEND(misc-no-recursion)

  std::unique_ptr<node> root_;
};

}  // namespace ferry::detail
