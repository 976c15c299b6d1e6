#pragma once

#include <unistd.h>

namespace ferry::detail {

/// The system's number for the calling thread. A `std::thread::id` or a `pthread_t` is reused as
/// soon as its thread has ended.
inline ::pid_t this_thread_id() noexcept {
  static thread_local const ::pid_t id = ::gettid();
  return id;
}

}  // namespace ferry::detail
