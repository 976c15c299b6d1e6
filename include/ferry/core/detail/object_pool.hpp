#pragma once

#include <memory>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// Idle objects that are costly to make, for any thread to take. They are linked through their
/// member `next_idle`, so keeping one cannot fail.
template <class T>
class object_pool {
 public:
  object_pool() = default;
  object_pool(const object_pool&) = delete;
  object_pool& operator=(const object_pool&) = delete;
  ~object_pool() { clear(); }

  void keep(std::unique_ptr<T> idle) noexcept {
    const std::lock_guard lock{mutex_};
    idle->next_idle = newest_;
    newest_ = idle.release();
  }

  /// The most recently kept object for which `suits` is true, or null.
  template <class Suits>
  std::unique_ptr<T> take(Suits suits) {
    const std::lock_guard lock{mutex_};
    T** link = &newest_;
    while (*link != nullptr && !suits(std::as_const(**link))) link = &(*link)->next_idle;
    return std::unique_ptr<T>{*link != nullptr ? std::exchange(*link, (*link)->next_idle)
                                               : nullptr};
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
  T* newest_ = nullptr;
};

}  // namespace ferry::detail
