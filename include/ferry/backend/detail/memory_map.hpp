#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>

namespace ferry::detail {

/// Points to the process-wide state of the backends that are not CUDA. Shared libraries with hidden
/// symbols must share it, so it is not in a template, where g++ would hide it too.
struct backend_states {
  [[gnu::visibility("default")]] static backend_states& get() noexcept {
    static backend_states all;
    return all;
  }

  /// Makes the state on first use. It is never destroyed, since engines and buffers may be globals.
  template <class State>
  static State& in(std::atomic<void*>& slot) {
    void* known = slot.load();
    if (known == nullptr) {
      auto made = std::make_unique<State>();
      if (slot.compare_exchange_strong(known, made.get())) known = made.release();
    }
    return *static_cast<State*>(known);
  }

  std::atomic<void*> host{nullptr};
  std::atomic<void*> dry{nullptr};
  std::atomic<void*> users{nullptr};
};

/// Device allocations and pinned ranges, for the backends that cannot ask CUDA. Thread-safe.
template <class Lazy>
class memory_map {
 public:
  /// The one that all devices of a user's backend share.
  static memory_map& of(backend_id backend) {
    auto& all = backend_states::in<registry>(backend_states::get().users);
    const std::lock_guard lock{all.mutex};
    return all.maps[backend];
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
  struct registry {
    std::mutex mutex;
    std::map<backend_id, memory_map> maps;
  };

  std::mutex mutex_;
  lazily<Lazy, std::map<std::uintptr_t, location>> ranges_;
};

}  // namespace ferry::detail
