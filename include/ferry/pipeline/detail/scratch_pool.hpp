#pragma once

// The device memory of chunked jobs. It is kept between jobs, so that a second run allocates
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
#include <vector>

namespace ferry::detail {

/// The scratch buffers of one stream, used by one chunk at a time. Every chunk asks for its buffers
/// in the same order, and gets those that the previous chunk had.
class stream_scratch {
 public:
  /// Starts a chunk, whose work on `stream` will wait for the previous chunk's.
  void enter(engine_state& engine, stream_ref stream) {
    if (chunk_done_ && stream_.get() != stream.get())
      engine.device.wait(stream, chunk_done_.handle());
    stream_ = stream;
    taken_ = 0;
  }

  /// The chunk's further work goes to `stream`, which follows its work so far.
  void continue_on(stream_ref stream) noexcept { stream_ = stream; }

  /// The chunk's last work has been queued on `stream`.
  void leave(engine_state& engine, stream_ref stream) {
    if (engine.streams.forked()) chunk_done_ = recorded_event{engine.shared->device, stream};
    stream_ = stream;
  }

  /// The job has ended, and so has all its work.
  void end_job() noexcept {
    for (const device_buffer<std::byte>& buffer : buffers_) note_idle(buffer);
    chunk_done_ = {};
    in_use_ = 0;
  }

  /// The current chunk's next buffer. If it throws, it can be asked again.
  std::byte* take(engine_state& engine, memory_manager& memory, std::size_t bytes) {
    if (taken_ == buffers_.size()) buffers_.emplace_back();
    device_buffer<std::byte>& buffer = buffers_[taken_];
    const bool from_earlier_job = taken_ >= in_use_;
    // Under a budget, an earlier job's buffer is replaced unless it has exactly the right size.
    const bool exact = from_earlier_job && engine.shared->sizes.device_budget != 0;
    if (exact ? buffer.size() != bytes : buffer.size() < bytes) {
      // A free is ordered on the engine's stream, which has not waited for this stream yet.
      if (!from_earlier_job && !buffer.empty()) engine.device.synchronize(stream_);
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

  /// The buffer that the current chunk's call number `index` of `take` returned.
  [[nodiscard]] std::byte* taken(std::size_t index) noexcept {
    return tracked_view(buffers_[index]).data();
  }

  /// Frees the buffers that only earlier jobs used.
  void free_unused() { buffers_.resize(in_use_); }

 private:
  /// Marks a buffer as having no work queued, so that freeing it waits for no stream.
  static void note_idle(const device_buffer<std::byte>& buffer) noexcept {
    if (allocation* const record = origin_of(tracked_view(buffer)).record)
      static_cast<block*>(record)->home_call = 0;
  }

  std::vector<device_buffer<std::byte>> buffers_;
  stream_ref stream_ = nullptr;
  recorded_event chunk_done_;  ///< Recorded only if the job has several streams.
  std::size_t taken_ = 0;
  std::size_t in_use_ = 0;  ///< The buffers that any chunk of this job has taken.
};

/// An allocator that a pipeline has instead of the engine's.
struct allocator_override {
  const void* type = nullptr;            ///< Identifies the policy's type. Null if there is none.
  std::shared_ptr<const void> instance;  ///< The policy to copy. Null if default-constructed.
  std::unique_ptr<any_allocator> (*make)(const void* instance,
                                         const engine_state& engine) = nullptr;
};

/// The scratch of one job at a time, from one allocator. Between jobs it is kept in the state
/// that an engine shares with its forks, so that any of them can reuse it or free its memory.
class scratch_pool final : public idle_scratch {
 public:
  struct return_to_idle {
    void operator()(scratch_pool* done) const noexcept {
      for (stream_scratch& each : done->per_stream) each.end_job();
      done->common.end_job();
      shared->scratch.keep(std::unique_ptr<idle_scratch>{done});
    }

    shared_state* shared;
  };

  /// A borrowed pool. All work on its memory must be done before this is destroyed.
  using loan = std::unique_ptr<scratch_pool, return_to_idle>;

  static loan borrow(engine_state& engine, const allocator_override& allocator,
                     std::size_t per_stream) {
    object_pool<idle_scratch>& idle = engine.shared->scratch;
    // Frees the pools of destroyed pipelines' allocators, which nobody can ask for again.
    while (idle.take([](const idle_scratch& each) { return of(each).orphaned(); })) {
    }
    auto found = idle.take([&](const idle_scratch& each) { return of(each).matches(allocator); });
    loan pool{
        found ? static_cast<scratch_pool*>(found.release()) : new scratch_pool{engine, allocator},
        {engine.shared.get()}};
    pool->per_stream.resize(std::max(pool->per_stream.size(), per_stream));
    pool->common.enter(engine, engine.stream);
    return pool;
  }

  /// The next buffer of `from`. If memory runs out, it frees idle scratch and tries once more.
  std::byte* take(engine_state& engine, stream_scratch& from, std::size_t bytes) {
    try {
      return from.take(engine, *memory_, bytes);
    } catch (const error& failure) {
      if (failure.code() != errc::out_of_memory) throw;
    }
    for (stream_scratch& each : per_stream) each.free_unused();
    common.free_unused();
    engine.shared->scratch.clear();
    // A pipeline's own allocator shares the budget, but does not reclaim the engine's memory.
    if (memory_ != engine.shared->memory) engine.shared->memory->reclaim(bytes);
    return from.take(engine, *memory_, bytes);
  }

  std::vector<stream_scratch> per_stream;
  stream_scratch common;  ///< For what all chunks of a job share.
  /// For each input that is a sequential source, the halo carried over from its last chunk.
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

  [[nodiscard]] bool matches(const allocator_override& allocator) const noexcept {
    return type_ == allocator.type &&
           (instance_ ? instance_->lock() : nullptr) == allocator.instance;
  }

  std::shared_ptr<memory_manager> memory_;
  const void* type_;
  std::optional<std::weak_ptr<const void>> instance_;
};

}  // namespace ferry::detail
