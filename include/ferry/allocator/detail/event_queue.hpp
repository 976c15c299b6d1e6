#pragma once

#include <ferry/backend/detail/handles.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace ferry::detail {

/// Numbers the events of one stream, from 1. Event 0 is always complete.
using event_number = std::uint64_t;

/// The events that were recorded on one stream, and are not yet known to be complete. A number can
/// be handed out before its event is recorded. An event stands for all lower numbers too.
class event_queue {
 public:
  /// `device` must outlive it.
  explicit event_queue(driver& device) noexcept : driver_{device} {}
  event_queue(const event_queue&) = delete;
  event_queue& operator=(const event_queue&) = delete;
  ~event_queue() { complete(UINT64_MAX); }

  /// The number of the next event to be recorded.
  [[nodiscard]] event_number next() const noexcept { return next_; }

  /// Returns that number, and gives the next event a higher one.
  event_number skip() noexcept { return next_++; }

  [[gnu::noinline]] event_number record(stream_ref stream) {
    // Some events are never polled, so the complete ones are dropped here before they pile up.
    while (events_.size() - first_ >= usual_events && poll(events_[first_].number)) {
    }
    events_.make_room(1);
    const event_handle made = driver_.create_event();
    try {
      driver_.record(made, stream);
    } catch (...) {
      driver_.destroy(made);
      throw;
    }
    *events_.end() = {next_, made};
    events_.extend(1);
    return next_++;
  }

  [[nodiscard]] bool known_complete(event_number number) const noexcept {
    return number <= complete_;
  }

  /// The first recorded event that stands for `number`, or null.
  [[nodiscard]] event_handle find(event_number number) const noexcept {
    const numbered* const found = first_from(number);
    return found == events_.end() ? nullptr : found->event;
  }

  /// Whether `number` is recorded or complete.
  [[nodiscard]] bool recorded(event_number number) const noexcept {
    return known_complete(number) || (!events_.empty() && number <= events_.back().number);
  }

  /// Whether `number` is complete. It does not wait.
  [[gnu::noinline]] bool poll(event_number number) {
    if (known_complete(number)) return true;
    const numbered* const found = first_from(number);
    if (found == events_.end() || !driver_.ready(found->event)) return false;
    complete(found->number);
    return true;
  }

  /// Every number up to this one is complete.
  [[gnu::noinline]] void complete(event_number number) noexcept {
    complete_ = std::max(complete_, number);
    for (; first_ != events_.size() && events_[first_].number <= complete_; ++first_) {
      if (!driver_.in_forked_child()) driver_.destroy(events_[first_].event);
    }
    if (first_ == 0 || 2 * first_ < events_.size()) return;
    std::copy(events_.begin() + first_, events_.end(), events_.begin());
    for (; first_ != 0; --first_) events_.pop_back();
  }

 private:
  static constexpr std::size_t usual_events = 64;

  struct numbered {
    event_number number;
    event_handle event;
  };

  [[nodiscard]] const numbered* first_from(event_number number) const noexcept {
    return std::partition_point(events_.begin() + first_, events_.end(),
                                [number](const numbered& each) { return each.number < number; });
  }

  driver& driver_;
  scratch_vector<numbered> events_;
  std::size_t first_ = 0;  ///< The events before it are complete, and destroyed.
  event_number next_ = 1;
  event_number complete_ = 0;
};

}  // namespace ferry::detail
