#pragma once

#include <ferry/backend/detail/host/checking.hpp>
#include <ferry/backend/detail/host/queue.hpp>
#include <ferry/core/error.hpp>
#include <ferry/testing/detail/race_detector.hpp>
#include <ferry/testing/detail/scheduler.hpp>
#include <ferry/testing/finding.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace ferry::detail {

/// The call of ferry's that this thread is making.
inline testing::operation current_call() noexcept {
  return {host_activity::get().call, host_activity::get().where};
}

/// CUDA crashes if one thread uses a stream while another begins or ends a capture on it. This
/// class detects that on one stream, whichever of the two came first.
///
/// A call of the stream's own engine makes the calling thread the stream's owner. A user who passes
/// the stream explicitly is trusted to know its owner, unless it is capturing. Any other use is a
/// hazard if another thread captures the stream with no call of that engine in between.
class capture_race_detector {
 public:
  explicit capture_race_detector(race_report& findings) noexcept : findings_{findings} {}

  void begin_call() noexcept {
    if (capturer_ && !capturer_->is_this_thread()) capturer_.reset();
    last_use_.reset();
  }

  void begin_capture() noexcept {
    capturer_ = thread_use{};
    if (last_use_ && !last_use_->is_this_thread()) report(*last_use_);
  }

  void use(bool by_own_engine, bool capturing) noexcept {
    const thread_use now;
    const std::string_view call = now.by.name;
    const bool named = call == host_activity::no_call || call == "wait" || call == "used_on";
    if (by_own_engine || (named && !capturing)) return;
    if (capturer_ && !capturer_->is_this_thread()) report(now);
    if (!named) last_use_ = now;
  }

 private:
  struct thread_use {
    [[nodiscard]] bool is_this_thread() const noexcept {
      return thread == std::this_thread::get_id();
    }

    std::thread::id thread = std::this_thread::get_id();
    testing::operation by = current_call();
  };

  void report(const thread_use& use) noexcept {
    findings_.add(testing::flaw::misuse, use.by, {},
                  join("misuse: ", race_report::text_of(use.by),
                       " uses a stream that another thread captures"));
  }

  race_report& findings_;
  std::optional<thread_use> capturer_;  ///< The thread that began the latest capture.
  std::optional<thread_use> last_use_;  ///< The latest use that is a possible hazard.
};

/// A graph capture. Its tasks are kept in the order of submission, which is a legal order to run.
struct capture_log {
  static capture_id next_id() noexcept {
    static std::atomic<std::uint64_t> last{0};
    return capture_id{++last};
  }

  capture_id id = next_id();
  std::vector<scheduler::task> tasks;
  const char* invalidated_by = nullptr;
  bool ended = false;
};

/// A stream whose tasks a `scheduler` runs. It refuses what CUDA refuses, under capture too, and
/// reports a use that could race with another thread's capture.
class checked_queue final : public host_queue {
 public:
  static std::shared_ptr<host_queue> start(std::shared_ptr<scheduler> runner,
                                           race_report& findings) {
    auto queue = std::make_shared<checked_queue>(std::move(runner), findings);
    queue->self_while_open_ = queue;
    return queue;
  }

  /// `runner` keeps `findings` alive, and its lock guards them.
  checked_queue(std::shared_ptr<scheduler> runner, race_report& findings)
      : scheduler_{std::move(runner)}, capture_races_{findings} {
    const scheduler::lock held = scheduler_->acquire();
    actor_ = scheduler_->open_stream();
  }

  /// Null if the stream was made before the checker.
  static checked_queue* of(stream_ref stream, const scheduler& runner) {
    auto* const queue = dynamic_cast<checked_queue*>(&host_queue::of(stream));
    return queue != nullptr && queue->scheduler_.get() == &runner ? queue : nullptr;
  }

  void push(std::function<void()> task) override { push(task_of_current_call(std::move(task))); }

