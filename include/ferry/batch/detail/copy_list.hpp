#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/staging/detail/in_place.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace ferry::detail {

/// A few copies that need no order. The driver takes them several times cheaper together.
class copy_list {
 public:
  [[nodiscard]] bool full() const noexcept { return count_ == capacity; }

  void add(const copy_ends& ends, std::size_t bytes) noexcept {
    from_[count_] = ends.from;
    to_[count_] = ends.to;
    sizes_[count_++] = bytes;
  }

  /// Queues and forgets them.
  void flush(driver& device, stream_ref stream) {
    if (const std::size_t count = std::exchange(count_, 0); count != 0)
      device.copy_all(stream, {from_.data(), count}, {to_.data(), count}, {sizes_.data(), count});
  }

  static constexpr std::size_t capacity = 16;

 private:
  std::array<const void*, capacity> from_{};
  std::array<void*, capacity> to_{};
  std::array<std::size_t, capacity> sizes_{};
  std::size_t count_ = 0;
};

}  // namespace ferry::detail
