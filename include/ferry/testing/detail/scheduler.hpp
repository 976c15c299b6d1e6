#pragma once

#include <ferry/core/error.hpp>
#include <ferry/testing/detail/vector_clock.hpp>
#include <ferry/testing/finding.hpp>

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <random>
#include <utility>

namespace ferry::detail {

/// Runs the tasks of all checked streams, on whichever threads call it, in an order that the seed
/// chooses among the legal ones.
///
/// Invariant: a task's clock is fixed when it is pushed. It depends on the waits before the task,
/// and never on what has happened to run. The host's clock advances only through a wait or a
/// successful poll. A stream keeps each task until the host's clock has passed it.
class scheduler {
 public:
  using lock = std::unique_lock<std::mutex>;

  struct task {
    std::function<void()> run;
    testing::operation cause;
    std::shared_ptr<const bool> released = nullptr;  ///< If not null, it runs once this is true.
    std::size_t actor = 0;
    vector_clock clock{};  // NOLINT(readability-redundant-member-init): g++ warns of a missing one
    std::size_t polls = 0;
  };

  /// `runner` is called for each task, with the lock released.
  scheduler(std::uint64_t seed, std::function<void(task&)> runner)
      : seed_{seed}, random_{seed}, runner_{std::move(runner)}, streams_(1) {
    host_.set(host_actor, 1);
  }

  /// Every other member needs this lock.
  [[nodiscard]] lock acquire() { return lock{mutex_}; }

  /// The actor of a new stream. It reuses that of a closed one whose work the host has waited for.
  std::size_t open_stream() {
    for (std::size_t actor = 1; actor < streams_.size(); ++actor) {
      if (streams_[actor].closed && streams_[actor].tasks.empty()) {
        streams_[actor].closed = false;
        return actor;
      }
    }
    streams_.emplace_back();
    return streams_.size() - 1;
  }

  void close_stream(std::size_t actor) noexcept { streams_[actor].closed = true; }

  [[nodiscard]] std::uint64_t pushed(std::size_t actor) const noexcept {
    return streams_[actor].pushed();
  }
  [[nodiscard]] const vector_clock& host() const noexcept { return host_; }

  /// The task follows all that the host knows to be done, and step `step` of `other`.
  void push(lock& held, std::size_t actor, task next, std::size_t other = host_actor,
            std::uint64_t step = 0) {
    stream_queue& own = streams_[actor];
    next.actor = actor;
    next.clock = host_;
    if (!own.tasks.empty()) next.clock.join(own.tasks.back().clock);
    if (step > host_[other]) next.clock.join(streams_[other].at(step).clock);
    next.clock.set(actor, own.pushed() + 1);
    own.tasks.push_back(std::move(next));
    host_.set(host_actor, host_[host_actor] + 1);
    run_some(held);
  }

  bool reached(lock& held, std::size_t actor, std::uint64_t step) {
    run_some(held);
    // A loop that polls must end.
    if (streams_[actor].done < step && ++streams_[actor].at(step).polls > max_polls) {
      while (streams_[actor].done < step && run_one(held, &streams_[actor].at(step).clock)) {
      }
    }
    check_device();
    if (streams_[actor].done < step) return false;
    advance_host(actor, step);
    return true;
  }

  void wait(lock& held, std::size_t actor, std::uint64_t step) {
    while (streams_[actor].done < step && !faulted_) {
      if (!run_one(held, &streams_[actor].at(step).clock)) changed_.wait(held);
    }
    check_device();
    advance_host(actor, step);
  }

  void wait_for_all(lock& held) {
    for (std::size_t actor = 1; actor < streams_.size(); ++actor) wait(held, actor, pushed(actor));
  }

  /// Runs every task that can run, without advancing the host's clock.
  void drain(lock& held) {
    while (run_one(held, nullptr)) {
    }
  }

  /// A hold has been released.
  void wake() noexcept { changed_.notify_all(); }

  /// No further task runs, and each wait fails.
  void fault() noexcept {
    faulted_ = true;
    changed_.notify_all();
  }

  void check_device() const {
    if (faulted_) fail(errc::device_fault, "the checker has faulted the device");
  }

  /// The latest clock that precedes every future access.
  [[nodiscard]] vector_clock floor() const {
    vector_clock lowest = host_;
    for (std::size_t actor = 1; actor < streams_.size(); ++actor) {
      const stream_queue& each = streams_[actor];
      if (each.done == each.pushed()) continue;
      lowest.meet(each.tasks[each.done - each.retired].clock);
    }
    return lowest;
  }

 private:
  static constexpr std::uint64_t latest_seed = 0;
  static constexpr std::uint64_t earliest_seed = 1;
  static constexpr std::size_t max_polls = 1000;

  struct stream_queue {
    [[nodiscard]] std::uint64_t pushed() const noexcept { return retired + tasks.size(); }
    task& at(std::uint64_t step) { return tasks[step - retired - 1]; }

    std::deque<task> tasks;     ///< The steps after `retired`.
    std::uint64_t retired = 0;  ///< The steps that the host knows to be done.
    std::uint64_t done = 0;
    bool running = false;
    bool closed = false;
  };

  /// The next task of a stream, if it can run now.
  task* ready_in(stream_queue& each) {
    if (faulted_ || each.running || each.done == each.pushed()) return nullptr;
    task& next = each.at(each.done + 1);
    for (std::size_t actor = 1; actor < streams_.size(); ++actor) {
      if (actor != next.actor && next.clock[actor] > streams_[actor].done) return nullptr;
    }
    return !next.released || *next.released ? &next : nullptr;
  }

  /// With `latest_seed`, the most recent ready task that `goal` depends on. Otherwise a random one.
  task* choose(const vector_clock* goal) {
    task* chosen = nullptr;
    std::size_t candidates = 0;
    for (stream_queue& each : streams_) {
      task* const next = ready_in(each);
      if (next == nullptr) continue;
      if (seed_ != latest_seed) {
        if (random_() % ++candidates == 0) chosen = next;
      } else if ((goal == nullptr || (*goal)[next->actor] > each.done) &&
                 (chosen == nullptr || next->clock[host_actor] > chosen->clock[host_actor])) {
        chosen = next;
      }
    }
    return chosen;
  }

  bool run_one(lock& held, const vector_clock* goal) {
    task* const next = choose(goal);
    if (next == nullptr) return false;
    stream_queue& own = streams_[next->actor];
    own.running = true;
    held.unlock();
    runner_(*next);
    next->run = nullptr;
    held.lock();
    own.running = false;
    ++own.done;
    changed_.notify_all();
    return true;
  }

  /// Runs some tasks, as a device would while the host is busy. The seed sets how many.
  void run_some(lock& held) {
    if (seed_ == latest_seed) return;
    while ((seed_ == earliest_seed || random_() % 8 <= seed_ % 6) && run_one(held, nullptr)) {
    }
  }

  /// Advances the host's clock past that step, and drops the tasks that it now knows to be done.
  void advance_host(std::size_t actor, std::uint64_t step) {
    if (step <= host_[actor]) return;
    host_.join(streams_[actor].at(step).clock);
    for (std::size_t other = 1; other < streams_.size(); ++other) {
      for (stream_queue& each = streams_[other]; each.retired < host_[other]; ++each.retired)
        each.tasks.pop_front();
    }
  }

  std::uint64_t seed_;
  std::mt19937_64 random_;
  std::function<void(task&)> runner_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<stream_queue> streams_;  ///< By actor. The host's is empty.
  vector_clock host_;
  bool faulted_ = false;
};

}  // namespace ferry::detail
