#pragma once

#include <ferry/backend/detail/handles.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace ferry::detail {

/// Numbers the events of one stream, from 1. Event 0 is always complete.
using event_number = std::uint64_t;

/// The events that were recorded on one stream, and are not yet known to be complete. A number can
/// be handed out before its event is recorded. An event stands for all lower numbers too.
class event_queue {
 public:
  /// The number of the next event to be recorded.
  [[nodiscard]] event_number next() const noexcept { return next_; }

  /// Returns that number, and gives the next event a higher one.
  event_number skip() noexcept { return next_++; }

  event_number push(recorded_event recorded) {
    // Nobody may ever ask for some of them.
    while (events_.size() - first_ >= usual_events && poll(events_[first_].number)) {
    }
    events_.push_back({next_, std::move(recorded)});
    return next_++;
  }

  [[nodiscard]] bool known_complete(event_number number) const noexcept {
    return number <= complete_;
  }

  /// The first recorded event that stands for `number`, or null.
  [[nodiscard]] const recorded_event* find(event_number number) const noexcept {
    const std::size_t at = index_of(number);
    return at == events_.size() ? nullptr : &events_[at].event;
  }

  /// Whether `number` is complete. It does not wait.
  bool poll(event_number number) {
    if (known_complete(number)) return true;
    const std::size_t at = index_of(number);
    if (at == events_.size() || !events_[at].event.ready()) return false;
    complete(events_[at].number);
    return true;
  }

  /// Every number up to this one is complete.
  void complete(event_number number) noexcept {
    complete_ = std::max(complete_, number);
    while (first_ != events_.size() && events_[first_].number <= complete_)
      events_[first_++].event = {};
    if (2 * first_ < events_.size()) return;
    events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(first_));
    first_ = 0;
  }

 private:
  static constexpr std::size_t usual_events = 64;

  struct numbered {
    event_number number;
    recorded_event event;
  };

  [[nodiscard]] std::size_t index_of(event_number number) const noexcept {
    const numbered* const all = events_.data();
    return static_cast<std::size_t>(
        std::partition_point(all + first_, all + events_.size(),
                             [number](const numbered& each) { return each.number < number; }) -
        all);
  }

  std::vector<numbered> events_;
  std::size_t first_ = 0;  ///< The elements before it are complete, and empty.
  event_number next_ = 1;
  event_number complete_ = 0;
};

}  // namespace ferry::detail
