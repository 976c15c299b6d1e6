#pragma once

#include <ferry/backend/detail/host/queue.hpp>
#include <ferry/core/error.hpp>

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

namespace ferry::detail {

/// A stream whose tasks run on a thread of its own. The thread shares ownership of the queue.
template <class Lazy>
class thread_queue final : public host_queue {
 public:
  static std::shared_ptr<host_queue> start() {
    auto queue = std::make_shared<thread_queue>();
    try {
      std::thread{[queue] { queue->run_tasks(); }}.detach();
    } catch (const std::system_error& cause) {
      fail(errc::backend_failure, "no thread for a stream: ", cause.what());
    }
    return queue;
  }

  void push(std::function<void()> task) override {
    const std::lock_guard lock{mutex_};
    tasks_.push_back(std::move(task));
    ++pushed_;
    task_pushed_.notify_one();
  }

  void follow(const point& other) override {
    if (!other.reached()) push([other] { other.wait(); });
  }

  std::function<void()> pause() override {
    const auto paused = std::make_shared<latch>();
    std::function<void()> resume = [paused] { paused->release(); };
    push([paused] { paused->wait(); });
    return resume;
  }

  point now() noexcept override {
    const std::lock_guard lock{mutex_};
    return {weak_from_this().lock(), pushed_};
  }

  void close() noexcept override {
    const std::lock_guard lock{mutex_};
    closed_ = true;
    task_pushed_.notify_one();
  }

 private:
  /// Unlike `std::latch`, it may be released twice.
  struct latch {
    void release() noexcept {
      const std::lock_guard lock{mutex};
      released = true;
      changed.notify_all();
    }

    void wait() {
      std::unique_lock lock{mutex};
      changed.wait(lock, [this] { return released; });
    }

    std::mutex mutex;
    std::condition_variable changed;
    bool released = false;
  };

  bool reached(const point& own) override {
    const std::lock_guard lock{mutex_};
    return finished_ >= own.tasks;
  }

  void wait(const point& own) override {
    std::unique_lock lock{mutex_};
    task_finished_.wait(lock, [&, this] { return finished_ >= own.tasks; });
  }

  void run_tasks() {
    std::unique_lock lock{mutex_};
    for (;;) {
      task_pushed_.wait(lock, [this] { return closed_ || !tasks_.empty(); });
      if (tasks_.empty()) return;
      std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
      task = nullptr;
      lock.lock();
      ++finished_;
      task_finished_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable task_pushed_;
  std::condition_variable task_finished_;
  std::deque<lazily<Lazy, std::function<void()>>> tasks_;
  std::uint64_t pushed_ = 0;
  std::uint64_t finished_ = 0;
  bool closed_ = false;
};

}  // namespace ferry::detail
