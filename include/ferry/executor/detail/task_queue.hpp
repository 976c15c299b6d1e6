#pragma once

#include <ferry/core/detail/intrusive_list.hpp>
#include <ferry/core/detail/spin.hpp>

#include <atomic>
#include <cstddef>
#include <mutex>  // and with it steady_clock, since <chrono> is slow to parse

namespace ferry::detail {

/// Waking a thread takes 30 to 60 us, so an idle one polls this long for the next chunk or call.
inline constexpr std::chrono::microseconds linger{300};

/// Host work in numbered pieces, which any threads may do in any order.
class task {
 public:
  /// True before it is first posted, and once every piece has run.
  [[nodiscard]] bool done() const noexcept {
    return count_.unfinished.load(std::memory_order_acquire) == 0;
  }

  task* next = nullptr;  ///< Its link in the queue.
  /// Null unless a piece may run a user's function, which may block. Then it counts the helpers
  /// that are inside all such tasks of one engine.
  std::atomic<std::size_t>* user_threads = nullptr;

 protected:
  ~task() = default;

 private:
  friend class task_queue;

  virtual void run(std::size_t piece) noexcept = 0;

  std::size_t pieces_ = 0;
  // Every thread writes these counters, so they have a cache line to themselves.
  struct alignas(64) {
    std::atomic<std::size_t> claimed{0};  ///< It may go past the last piece.
    std::atomic<std::size_t> unfinished{0};
  } count_;
};

/// The tasks of an engine and its forks that still have pieces to claim.
///
/// Invariant: a task never depends on a helper. The thread that posts it can claim all its pieces,
/// and helpers never call the backend or wait for a stream. So a busy, sleeping or missing helper
/// costs speed and nothing else.
///
/// A user's function may block. So the functions of one engine get at most `limit` helpers, and
/// when another engine finds some of those blocked, the queue reports them to the executor.
class task_queue {
 public:
  explicit task_queue(std::size_t limit) noexcept : limit_{limit} {}

  /// `work` must stay where it is until it is done.
  void post(task& work, std::size_t pieces) noexcept {
    work.pieces_ = pieces;
    work.count_.claimed.store(0, std::memory_order_relaxed);
    work.count_.unfinished.store(pieces, std::memory_order_relaxed);
    note_activity(true);
    const std::lock_guard lock{lock_};
    tasks_.push_back(work);
    has_work_ = true;
    if (user_helpers_.size() > (work.user_threads != nullptr ? work.user_threads->load() : 0))
      count_blocked_helpers(work);
  }

  /// Runs one piece of `work` on this thread. False if no piece was left to claim.
  bool help(task& work) noexcept {
    if (work.count_.claimed.load(std::memory_order_relaxed) >= work.pieces_) return false;
    const std::size_t piece = claim(work);
    if (piece >= work.pieces_) return false;
    run_piece(work, piece);
    work.count_.unfinished.fetch_sub(1, std::memory_order_release);
    return true;
  }

  /// Helps until `work` is done.
  void finish(task& work) noexcept {
    while (help(work)) {
    }
    for (spinner spin; !work.done();) spin();
  }

  /// Stays with the oldest task until it has no piece left. Taking the lock for each short piece
  /// would cost fourteen threads half their time.
  bool help_with_oldest(bool user_functions_too) noexcept {
    if (!has_work_) return false;
    std::unique_lock lock{lock_};
    task* work = tasks_.empty() ? nullptr : &tasks_.front();
    std::size_t piece = 0;
    while (work != nullptr &&
           (!may_join(*work, user_functions_too) || (piece = claim(*work)) >= work->pieces_))
      work = work->next;
    if (work == nullptr) return false;
    user_helper self{work->user_threads};
    if (self.engine != nullptr) {
      ++*self.engine;
      user_helpers_.push_back(self);
    }
    lock.unlock();
    std::size_t finished = 0;
    for (; piece < work->pieces_; piece = claim(*work), ++finished) {
      if (self.engine != nullptr) self.since = clock::now();
      run_piece(*work, piece);
      if (self.engine != nullptr && self.since.exchange(between_pieces) == counted) --blocked_;
    }
    if (self.engine != nullptr) {
      lock.lock();
      user_helpers_.erase(self);
      --*self.engine;
      lock.unlock();
    }
    // The owner of the task may destroy it from here on.
    work->count_.unfinished.fetch_sub(finished, std::memory_order_release);
    return true;
  }

  [[nodiscard]] std::size_t blocked() const noexcept { return blocked_; }

  /// A transfer has begun, posted a task or ended. `more` says whether a task is likely soon.
  void note_activity(bool more) noexcept {
    last_active_.store(clock::now(), std::memory_order_relaxed);
    if (expects_more() != more) expects_more_ = more;
  }

  [[nodiscard]] bool expects_more() const noexcept { return expects_more_; }

  /// Whether nothing has happened for so long that the helpers will have gone to sleep.
  [[nodiscard]] bool paused() const noexcept {
    return clock::now() - last_active_.load(std::memory_order_relaxed) > linger;
  }

 private:
  using clock = std::chrono::steady_clock;

  // Reading one piece of a cached file takes a twentieth of this time.
  static constexpr std::chrono::milliseconds blocked_after{1};
  static constexpr clock::time_point between_pieces{};
  static constexpr clock::time_point counted = clock::time_point::max();

  /// A helper that is inside a task with a user's function.
  struct user_helper {
    std::atomic<std::size_t>* engine;
    std::atomic<clock::time_point> since{between_pieces};  ///< When its current piece began.
    user_helper* next = nullptr;
  };

  [[gnu::cold]] void count_blocked_helpers(const task& waiting) noexcept {
    const clock::time_point long_ago = clock::now() - blocked_after;
    for (user_helper* each = &user_helpers_.front(); each != nullptr; each = each->next) {
      clock::time_point since = each->since;
      if (since == between_pieces || since > long_ago || each->engine == waiting.user_threads)
        continue;
      // It is added first, because the helper subtracts it as soon as it sees `counted`.
      ++blocked_;
      if (!each->since.compare_exchange_strong(since, counted)) --blocked_;
    }
  }

  [[nodiscard]] bool may_join(const task& work, bool user_functions_too) const noexcept {
    return work.user_threads == nullptr || (user_functions_too && *work.user_threads < limit_);
  }

  static std::size_t claim(task& work) noexcept {
    return work.count_.claimed.fetch_add(1, std::memory_order_relaxed);
  }

  /// The thread with the last piece takes the task off the queue, so a queued task is never done.
  void run_piece(task& work, std::size_t piece) noexcept {
    if (piece + 1 == work.pieces_) {
      const std::lock_guard lock{lock_};
      tasks_.erase(work);
      if (tasks_.empty()) has_work_ = false;
    }
    work.run(piece);
  }

  // Idle helpers poll these, so they stay off the cache line that busy helpers write.
  alignas(64) std::atomic<bool> has_work_{false};
  std::atomic<bool> expects_more_{true};
  std::atomic<std::size_t> blocked_{0};
  const std::size_t limit_;
  alignas(64) spin_lock lock_;
  std::atomic<clock::time_point> last_active_;
  intrusive_list<task> tasks_;
  intrusive_list<user_helper> user_helpers_;
};

}  // namespace ferry::detail
