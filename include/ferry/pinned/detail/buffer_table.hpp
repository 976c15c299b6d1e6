#pragma once

#include <ferry/core/size.hpp>
#include <ferry/memory/detail/allocation.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <mutex>

namespace ferry::detail {

/// The pinned buffers of the process, until their memory is reused. A view of host memory does not
/// name its buffer, so whatever keeps such a view for long looks the buffer up here.
template <class Lazy = void>
class pinned_buffer_table {
 public:
  static void add(const void* data, std::size_t bytes, origin from) {
    pinned_buffer_table& all = get();
    const std::lock_guard lock{all.mutex_};
    all.by_begin_[address_of(data)] = {address_of(data) + bytes, from};
  }

  static void remove(const void* data) noexcept {
    pinned_buffer_table& all = get();
    const std::lock_guard lock{all.mutex_};
    all.by_begin_.erase(address_of(data));
  }

  /// The buffer that holds `address`, or none. It may have died already.
  static origin buffer_at(const void* address) {
    pinned_buffer_table& all = get();
    const std::lock_guard lock{all.mutex_};
    const auto after = all.by_begin_.upper_bound(address_of(address));
    if (after == all.by_begin_.begin()) return {};
    const buffer& found = std::prev(after)->second;
    return address_of(address) < found.end ? found.from : origin{};
  }

 private:
  struct buffer {
    std::uintptr_t end = 0;
    origin from;
  };

  /// Never destroyed, because buffers may be globals too.
  [[gnu::visibility("default")]] static pinned_buffer_table& get() {
    static auto* const all = new pinned_buffer_table;
    return *all;
  }

  std::mutex mutex_;
  std::map<std::uintptr_t, buffer> by_begin_;
};

}  // namespace ferry::detail
