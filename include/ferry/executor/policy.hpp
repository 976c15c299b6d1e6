#pragma once

#include <ferry/core/detail/thread_id.hpp>
#include <ferry/executor/detail/task_queue.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <utility>

namespace ferry {
namespace executor {

/// The axis of the policies that decide whose threads help the caller to copy.
struct axis {};

/// A request for help with the copies of an engine and its forks. Any thread may call a copy of it
/// at any time, even after the engine is gone, or never: the engine's caller can finish alone.
class job {
 public:
  /// For ferry's own use.
  explicit job(std::shared_ptr<detail::task_queue> tasks) noexcept : tasks_{std::move(tasks)} {}

  /// Helps with one chunk until it has no piece left. False, at once, if no chunk needs help.
  bool operator()() const noexcept {
    // The thread that offered the job has a call of its own to finish, which another engine's
    // blocking function must not hold up.
    return tasks_ && tasks_->help_with_oldest(offered_by_ != detail::this_thread_id());
  }

  /// The helpers that a user's function is blocking while a fork's chunks wait. An executor may
  /// start that many more threads.
  [[nodiscard]] std::size_t blocked() const noexcept { return tasks_ ? tasks_->blocked() : 0; }

  /// Whether another chunk is likely within microseconds, so that an idle thread should poll for a
  /// while before it sleeps. It is false once a call that came after a pause has ended.
  [[nodiscard]] bool expects_more() const noexcept { return tasks_ && tasks_->expects_more(); }

  /// All jobs of an engine and its forks are equal.
  friend bool operator==(const job& a, const job& b) noexcept { return a.tasks_ == b.tasks_; }

 private:
  std::shared_ptr<detail::task_queue> tasks_;
  ::pid_t offered_by_ = detail::this_thread_id();
};

}  // namespace executor

/// Lends threads to an engine. The engine asks `concurrency()` once, for the most helpers that it
/// could get. For each chunk it then calls `offer(job, helpers)`, which should have up to `helpers`
/// threads call `job()`, and should not wait for them. Forks may call `offer` at the same time.
template <class Policy>
concept executor_policy =
    std::same_as<typename Policy::axis, executor::axis> && std::move_constructible<Policy> &&
    requires(Policy& policy, executor::job job, std::size_t helpers) {
      { std::as_const(policy).concurrency() } -> std::convertible_to<std::size_t>;
      { policy.offer(std::move(job), helpers) } noexcept;
    };

namespace executor {

/// Specialise as `true` if `offer` makes no CUDA call and never blocks, so that a CUDA host
/// function may call it. Otherwise the async calls use an `executor::pool` of the same concurrency.
template <executor_policy Policy>
inline constexpr bool enable_in_host_functions = false;

}  // namespace executor
}  // namespace ferry
