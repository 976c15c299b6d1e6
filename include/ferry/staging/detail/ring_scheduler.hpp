#pragma once

#include <ferry/core/detail/spin.hpp>
#include <ferry/staging/detail/cargo.hpp>
#include <ferry/staging/detail/link_arbiter.hpp>
#include <ferry/staging/detail/staging_area.hpp>
#include <ferry/staging/detail/workers.hpp>
#include <ferry/streams/detail/stream_pool.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <optional>

namespace ferry::detail {

/// A cargo, cut and given its slots: all that is needed to move it.
struct shipment {
  cargo* load = nullptr;
  cut sizes;
  slot_ring slots;
  staging_area* area = nullptr;
  std::optional<stream_ref> only_on = std::nullopt;  ///< For a part of another cargo's chunk.
};

/// Moves a cargo through the ring, on the calling thread with the workers' help.
///
/// Every chunk passes five marks in order: opened (it has its slot, and is being packed), sent (its
/// device work is queued), followed (so is its follow-up, if it has one), landed (all that is done,
/// and it is being unpacked) and closed. So closed <= landed <= followed <= sent <= opened <=
/// closed + depth. A chunk that nobody unpacks or watches closes when it is sent, and leaves its
/// slot to the area's lease.
///
/// Only the calling thread talks to the backend. It copies too whenever no mark can advance.
class conveyor {
 public:
  conveyor(workers& crew, stream_pool& streams) noexcept : crew_{crew}, lanes_{streams} {}

  /// Returns when the host's part is done; true if it had to wait for the device.
  /// If it throws, no worker touches the cargo any more.
  bool run(const shipment& order, turn&& on_link) {
    order_ = &order;
    depth_ = std::min(order.slots.count, max_depth);
    opened_ = sent_ = followed_ = landed_ = closed_ = 0;
    waited_ = false;
    crew_.rouse(order.sizes.helpers());
    try {
      for (spinner spin; closed_ < order.sizes.chunks();) {
        const std::size_t closed = closed_;
        if (send() || follow_up() || land() || close() || open() || help()) {
          spin = {};
          if (closed_ != closed) on_link.advance(order.sizes.chunks() - closed_);
        } else if (host_is_busy()) {
          spin();
        } else {
          area().wait_for(next_to_clear());
          waited_ = true;
        }
      }
    } catch (...) {
      for (place& busy : places_) crew_.finish(busy.work);
      throw;
    }
    return waited_;
  }

  /// The most chunks that are on their way at once.
  static constexpr std::size_t max_depth = 32;

 private:
  struct place {
    handling work;
    slot room;
    lane on;
  };

  [[nodiscard]] cargo& load() const noexcept { return *order_->load; }
  [[nodiscard]] staging_area& area() const noexcept { return *order_->area; }
  place& place_of(std::size_t index) noexcept { return places_[index % depth_]; }
  [[nodiscard]] slot slot_of(std::size_t index) const noexcept {
    return area().slot_for(order_->slots, index);
  }
  chunk chunk_of(std::size_t index) noexcept {
    chunk part = order_->sizes.at(index, place_of(index).room.data);
    part.packed_when_sent = true;
    return part;
  }

  void begin(handling::step action, std::size_t index) noexcept {
    area().touch(place_of(index).room.data, order_->slots, handling::to_slot(action));
    place_of(index).work.user_threads = load().caller.present ? &user_threads_ : nullptr;
    place_of(index).work.begin(crew_, load(), action, chunk_of(index), order_->sizes);
  }

  bool is_clear(std::size_t index) { return area().is_free(place_of(index).room); }

  bool open() {
    if (opened_ == order_->sizes.chunks() || opened_ - closed_ == depth_) return false;
    if (load().caller.packs_in_turn && opened_ != sent_ && !place_of(opened_ - 1).work.done())
      return false;
    const slot room = slot_of(opened_);
    if (!area().is_free(room)) return false;
    place_of(opened_).room = room;
    if (load().packs) begin(handling::step::pack, opened_);
    ++opened_;
    return true;
  }

  [[nodiscard]] bool may_send() const noexcept {
    const std::size_t limit = load().caller.open_follow_ups;
    return sent_ != opened_ && (limit == 0 || sent_ - followed_ < limit);
  }

  bool send() {
    if (!may_send() || !place_of(sent_).work.done()) return false;
    place& next = place_of(sent_);
    next.on = order_->only_on ? lane{*order_->only_on} : lanes_.of(sent_);
    load().send(chunk_of(sent_), next.on);
    if (order_->sizes.chunks() == 1 && load().unpacks && !load().caller.present &&
        !order_->only_on) {
      area().lend_and_wait(next.room, next.on.stream);
      waited_ = true;
    } else {
      area().lend(next.room,
                  load().caller.open_follow_ups != 0 ? next.on.stream : next.on.download);
    }
    ++sent_;
    if (load().caller.open_follow_ups == 0) followed_ = sent_;
    if (!load().unpacks && !load().caller.watches) landed_ = closed_ = followed_;
    return true;
  }

  /// The last chunk that the next follow-up waits for.
  [[nodiscard]] std::size_t horizon() const noexcept {
    return std::min(followed_ + (load().caller.looks_ahead ? 1 : 0), order_->sizes.chunks() - 1);
  }

  bool follow_up() {
    if (followed_ == sent_ || horizon() >= sent_ || !is_clear(followed_) || !is_clear(horizon()))
      return false;
    const place& next = place_of(followed_);
    load().follow_up(chunk_of(followed_), next.on);
    area().lend(next.room, next.on.download);
    ++followed_;
    return true;
  }

  bool land() {
    if (landed_ == followed_ || (load().caller.unpacks_in_turn && landed_ != closed_) ||
        !is_clear(landed_))
      return false;
    if (load().unpacks) begin(handling::step::unpack, landed_);
    ++landed_;
    // Most slots wait for the host, so the link is about to run dry.
    if (4 * (landed_ - closed_) >= 3 * depth_) crew_.reinforce(order_->sizes.most_helpers());
    return true;
  }

  bool close() {
    if (closed_ == landed_ || !place_of(closed_).work.done()) return false;
    load().close(chunk_of(closed_++));
    return true;
  }

  /// Whether a mark will advance when a worker finishes.
  [[nodiscard]] bool host_is_busy() const noexcept { return landed_ != closed_ || may_send(); }

  /// Otherwise, the slot that holds everything up.
  slot next_to_clear() {
    if (landed_ != followed_) return place_of(landed_).room;
    if (followed_ == sent_ || horizon() >= sent_) return slot_of(opened_);
    return place_of(is_clear(followed_) ? horizon() : followed_).room;
  }

  bool help() noexcept {
    for (std::size_t index = closed_; index < opened_; ++index) {
      if (crew_.help(place_of(index).work)) return true;
    }
    return false;
  }

  workers& crew_;
  stream_pool& lanes_;
  const shipment* order_ = nullptr;
  std::size_t depth_ = 1;
  std::size_t opened_ = 0;
  std::size_t sent_ = 0;
  std::size_t followed_ = 0;
  std::size_t landed_ = 0;
  std::size_t closed_ = 0;
  bool waited_ = false;
  std::atomic<std::size_t> user_threads_{0};
  std::array<place, max_depth> places_;
};

}  // namespace ferry::detail
