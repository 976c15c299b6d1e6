#pragma once

#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/spin.hpp>
#include <ferry/staging/detail/cargo.hpp>
#include <ferry/staging/detail/ring_scheduler.hpp>
#include <ferry/staging/detail/staging_area.hpp>
#include <ferry/staging/detail/workers.hpp>
#include <ferry/streams/detail/stream_pool.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <vector>

namespace ferry::detail {

/// Moves a cargo through staging in stream order, with host functions to pack and unpack.
///
/// Invariant: the caller queues all of it, and a host function only copies memory and can finish
/// unaided. So no stream ever waits for a thread that might be waiting for the driver. Each chunk
/// waits on the device for the last one in its slot, and the first ones follow the engine's earlier
/// work, which covers every lease.
///
/// The cargo must stay where it is until the relay has ended.
class relay {
 public:
  relay() = default;
  relay(const relay&) = delete;
  relay& operator=(const relay&) = delete;
  ~relay() { end(); }

  /// Call between the stream_pool' fork and join, and lend the whole area after.
  void queue(const shipment& order, const driver_ptr& device, workers& crew, stream_pool& streams) {
    if (!run_) run_ = std::make_unique<run>();
    run_->order = order;
    run_->crew = &crew;
    const std::size_t chunks = order.sizes.chunks();
    run_->legs.resize(chunks);
    vacated_.resize(std::min(chunks, order.slots.count));
    for (std::size_t index = 0; index < chunks; ++index) {
      leg& next = run_->legs[index] = {
          run_.get(), order.sizes.at(index, order.area->slot_for(order.slots, index).data)};
      recorded_event& vacated = vacated_[index % vacated_.size()];
      const lane on = streams.of(index);
      const cargo& load = *order.load;
      const stream_ref first = load.packs ? streams.for_host_function(index, on.upload) : on.upload;
      const stream_ref last =
          load.unpacks ? streams.for_host_function(index, on.download) : on.download;
      const auto call = [&, this](stream_ref stream, void (*function)(void*)) {
        device->call(stream, function, &next);
        ++run_->queued;
      };
      if (index >= vacated_.size()) device->wait(first, vacated.handle());
      if (load.packs) call(first, handle<handling::step::pack>);
      streams.order(first, on.upload);
      order.load->send(next.part, on);
      streams.order(on.download, last);
      if (load.unpacks) call(last, handle<handling::step::unpack>);
      if (index + vacated_.size() < chunks) vacated = recorded_event{device, last};
    }
  }

  /// Call it after waiting for the stream. When the device has faulted that wait returns early, and
  /// a host function may be running or about to. So those are called off, and what they would read
  /// to learn of it is never freed.
  void end() noexcept {
    if (!run_ || run_->finished == run_->queued) return;
    run* const abandoned = run_.release();
    abandoned->called_off = true;
    for (spinner spin; abandoned->running != 0;) spin();
  }

 private:
  // PCIe 5. A host function may not ask the device how far it is, so it goes by the clock.
  static constexpr std::size_t link_bytes_a_nanosecond = 50;

  struct run;

  struct leg {
    run* owner = nullptr;
    chunk part;
  };

  struct run {
    shipment order;
    workers* crew = nullptr;
    std::vector<leg> legs;
    std::size_t queued = 0;
    std::atomic<std::size_t> running{0};
    std::atomic<std::size_t> finished{0};
    std::atomic<bool> called_off{false};
  };

  template <handling::step Action>
  static void handle(void* argument) noexcept {
    const leg& due = *static_cast<const leg*>(argument);
    run& self = *due.owner;
    ++self.running;
    if (!self.called_off) {
      self.order.area->touch(due.part.slot, self.order.slots, handling::to_slot(Action));
      const auto start = std::chrono::steady_clock::now();
      handling work;
      work.begin(*self.crew, *self.order.load, Action, due.part, self.order.sizes);
      self.crew->finish(work);
      const std::chrono::nanoseconds on_link{due.part.count * self.order.load->unit_bytes /
                                             link_bytes_a_nanosecond};
      if (std::chrono::steady_clock::now() - start > on_link)
        self.crew->reinforce(self.order.sizes.most_helpers());
    }
    --self.running;
    ++self.finished;
  }

  std::unique_ptr<run> run_;
  std::vector<recorded_event> vacated_;
};

}  // namespace ferry::detail
