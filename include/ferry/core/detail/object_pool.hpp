#pragma once

#include <ferry/core/error.hpp>

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace ferry::detail {

/// A thread-safe pool of idle objects that are costly to construct.
template <class T>
class object_pool {
 public:
  /// Adds an object. If the pool cannot grow, the object is destroyed.
  void keep(std::unique_ptr<T> idle) noexcept {
    const std::lock_guard lock{mutex_};
    attempt([&, this] { idle_.push_back(std::move(idle)); });
  }

  /// Removes the most recently added object that `matches`. Null if there is none.
  template <class Predicate>
  std::unique_ptr<T> take(Predicate matches) {
    const std::lock_guard lock{mutex_};
    for (auto at = idle_.end(); at != idle_.begin();) {
      if (!matches(std::as_const(**--at))) continue;
      std::unique_ptr<T> found = std::move(*at);
      idle_.erase(at);
      return found;
    }
    return nullptr;
  }

  std::unique_ptr<T> take() {
    return take([](const T&) { return true; });
  }

  /// Destroys every object. False if there was none.
  bool clear() {
    bool any = false;
    while (take()) any = true;
    return any;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace ferry::detail
