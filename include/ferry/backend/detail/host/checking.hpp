#pragma once

// The interface between `backend::host` and the race checker of <ferry/testing/checker.hpp>.

#include <ferry/backend/detail/host/queue.hpp>
#include <ferry/backend/detail/observer.hpp>

#include <cstddef>
#include <memory>
#include <source_location>

namespace ferry::detail {

class host_checker : public observer {
 public:
  virtual std::shared_ptr<host_queue> start_queue() = 0;
  /// Waits for all its streams, those that have been destroyed too.
  virtual void finish() noexcept = 0;

  /// Reports a copy by the running task. It is unordered with that task's other copies.
  virtual void observe_copy(const void* from, std::size_t from_bytes, const void* to,
                            std::size_t to_bytes, bool by_kernel) noexcept = 0;

  /// Takes over freeing device memory, so that a late access to it harms nothing.
  virtual void quarantine(void* data, std::size_t bytes) noexcept = 0;
};

/// What the calling thread is doing, for the checker's reports.
struct host_activity {
  [[gnu::visibility("default")]] static host_activity& get() noexcept {
    static thread_local host_activity own;
    return own;
  }

  static constexpr const char* no_call = "enqueue";

  const char* call = no_call;
  std::source_location where;       ///< Of the thread's latest call.
  void* own_stream = nullptr;       ///< Of the engine that it is calling.
  host_checker* task_of = nullptr;  ///< The checker whose task it is running.
};

}  // namespace ferry::detail
