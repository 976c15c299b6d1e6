#pragma once

#include <ferry/batch/detail/plan_parts.hpp>
#include <ferry/engine/detail/buffers.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/staging/detail/chunk_layout.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <vector>

namespace ferry::detail {

/// The slots of a prepared batch, and the host functions that fill and empty them. They change
/// nothing but the slots and the user's memory, so a graph can run them any number of times.
///
/// A batch whose staged bytes never change is packed once, as one chunk, and has no host function.
/// Any other takes two slots in turn. While the device works on chunk `i`, one host function
/// unpacks chunk `i - 1` and then packs chunk `i + 1`.
class own_staging {
 public:
  own_staging(engine_state& engine, const plan_parts& parts, bool constant) : parts_{parts} {
    if (parts.units() == 0) return;
    const staging::transfer_traits traits{.units = parts.units(),
                                          .unit_bytes = plan_parts::unit,
                                          .extra_slot_bytes = parts.extra_slot_bytes()};
    const std::size_t bytes = traits.units * traits.unit_bytes;
    layout_ = {traits, {}, constant || bytes <= 2 * slot_bytes ? bytes : slot_bytes};
    slots_ = new_pinned_buffer<std::byte>(
        engine, layout_.slot_bytes * std::min<std::size_t>(layout_.chunks, 2));
    if (constant) {
      packed_bytes_ = parts_.pack(chunk(0), 0, traits.units);
      return;
    }
    executor_ = &engine.staging.executor.for_host_functions(engine.staging.device);
    for (std::size_t index = 0; index < layout_.chunks + 2; ++index)
      steps_.push_back({this, index});
    if (layout_.chunks > 1) engine.streams.create_streams();
  }

  own_staging(const own_staging&) = delete;
  own_staging& operator=(const own_staging&) = delete;

  /// After a device fault a wait returns early, while a host function may still be running.
  ~own_staging() {
    for (spinner spin; running_ != 0;) spin();
  }

  [[nodiscard]] bool has_host_functions() const noexcept { return !steps_.empty(); }

  /// Queues all of the batch. The engine's streams must be joined afterwards.
  void queue(engine_state& engine) const {
    driver& device = engine.device;
    plan_parts parts = parts_;
    const auto queue_step = [&, this](std::size_t index, stream_ref stream) {
      if (has_host_functions() && (unpacks_at(index) || packs_at(index)))
        device.call(stream, run_step, const_cast<step*>(&steps_[index]));
    };
    parts.queue_unstaged(device, engine.stream, engine.capturing());
    // A dry run need not read what it would send.
    if (device.dry() && has_host_functions() && !parts_.unpacks()) return;
    queue_step(0, engine.stream);
    if (layout_.chunks > 1) engine.streams.fork(fork_for::host_functions);
    const stream_ref side = engine.streams.for_host_function(0, engine.stream);
    for (std::size_t index = 0; index < layout_.chunks; ++index) {
      engine.streams.order(engine.stream, side);
      queue_step(index + 1, side);
      parts.queue(device, chunk(index), engine.stream, engine.capturing());
      engine.streams.order(side, engine.stream);
    }
    queue_step(layout_.chunks + 1, engine.stream);
  }

 private:
  static constexpr std::size_t slot_bytes = 8 * mib;

  /// The argument of a host function that unpacks chunk `index - 2`, and packs chunk `index`.
  struct step {
    const own_staging* owner;
    std::size_t index;
  };

  /// The packing or the unpacking of one chunk, in pieces.
  struct chunk_task final : task {
    chunk_task(const own_staging& staging, std::size_t index, bool packing) noexcept
        : owner{staging}, part{staging.chunk(index)}, packs{packing} {}

    const own_staging& owner;
    staging::chunk part;
    bool packs;

   private:
    void run(std::size_t piece) noexcept override {
      const std::size_t skip = piece * owner.layout_.piece_units;
      const std::size_t count = std::min(owner.layout_.piece_units, part.count - skip);
      if (packs) {
        static_cast<void>(owner.parts_.pack(part, part.first + skip, count));
      } else {
        owner.parts_.unpack(part, part.first + skip, count);
      }
    }
  };

  [[nodiscard]] bool unpacks_at(std::size_t index) const noexcept {
    return index >= 2 && parts_.unpacks();
  }
  [[nodiscard]] bool packs_at(std::size_t index) const noexcept {
    return index < layout_.chunks && parts_.packs();
  }

  [[nodiscard]] staging::chunk chunk(std::size_t index) const noexcept {
    staging::chunk part =
        layout_.at(index, untyped(slots_.data()) + index % 2 * layout_.slot_bytes);
    part.packed_bytes = packed_bytes_;
    return part;
  }

  static void run_step(void* argument) noexcept {
    const auto [owner, index] = *static_cast<const step*>(argument);
    ++owner->running_;
    if (owner->unpacks_at(index)) owner->copy(index - 2, false);
    if (owner->packs_at(index)) owner->copy(index, true);
    --owner->running_;
  }

  void copy(std::size_t index, bool packs) const noexcept {
    chunk_task work{*this, index, packs};
    task_queue& tasks = executor_->tasks();
    const std::size_t helpers = helpers_for(work.part.count * plan_parts::unit, tasks.paused());
    tasks.post(work, divide_up(work.part.count, layout_.piece_units));
    executor_->wake(helpers);
    tasks.finish(work);
  }

  plan_parts parts_;
  chunk_layout layout_;
  pinned_buffer<std::byte> slots_;
  std::size_t packed_bytes_ = 0;  ///< Of the one chunk of a constant batch.
  any_executor* executor_ = nullptr;
  std::vector<step> steps_;
  mutable std::atomic<std::size_t> running_{0};
};

}  // namespace ferry::detail
