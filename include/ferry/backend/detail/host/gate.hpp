#pragma once

#include <condition_variable>
#include <mutex>

namespace ferry::detail {

/// Shut until it is opened. Unlike `std::latch`, it may be opened twice.
class gate {
 public:
  void open() noexcept {
    const std::lock_guard lock{mutex_};
    open_ = true;
    opened_.notify_all();
  }

  void wait() {
    std::unique_lock lock{mutex_};
    opened_.wait(lock, [this] { return open_; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable opened_;
  bool open_ = false;
};

}  // namespace ferry::detail
