#pragma once

#include <ferry/core/error.hpp>

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace ferry::detail {

/// Idle things that are costly to make, for any thread to take.
template <class T>
class object_pool {
 public:
  /// If there is no room for it, it is destroyed.
  void keep(std::unique_ptr<T> idle) noexcept {
    const std::lock_guard lock{mutex_};
    attempt([&, this] { kept_.push_back(std::move(idle)); });
  }

  /// The last one that was kept and `suits`, or null.
  template <class Suits>
  std::unique_ptr<T> take(Suits suits) {
    const std::lock_guard lock{mutex_};
    for (auto at = kept_.end(); at != kept_.begin();) {
      if (!suits(std::as_const(**--at))) continue;
      std::unique_ptr<T> found = std::move(*at);
      kept_.erase(at);
      return found;
    }
    return nullptr;
  }

  std::unique_ptr<T> take() {
    return take([](const T&) { return true; });
  }

  /// False if it was empty.
  bool clear() {
    bool any = false;
    while (take()) any = true;
    return any;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> kept_;
};

}  // namespace ferry::detail
