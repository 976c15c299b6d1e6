#pragma once

// RAII owners of streams, events and pools, and the checks that callers of a driver share.

#include <ferry/backend/detail/driver.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stream_ref.hpp>

#include <memory>
#include <utility>

namespace ferry::detail {

using driver_ptr = std::shared_ptr<driver>;

/// Calls `enter` and `leave` on a driver. It throws in a forked child.
class driver_scope {
 public:
  explicit driver_scope(driver& entered, const char* call = nullptr)
      : driver_{entered},
        before_{own(entered).enter(call)},
        outer_{std::exchange(innermost(), &entered)} {}
  driver_scope(const driver_scope&) = delete;
  driver_scope& operator=(const driver_scope&) = delete;
  ~driver_scope() {
    innermost() = outer_;
    driver_.leave(before_);
  }

  driver* operator->() const noexcept { return &driver_; }

  /// Whether this thread's innermost scope is on `device`.
  static bool is_on(const driver& device) noexcept { return innermost() == &device; }

 private:
  static const driver*& innermost() noexcept {
    static thread_local const driver* entered = nullptr;
    return entered;
  }

  static driver& own(driver& entered) {
    if (entered.in_forked_child())
      fail(errc::backend_failure, "a forked child cannot use what its parent made");
    return entered;
  }

  driver& driver_;
  driver::thread_state before_;
  const driver* outer_;
};

/// Destroys `Handle` through the driver that made it, which it keeps alive.
template <class Handle>
class owned {
 public:
  owned() = default;
  owned(driver_ptr maker, Handle handle) noexcept : driver_{std::move(maker)}, handle_{handle} {}
  owned(owned&&) noexcept = default;

  owned& operator=(owned&& other) noexcept {
    std::swap(driver_, other.driver_);
    std::swap(handle_, other.handle_);
    return *this;
  }

  ~owned() {
    if (driver_ && !driver_->in_forked_child()) driver_->destroy(handle_);
  }

  explicit operator bool() const noexcept { return driver_ != nullptr; }
  [[nodiscard]] Handle get() const noexcept { return handle_; }
  [[nodiscard]] driver& maker() const noexcept { return *driver_; }

 private:
  driver_ptr driver_;
  Handle handle_ = nullptr;
};

using owned_stream = owned<stream_ref>;

inline owned_stream make_stream(const driver_ptr& maker, int priority = 0) {
  return {maker, maker->create_stream(priority)};
}

/// Owns an event that has been recorded at least once.
class recorded_event {
 public:
  recorded_event() = default;

  recorded_event(const driver_ptr& maker, stream_ref stream)
      : event_{maker, maker->create_event()} {
    record(stream);
  }

  void record(stream_ref stream) const { event_.maker().record(event_.get(), stream); }

  explicit operator bool() const noexcept { return static_cast<bool>(event_); }
  [[nodiscard]] driver& maker() const noexcept { return event_.maker(); }
  [[nodiscard]] event_handle handle() const noexcept { return event_.get(); }
  [[nodiscard]] bool ready() const { return maker().ready(handle()); }
  void synchronize() const { maker().synchronize(handle()); }

 private:
  owned<event_handle> event_;
};

/// Records a new event on a user's stream, which may be on another device.
inline recorded_event mark_foreign(const driver_ptr& own, stream_ref stream) {
  const driver_ptr peer = own->peer_for(stream);
  if (!peer) return {own, stream};
  const driver_scope scope{*peer};
  return {peer, stream};
}

/// Runs a `wait` after which the device must be done with some memory. If it throws, it is tried
/// once more before the exception goes on. Only a lost device fails twice, and that runs no work.
template <class Wait>
void wait_surely(const Wait& wait) {
  try {
    wait();
  } catch (...) {
    attempt(wait);
    throw;
  }
}

/// Runs a destructor's `action` on the device, and ignores a failure. A failure means that CUDA has
/// shut down, which has already freed what the action would.
template <class Action>
void tear_down(driver& device, const Action& action) noexcept {
  attempt([&] {
    wait_surely([&] {
      const driver_scope scope{device};
      action();
    });
  });
}

inline void check_backend(const driver& own, backend_id found, const char* what) {
  if (found != own.backend()) {
    const bool both_users = !built_in(found) && !built_in(own.backend());
    fail(errc::wrong_memory_space, what, " belongs to ", name_of(found), ", not ",
         both_users ? "this one" : name_of(own.backend()));
  }
}

/// A dry run stands in for a real one, so it takes CUDA's streams too.
inline void check_stream(const driver& own, stream_ref stream, const char* what = "the stream") {
  if (!own.dry() || backend_of(stream) != backend_id::gpu)
    check_backend(own, backend_of(stream), what);
}

inline int checked_device(int chosen, int count) {
  if (chosen < 0 || chosen >= count)
    fail(errc::no_device, "there is no device ", chosen, " among ", count);
  return chosen;
}

}  // namespace ferry::detail
