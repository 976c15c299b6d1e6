#pragma once

// The device memory of chunked jobs. It is kept between them, so that a second run allocates
// nothing.

#include <ferry/allocator/detail/any_allocator.hpp>
#include <ferry/allocator/detail/memory_manager.hpp>
#include <ferry/core/stream_ref.hpp>
#include <ferry/engine/detail/buffers.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/shared_state.hpp>
#include <ferry/memory/device_buffer.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace ferry::detail {

/// The scratch of one chunk at a time. Each chunk asks for its buffers in the same order, and gets
/// those that the last one had.
class stream_scratch {
 public:
  /// Starts a chunk, whose work on `stream` will follow that of the last one.
  void enter(engine_state& engine, stream_ref stream) {
    if (left_ && stream_.get() != stream.get()) engine.device.wait(stream, left_.handle());
    stream_ = stream;
    taken_ = 0;
  }

  /// The chunk's further work goes to `stream`, which follows its work so far.
  void continue_on(stream_ref stream) noexcept { stream_ = stream; }

  /// The chunk's last work has been queued on `stream`.
  void leave(engine_state& engine, stream_ref stream) {
    if (engine.streams.forked()) left_ = recorded_event{engine.shared->device, stream};
    stream_ = stream;
  }

  /// The job has ended, and so has all its work.
  void vacate() noexcept {
    for (const device_buffer<std::byte>& buffer : held_) note_idle(buffer);
    left_ = {};
    in_use_ = 0;
  }

  /// The current chunk's next buffer. If it throws, it can be asked again.
  std::byte* take(engine_state& engine, memory_manager& memory, std::size_t bytes) {
    if (taken_ == held_.size()) held_.emplace_back();
    device_buffer<std::byte>& buffer = held_[taken_];
    const bool inherited = taken_ >= in_use_;
    // What an earlier job left must not take more of a budget than this one would.
    const bool exact = inherited && engine.shared->sizes.device_budget != 0;
    if (exact ? buffer.size() != bytes : buffer.size() < bytes) {
      // The memory_manager knows only the engine's stream, which has not joined this one yet.
      if (!inherited && !buffer.empty()) engine.device.synchronize(stream_);
      note_idle(buffer);
      buffer = {};
      if (bytes != 0) {
        buffer = buffer_of<std::byte>(
            memory.allocate(engine.stream_info, stream_, bytes, device_alignment), bytes);
      }
    }
    in_use_ = std::max(in_use_, ++taken_);
    return tracked_view(buffer).data();
  }

  /// What the current chunk's `take` number `index` gave.
  [[nodiscard]] std::byte* taken(std::size_t index) noexcept {
    return tracked_view(held_[index]).data();
  }

  /// Frees what only earlier jobs used.
  void shed() { held_.resize(in_use_); }

 private:
  /// So its free waits for no stream.
  static void note_idle(const device_buffer<std::byte>& buffer) noexcept {
    if (allocation* const record = origin_of(tracked_view(buffer)).record)
      static_cast<block*>(record)->home_call = 0;
  }

  std::vector<device_buffer<std::byte>> held_;
  stream_ref stream_ = nullptr;
  recorded_event left_;  ///< The end of the last chunk's work, if the job has several streams.
  std::size_t taken_ = 0;
  std::size_t in_use_ = 0;  ///< The buffers that any chunk of this job has taken.
};

/// An allocator that a pipeline has instead of the engine's.
struct allocator_override {
  const void* type = nullptr;            ///< An identity. Null if the pipeline has none.
  std::shared_ptr<const void> instance;  ///< What to copy. Null for a default one.
  std::unique_ptr<any_allocator> (*make)(const void* instance,
                                         const engine_state& engine) = nullptr;
};

/// The scratch of one job at a time, from one allocator. Between jobs it lies with the engine's
/// shared_state, so that any fork can use it or take its memory.
class scratch_pool final : public idle_scratch {
 public:
  struct give_back {
    void operator()(scratch_pool* done) const noexcept {
      for (stream_scratch& each : done->per_stream) each.vacate();
      done->common.vacate();
      shared->scratch.keep(std::unique_ptr<idle_scratch>{done});
    }

    shared_state* shared;
  };

  /// All work on its memory must be done before it ends.
  using loan = std::unique_ptr<scratch_pool, give_back>;

  static loan borrow(engine_state& engine, const allocator_override& allocator,
                     std::size_t per_stream) {
    object_pool<idle_scratch>& idle = engine.shared->scratch;
    // Nobody can ask again for that of a pipeline which is gone.
    while (idle.take([](const idle_scratch& each) { return of(each).orphaned(); })) {
    }
    auto found = idle.take([&](const idle_scratch& each) { return of(each).serves(allocator); });
    loan pool{
        found ? static_cast<scratch_pool*>(found.release()) : new scratch_pool{engine, allocator},
        {engine.shared.get()}};
    pool->per_stream.resize(std::max(pool->per_stream.size(), per_stream));
    pool->common.enter(engine, engine.stream);
    return pool;
  }

  /// The next buffer of one of its per_stream.
  std::byte* take(engine_state& engine, stream_scratch& from, std::size_t bytes) {
    try {
      return from.take(engine, *memory_, bytes);
    } catch (const error& failure) {
      if (failure.code() != errc::out_of_memory) throw;
    }
    for (stream_scratch& each : per_stream) each.shed();
    common.shed();
    engine.shared->scratch.clear();
    // An allocator of the pipeline's own shares the budget, and would not look there.
    if (memory_ != engine.shared->memory) engine.shared->memory->reclaim(bytes);
    return from.take(engine, *memory_, bytes);
  }

  std::vector<stream_scratch> per_stream;
  stream_scratch common;  ///< For what all chunks of a job share.
  /// For each input, the halos that a source gave last.
  std::vector<std::vector<std::byte>> halo_carry;

 private:
  scratch_pool(const engine_state& engine, const allocator_override& allocator)
      : memory_{allocator.type == nullptr ? engine.shared->memory
                                          : engine.shared->memory->with_allocator(
                                                allocator.make(allocator.instance.get(), engine))},
        type_{allocator.type} {
    if (allocator.instance) instance_ = allocator.instance;
  }

  static const scratch_pool& of(const idle_scratch& kept) noexcept {
    return static_cast<const scratch_pool&>(kept);
  }

  [[nodiscard]] bool orphaned() const noexcept { return instance_ && instance_->expired(); }

  [[nodiscard]] bool serves(const allocator_override& allocator) const noexcept {
    return type_ == allocator.type &&
           (instance_ ? instance_->lock() : nullptr) == allocator.instance;
  }

  std::shared_ptr<memory_manager> memory_;
  const void* type_;
  std::optional<std::weak_ptr<const void>> instance_;
};

}  // namespace ferry::detail
