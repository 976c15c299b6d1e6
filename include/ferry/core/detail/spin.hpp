#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <thread>

namespace ferry::detail {

/// Paces a short wait. It soon yields, in case the thread being waited for needs this core, and
/// after some milliseconds it naps, in case that thread is in a user's function that blocks.
class spinner {
 public:
  void operator()() noexcept {
    if (++spins_ > 1U << 18) {
      std::this_thread::sleep_for(std::chrono::microseconds{50});
      return;
    }
    if (spins_ % 64 == 0) {
      std::this_thread::yield();
      return;
    }
#ifdef __x86_64__
    asm volatile("pause");
#elif defined(__aarch64__)
    asm volatile("yield");
#endif
  }

 private:
  std::size_t spins_ = 0;
};

/// Paces polling for device work, which may take long, with a lock that others need too.
class backoff {
 public:
  void operator()() noexcept {
    if (++polls_ < 2000) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds{50});
    }
  }

 private:
  std::size_t polls_ = 0;
};

/// For sections of a few instructions, where sleeping and waking would cost a thousand times more.
class spin_lock {
 public:
  void lock() noexcept {
    spinner spin;
    while (locked_.exchange(true, std::memory_order_acquire)) {
      while (locked_.load(std::memory_order_relaxed)) spin();
    }
  }

  void unlock() noexcept { locked_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> locked_{false};
};

}  // namespace ferry::detail
