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
#include <vector>

namespace ferry::detail {

/// Runs the tasks of all checked streams, on whichever threads call it, in an order that the seed
/// chooses among the legal ones.
///
/// Invariant: a task's clock is fixed when it is pushed, by the waits that precede it and by
/// nothing that has merely happened to run. The host's clock moves only when a wait or a poll tells
/// it so. A line keeps its tasks until then.
class scheduler {
 public:
  using lock = std::unique_lock<std::mutex>;

  struct task {
    std::function<void()> run;
    testing::operation cause;
    std::shared_ptr<const bool> released = nullptr;  ///< If not null, it waits for that.
    std::size_t actor = 0;
    vector_clock clock{};  // NOLINT(readability-redundant-member-init): g++ warns of a missing one
    std::size_t polls = 0;
  };

  /// `runner` is called for each task, with the lock released.
  scheduler(std::uint64_t seed, std::function<void(task&)> runner)
      : seed_{seed}, random_{seed}, runner_{std::move(runner)}, lines_(1) {
    host_.set(host_actor, 1);
  }

  /// Every other call needs it.
  [[nodiscard]] lock enter() { return lock{mutex_}; }

  /// The actor of a new stream. One whose work the host knows to be over may go on as another.
  std::size_t open() {
    for (std::size_t actor = 1; actor < lines_.size(); ++actor) {
      if (lines_[actor].closed && lines_[actor].tasks.empty()) {
        lines_[actor].closed = false;
        return actor;
      }
    }
    lines_.emplace_back();
    return lines_.size() - 1;
  }

  void close(std::size_t actor) noexcept { lines_[actor].closed = true; }

  [[nodiscard]] std::uint64_t pushed(std::size_t actor) const noexcept {
    return lines_[actor].pushed();
  }
  [[nodiscard]] const vector_clock& host() const noexcept { return host_; }

  /// The task follows all that the host knows to be done, and step `step` of `other`.
  void push(lock& held, std::size_t actor, task next, std::size_t other = host_actor,
            std::uint64_t step = 0) {
    line& own = lines_[actor];
    next.actor = actor;
    next.clock = host_;
    if (!own.tasks.empty()) next.clock.join(own.tasks.back().clock);
    if (step > host_[other]) next.clock.join(lines_[other].at(step).clock);
    next.clock.set(actor, own.pushed() + 1);
    own.tasks.push_back(std::move(next));
    host_.set(host_actor, host_[host_actor] + 1);
    wander(held);
  }

  bool reached(lock& held, std::size_t actor, std::uint64_t step) {
    wander(held);
    // A loop that polls must end.
    if (lines_[actor].done < step && ++lines_[actor].at(step).polls > patience) {
      while (lines_[actor].done < step && run_one(held, &lines_[actor].at(step).clock)) {
      }
    }
    check_device();
    if (lines_[actor].done < step) return false;
    learn(actor, step);
    return true;
  }

  void wait(lock& held, std::size_t actor, std::uint64_t step) {
    while (lines_[actor].done < step && !faulted_) {
      if (!run_one(held, &lines_[actor].at(step).clock)) changed_.wait(held);
    }
    check_device();
    learn(actor, step);
  }

  void wait_for_all(lock& held) {
    for (std::size_t actor = 1; actor < lines_.size(); ++actor) wait(held, actor, pushed(actor));
  }

  /// Runs all that can run, and tells the host nothing.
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

  /// What precedes every access that is still to come.
  [[nodiscard]] vector_clock floor() const {
    vector_clock lowest = host_;
    for (std::size_t actor = 1; actor < lines_.size(); ++actor) {
      const line& each = lines_[actor];
      if (each.done == each.pushed()) continue;
      lowest.meet(each.tasks[each.done - each.known].clock);
    }
    return lowest;
  }

 private:
  static constexpr std::uint64_t latest = 0;
  static constexpr std::uint64_t earliest = 1;
  static constexpr std::size_t patience = 1000;

  struct line {
    [[nodiscard]] std::uint64_t pushed() const noexcept { return known + tasks.size(); }
    task& at(std::uint64_t step) { return tasks[step - known - 1]; }

    std::deque<task> tasks;  ///< The steps after `known`.
    std::uint64_t known = 0;
    std::uint64_t done = 0;
    bool running = false;
    bool closed = false;
  };

  /// The next task of a line, if it can run now.
  task* ready_in(line& each) {
    if (faulted_ || each.running || each.done == each.pushed()) return nullptr;
    task& next = each.at(each.done + 1);
    for (std::size_t actor = 1; actor < lines_.size(); ++actor) {
      if (actor != next.actor && next.clock[actor] > lines_[actor].done) return nullptr;
    }
    return !next.released || *next.released ? &next : nullptr;
  }

  /// Running late, it takes only what `goal` needs, and of that what was pushed last.
  task* choose(const vector_clock* goal) {
    task* chosen = nullptr;
    std::size_t candidates = 0;
    for (line& each : lines_) {
      task* const next = ready_in(each);
      if (next == nullptr) continue;
      if (seed_ != latest) {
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
    line& own = lines_[next->actor];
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

  /// What the device does while the host is busy. Each seed has a pace of its own.
  void wander(lock& held) {
    if (seed_ == latest) return;
    while ((seed_ == earliest || random_() % 8 <= seed_ % 6) && run_one(held, nullptr)) {
    }
  }

  void learn(std::size_t actor, std::uint64_t step) {
    if (step <= host_[actor]) return;
    host_.join(lines_[actor].at(step).clock);
    for (std::size_t other = 1; other < lines_.size(); ++other) {
      for (line& each = lines_[other]; each.known < host_[other]; ++each.known)
        each.tasks.pop_front();
    }
  }

  std::uint64_t seed_;
  std::mt19937_64 random_;
  std::function<void(task&)> runner_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<line> lines_;  ///< By actor. The host's is empty.
  vector_clock host_;
  bool faulted_ = false;
};

}  // namespace ferry::detail
