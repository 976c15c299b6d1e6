#pragma once

// The device memory of chunked jobs. An engine keeps it, so that a second run allocates nothing.

#include <ferry/allocator/any_allocator.hpp>
#include <ferry/allocator/heap.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/engine/buffers.hpp>
#include <ferry/engine/context.hpp>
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
class bay {
 public:
  explicit bay(std::shared_ptr<heap> memory) noexcept : memory_{std::move(memory)} {}

  /// Starts a chunk, whose work on `stream` will follow that of the last one.
  void enter(context& engine, stream_ref stream) {
    if (stream_ && stream_->get() != stream.get()) {
      engine.device.wait(stream, fence{engine.kin->device, *stream_}.handle());
    }
    stream_ = stream;
    taken_ = 0;
  }

  /// The job has ended, and so has all its work.
  void vacate() noexcept { stream_.reset(); }

  std::byte* take(context& engine, std::size_t bytes) {
    if (taken_ == held_.size()) held_.emplace_back();
    device_buffer<std::byte>& buffer = held_[taken_++];
    if (buffer.size() >= bytes) return buffer.data();
    const stream_ref stream = stream_.value_or(engine.stream);
    // The heap knows only the engine's stream, which has not joined this one yet.
    if (!buffer.empty()) engine.device.synchronize(stream);
    buffer = {};
    buffer = buffer_of<std::byte>(memory_->allocate(engine.line, stream, bytes, device_alignment),
                                  bytes);
    return buffer.data();
  }

  /// What the current chunk's `take` number `index` gave.
  [[nodiscard]] std::byte* taken(std::size_t index) noexcept { return held_[index].data(); }

 private:
  std::shared_ptr<heap> memory_;
  std::vector<device_buffer<std::byte>> held_;
  std::optional<stream_ref> stream_;
  std::size_t taken_ = 0;
};

/// An allocator that a pipeline has instead of the engine's.
struct allocator_override {
  const void* type = nullptr;            ///< An identity. Null if the pipeline has none.
  std::shared_ptr<const void> instance;  ///< What to copy. Null for a default one.
  std::unique_ptr<any_allocator> (*make)(const void* instance, const context& engine) = nullptr;
};

/// The scratch that comes from one allocator.
class workshop {
 public:
  workshop(const std::shared_ptr<heap>& memory, const allocator_override& allocator)
      : common{memory}, memory_{memory}, type_{allocator.type} {
    if (allocator.instance) instance_ = allocator.instance;
  }

  /// The engine's workshop for `allocator`. It is valid until the engine's next call.
  static workshop& of(context& engine, const allocator_override& allocator) {
    using all = std::vector<workshop>;
    if (!engine.workshop) engine.workshop = std::make_shared<all>();
    all& kept = *static_cast<all*>(engine.workshop.get());
    // Nobody can ask again for that of a pipeline which is gone.
    std::erase_if(kept,
                  [](const workshop& each) { return each.instance_ && each.instance_->expired(); });
    for (workshop& each : kept) {
      if (each.type_ == allocator.type &&
          (each.instance_ ? each.instance_->lock() : nullptr) == allocator.instance)
        return each;
    }
    const std::shared_ptr<heap>& own = engine.kin->memory;
    return kept.emplace_back(allocator.type == nullptr
                                 ? own
                                 : own->annex(allocator.make(allocator.instance.get(), engine)),
                             allocator);
  }

  /// Gets `count` bays ready for a job.
  void open(context& engine, std::size_t count) {
    while (bays.size() < count) bays.emplace_back(memory_);
    for (bay& each : bays) each.vacate();
    common.enter(engine, engine.stream);
  }

  std::vector<bay> bays;
  bay common;  ///< For what all chunks of a job share.
  std::vector<std::vector<std::byte>>
      seams;  ///< For each input, the halos that a source gave last.

 private:
  std::shared_ptr<heap> memory_;
  const void* type_;
  std::optional<std::weak_ptr<const void>> instance_;
};

}  // namespace ferry::detail
