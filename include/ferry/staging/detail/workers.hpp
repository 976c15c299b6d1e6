#pragma once

#include <ferry/core/detail/intrusive_list.hpp>
#include <ferry/core/detail/spin.hpp>
#include <ferry/core/error.hpp>
#include <ferry/staging/detail/cpu_count.hpp>

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstddef>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace ferry::detail {

/// Host work in numbered pieces, which any threads may do in any order.
class job {
 public:
  /// True before it is first posted, and once every piece has run.
  [[nodiscard]] bool done() const noexcept {
    return count_.unfinished.load(std::memory_order_acquire) == 0;
  }

  job* next = nullptr;  ///< For the workers' queue.
  /// Null unless a piece may run a user's function, which may block. Then it counts the workers in
  /// all such jobs of one caller.
  std::atomic<std::size_t>* user_threads = nullptr;

 protected:
  ~job() = default;

 private:
  friend class workers;

  virtual void run(std::size_t piece) noexcept = 0;

  std::size_t pieces_ = 0;
  // Every thread writes these, so they keep off the lines that describe the work.
  struct alignas(64) {
    std::atomic<std::size_t> claimed{0};  ///< It goes on past the last piece.
    std::atomic<std::size_t> unfinished{0};
  } count_;
};

/// The copying threads of an engine and its forks.
///
/// Invariant: a job never depends on a worker. Whoever posts one can claim all its pieces, and
/// workers only copy memory: they never call the backend or wait for a stream. So a busy, sleeping
/// or missing worker costs speed and nothing else.
///
/// A worker that loses its core holds up a whole ring. So the crews that are at work in a process
/// divide its CPUs equally, unless a user chose their threads.
///
/// A user's function may block. One caller's functions get at most `limit()` workers, and when
/// another caller finds some of those stuck, it starts others in their place.
class workers {
 public:
  /// `threads` counts the caller; 0 chooses. With the others `on_leave`, it does their work too.
  explicit workers(std::size_t threads, bool on_leave = false)
      : cpus_{threads != 0 ? unlimited : usable_cpus()},
        threads_wanted_{threads != 0 ? threads : std::min(cpus_, default_threads)},
        limit_{on_leave ? 0 : threads_wanted_ - 1} {}

  workers(const workers&) = delete;
  workers& operator=(const workers&) = delete;

  ~workers() {
    {
      const std::lock_guard lock{sleep_mutex_};
      stopping_ = true;
    }
    alarm_.notify_all();
    for (const std::unique_ptr<worker>& each : threads_) each->thread.join();
    set_awake(0);
  }

  /// Whether the caller was meant to be the only thread.
  [[nodiscard]] bool alone() const noexcept { return threads_wanted_ == 1; }

  /// The most threads that can help a caller.
  [[nodiscard]] std::size_t limit() const noexcept { return limit_; }

  /// Starts threads until there are `helpers`, as far as the limit and the system allow.
  void start(std::size_t helpers) noexcept {
    helpers = std::min(helpers, limit_) + stuck_;
    if (started_ >= helpers) return;
    const std::lock_guard lock{start_mutex_};
    const signals_blocked inherited;
    attempt([&, this] {
      threads_.reserve(helpers);
      while (threads_.size() < helpers) {
        auto made = std::make_unique<worker>();
        made->thread = std::thread{[this, self = made.get()] { serve(*self); }};
        // The caller may be bound to one core, which a new thread inherits.
        ::pthread_setaffinity_np(made->thread.native_handle(), sizeof affinity_, &affinity_);
        threads_.push_back(std::move(made));
      }
    });
    started_ = threads_.size();
  }

  /// Gets `helpers` of the started threads ready. The caller pays for waking only the first.
  void rouse(std::size_t helpers) noexcept {
    if (awake_ + stuck_ >= started_ || awake_ >= helpers) return;
    helpers = std::min(helpers, fair_share());
    if (awake_ >= helpers) return;
    {
      const std::lock_guard lock{sleep_mutex_};
      helpers = std::min(helpers, started_ - std::min(started_.load(), stuck_.load()));
      if (awake_ >= helpers) return;
      called_ += helpers - awake_;
      set_awake(helpers);
    }
    alarm_.notify_one();
  }

  /// Wakes one more, unless `most` are awake.
  void reinforce(std::size_t most) noexcept { rouse(std::min(awake_ + 1, most)); }

  /// Offers `pieces` of `work`, which must stay where it is until it is done.
  void post(job& work, std::size_t pieces, std::size_t helpers) noexcept {
    work.pieces_ = pieces;
    work.count_.claimed.store(0, std::memory_order_relaxed);
    work.count_.unfinished.store(pieces, std::memory_order_relaxed);
    {
      const std::lock_guard lock{queue_lock_};
      queue_.push_back(work);
      has_work_ = true;
    }
    if (in_user_jobs_ > (work.user_threads != nullptr ? work.user_threads->load() : 0)) {
      note_stuck_workers(work);
      start(helpers);
    }
    rouse(helpers);
  }

  /// Runs one piece of `work` on this thread. False if none was left to claim.
  bool help(job& work) noexcept {
    if (work.count_.claimed.load(std::memory_order_relaxed) >= work.pieces_) return false;
    const std::size_t piece = claim(work);
    if (piece >= work.pieces_) return false;
    run_piece(work, piece);
    work.count_.unfinished.fetch_sub(1, std::memory_order_release);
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

  // A piece of a cached file takes a twentieth of this.
  static constexpr std::chrono::milliseconds stuck_after{1};

  using clock = std::chrono::steady_clock;

  struct alignas(64) worker {
    static constexpr clock::time_point outside{};
    static constexpr clock::time_point stuck = clock::time_point::max();

    std::thread thread;
    /// When its piece of a job with a user's function began, or one of those two.
    std::atomic<clock::time_point> since{outside};
    std::atomic<const void*> caller{nullptr};  ///< That job's `user_threads`.
  };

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

  /// The crews that have a worker awake.
  static std::atomic<std::size_t>& crews_at_work() noexcept {
    static std::atomic<std::size_t> count{0};
    return count;
  }

  /// The workers that may be awake now. Each crew has a caller too.
  [[nodiscard]] std::size_t fair_share() const noexcept {
    const std::size_t crews =
        crews_at_work().load(std::memory_order_relaxed) + (awake_ == 0 ? 1 : 0);
    return std::min(limit_, std::max<std::size_t>(cpus_ / std::max<std::size_t>(crews, 1), 1) - 1);
  }

  /// Call it with `sleep_mutex_` held.
  void set_awake(std::size_t count) noexcept {
    if (awake_ == 0 && count != 0) ++crews_at_work();
    if (awake_ != 0 && count == 0) --crews_at_work();
    awake_ = count;
  }

  /// Workers that are stuck in other callers' functions no longer count as awake.
  [[gnu::cold]] void note_stuck_workers(const job& waiting) noexcept {
    const clock::time_point long_ago = clock::now() - stuck_after;
    const std::lock_guard started{start_mutex_};
    const std::lock_guard lock{sleep_mutex_};
    for (const std::unique_ptr<worker>& each : threads_) {
      clock::time_point since = each->since;
      if (since == worker::outside || since > long_ago || each->caller == waiting.user_threads ||
          !each->since.compare_exchange_strong(since, worker::stuck))
        continue;
      ++stuck_;
      set_awake(awake_ - 1);
    }
  }

  void run_users_piece(worker& self, job& work, std::size_t piece) noexcept {
    self.caller = work.user_threads;
    self.since = clock::now();
    run_piece(work, piece);
    if (self.since.exchange(worker::outside) != worker::stuck) return;
    const std::lock_guard lock{sleep_mutex_};
    --stuck_;
    set_awake(awake_ + 1);
  }

  [[nodiscard]] bool has_room(const job& work) const noexcept {
    return work.user_threads == nullptr || *work.user_threads < limit_;
  }

  static std::size_t claim(job& work) noexcept {
    return work.count_.claimed.fetch_add(1, std::memory_order_relaxed);
  }

  /// Whoever has a job's last piece takes it off the queue. So a queued job is never done.
  void run_piece(job& work, std::size_t piece) noexcept {
    if (piece + 1 == work.pieces_) {
      const std::lock_guard lock{queue_lock_};
      queue_.erase(work);
      if (queue_.empty()) has_work_ = false;
    }
    work.run(piece);
  }

  /// Stays with the oldest job until it has no piece left. Taking the lock for each short piece
  /// would cost fourteen threads half their time.
  bool work_once(worker& self) noexcept {
    if (!has_work_) return false;
    std::unique_lock lock{queue_lock_};
    job* work = queue_.empty() ? nullptr : &queue_.front();
    std::size_t piece = 0;
    while (work != nullptr && (!has_room(*work) || (piece = claim(*work)) >= work->pieces_))
      work = work->next;
    if (work == nullptr) return false;
    std::atomic<std::size_t>* const user_threads = work->user_threads;
    if (user_threads != nullptr) {
      ++*user_threads;
      ++in_user_jobs_;
    }
    lock.unlock();
    std::size_t finished = 0;
    for (; piece < work->pieces_; piece = claim(*work), ++finished)
      user_threads != nullptr ? run_users_piece(self, *work, piece) : run_piece(*work, piece);
    if (user_threads != nullptr) {
      --in_user_jobs_;
      --*user_threads;
    }
    // The last touch: the job's owner may destroy it from here on.
    work->count_.unfinished.fetch_sub(finished, std::memory_order_release);
    return true;
  }

  /// False if it stopped because too many were awake.
  bool work_until_idle(worker& self) noexcept {
    spinner spin;
    for (auto until = clock::now() + linger; clock::now() < until;) {
      if (awake_ > fair_share()) return false;
      if (work_once(self)) {
        until = clock::now() + linger;
      } else {
        spin();
      }
    }
    return true;
  }

  void serve(worker& self) noexcept {
    ::pthread_setname_np(::pthread_self(), "ferry");
    std::unique_lock lock{sleep_mutex_};
    for (;;) {
      alarm_.wait(lock, [this] { return called_ != 0 || stopping_; });
      if (stopping_) return;
      const std::size_t to_wake = std::min<std::size_t>(--called_, 4);
      lock.unlock();
      for (std::size_t i = 0; i < to_wake; ++i) alarm_.notify_one();
      for (bool needed = true; needed;) {
        const bool idle = work_until_idle(self);
        lock.lock();
        // Others may have made way meanwhile.
        needed = !idle && awake_ <= fair_share();
        if (needed) lock.unlock();
      }
      set_awake(awake_ - 1);
    }
  }

  const std::size_t cpus_;
  const std::size_t threads_wanted_;
  const std::size_t limit_;
  std::mutex start_mutex_;
  const cpu_set_t affinity_ = process_cpus();
  std::vector<std::unique_ptr<worker>> threads_;
  std::atomic<std::size_t> started_{0};

  std::mutex sleep_mutex_;
  std::condition_variable alarm_;
  std::atomic<std::size_t> awake_{0};  ///< Those called and not yet up count too.
  std::atomic<std::size_t> stuck_{0};  ///< They count neither as awake nor as asleep.
  std::size_t called_ = 0;
  bool stopping_ = false;

  // Idle workers poll the flag, so it keeps off the cache line that busy ones write.
  alignas(64) std::atomic<bool> has_work_{false};
  alignas(64) spin_lock queue_lock_;
  intrusive_list<job> queue_;
  std::atomic<std::size_t> in_user_jobs_{0};
};

}  // namespace ferry::detail
