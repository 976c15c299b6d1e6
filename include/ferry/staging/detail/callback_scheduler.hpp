#pragma once

#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/spin.hpp>
#include <ferry/staging/copy_task.hpp>
#include <ferry/staging/detail/ring_scheduler.hpp>
#include <ferry/staging/detail/sleeping_wait.hpp>
#include <ferry/staging/resources.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <vector>

namespace ferry::detail {

/// Moves a transfer through staging in stream order, with host functions that pack and unpack.
///
/// Invariant: the caller queues all of it, and a host function only copies memory and can finish
/// with no helper. So no stream ever waits for a thread that might be waiting for the driver. Each
/// chunk waits on the device for the previous chunk in its slot. The first chunks follow the
/// engine's earlier work, which includes every earlier use of the slots.
///
/// The transfer and the scheduler must stay where they are until the engine's stream has run all of
/// that work.
template <class Lazy = void>
class callback_scheduler {
 public:
  callback_scheduler() = default;
  callback_scheduler(const callback_scheduler&) = delete;
  callback_scheduler& operator=(const callback_scheduler&) = delete;

  /// After a device fault a wait for the stream returns early, and a host function may be running
  /// or about to run. Those are cancelled, and the state that tells them so is never freed.
  ~callback_scheduler() {
    if (!state_ || state_->finished == state_->queued) return;
    shared* const abandoned = state_.release();
    abandoned->cancelled = true;
    for (spinner spin; abandoned->running != 0;) spin();
    for (chunk_task& each : abandoned->chunks) each.copy.finish();
  }

  /// Queues all of `work`, and waits for nothing. With `pack_now`, this thread packs a transfer of
  /// one chunk if its slot is free.
  staging::method queue(staging::transfer& work, staging::resources& with,
                        const staging::plan& plan, bool pack_now = false) {
    const staging::reservation slots = with.reserve_for_host_functions(work, plan);
    if (!slots) return staging::method::driver;
    if (slots.chunks() == 0) return staging::method::callback;
    const bool packed = pack_now && slots.chunks() == 1 && slots.is_free(0);
    staging::chunk first_part = slots.at(0);
    if (packed) {
      staging::copy_task copy;
      copy.pack(slots, work, first_part);
      first_part.packed_bytes = copy.finish();
    }
    if (packed && !work.traits().unpacks) {
      const streams::chunk_streams on = slots.streams_for(0);
      work.queue(first_part, on);
      slots.release(0, on.download);
      return staging::method::callback;
    }
    state_ = std::make_unique<shared>(work, slots);
    state_->chunks.front().part = first_part;
    const driver_ptr& device = driver_of(with.device());
    std::vector<recorded_event> slot_is_free(std::min(slots.chunks(), slots.slots()));
    const bool packs = work.traits().packs && !packed;
    const bool unpacks = work.traits().unpacks;
    for (std::size_t index = 0; index < slots.chunks(); ++index) {
      chunk_task& next = state_->chunks[index];
      const auto launch = [&, this](stream_ref stream, void (*function)(void*)) {
        with.device().launch_host_function(stream, function, &next);
        ++state_->queued;
      };
      const streams::chunk_streams on = slots.streams_for(index);
      const stream_ref first = packs ? with.host_function_stream(index, on.upload) : on.upload;
      const stream_ref last = unpacks ? with.host_function_stream(index, on.download) : on.download;
      if (index >= slots.slots()) device->wait(first, slot_is_free[index % slots.slots()].handle());
      if (packs) launch(first, [](void* task) { copy(task, true); });
      with.order(first, on.upload);
      work.queue(next.part, on);
      with.order(on.download, last);
      if (unpacks) launch(last, [](void* task) { copy(task, false); });
      if (index + slots.slots() < slots.chunks())
        slot_is_free[index % slots.slots()] = recorded_event{device, last};
    }
    slots.release_all();
    return staging::method::callback;
  }

  /// The bytes that host functions have yet to copy. It is null if none was queued.
  [[nodiscard]] const std::atomic<std::size_t>* uncopied_bytes() const noexcept {
    return state_ ? &state_->uncopied_bytes : nullptr;
  }

  /// Queues all of `work` and waits for it, for a blocking call.
  static staging::method run(staging::transfer& work, staging::resources& with,
                             const staging::plan& plan) {
    if (work.traits().needs_caller) return ring_scheduler::run(work, with, plan);
    callback_scheduler scheduler;
    try {
      const staging::method via = scheduler.queue(work, with, plan);
      if (const shared* queued = scheduler.state_.get()) {
        sleep_while_copying(*driver_of(with.device()), queued->uncopied_bytes,
                            [queued] { return queued->slots.is_free(0); });
        with.synchronize();
      }
      return via;
    } catch (...) {
      if (scheduler.state_) attempt([&] { with.synchronize(); });
      throw;
    }
  }

 private:
  // The speed of PCIe 5. A host function may not ask how far the device is, so it uses the clock.
  static constexpr std::size_t link_bytes_per_nanosecond = 50;

  struct shared;

  struct chunk_task {
    shared* state = nullptr;
    staging::chunk part;
    staging::copy_task copy;
  };

  /// All that the host functions read.
  struct shared {
    shared(staging::transfer& moved, const staging::reservation& reserved)
        : work{moved}, slots{reserved}, chunks(reserved.chunks()) {
      for (std::size_t index = 0; index < chunks.size(); ++index) {
        chunks[index].state = this;
        chunks[index].part = slots.at(index);
      }
    }

    staging::transfer& work;
    const staging::transfer_traits& traits = work.traits();
    staging::reservation slots;
    std::vector<chunk_task> chunks;
    std::size_t queued = 0;
    std::atomic<std::size_t> uncopied_bytes{traits.units * traits.unit_bytes};
    std::atomic<std::size_t> running{0};
    std::atomic<std::size_t> finished{0};
    std::atomic<bool> cancelled{false};
  };

  static void copy(void* argument, bool packs) noexcept {
    chunk_task& own = *static_cast<chunk_task*>(argument);
    shared& self = *own.state;
    ++self.running;
    if (!self.cancelled) {
      const auto start = std::chrono::steady_clock::now();
      packs ? own.copy.pack(self.slots, self.work, own.part)
            : own.copy.unpack(self.slots, self.work, own.part);
      own.copy.finish();
      const std::size_t bytes = own.part.count * self.traits.unit_bytes;
      if (packs != self.traits.unpacks) self.uncopied_bytes -= bytes;
      const std::chrono::nanoseconds on_link{bytes / link_bytes_per_nanosecond};
      if (std::chrono::steady_clock::now() - start > on_link) self.slots.add_helper();
    }
    --self.running;
    ++self.finished;
  }

  std::unique_ptr<shared> state_;
};

}  // namespace ferry::detail
