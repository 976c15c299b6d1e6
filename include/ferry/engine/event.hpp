#pragma once

#include <ferry/allocator/detail/stream_set.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/error.hpp>

#include <memory>
#include <utility>

namespace ferry {

/// A point in an engine's stream, from `record()`. Copies name the same point, any thread may use
/// them, and they may outlive the engine. The default one is always ready. One that was recorded
/// under capture is only for an engine's `wait`.
class event {
 public:
  event() = default;
  event(detail::recorded_event recorded, detail::capture_id capture,
        const detail::stream_set* forks)
      : event_{std::make_shared<const detail::recorded_event>(std::move(recorded))},
        capture_{capture},
        forks_{forks} {}

  /// Whether all work before the point is done. Throws if the device has faulted.
  [[nodiscard]] bool ready() const {
    return !event_ || ask("event::ready", &detail::recorded_event::ready);
  }

  /// Blocks until it is.
  void wait() const {
    if (event_) ask("event::wait", &detail::recorded_event::synchronize);
  }

  friend const detail::recorded_event* event_of(const event& point) noexcept {
    return point.event_.get();
  }
  friend detail::capture_id capture_of(const event& point) noexcept { return point.capture_; }
  friend bool recorded_among(const event& point, const detail::stream_set& forks) noexcept {
    return point.forks_ == &forks;
  }

 private:
  template <class Result>
  Result ask(const char* call, Result (detail::recorded_event::*question)() const) const {
    return detail::as_call(call, 0, [&, this] {
      if (capture_ != detail::capture_id::none)
        detail::fail(errc::capture_refused, "the event is part of a graph");
      const detail::driver_scope scope{event_->maker()};
      return ((*event_).*question)();
    });
  }

  std::shared_ptr<const detail::recorded_event> event_;
  detail::capture_id capture_ = detail::capture_id::none;
  const detail::stream_set* forks_ = nullptr;
};

}  // namespace ferry
