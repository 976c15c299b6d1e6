#pragma once

#include <atomic>

namespace ferry::detail {

/// Which of an engine and its forks last began a long upload, and has not waited since. The copy
/// engine serves one stream for as long as that has work, so the others' uploads queue behind it.
/// It is only a hint.
class traffic {
 public:
  void begin(const void* sender) noexcept { sender_.store(sender, std::memory_order_relaxed); }

  void end(const void* sender) noexcept {
    if (sender_.load(std::memory_order_relaxed) == sender) begin(nullptr);
  }

  [[nodiscard]] bool holds_up(const void* sender) const noexcept {
    const void* const first = sender_.load(std::memory_order_relaxed);
    return first != nullptr && first != sender;
  }

 private:
  std::atomic<const void*> sender_{nullptr};
};

}  // namespace ferry::detail
