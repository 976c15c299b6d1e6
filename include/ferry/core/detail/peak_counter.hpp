#pragma once

#include <atomic>
#include <cstddef>

namespace ferry::detail {

/// A thread-safe count of the bytes in use, and of their peak.
class peak_counter {
 public:
  void add(std::size_t bytes) noexcept {
    level_ += bytes;
    sample();
  }

  void subtract(std::size_t bytes) noexcept { level_ -= bytes; }

  /// Raises the peak to the current level.
  void sample() noexcept {
    const std::size_t now = level_;
    std::size_t seen = peak_;
    while (seen < now && !peak_.compare_exchange_weak(seen, now)) {
    }
  }

  void reset_peak() noexcept { peak_ = 0; }

  [[nodiscard]] std::size_t level() const noexcept { return level_; }
  [[nodiscard]] std::size_t peak() const noexcept { return peak_; }

 private:
  std::atomic<std::size_t> level_{0};
  std::atomic<std::size_t> peak_{0};
};

}  // namespace ferry::detail
