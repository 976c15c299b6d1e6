#pragma once

#include <ferry/core/detail/finally.hpp>
#include <ferry/core/detail/signal_mask.hpp>
#include <ferry/engine/basic_engine.hpp>
#include <ferry/task/detail/task_state.hpp>

#include <sched.h>
#include <unistd.h>

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace ferry::detail {

template <class Engine>
struct queued_task {
  std::shared_ptr<task_state> state;
  void (*run)(task_state& state, Engine& side);
  event after;                       ///< What the spawning engine had queued.
  sigset_t blocked = signal_mask();  ///< The signals that the spawning thread blocked.
};

/// The threads and the forks that run one engine's tasks.
///
/// Invariant: each running task has a thread and a fork to itself, and there are never more forks
/// than threads. A task gives both back before it shows as finished, so that the next one finds
/// them, with their staging, and starts no others.
template <class Engine>
class task_pool final : public background_work {
 public:
  task_pool(Engine root, std::size_t most_threads)
      : shared_{std::make_shared<shared>(std::move(root))}, most_threads_{most_threads} {
    threads_.reserve(most_threads);
    shared_->idle_forks.reserve(most_threads);
  }

  /// Waits for all tasks, except one that destroys its own engine.
  ~task_pool() override {
    {
      const std::lock_guard lock{shared_->mutex};
      shared_->stopping = true;
    }
    shared_->wakeup.notify_all();
    for (std::thread& each : threads_)
      each.get_id() == std::this_thread::get_id() ? each.detach() : each.join();
  }

  void start(queued_task<Engine> next) {
    {
      const std::lock_guard lock{shared_->mutex};
      if (shared_->unfinished >= threads_.size() && threads_.size() < most_threads_) add_thread();
      shared_->waiting.push_back(std::move(next));
      ++shared_->unfinished;
    }
    shared_->wakeup.notify_one();
  }

  void trim() override {
    while (shared_->take_idle_fork()) {
    }
  }

 private:
  struct shared {
    explicit shared(Engine first) : root{std::move(first)} {}

    /// Takes the fork that was used last, if any is idle.
    std::optional<Engine> take_idle_fork() {
      const std::lock_guard lock{mutex};
      if (idle_forks.empty()) return std::nullopt;
      std::optional<Engine> taken{std::move(idle_forks.back())};
      idle_forks.pop_back();
      return taken;
    }

    Engine root;  ///< The threads only fork it. The user's own engine may move meanwhile.
    std::mutex mutex;
    std::condition_variable wakeup;
    std::deque<queued_task<Engine>> waiting;
    std::vector<Engine> idle_forks;
    std::size_t unfinished = 0;
    bool stopping = false;
  };

  /// If the system refuses a thread, the task waits for one of the others.
  void add_thread() {
    const signals_blocked masked;
    try {
      threads_.emplace_back([all = shared_] { serve(*all); });
    } catch (const std::system_error& refusal) {
      if (threads_.empty()) fail(errc::backend_failure, "no thread could start: ", refusal.what());
    }
  }

  static void serve(shared& all) {
    ::pthread_setname_np(::pthread_self(), "ferry-task");
    // The spawning thread may be bound to one core, and this one has inherited that.
    if (cpu_set_t cpus; ::sched_getaffinity(::getpid(), sizeof cpus, &cpus) == 0)
      ::sched_setaffinity(0, sizeof cpus, &cpus);
    for (;;) {
      std::unique_lock lock{all.mutex};
      all.wakeup.wait(lock, [&] { return !all.waiting.empty() || all.stopping; });
      if (all.waiting.empty()) return;
      const queued_task<Engine> next = std::move(all.waiting.front());
      all.waiting.pop_front();
      lock.unlock();
      const bool claimed = next.state->claim();
      std::exception_ptr failure = claimed ? run(all, next) : nullptr;
      lock.lock();
      --all.unfinished;
      lock.unlock();
      if (claimed) next.state->finish(std::move(failure));
    }
  }

  /// Returns when the task's device work is done, with its first failure.
  // NOLINTNEXTLINE(bugprone-exception-escape): a fork that has synchronized has its state
  static std::exception_ptr run(shared& all, const queued_task<Engine>& task) noexcept {
    std::exception_ptr failure;
    const auto noting_failure = [&failure](auto action) {
      try {
        action();
        return true;
      } catch (...) {
        if (!failure) failure = std::current_exception();
        return false;
      }
    };
    std::optional<Engine> side = all.take_idle_fork();
    if (side || noting_failure([&] { side = all.root.fork(); })) {
      noting_failure([&] {
        state_of(*side).counts = {};
        side->wait(task.after);
        state_of(*side).staging.monitor = task.state;
        call_function(all, task, *side);
      });
      // The first wait may only throw the error that a destructor has left.
      const auto finish = [&] { side->synchronize(); };
      bool finished = noting_failure(finish);
      if (!finished) finished = noting_failure(finish);
      // An idle fork with an exposed stream would hold back the memory that other engines free.
      if (finished && side && !state_of(*side).stream_info->exposed()) {
        state_of(*side).staging.monitor = nullptr;
        const std::lock_guard lock{all.mutex};
        all.idle_forks.push_back(std::move(*side));
      }
      side.reset();
    }
    task.state->drop_function();
    return failure;
  }

  /// The user's code may call CUDA itself or start programs. So it gets the engine's device, and
  /// the signal mask of the thread that spawned it.
  static void call_function(shared& all, const queued_task<Engine>& task, Engine& side) {
    driver& device = *state_of(all.root).shared->device;
    const auto outside = device.enter(nullptr);
    sigset_t idle{};
    ::pthread_sigmask(SIG_SETMASK, &task.blocked, &idle);
    const finally restore{[&] {
      ::pthread_sigmask(SIG_SETMASK, &idle, nullptr);
      device.leave(outside);
    }};
    task.run(*task.state, side);
  }

  std::shared_ptr<shared> shared_;
  std::size_t most_threads_;
  std::vector<std::thread> threads_;
};

}  // namespace ferry::detail
