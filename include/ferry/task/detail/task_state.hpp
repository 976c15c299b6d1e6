#pragma once

#include <ferry/core/detail/fork_guard.hpp>
#include <ferry/core/error.hpp>
#include <ferry/staging/detail/call_monitor.hpp>
#include <ferry/task/task_progress.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>
#include <utility>

namespace ferry::detail {

/// What a `task` shares with the thread that runs it.
///
/// Both that thread and `cancel` call `claim`. The first to do so drops the function and finishes
/// the task.
class task_state : public call_monitor {
 public:
  task_state() = default;
  task_state(const task_state&) = delete;
  task_state& operator=(const task_state&) = delete;
  virtual ~task_state() = default;

  [[nodiscard]] bool claim() noexcept { return !claimed_.exchange(true); }

  /// Destroys the function, and so all that it has captured.
  virtual void drop_function() noexcept = 0;

  void finish(std::exception_ptr failure) noexcept {
    const std::lock_guard lock{mutex_};
    failure_ = std::move(failure);
    finished_ = true;
    changed_.notify_all();
  }

  [[nodiscard]] bool finished() const noexcept { return finished_; }
  [[nodiscard]] bool in_forked_child() const noexcept { return process_.in_forked_child(); }

  void wait() const {
    if (finished_) return;
    std::unique_lock lock = lock_to_wait();
    changed_.wait(lock, [this] { return finished_.load(); });
  }

  [[nodiscard]] bool wait_for(std::chrono::duration<double> most) const {
    if (finished_) return true;
    std::unique_lock lock = lock_to_wait();
    // The clock's own type would overflow for `duration::max()`.
    const std::chrono::duration<double> century = std::chrono::years{100};
    return changed_.wait_for(lock, std::clamp(most, -century, century),
                             [this] { return finished_.load(); });
  }

  /// After `wait`: throws the task's failure, if it has one. It may be called once.
  void take_outcome() {
    if (taken_.exchange(true))
      fail(errc::invalid_argument, "ferry::task: its result has been taken already");
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  void cancel() noexcept {
    if (finished_) return;
    cancelled_ = true;
    if (in_forked_child() || !claim()) return;
    drop_function();
    try {
      fail(errc::cancelled, "ferry::task: it was cancelled before it started");
    } catch (const std::exception&) {
      finish(std::current_exception());
    }
  }

  [[nodiscard]] task_progress progress() const noexcept {
    const std::lock_guard lock{mutex_};
    return progress_;
  }

  void begin_steps(std::size_t bytes) noexcept final {
    in_steps_ = true;
    publish({0, bytes});
  }
  void end_steps() noexcept final { in_steps_ = false; }

  void begin(std::size_t bytes) final {
    check();
    if (!in_steps_) publish({0, bytes});
    step_ = {progress_.done, bytes};
  }

  void advance(std::size_t part, std::size_t whole) final {
    const double share = static_cast<double>(part) / static_cast<double>(whole);
    reach(
        std::min(static_cast<std::size_t>(share * static_cast<double>(step_.total)), step_.total));
    check();
  }

  void end() noexcept final { reach(step_.total); }

  void extend(std::size_t bytes) noexcept final { publish({bytes, bytes}); }

  void check() const final {
    if (cancelled_) fail(errc::cancelled, "the task was cancelled");
    if (parent) parent->check();
  }

  /// The task that has spawned this one, if any. Cancelling it cancels this one's transfers too.
  std::shared_ptr<const call_monitor> parent;

 private:
  [[nodiscard]] std::unique_lock<std::mutex> lock_to_wait() const {
    if (in_forked_child())
      fail(errc::backend_failure, "ferry::task: a forked child cannot wait for its parent's task");
    return std::unique_lock{mutex_};
  }

  /// A strategy may start a transfer again, but the progress never goes back.
  void reach(std::size_t bytes) noexcept {
    publish({std::max(progress_.done, step_.done + bytes), progress_.total});
  }

  void publish(const task_progress& now) noexcept {
    const std::lock_guard lock{mutex_};
    progress_ = now;
  }

  const fork_guard process_{};  // nvcc with clang needs the braces
  std::atomic<bool> claimed_{false};
  std::atomic<bool> cancelled_{false};
  std::atomic<bool> finished_{false};
  std::atomic<bool> taken_{false};
  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  std::exception_ptr failure_;
  task_progress progress_;
  task_progress step_;  ///< The bytes before the current transfer, and its own.
  bool in_steps_ = false;
};

template <class Result>
struct task_result_state : task_state {
  std::optional<std::conditional_t<std::is_void_v<Result>, bool, Result>> result;
};

}  // namespace ferry::detail
