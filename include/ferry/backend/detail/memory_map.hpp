#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <cstdint>
#include <iterator>
#include <map>
#include <mutex>

namespace ferry::detail {

/// Which memory is what, for the backends that cannot ask CUDA. For any thread.
class memory_map {
 public:
  /// As CUDA does, it refuses a range that overlaps another.
  void add(const location& range) {
    const std::lock_guard lock{mutex_};
    if (const auto after = ranges_.lower_bound(range.end);
        after != ranges_.begin() && std::prev(after)->second.end > range.begin) {
      fail(errc::invalid_argument, "some of it is pinned already");
    }
    ranges_.emplace(range.begin, range);
  }

  /// Returns what began there.
  location remove(const void* begin) noexcept {
    const std::lock_guard lock{mutex_};
    const auto node = ranges_.extract(address_of(begin));
    return node ? node.mapped() : location{};
  }

  location locate(const void* address) {
    const std::lock_guard lock{mutex_};
    const auto after = ranges_.upper_bound(address_of(address));
    if (after == ranges_.begin()) return {};
    const location& range = std::prev(after)->second;
    return address_of(address) < range.end ? range : location{};
  }

 private:
  std::mutex mutex_;
  std::map<std::uintptr_t, location> ranges_;
};

}  // namespace ferry::detail
