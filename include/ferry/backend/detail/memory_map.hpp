#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <mutex>

namespace ferry::detail {

/// Device allocations and pinned ranges, for the backends that cannot ask CUDA. Thread-safe.
template <class Lazy>
class memory_map {
 public:
  /// The one that all devices of a user's backend share. Never destroyed, because engines and
  /// buffers may be globals too.
  [[gnu::visibility("default")]] static memory_map& of(backend_id backend) {
    struct registry {
      std::mutex mutex;
      std::map<backend_id, memory_map> maps;
    };
    static auto* const all = new registry;
    const std::lock_guard lock{all->mutex};
    return all->maps[backend];
  }

  /// As CUDA does, it refuses a range that overlaps another.
  void add(space kind, const void* data, std::size_t bytes, int device) {
    const location range{kind, address_of(data), address_of(data) + bytes, device};
    const std::lock_guard lock{mutex_};
    if (const auto after = ranges_.lower_bound(range.end);
        after != ranges_.begin() && std::prev(after)->second.end > range.begin) {
      fail(errc::invalid_argument, "some of it is pinned already");
    }
    ranges_.emplace(range.begin, range);
  }

  /// Returns the range that began there, or an empty one.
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
  lazily<Lazy, std::map<std::uintptr_t, location>> ranges_;
};

}  // namespace ferry::detail