  void push(scheduler::task task) {
    scheduler::lock held = acquire_for_call();
    note_use();
    if (capturing()) {
      capture_->tasks.push_back(std::move(task));
    } else {
      scheduler_->push(held, actor_, std::move(task));
    }
  }

  void follow(const point& other) override {
    if (!other.queue) return;
    const checked_queue* const origin = of(other.queue->ref(), *scheduler_);
    if (origin == nullptr) {
      push([other] { other.wait(); });
      return;
    }
    scheduler::lock held = acquire_for_call();
    note_use();
    if (other.capture == capture_id::none && !capturing()) {
      scheduler_->push(held, actor_, task_of_current_call(nullptr), origin->actor_, other.tasks);
    } else if (capturing() && capture_->id != other.capture) {
      invalidate_capture("a wait for work outside the capture");
    } else if (origin->capturing() && origin->capture_->id == other.capture) {
      capture_ = origin->capture_;
      capture_races_.begin_capture();
    } else if (!capturing()) {
      fail(errc::invalid_argument, "the event's capture has ended");
    }
  }

  std::function<void()> pause() override {
    const auto released = std::make_shared<bool>(false);
    std::function<void()> resume = [released, runner = scheduler_] {
      const scheduler::lock held = runner->acquire();
      *released = true;
      runner->wake();
    };
    push({nullptr, {}, released});
    return resume;
  }

  point now() noexcept override {
    const scheduler::lock held = scheduler_->acquire();
    note_use();
    return {weak_from_this().lock(), scheduler_->pushed(actor_),
            capturing() ? capture_->id : capture_id::none};
  }

  bool is_capturing() noexcept override {
    const scheduler::lock held = scheduler_->acquire();
    return capturing();
  }

  /// Notes that the stream's engine is being called on this thread.
  void begin_call() noexcept {
    const scheduler::lock held = scheduler_->acquire();
    capture_races_.begin_call();
  }

  void close() noexcept override {
    const std::shared_ptr<host_queue> last = std::move(self_while_open_);
    const scheduler::lock held = scheduler_->acquire();
    scheduler_->close_stream(actor_);
  }

  std::shared_ptr<capture_log> begin_capture() {
    const scheduler::lock held = acquire_for_call();
    if (capturing())
      fail(errc::invalid_argument, "ferry::testing::checker: the stream is capturing already");
    capture_races_.begin_capture();
    return capture_ = std::make_shared<capture_log>();
  }

 private:
  static scheduler::task task_of_current_call(std::function<void()> run) {
    return {std::move(run), current_call()};
  }

  bool reached(const point& own) override {
    scheduler::lock held = acquire_for_call();
    check_not_captured(own);
    return scheduler_->reached(held, actor_, own.tasks);
  }

  void wait(const point& own) override {
    scheduler::lock held = acquire_for_call();
    check_not_captured(own);
    scheduler_->wait(held, actor_, own.tasks);
  }

  scheduler::lock acquire_for_call() {
    if (host_activity::get().task_of != nullptr)
      fail(errc::backend_failure, "a task on a stream may not call the backend");
    scheduler::lock held = scheduler_->acquire();
    scheduler_->check_device();
    return held;
  }

  [[nodiscard]] bool capturing() const noexcept { return capture_ && !capture_->ended; }

  void note_use() noexcept {
    capture_races_.use(host_activity::get().own_stream == ref().get(), capturing());
  }

  void check_not_captured(const point& own) {
    if (own.capture != capture_id::none) invalidate_capture("a host wait for captured work");
  }

  [[noreturn]] void invalidate_capture(const char* why) {
    if (capturing()) capture_->invalidated_by = why;
    fail(errc::backend_failure, why, " is not permitted");
  }

  std::shared_ptr<scheduler> scheduler_;
  capture_race_detector capture_races_;
  std::size_t actor_ = 0;
  std::shared_ptr<host_queue> self_while_open_;
  std::shared_ptr<capture_log> capture_;
};

}  // namespace ferry::detail
