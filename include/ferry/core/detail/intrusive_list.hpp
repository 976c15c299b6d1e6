#pragma once

#include <cstddef>

namespace ferry::detail {

/// A queue of nodes that it does not own, linked through their member `next`. It never allocates,
/// so destructors and host functions can use it.
template <class Node>
class intrusive_list {
 public:
  [[nodiscard]] bool empty() const noexcept { return first_ == nullptr; }
  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] Node& front() const noexcept { return *first_; }

  void push_back(Node& node) noexcept {
    node.next = nullptr;
    (empty() ? first_ : last_->next) = &node;
    last_ = &node;
    ++size_;
  }

  Node& pop_front() noexcept {
    Node& node = *first_;
    first_ = node.next;
    --size_;
    return node;
  }

  /// Takes time in proportion to the nodes before `node`.
  void erase(Node& node) noexcept {
    Node* before = nullptr;
    for (Node* at = first_; at != &node; at = at->next) before = at;
    (before == nullptr ? first_ : before->next) = node.next;
    if (last_ == &node) last_ = before;
    --size_;
  }

 private:
  Node* first_ = nullptr;
  Node* last_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace ferry::detail
