#pragma once

#include <cstddef>
#include <iterator>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace ferry::detail {

/// A coalescing best-fit allocator of offsets in `[0, capacity)`. It picks the smallest hole that
/// fits, and of those the lowest, so placement depends only on the order of the calls.
///
/// Invariant: no two holes touch, so there is at most one more hole than there are allocations.
/// `take` reserves set nodes for that many holes, so that `give` never allocates.
class free_list {
 public:
  explicit free_list(std::size_t capacity) : capacity_{capacity}, free_{capacity} {
    add_nodes();
    add_hole(0, capacity);
  }

  [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }
  [[nodiscard]] std::size_t free() const noexcept { return free_; }
  [[nodiscard]] std::size_t largest_hole() const noexcept {
    return by_size_.empty() ? 0 : by_size_.rbegin()->first;
  }

  /// Allocates `size` bytes, which must not be 0, and returns their offset.
  std::optional<std::size_t> take(std::size_t size) {
    const auto best = by_size_.lower_bound({size, 0});
    if (best == by_size_.end()) return std::nullopt;
    if (spare_nodes_.size() / 2 + by_size_.size() < allocations_ + 2) add_nodes();
    const auto [room, offset] = *best;
    remove_hole(by_offset_.find({offset, room}));
    if (room != size) add_hole(offset + size, room - size);
    ++allocations_;
    free_ -= size;
    return offset;
  }

  void give(std::size_t offset, std::size_t size) noexcept {
    --allocations_;
    free_ += size;
    const auto after = by_offset_.lower_bound({offset, 0});
    const std::size_t end = offset + size;
    if (after != by_offset_.begin()) {
      if (const auto before = std::prev(after); before->first + before->second == offset) {
        offset = before->first;
        size += remove_hole(before);
      }
    }
    if (after != by_offset_.end() && after->first == end) size += remove_hole(after);
    add_hole(offset, size);
  }

 private:
  using pairs = std::set<std::pair<std::size_t, std::size_t>>;

  /// Reserves the two set nodes that one more hole needs.
  void add_nodes() {
    const std::size_t all = spare_nodes_.size() + 2 * by_size_.size() + 2;
    if (all > spare_nodes_.capacity()) spare_nodes_.reserve(2 * all);
    pairs two{{0, 0}, {1, 1}};
    while (!two.empty()) spare_nodes_.push_back(two.extract(two.begin()));
  }

  void add_hole(std::size_t offset, std::size_t size) noexcept {
    insert(by_offset_, offset, size);
    insert(by_size_, size, offset);
  }

  void insert(pairs& into, std::size_t first, std::size_t second) noexcept {
    spare_nodes_.back().value() = {first, second};
    into.insert(std::move(spare_nodes_.back()));
    spare_nodes_.pop_back();
  }

  /// Returns the hole's size.
  std::size_t remove_hole(pairs::const_iterator hole) noexcept {
    const auto [offset, size] = *hole;
    spare_nodes_.push_back(by_offset_.extract(hole));
    spare_nodes_.push_back(by_size_.extract({size, offset}));
    return size;
  }

  std::size_t capacity_;
  std::size_t free_;
  std::size_t allocations_ = 0;
  pairs by_offset_;
  pairs by_size_;
  std::vector<pairs::node_type> spare_nodes_;
};

}  // namespace ferry::detail
