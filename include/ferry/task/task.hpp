#pragma once

#include <ferry/core/error.hpp>
#include <ferry/memory/detail/allocation.hpp>
#include <ferry/task/detail/task_state.hpp>
#include <ferry/task/task_progress.hpp>

#include <chrono>
#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

namespace ferry {

/// What a task's function may return: nothing, or a value that can be moved.
template <class Result>
concept task_result =
    std::is_void_v<Result> || (std::is_object_v<Result> && std::move_constructible<Result>);

/// Work that `spawn` has started. Destruction and assignment wait for it, and drop its result or
/// its exception. Several threads may call its members at once, except `get`. A default-constructed
/// task is ready, and has no result.
template <task_result Result>
class task {
 public:
  task() = default;
  task(detail::trusted_t, std::shared_ptr<detail::task_result_state<Result>> state) noexcept
      : state_{std::move(state)} {}

  task(task&&) noexcept = default;

  task& operator=(task&& other) noexcept {
    task taken{std::move(other)};
    state_.swap(taken.state_);
    return *this;
  }

  ~task() {
    detail::attempt([this] {
      wait();
      // The task's thread may hold the state a little longer, and must not be left with the result.
      if (state_) state_->result.reset();
    });
  }

  /// Whether its function has ended, and its device work is done.
  [[nodiscard]] bool ready() const noexcept { return !state_ || state_->finished(); }

  /// Blocks until it is ready. It does not throw the task's exception.
  void wait() const {
    if (state_) state_->wait();
  }

  /// Blocks until it is ready, or for the time `most`. It returns `ready()`.
  [[nodiscard]] bool wait_for(std::chrono::duration<double> most) const {
    return !state_ || state_->wait_for(most);
  }

  /// Waits, and returns the function's result or throws its exception. A second call throws
  /// `errc::invalid_argument`.
  Result get() {
    if (!state_) detail::fail(errc::invalid_argument, "ferry::task: it is empty");
    state_->wait();
    state_->take_outcome();
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a task that did not fail has one
    if constexpr (!std::is_void_v<Result>) return std::move(*state_->result);
  }

  /// Does not wait. The function's current transfer throws `errc::cancelled` at its next chunk, and
  /// so does each later one, also in the tasks that it spawns. A task that has not started never
  /// runs, and this call destroys its function.
  void cancel() const noexcept {
    if (state_) state_->cancel();
  }

  /// How far the function's current transfer has come. It does not wait for the task.
  [[nodiscard]] task_progress progress() const noexcept {
    return state_ ? state_->progress() : task_progress{};
  }

 private:
  std::shared_ptr<detail::task_result_state<Result>> state_;
};

}  // namespace ferry
