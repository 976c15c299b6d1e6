#pragma once

#include <ferry/core/chain.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/spin.hpp>
#include <ferry/staging/cpu_count.hpp>

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstddef>
#include <mutex>
#include <thread>
#include <vector>

namespace ferry::detail {

/// Host work in numbered pieces, which any threads may do in any order.
class job {
 public:
  /// True before it is first posted, and once every piece has run.
  [[nodiscard]] bool done() const noexcept {
    return unfinished_.load(std::memory_order_acquire) == 0;
  }

  job* next = nullptr;  ///< For the workers' queue.

 protected:
  ~job() = default;

 private:
  friend class workers;

  virtual void run(std::size_t piece) noexcept = 0;

  std::size_t pieces_ = 0;
  std::size_t claimed_ = 0;
  std::atomic<std::size_t> unfinished_{0};
};

/// The copying threads of an engine and its forks.
///
/// Invariant: a job never depends on a worker. Whoever posts one can claim all its pieces, and
/// workers only copy memory: they never call the backend or wait for a stream. So a busy, sleeping
/// or missing worker costs speed and nothing else.
class workers {
 public:
  /// `threads` counts the caller; 0 chooses.
  explicit workers(std::size_t threads)
      : limit_{(threads != 0 ? threads : std::min(usable_cpus(), default_threads)) - 1} {}

  workers(const workers&) = delete;
  workers& operator=(const workers&) = delete;

  ~workers() {
    {
      const std::lock_guard lock{sleep_mutex_};
      stopping_ = true;
    }
    alarm_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  /// The most threads that can help a caller.
  [[nodiscard]] std::size_t limit() const noexcept { return limit_; }

  /// Starts threads until there are `helpers`, as far as the limit and the system allow.
  void start(std::size_t helpers) noexcept {
    helpers = std::min(helpers, limit_);
    if (started_ >= helpers) return;
    const std::lock_guard lock{start_mutex_};
    const signals_blocked inherited;
    attempt([&] {
      while (threads_.size() < helpers) threads_.emplace_back([this] { serve(); });
    });
    started_ = threads_.size();
  }

  /// Gets `helpers` of the started threads ready. The caller pays for waking only the first.
  void rouse(std::size_t helpers) noexcept {
    helpers = std::min(helpers, started_.load());
    if (awake_ >= helpers) return;
    {
      const std::lock_guard lock{sleep_mutex_};
      if (awake_ >= helpers) return;
      called_ += helpers - awake_;
      awake_ = helpers;
    }
    alarm_.notify_one();
  }

  /// Offers `pieces` of `work`, which must stay where it is until it is done.
  void post(job& work, std::size_t pieces, std::size_t helpers) noexcept {
    work.pieces_ = pieces;
    work.claimed_ = 0;
    work.unfinished_.store(pieces, std::memory_order_relaxed);
    {
      const std::lock_guard lock{queue_lock_};
      queue_.push_back(work);
      has_work_ = true;
    }
    rouse(helpers);
  }

  /// Runs one piece of `work` on this thread. False if none was left to claim.
  bool help(job& work) noexcept {
    if (work.done()) return false;
    std::unique_lock lock{queue_lock_};
    if (work.claimed_ == work.pieces_) return false;
    run_piece(work, lock);
    return true;
  }

  void finish(job& work) noexcept {
    while (help(work)) {
    }
    for (spinner spin; !work.done();) spin();
  }

 private:
  // A thread copies 4 to 9 GB/s, so this many keep a PCIe 5 link busy both ways.
  static constexpr std::size_t default_threads = 14;
  // Waking a thread takes 30 to 60 us, so one that ran out of work stays up for the next chunk or
  // call.
  static constexpr std::chrono::microseconds linger{300};

  /// Threads started meanwhile leave the program's signals to its own threads.
  class signals_blocked {
   public:
    signals_blocked() noexcept {
      sigset_t blocked;
      sigfillset(&blocked);
      for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&blocked, fault);
      ::pthread_sigmask(SIG_BLOCK, &blocked, &before_);
    }
    signals_blocked(const signals_blocked&) = delete;
    signals_blocked& operator=(const signals_blocked&) = delete;
    ~signals_blocked() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

   private:
    sigset_t before_{};
  };

  void run_piece(job& work, std::unique_lock<spin_lock>& lock) noexcept {
    const std::size_t piece = work.claimed_++;
    if (work.claimed_ == work.pieces_) {
      queue_.erase(work);
      if (queue_.empty()) has_work_ = false;
    }
    lock.unlock();
    work.run(piece);
    // The last touch: the job's owner may destroy it from here on.
    work.unfinished_.fetch_sub(1, std::memory_order_release);
  }

  bool work_once() noexcept {
    if (!has_work_) return false;
    std::unique_lock lock{queue_lock_};
    if (queue_.empty()) return false;
    run_piece(queue_.front(), lock);
    return true;
  }

  void work_until_idle() noexcept {
    using clock = std::chrono::steady_clock;
    spinner spin;
    for (auto until = clock::now() + linger; clock::now() < until;) {
      if (work_once()) {
        until = clock::now() + linger;
      } else {
        spin();
      }
    }
  }

  void serve() noexcept {
    ::pthread_setname_np(::pthread_self(), "ferry");
    std::unique_lock lock{sleep_mutex_};
    for (;;) {
      alarm_.wait(lock, [this] { return called_ != 0 || stopping_; });
      if (stopping_) return;
      const std::size_t to_wake = std::min<std::size_t>(--called_, 4);
      lock.unlock();
      for (std::size_t i = 0; i < to_wake; ++i) alarm_.notify_one();
      work_until_idle();
      lock.lock();
      --awake_;
    }
  }

  const std::size_t limit_;
  std::mutex start_mutex_;
  std::vector<std::thread> threads_;
  std::atomic<std::size_t> started_{0};

  std::mutex sleep_mutex_;
  std::condition_variable alarm_;
  std::atomic<std::size_t> awake_{0};  ///< Those called and not yet up count too.
  std::size_t called_ = 0;
  bool stopping_ = false;

  // Idle workers poll the flag, so it keeps off the cache line that busy ones write.
  alignas(64) std::atomic<bool> has_work_{false};
  alignas(64) spin_lock queue_lock_;
  chain<job> queue_;
};

}  // namespace ferry::detail
