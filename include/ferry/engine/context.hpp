#pragma once

#include <ferry/allocator/block.hpp>
#include <ferry/allocator/timeline.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/batch/batch_desk.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stats.hpp>
#include <ferry/engine/family.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/staging/stager.hpp>
#include <ferry/streams/lanes.hpp>

#include <cstddef>
#include <exception>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <utility>

namespace ferry::detail {

/// Rethrows the current exception, with the call's name and size if it is a failure of ferry's.
[[noreturn, gnu::noinline]] inline void blame_call(const char* call, std::size_t bytes) {
  const std::string name =
      bytes == 0 ? join("ferry::", call, ": ") : join("ferry::", call, " of ", bytes, " bytes: ");
  try {
    throw;
  } catch (const error& failure) {
    throw error{failure.code(), name + failure.what(), failure.entry()};
  } catch (const std::bad_alloc&) {
    throw error{errc::out_of_memory, name + "the host is out of memory"};
  }
}

template <class Action>
decltype(auto) as_call(const char* call, std::size_t bytes, Action action) {
  try {
    return action();
  } catch (const std::exception&) {
    blame_call(call, bytes);
  }
}

enum class under_capture : bool { refused, works };

/// The state of one engine, and the frame that each of its calls runs in.
///
/// Teardown: the stream is drained first, then the timeline is closed. So buffers that outlive the
/// engine have nothing of it left to wait for, and no host function outlives the threads.
class context {
 public:
  /// Construct it inside a `driver_scope`.
  context(std::shared_ptr<family> shared, const std::optional<stream_ref>& lent)
      : kin{std::move(shared)},
        device{*kin->device},
        own_stream{lent ? owned_stream{} : make_stream(kin->device)},
        stream{checked_stream(lent ? *lent : own_stream.get())},
        line{std::make_shared<timeline>(kin->device, stream, lent.has_value())},
        area{kin->take_area()},
        streams{kin->device, stream, *kin},
        staging{kin->device, *kin, kin->sizes, kin->crew, *area, streams, counts} {
    kin->memory->join(line);
    try {
      kin->pinned_buffers->join(line);
    } catch (...) {
      kin->memory->leave(line);
      throw;
    }
  }

  context(const context&) = delete;
  context& operator=(const context&) = delete;

  ~context() {
    bool drained = true;
    attempt([&] {
      const driver_scope scope{device};
      if (line->reachable_from_this_thread() && !line->capturing()) {
        wait_for_stream();
      } else {
        drained = !ran_outside_capture_;
      }
      if (!drained) return;
      kin->spare_areas.keep(std::move(area));
      kin->memory->collect();
    });
    line->close(drained);
    // If its work may still run it stays a member, so that no buffer is ever reused under it.
    if (!drained) return;
    kin->memory->leave(line);
    kin->pinned_buffers->leave(line);
  }

  /// Runs one public call: on the engine's device, after any failure of a destructor has come out.
  template <class Action>
  decltype(auto) perform(const char* call, std::size_t bytes, under_capture rule, Action action) {
    return as_call(call, bytes, [&]() -> decltype(auto) {
      const driver_scope scope{device, call};
      begin_call(rule);
      return action();
    });
  }

  /// Runs `action`, in which a user's code may run. That code must not call this engine.
  template <class Action>
  auto calling_back(Action action) {
    const auto end = [](bool* flag) { *flag = false; };
    const std::unique_ptr<bool, decltype(end)> during{&(calling_back_ = true), end};
    return action();
  }

  [[nodiscard]] bool capturing() const noexcept { return capturing_; }

  void refuse_capture(const char* what) const {
    if (capturing_) fail(errc::capture_refused, what, " cannot be captured in a graph");
  }

  /// Checks that `range` is live device memory of this backend, and returns its device.
  /// From here on it is safe to use on this engine's stream.
  int admit(const device_bytes& range) {
    if (range.from.record == nullptr) return locate_foreign(range).device;
    auto& owner = static_cast<block&>(*range.from.record);
    if (owner.generation != range.from.generation) {
      fail(errc::dangling_view, "the view's buffer has been destroyed");
    }
    if (owner.home != line) admit_from_another_engine(owner);
    return owner.home->device().device();
  }

