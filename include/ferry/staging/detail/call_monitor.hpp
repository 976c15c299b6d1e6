#pragma once

#include <cstddef>

namespace ferry::detail {

/// Follows the blocking calls of an engine that a task runs on. Only that engine's thread calls it.
class call_monitor {
 public:
  /// The next transfers, of `bytes` in all, are the steps of one call.
  virtual void begin_steps(std::size_t bytes) noexcept = 0;
  virtual void end_steps() noexcept = 0;

  /// A transfer begins, or has moved the fraction `part / whole` of its bytes. Both throw
  /// `errc::cancelled` once the task is cancelled.
  virtual void begin(std::size_t bytes) = 0;
  virtual void advance(std::size_t part, std::size_t whole) = 0;
  virtual void end() noexcept = 0;

  /// A transfer of unknown size has moved `bytes` so far.
  virtual void extend(std::size_t bytes) noexcept = 0;

  /// Throws `errc::cancelled` if the task is cancelled. Any thread may call it.
  virtual void check() const = 0;

 protected:
  ~call_monitor() = default;
};

}  // namespace ferry::detail
