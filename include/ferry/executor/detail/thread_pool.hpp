#pragma once

#include <ferry/core/detail/signal_mask.hpp>
#include <ferry/core/detail/spin.hpp>
#include <ferry/core/error.hpp>
#include <ferry/executor/detail/placement.hpp>
#include <ferry/executor/policy.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>

namespace ferry::detail {

/// The threads of `executor::pool`. They work on the job that was offered last.
///
/// A thread that loses its core holds up a whole ring. So the pools that are at work in a process
/// divide its CPUs equally, unless a user chose their threads or CPUs.
class thread_pool {
 public:
  explicit thread_pool(const placement& first) noexcept : where{first} {}
  thread_pool(const thread_pool&) = delete;
  thread_pool& operator=(const thread_pool&) = delete;

  [[gnu::cold]] ~thread_pool() {
    {
      const std::lock_guard lock{mutex_};
      stopping_ = true;
    }
    wakeup_.notify_all();
    for (const ::pthread_t thread : threads_) ::pthread_join(thread, nullptr);
    set_awake(0);
  }

  /// Starts and wakes threads until `helpers` are ready. The caller pays for waking only the first.
  void offer(const executor::job& work, std::size_t helpers) noexcept {
    {
      const std::lock_guard lock{job_lock_};
      if (job_ != work) {
        job_ = work;
        ++job_changes_;
      }
    }
    const std::size_t blocked = work.blocked();
    if (const std::size_t wanted = std::min(helpers, where.helpers) + blocked; started_ < wanted)
      start(wanted);
    helpers = std::min(std::min(helpers, fair_share()) + blocked, started_.load());
    if (awake_ >= helpers) return;
    {
      const std::lock_guard lock{mutex_};
      if (awake_ >= helpers) return;
      called_ += helpers - awake_;
      set_awake(helpers);
    }
    wakeup_.notify_one();
  }

  placement where;  ///< It may change until the first offer.

 private:
  using clock = std::chrono::steady_clock;

  /// If the system refuses a thread, the pool goes on with those that it has.
  [[gnu::cold]] void start(std::size_t wanted) noexcept {
    const std::lock_guard lock{start_mutex_};
    if (!attempt([&, this] { threads_.make_room(wanted); })) return;
    const signals_blocked masked;
    for (::pthread_t made{}; threads_.size() < wanted; threads_.push_back(made)) {
      if (::pthread_create(&made, nullptr, serve, this) != 0) break;
      // The caller may be bound to one core, and a new thread would inherit that too.
      ::pthread_setaffinity_np(made, sizeof where.cpus, &where.cpus);
    }
    started_ = threads_.size();
  }

  /// The pools of the process that have a thread awake.
  [[gnu::visibility("default")]] static std::atomic<std::size_t>& pools_at_work() noexcept {
    static std::atomic<std::size_t> count{0};
    return count;
  }

  /// The threads of this pool that may be awake now. Each pool leaves one CPU to its caller.
  [[nodiscard]] std::size_t fair_share() const noexcept {
    const std::size_t pools =
        pools_at_work().load(std::memory_order_relaxed) + (awake_ == 0 ? 1 : 0);
    return std::min(
        where.helpers,
        std::max<std::size_t>(where.shared_cpus / std::max<std::size_t>(pools, 1), 1) - 1);
  }

  [[nodiscard]] bool too_many_awake(const executor::job& work) const noexcept {
    return awake_ > fair_share() + work.blocked();
  }

  /// Call it with `mutex_` held.
  void set_awake(std::size_t count) noexcept {
    if (awake_ == 0 && count != 0) ++pools_at_work();
    if (awake_ != 0 && count == 0) --pools_at_work();
    awake_ = count;
  }

  /// Returns when no work has come or is expected, or too many threads are awake. Then it holds
  /// `lock`, and no longer counts as awake.
  void work_until_idle(std::unique_lock<std::mutex>& lock) noexcept {
    executor::job work{nullptr};
    std::size_t changes_seen = 0;
    spinner spin;
    for (auto until = clock::now() + linger; clock::now() < until;) {
      if (changes_seen != job_changes_) {
        const std::lock_guard guard{job_lock_};
        work = job_;
        changes_seen = job_changes_;
      }
      if (too_many_awake(work)) {
        lock.lock();
        // Other threads may have gone to sleep meanwhile.
        if (too_many_awake(work)) {
          set_awake(awake_ - 1);
          return;
        }
        lock.unlock();
      }
      if (work()) {
        until = clock::now() + linger;
      } else if (work.expects_more()) {
        spin();
      } else {
        lock.lock();
        // A transfer that begins meanwhile either is seen here, or sees that this thread is gone.
        set_awake(awake_ - 1);
        if (!work.expects_more()) return;
        set_awake(awake_ + 1);
        lock.unlock();
      }
    }
    lock.lock();
    set_awake(awake_ - 1);
  }

  static void* serve(void* argument) noexcept {
    thread_pool& self = *static_cast<thread_pool*>(argument);
    ::pthread_setname_np(::pthread_self(), "ferry");
    std::unique_lock lock{self.mutex_};
    for (;;) {
      self.wakeup_.wait(lock, [&] { return self.called_ != 0 || self.stopping_; });
      if (self.stopping_) return nullptr;
      const std::size_t to_wake = std::min<std::size_t>(--self.called_, 4);
      lock.unlock();
      for (std::size_t i = 0; i < to_wake; ++i) self.wakeup_.notify_one();
      self.work_until_idle(lock);
    }
  }

  std::mutex start_mutex_;
  scratch_vector<::pthread_t> threads_;
  std::atomic<std::size_t> started_{0};

  std::mutex mutex_;
  std::condition_variable wakeup_;
  std::atomic<std::size_t> awake_{0};  ///< It includes the threads that are called but not yet up.
  std::size_t called_ = 0;
  bool stopping_ = false;
  std::atomic<std::size_t> job_changes_{0};

  // Each offer writes the lock, so it stays off the cache lines that idle threads poll.
  alignas(64) spin_lock job_lock_;
  executor::job job_{nullptr};
};

}  // namespace ferry::detail