  /// The allocations that hold a user's own device memory, as one range.
  location locate_foreign(const device_bytes& range) {
    location all;
    for (std::size_t known = 0; known < range.size; known = all.end - address_of(range.data)) {
      const location found = device.locate(range.data + known);
      if (found.kind != space::device && found.kind != space::managed) {
        if (known == 0) fail(errc::wrong_memory_space, "the device_span is not device memory");
        fail(errc::out_of_range, "the device_span's allocation ends after ", known, " bytes");
      }
      if (known == 0) all = found;
      all.end = found.end;
    }
    return all;
  }

  /// Blocks until the stream is idle.
  void wait_for_stream() {
    ++counts.waits;
    device.synchronize(stream);
    area->end_leases();
    line->passed();
    idle_ = !shared_;
  }

  /// The same, for a call that queued nothing. Even an idle stream takes a microsecond to ask.
  void wait_for_earlier_calls() {
    idle_ = was_idle_;
    if (!idle_) wait_for_stream();
  }

  /// The stream, for a user who may queue on it from now on.
  stream_ref share_stream() noexcept {
    line->expose();
    shared_ = true;
    idle_ = false;
    return stream;
  }

  const std::shared_ptr<family> kin;
  driver& device;
  const owned_stream own_stream;  ///< Empty if the stream was lent.
  const stream_ref stream;
  const timeline_ptr line;
  stats counts;
  std::unique_ptr<staging_area> area;
  lanes streams;
  stager staging;
  batch_desk batches;

  /// The 2 MiB that the last pageable range began in.
  std::uintptr_t pageable_region = UINTPTR_MAX;

 private:
  void begin_call(under_capture rule) {
    if (calling_back_) {
      fail(errc::invalid_argument,
           "the engine is in the middle of the call that runs this function; use the chunk's "
           "stream or a fork");
    }
    line->throw_reported();
    if (!line->reachable_from_this_thread()) {
      fail(errc::invalid_argument, "the engine was lent another thread's per-thread stream");
    }
    capturing_ = line->capturing();
    if (rule == under_capture::refused) refuse_capture("it");
    if (!capturing_) ran_outside_capture_ = true;
    was_idle_ = std::exchange(idle_, false);
    kin->memory->usage().sample();
    kin->pinned->usage.sample();
  }

  [[nodiscard]] stream_ref checked_stream(stream_ref given) const {
    check_stream(device, given);
    return given;
  }

  void admit_from_another_engine(block& owner) {
    check_backend(device, owner.home->device().backend(), "the buffer");
    if (!owner.known_allocated) follow_allocation(owner);
    if (owner.owner != kin->memory && !capturing_) owner.owner->visited_by(owner, line);
  }

  /// Up to that point in its own engine's stream, the memory may still be an earlier buffer's.
  void follow_allocation(block& owner) {
    const fence* point = &owner.allocated;
    if (!*point) {
      if (!owner.home->stamp_allocations()) {
        if (capturing_) return;  // one capture, whose graph the user launches
        fail(errc::capture_refused,
             "the stream of the buffer's own engine cannot be waited for now");
      }
      point = owner.home->after(owner.serial);
    }
    // A graph cannot wait for work outside it, and a chunk may be on another stream.
    if (point != nullptr && (capturing_ || calling_back_)) point->synchronize();
    if (point == nullptr || point->ready()) {
      owner.known_allocated = true;
    } else {
      device.wait(stream, point->handle());
    }
  }

  bool shared_ = !own_stream;
  bool idle_ = false;  ///< The last call drained the stream, and nobody else can queue on it.
  bool was_idle_ = false;
  bool capturing_ = false;
  bool calling_back_ = false;
  bool ran_outside_capture_ = false;
};

}  // namespace ferry::detail
