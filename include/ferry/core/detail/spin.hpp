#pragma once

#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <cstddef>

// POSIX calls replace <thread> and <chrono>, which are slow to parse.

namespace ferry::detail {

/// Call it in each round of a short spin wait. It soon yields, in case the thread being waited for
/// needs this core. After some milliseconds it sleeps, in case that thread is in a user's function
/// that blocks.
class spinner {
 public:
  void operator()() noexcept {
    if (++spins_ > 1U << 18) {
      ::usleep(50);
      return;
    }
    if (spins_ % 64 == 0) {
      ::sched_yield();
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

/// Call it between polls of device work. It never spins, because the work may take long and each
/// poll takes a lock that other threads need.
class backoff {
 public:
  [[gnu::noinline]] void operator()() noexcept {
    if (++polls_ < 2000) {
      ::sched_yield();
    } else {
      ::usleep(50);
    }
  }

 private:
  std::size_t polls_ = 0;
};

/// For sections of a few instructions, where sleeping and waking would cost a thousand times more.
class spin_lock {
 public:
  void lock() noexcept {
    if (locked_.exchange(true, std::memory_order_acquire)) lock_contended();
  }

  void unlock() noexcept { locked_.store(false, std::memory_order_release); }

 private:
  [[gnu::noinline]] void lock_contended() noexcept {
    spinner spin;
    do {
      while (locked_.load(std::memory_order_relaxed)) spin();
    } while (locked_.exchange(true, std::memory_order_acquire));
  }

  std::atomic<bool> locked_{false};
};

}  // namespace ferry::detail
