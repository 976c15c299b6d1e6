#pragma once

#include <ferry/backend/detail/host/checking.hpp>
#include <ferry/backend/detail/host/queue.hpp>
#include <ferry/core/error.hpp>
#include <ferry/testing/detail/capture_threads.hpp>
#include <ferry/testing/detail/race_report.hpp>
#include <ferry/testing/detail/scheduler.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace ferry::detail {

/// A graph capture. Its tasks are kept in the order they came, which is a legal one.
struct capture_log {
  static capture_id next_id() noexcept {
    static std::atomic<std::uint64_t> last{0};
    return capture_id{++last};
  }

  capture_id id = next_id();
  std::vector<scheduler::task> tasks;
  const char* spoiled_by = nullptr;
  bool ended = false;
};

/// A stream whose tasks a `scheduler` runs. It refuses what CUDA does, under capture too, and
/// reports a use that could meet another thread's capture.
class checked_queue final : public host_queue {
 public:
  static std::shared_ptr<host_queue> start(std::shared_ptr<scheduler> runner,
                                           race_report& findings) {
    auto queue = std::make_shared<checked_queue>(std::move(runner), findings);
    queue->while_open_ = queue;
    return queue;
  }

  /// `runner` keeps `findings` alive, and its lock guards them.
  checked_queue(std::shared_ptr<scheduler> runner, race_report& findings)
      : scheduler_{std::move(runner)}, threads_{findings} {
    const scheduler::lock held = scheduler_->enter();
    actor_ = scheduler_->open();
  }

  /// Null if the stream was made before the checker.
  static checked_queue* of(stream_ref stream, const scheduler& runner) {
    auto* const queue = dynamic_cast<checked_queue*>(&host_queue::of(stream));
    return queue != nullptr && queue->scheduler_.get() == &runner ? queue : nullptr;
  }

  void push(std::function<void()> task) override { push(described(std::move(task))); }

  void push(scheduler::task task) {
    scheduler::lock held = enter();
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
    scheduler::lock held = enter();
    note_use();
    if (other.capture == capture_id::none && !capturing()) {
      scheduler_->push(held, actor_, described(nullptr), origin->actor_, other.tasks);
    } else if (capturing() && capture_->id != other.capture) {
      spoil("a wait for work outside the capture");
    } else if (origin->capturing() && origin->capture_->id == other.capture) {
      capture_ = origin->capture_;
      threads_.begin_capture();
    } else if (!capturing()) {
      fail(errc::invalid_argument, "the event's capture has ended");
    }
  }

  std::function<void()> pause() override {
    const auto released = std::make_shared<bool>(false);
    std::function<void()> resume = [released, runner = scheduler_] {
      const scheduler::lock held = runner->enter();
      *released = true;
      runner->wake();
    };
    push({nullptr, {}, released});
    return resume;
  }

  point now() noexcept override {
    const scheduler::lock held = scheduler_->enter();
    note_use();
    return {weak_from_this().lock(), scheduler_->pushed(actor_),
            capturing() ? capture_->id : capture_id::none};
  }

  bool is_capturing() noexcept override {
    const scheduler::lock held = scheduler_->enter();
    return capturing();
  }

  /// Its engine is called on this thread.
  void begin_call() noexcept {
    const scheduler::lock held = scheduler_->enter();
    threads_.begin_call();
  }

  void close() noexcept override {
    const std::shared_ptr<host_queue> last = std::move(while_open_);
    const scheduler::lock held = scheduler_->enter();
    scheduler_->close(actor_);
  }

  std::shared_ptr<capture_log> begin_capture() {
    const scheduler::lock held = enter();
    if (capturing())
      fail(errc::invalid_argument, "ferry::capture: the stream is capturing already");
    threads_.begin_capture();
    return capture_ = std::make_shared<capture_log>();
  }

 private:
  static scheduler::task described(std::function<void()> run) {
    return {std::move(run), {host_activity::get().call, host_activity::get().where}};
  }

  bool reached(const point& own) override {
    scheduler::lock held = enter();
    check_not_captured(own);
    return scheduler_->reached(held, actor_, own.tasks);
  }

  void wait(const point& own) override {
    scheduler::lock held = enter();
    check_not_captured(own);
    scheduler_->wait(held, actor_, own.tasks);
  }

  scheduler::lock enter() {
    if (host_activity::get().task_of != nullptr)
      fail(errc::backend_failure, "a task on a stream may not call the backend");
    scheduler::lock held = scheduler_->enter();
    scheduler_->check_device();
    return held;
  }

  [[nodiscard]] bool capturing() const noexcept { return capture_ && !capture_->ended; }

  void note_use() noexcept {
    threads_.use(host_activity::get().own_stream == ref().get(), capturing());
  }

  void check_not_captured(const point& own) {
    if (own.capture != capture_id::none) spoil("a host wait for captured work");
  }

  [[noreturn]] void spoil(const char* why) {
    if (capturing()) capture_->spoiled_by = why;
    fail(errc::backend_failure, why, " is not permitted");
  }

  std::shared_ptr<scheduler> scheduler_;
  capture_threads threads_;
  std::size_t actor_ = 0;
  std::shared_ptr<host_queue> while_open_;
  std::shared_ptr<capture_log> capture_;
};

}  // namespace ferry::detail
