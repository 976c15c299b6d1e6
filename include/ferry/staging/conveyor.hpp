#pragma once

#include <ferry/staging/cargo.hpp>
#include <ferry/staging/spin.hpp>
#include <ferry/staging/staging_area.hpp>
#include <ferry/staging/workers.hpp>
#include <ferry/streams/lanes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace ferry::detail {

/// A cargo, cut and given its slots: all that is needed to move it.
struct shipment {
  cargo* load = nullptr;
  cut sizes;
  slot_ring slots;
};

/// Moves a cargo through the ring, on the calling thread with the workers' help.
///
/// Every chunk passes four marks in order: opened (it has its slot, and is being packed), sent (its
/// device work is queued), landed (that work is done, and it is being unpacked) and closed. So
/// closed <= landed <= sent <= opened <= closed + depth. A chunk with nothing to unpack closes when
/// it is sent, and leaves its slot to the area's lease.
///
/// Only the calling thread talks to the backend. It copies too whenever no mark can advance.
class conveyor {
 public:
  conveyor(workers& crew, staging_area& area, lanes& streams) noexcept
      : crew_{crew}, area_{area}, lanes_{streams} {}

  /// Returns when the host's part is done; true if it had to wait for the device.
  /// If it throws, no worker touches the cargo any more.
  bool run(const shipment& order) {
    order_ = &order;
    depth_ = std::min(order.slots.count, places_.size());
    opened_ = sent_ = landed_ = closed_ = 0;
    bool waited = false;
    crew_.rouse(order.sizes.helpers());
    try {
      for (spinner spin; closed_ < order.sizes.chunks();) {
        if (send() || land() || close() || open() || help()) continue;
        if (landed_ == closed_ && sent_ == opened_) {
          area_.wait_for(landed_ < sent_ ? place_of(landed_).room : slot_of(opened_));
          waited = true;
        } else {
          spin();
        }
      }
    } catch (...) {
      for (place& busy : places_) crew_.finish(busy.work);
      throw;
    }
    return waited;
  }

 private:
  struct place {
    handling work;
    slot room;
  };

  place& place_of(std::size_t index) noexcept { return places_[index % depth_]; }
  [[nodiscard]] slot slot_of(std::size_t index) const noexcept {
    return area_.slot_for(order_->slots, index);
  }
  chunk chunk_of(std::size_t index) noexcept {
    return order_->sizes.at(index, place_of(index).room.data);
  }

  void begin(handling::step action, std::size_t index) noexcept {
    place_of(index).work.begin(crew_, *order_->load, action, chunk_of(index), order_->sizes);
  }

  bool open() {
    if (opened_ == order_->sizes.chunks() || opened_ - closed_ == depth_) return false;
    const slot room = slot_of(opened_);
    if (!area_.is_free(room)) return false;
    place_of(opened_).room = room;
    if (order_->load->packs) begin(&cargo::pack, opened_);
    ++opened_;
    return true;
  }

  bool send() {
    if (sent_ == opened_ || !place_of(sent_).work.done()) return false;
    const lane on = lanes_.of(sent_);
    order_->load->send(chunk_of(sent_), on);
    area_.lend(place_of(sent_).room, on.stream);
    ++sent_;
    if (!order_->load->unpacks) landed_ = closed_ = sent_;
    return true;
  }

  bool land() {
    if (landed_ == sent_ || !area_.is_free(place_of(landed_).room)) return false;
    begin(&cargo::unpack, landed_++);
    return true;
  }

  bool close() noexcept {
    if (closed_ == landed_ || !place_of(closed_).work.done()) return false;
    ++closed_;
    return true;
  }

  bool help() noexcept {
    for (std::size_t index = closed_; index < opened_; ++index) {
      if (crew_.help(place_of(index).work)) return true;
    }
    return false;
  }

  workers& crew_;
  staging_area& area_;
  lanes& lanes_;
  const shipment* order_ = nullptr;
  std::size_t depth_ = 1;
  std::size_t opened_ = 0;
  std::size_t sent_ = 0;
  std::size_t landed_ = 0;
  std::size_t closed_ = 0;
  std::array<place, 32> places_;
};

}  // namespace ferry::detail
