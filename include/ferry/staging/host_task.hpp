#pragma once

#include <ferry/executor/detail/task_queue.hpp>
#include <ferry/staging/resources.hpp>

#include <cstddef>
#include <utility>

namespace ferry::staging {

/// Host work of a strategy's own, which up to `helpers` of the executor's threads do while the
/// calling thread goes on. They take the pieces in ascending order. Destruction finishes the rest.
template <piece_function Work>
class host_task final : detail::task {
 public:
  host_task(resources& with, std::size_t pieces, std::size_t helpers, Work work) noexcept
      : tasks_{with.executor_->tasks()}, work_{std::move(work)} {
    if (pieces == 0) return;
    user_threads = &with.state_.user_threads;
    tasks_.post(*this, pieces);
    with.executor_->wake(helpers);
  }
  host_task(const host_task&) = delete;
  host_task& operator=(const host_task&) = delete;
  ~host_task() { tasks_.finish(*this); }

  /// Does the next piece on this thread. False if none is left to start.
  bool help() noexcept { return tasks_.help(*this); }

 private:
  void run(std::size_t piece) noexcept override { std::as_const(work_)(piece); }

  detail::task_queue& tasks_;
  Work work_;
};

}  // namespace ferry::staging
