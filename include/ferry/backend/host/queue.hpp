#pragma once

#include <ferry/core/error.hpp>
#include <ferry/core/stream_ref.hpp>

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

/// A stream of `backend::host`: a thread that runs tasks in the order they were pushed.
///
/// The thread shares ownership of the queue. So, as in CUDA, destroying a stream does not wait,
/// and what it holds still runs.
class host_queue : public std::enable_shared_from_this<host_queue> {
 public:
  /// The tasks that a queue held at some moment. The default one is always reached.
  struct point {
    std::shared_ptr<host_queue> queue;
    std::uint64_t tasks = 0;

    [[nodiscard]] bool reached() const {
      if (!queue) return true;
      const std::lock_guard lock{queue->mutex_};
      return queue->finished_ >= tasks;
    }

    void wait() const {
      if (!queue) return;
      std::unique_lock lock{queue->mutex_};
      queue->task_finished_.wait(lock, [this] { return queue->finished_ >= tasks; });
    }
  };

  static std::shared_ptr<host_queue> start() {
    auto queue = std::make_shared<host_queue>();
    try {
      std::thread{[queue] { queue->serve(); }}.detach();
    } catch (const std::system_error& cause) {
      fail(errc::backend_failure, "no thread for a stream: ", cause.what());
    }
    return queue;
  }

  static host_queue& of(stream_ref stream) {
    if (backend_of(stream) != backend_id::host) {
      fail(errc::wrong_memory_space, "ferry::backend::host: the stream belongs to ",
           name_of(backend_of(stream)));
    }
    return behind(stream);
  }

  /// For a stream that is known to be of this backend.
  static host_queue& behind(stream_ref stream) noexcept {
    return *reinterpret_cast<host_queue*>(stream.get());
  }

  stream_ref ref() noexcept { return {reinterpret_cast<CUstream_st*>(this), backend_id::host}; }

  void push(std::function<void()> task) {
    const std::lock_guard lock{mutex_};
    tasks_.push_back(std::move(task));
    ++pushed_;
    task_pushed_.notify_one();
  }

  point now() noexcept {
    const std::lock_guard lock{mutex_};
    return {weak_from_this().lock(), pushed_};
  }

  void close() noexcept {
    const std::lock_guard lock{mutex_};
    closed_ = true;
    task_pushed_.notify_one();
  }

 private:
  void serve() {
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
  std::deque<std::function<void()>> tasks_;
  std::uint64_t pushed_ = 0;
  std::uint64_t finished_ = 0;
  bool closed_ = false;
};

}  // namespace ferry::detail
