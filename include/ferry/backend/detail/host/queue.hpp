#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/core/detail/fork_guard.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stream_ref.hpp>

#include <cstdint>
#include <functional>
#include <memory>

namespace ferry::detail {

/// A stream of `backend::host`: tasks that run in the order they were pushed.
///
/// It lives until it is closed and empty. So, as in CUDA, destroying a stream does not wait, and
/// what it holds still runs.
class host_queue : public std::enable_shared_from_this<host_queue> {
 public:
  /// A position in a queue, as an event records it. It is reached once `tasks` tasks have finished.
  /// The default one is always reached.
  struct point {
    std::shared_ptr<host_queue> queue;
    std::uint64_t tasks = 0;
    capture_id capture = capture_id::none;

    [[nodiscard]] bool reached() const { return !queue || queue->reached(*this); }
    void wait() const {
      if (queue) queue->wait(*this);
    }
  };

  virtual ~host_queue() = default;

  static host_queue& of(stream_ref stream) {
    if (backend_of(stream) != backend_id::host) {
      fail(errc::wrong_memory_space, "ferry::backend::host: the stream belongs to ",
           name_of(backend_of(stream)));
    }
    return behind(stream);
  }

  /// Like `of`, without the check.
  static host_queue& behind(stream_ref stream) noexcept {
    return *reinterpret_cast<host_queue*>(stream.get());
  }

  stream_ref ref() noexcept { return {reinterpret_cast<CUstream_st*>(this), backend_id::host}; }

  virtual void push(std::function<void()> task) = 0;
  /// Later tasks wait for a point of any queue.
  virtual void follow(const point& other) = 0;
  /// Later tasks wait until the result is called, which any thread may do any number of times.
  virtual std::function<void()> pause() = 0;
  /// The position after all tasks pushed so far.
  virtual point now() noexcept = 0;
  /// Any thread may ask this, whichever thread captures.
  virtual bool is_capturing() noexcept { return false; }

  virtual void close() noexcept = 0;

  fork_guard process;
  int priority = 0;      ///< It is only reported: all queues run alike.
  std::uint64_t id = 0;  ///< Unique in the process.

 private:
  virtual bool reached(const point& own) = 0;
  virtual void wait(const point& own) = 0;
};

}  // namespace ferry::detail
