#pragma once

#include <ferry/backend/handles.hpp>
#include <ferry/staging/cargo.hpp>
#include <ferry/staging/conveyor.hpp>
#include <ferry/staging/staging_area.hpp>
#include <ferry/staging/workers.hpp>
#include <ferry/streams/lanes.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace ferry::detail {

/// Moves a cargo through staging in stream order, with host functions to pack and unpack.
///
/// Invariant: the caller queues all of it, and a host function only copies memory and can finish
/// unaided. So no stream ever waits for a thread that might be waiting for the driver. Each chunk
/// waits on the device for the last one in its slot, and the first ones follow the engine's earlier
/// work, which covers every lease.
///
/// The relay and its cargo must stay where they are until the engine's stream has passed them.
class relay {
 public:
  /// Call between the lanes' fork and join, and lend the whole area after.
  void queue(const shipment& order, const driver_ptr& device, workers& crew, lanes& streams) {
    order_ = order;
    crew_ = &crew;
    const std::size_t chunks = order.sizes.chunks();
    legs_.resize(chunks);
    vacated_.resize(std::min(chunks, order.slots.count));
    for (std::size_t index = 0; index < chunks; ++index) {
      leg& next = legs_[index] = {
          this, order.sizes.at(index, order.area->slot_for(order.slots, index).data)};
      fence& vacated = vacated_[index % vacated_.size()];
      const lane on = streams.of(index);
      if (index >= vacated_.size()) device->wait(on.stream, vacated.handle());
      if (order.load->packs) device->call(on.stream, handle<handling::step::pack>, &next);
      order.load->send(next.part, on);
      if (order.load->unpacks) device->call(on.stream, handle<handling::step::unpack>, &next);
      if (index + vacated_.size() < chunks) vacated = fence{device, on.stream};
    }
  }

 private:
  struct leg {
    const relay* owner = nullptr;
    chunk part;
  };

  template <handling::step Action>
  static void handle(void* argument) noexcept {
    const leg& due = *static_cast<const leg*>(argument);
    const relay& self = *due.owner;
    handling work;
    work.begin(*self.crew_, *self.order_.load, Action, due.part, self.order_.sizes);
    self.crew_->finish(work);
  }

  shipment order_;
  workers* crew_ = nullptr;
  std::vector<leg> legs_;
  std::vector<fence> vacated_;
};

}  // namespace ferry::detail
