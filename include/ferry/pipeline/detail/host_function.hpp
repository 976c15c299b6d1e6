#pragma once

// A user's function that fills or empties staging slots, with its types erased.

#include <ferry/core/error.hpp>

#include <atomic>
#include <cstddef>
#include <exception>

namespace ferry::detail {

/// A reference to the function of a source or a sink, which it does not own.
struct host_function {
  explicit operator bool() const noexcept { return target != nullptr; }

  void* target = nullptr;
  /// Fills or reads `count` elements at `slot`. The first is element `offset` of the whole range.
  void (*call)(void* target, std::byte* slot, std::size_t offset, std::size_t count) = nullptr;
  bool in_turn = false;  ///< Calls come one at a time, and each starts where the last one ended.
};

/// Carries the first exception of a user's code from ferry's threads to the caller.
class failure_latch {
 public:
  /// Runs `action` and stores its exception. Once one is stored, it skips every action.
  template <class Action>
  void guard(const Action& action) noexcept {
    if (claimed_) return;
    try {
      as_users_code(action);
    } catch (...) {
      if (claimed_.exchange(true)) return;
      failure_ = std::current_exception();
      stored_ = true;
      stored_.notify_one();
    }
  }

  void call(const host_function& function, std::byte* slot, std::size_t offset,
            std::size_t count) noexcept {
    if (count != 0) guard([&] { function.call(function.target, slot, offset, count); });
  }

  /// Throws the stored exception, if any. Call it before using the results of guarded actions.
  void rethrow() const {
    if (!claimed_) return;
    stored_.wait(false);
    std::rethrow_exception(failure_);
  }

 private:
  std::atomic<bool> claimed_{false};
  std::atomic<bool> stored_{false};
  std::exception_ptr failure_;
};

}  // namespace ferry::detail
