#pragma once

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/finally.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stats.hpp>
#include <ferry/engine/detail/shared_state.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/staging/detail/staging_state.hpp>
#include <ferry/streams/detail/stream_pool.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace ferry::detail {

enum class under_capture : bool { refused, works };

inline void check_alive(const origin& buffer) {
  if (buffer.record != nullptr && buffer.record->generation != buffer.generation)
    fail(errc::dangling_view, "the view's buffer has been destroyed");
}

/// The allocations that hold `range`, as one. It throws unless all of that is device memory.
inline location locate_device_range(driver& device, const device_bytes& range) {
  location all;
  for (std::size_t known = 0; known < range.size; known = all.end - address_of(range.data)) {
    const location found = device.locate(range.data + known);
    if (found.kind != space::device && found.kind != space::managed) {
      if (known == 0 && !found.unmapped)
        fail(errc::wrong_memory_space, "the device_span is not device memory of this backend");
      fail(errc::out_of_range, "the device_span's allocation ends after ", known, " bytes");
    }
    if (known == 0) all = found;
    all.end = found.end;
  }
  return all;
}

/// The threads and the forks of an engine's tasks. Destruction waits for the tasks.
struct background_work {
  virtual ~background_work() = default;
  /// Destroys the forks that no task is using.
  virtual void trim() = 0;
};

/// The state of one engine, and the checks that begin each of its calls.
///
/// Teardown: the stream is drained first, then its state is closed. So buffers that outlive the
/// engine have nothing of it left to wait for, and no host function outlives the threads. A
/// state that something may still be using is never deleted.
class engine_state {
 public:
  /// Construct it inside a `driver_scope`.
  [[gnu::cold]] engine_state(std::shared_ptr<shared_state> common,
                             const std::optional<stream_ref>& lent, int priority)
      : shared{std::move(common)},
        device{*shared->device},
        own_stream{lent ? owned_stream{} : make_stream(shared->device, priority)},
        stream{checked_stream(lent ? *lent : own_stream.get())},
        stream_info{std::make_shared<stream_state>(shared->device, stream, lent.has_value())},
        area{shared->take_area()},
        streams{shared->device, stream, lent ? device.priority_of(stream) : priority,
                *shared->policies.streams},
        staging{shared->device, shared->sizes, *shared->policies.executor, *area,
                streams,        counts,        shared->long_uploader} {
    shared->streams->add_engine(stream_info);
  }

  engine_state(const engine_state&) = delete;
  engine_state& operator=(const engine_state&) = delete;

  struct closer {
    [[gnu::cold, gnu::noinline]] void operator()(engine_state* going) const noexcept {
      if (going->close()) delete going;
    }
  };

  /// Runs one public call with the engine's device current. If a destructor has stored an error
  /// since the last call, it throws that error instead.
  template <class Action>
  decltype(auto) perform(const char* call, std::size_t bytes, under_capture rule, Action action) {
    return as_call(call, bytes, [&, this]() -> decltype(auto) {
      const driver_scope scope{device, call};
      begin_call(rule);
      call_bytes_ = bytes;
      return action();
    });
  }

  /// Within a call that has several transfers, begins the next one. It gets a number of its own,
  /// since the last one may have waited for the stream, or left work on it.
  void begin_step(std::size_t bytes) noexcept {
    was_idle_ = stream_info->begin_call();
    call_bytes_ = bytes;
  }

  /// Runs `action`, in which a user's code may run. That code must not call this engine.
  template <class Action>
  auto run_user_code(Action action) {
    in_user_code_.store(true, std::memory_order_release);
    const finally end{[this] { in_user_code_.store(false, std::memory_order_release); }};
    return action();
  }

  /// Runs `action`, in which a user's code gets the side streams and may queue anything on them.
  template <class Action>
  auto lending_streams(Action action) {
    expose();
    stream_info->set_forked(true);
    const finally joined{[this] { stream_info->set_forked(false); }};
    return action();
  }

  [[nodiscard]] std::size_t call_bytes() const noexcept { return call_bytes_; }
  [[nodiscard]] capture_id capture() const noexcept { return capture_; }
  [[nodiscard]] bool capturing() const noexcept { return capture_ != capture_id::none; }

  void refuse_capture(const char* what) const {
    if (capturing()) fail(errc::capture_refused, what, " cannot be captured in a graph");
  }

  /// For an async call, which may not hand pageable memory to the driver.
  [[noreturn]] void refuse_unstaged(const char* what) const {
    fail(errc::out_of_memory, "no staging could be pinned for ", what,
         " (options::pinned_budget is ", std::size_t{shared->sizes.pinned_budget},
         "); use pinned memory or a blocking call");
  }

  /// Checks that `range` is live device memory of this backend, and returns its device.
  /// From here on it is safe to use on this engine's stream.
  int track_use(const device_bytes& range) {
    if (range.from.record == nullptr) return locate_foreign(range).device;
    check_alive(range.from);
    auto& owner = static_cast<block&>(*range.from.record);
    // A graph runs when and where its user launches it.
    if (capturing()) owner.escape();
    if (owner.home == stream_info) {
      owner.home_call.store(stream_info->call(), std::memory_order_relaxed);
    } else {
      track_use_by_another_engine(owner);
    }
    return owner.home->device().device();
  }

  /// As `track_use`, for a user's own device memory. Returns its allocations.
  location locate_foreign(const device_bytes& range) {
    stream_info->use_raw_addresses();
    return locate_device_range(device, range);
  }

  /// Blocks until the stream is idle. The call must queue nothing afterwards.
  void wait_for_stream() {
    ++counts.waits;
    stream_info->drain();
    staging.note_idle();
    record_requested_event();
  }

  /// The call has seen its last work end, and so the stream is idle.
  void note_idle() noexcept {
    stream_info->finish_call();
    staging.note_idle();
  }

  /// Waits as `wait_for_stream` does, for a call that queued nothing. Even an idle stream takes a
  /// microsecond to ask.
  void wait_for_earlier_calls() {
    if (was_idle_) {
      note_idle();
    } else {
      wait_for_stream();
    }
  }

  /// Whether the stream is known to have been idle when this call began.
  [[nodiscard]] bool began_idle() const noexcept { return was_idle_; }

  /// Waits for the work of earlier calls, unless it is known to be done. That must precede two
  /// things. One is a CPU read of pinned or managed memory, which that work may still write. The
  /// other is a driver copy of pageable memory, which stalls other threads' copies while it waits.
  void finish_earlier_work() {
    if (std::exchange(was_idle_, true)) return;
    staging.waited = true;
    wait_surely([this] { device.synchronize(stream); });
  }

  /// The work that is queued now may use a pinned buffer after the call has returned.
  void note_borrow() const {
    if (!shared->sizes.protect_forks) stream_info->note_borrow();
  }

  /// See `stream_state::expose`.
  void expose() noexcept {
    if (stream_info->exposed()) return;
    attempt([this] { shared->memory->end_sole_use(); });
    stream_info->expose();
  }

  /// The stream, for a user who may queue on it from now on.
  stream_ref share_stream() noexcept {
    if (device.in_forked_child()) return stream;
    expose();
    if (in_user_code_) return stream;
    const bool own_thread = stream_info->bind_to_this_thread();
    if (device.checker() == nullptr && !(own_thread && stream_info->has_requests())) return stream;
    // This may be the only call that a user who launches their own kernels makes, so it must record
    // the event that destroyed buffers wait for.
    attempt([&, this] {
      const driver_scope scope{device};
      note_own_call();
      if (own_thread && !stream_info->capturing()) record_requested_event();
    });
    return stream;
  }

  /// Records the event that freed blocks wait for, unless they can be freed in stream order.
  /// The stream must not be capturing, and must follow all work of the side streams.
  void record_requested_event() {
    if (!stream_info->has_requests()) return;
    shared->memory->free_in_order(*stream_info);
    if (stream_info->has_requests()) stream_info->record(stream);
  }

  const std::shared_ptr<shared_state> shared;
  driver& device;
  const owned_stream own_stream;  ///< Empty if the stream was lent.
  const stream_ref stream;
  const stream_state_ptr stream_info;
  stats counts;
  std::unique_ptr<staging_area> area;
  stream_pool streams;
  staging_state staging;
  erased_ptr batches{nullptr, nullptr};  ///< See `workspace_of`.
  erased_ptr blocks{nullptr, nullptr};   ///< See `block_workspace_of`.
  erased_ptr reports{nullptr, nullptr};  ///< See `late_reports_of`.
  std::optional<bool> has_tile_kernel;
  /// The 2 MiB region that the last pageable range began in. See `unasked_bytes`.
  std::uintptr_t last_pageable_region = UINTPTR_MAX;
  std::unique_ptr<background_work> tasks;  ///< See `spawn`.

 private:
  ~engine_state() = default;

  /// False if the state must not be deleted: in a forked child, when the process exits from within
  /// one of its calls, and when its staging is in use on a stream that cannot be waited for.
  [[gnu::cold]] bool close() noexcept {
    if (device.in_forked_child() || in_user_code_) return false;
    bool drained = false;
    bool may_run = false;
    tear_down(device, [&, this] {
      const driver_scope scope{device};
      stream_info->bind_to_this_thread();
      note_own_call();
      if (stream_info->reachable_from_this_thread() && stream_info->capture() == capture_id::none) {
        stream_info->drain();
        staging.note_idle();
      } else {
        may_run = !stream_info->reachable_from_this_thread() ||
                  stream_info->capture() != made_in_ || made_in_ == capture_id::blocked;
      }
      drained = !may_run;
    });
    stream_info->late_errors.stop_watching();
    stream_info->close(!may_run);
    // If its work may still run it stays in the set, so that no buffer is reused under that work.
    if (!may_run) shared->streams->remove_engine(stream_info);
    if (!drained && staging.in_use()) return false;
    shared->spare_areas.keep(std::move(area));
    tear_down(device, [&, this] { shared->memory->collect(); });
    return true;
  }

  void begin_call(under_capture rule) {
    if (in_user_code_) {
      fail(errc::invalid_argument,
           "the engine is in the middle of the call that runs this function; use the chunk's "
           "stream or a fork");
    }
    stream_info->throw_reported();
    if (!stream_info->reachable_from_this_thread()) {
      fail(errc::invalid_argument, "the engine was lent another thread's per-thread stream");
    }
    if (stream_info->exposed()) stream_info->bind_to_this_thread();
    note_own_call();
    capture_ = stream_info->capture();
    if (capture_ == capture_id::blocked)
      fail(errc::capture_refused, "the legacy stream cannot be used while another stream captures");
    if (rule == under_capture::refused) refuse_capture("it");
    was_idle_ = stream_info->begin_call();
    if (!capturing()) record_requested_event();
    shared->memory->usage().sample();
    shared->pinned->usage.sample();
  }

  void note_own_call() const noexcept { device.notify({observation::kind::call, stream}); }

  [[nodiscard]] stream_ref checked_stream(stream_ref given) const {
    check_stream(device, given);
    if (!own_stream && !device.accepts(given)) {
      fail(errc::invalid_argument,
           "the stream belongs to another device or CUDA context; make a new engine on it");
    }
    return given;
  }

  void track_use_by_another_engine(block& owner) {
    check_backend(device, owner.home->device().backend(), "the buffer");
    if (!owner.known_allocated) follow_allocation(owner);
    if (device.device() != owner.home->device().device() && !capturing())
      owner.owner->open_to(device.device());
    owner.add_use(stream_info, stream_info->call());
  }

  /// Waits for the block's allocation. Until its own engine's stream has reached that point, the
  /// memory may still belong to an earlier buffer.
  [[gnu::cold]] void follow_allocation(block& owner) {
    const recorded_event* point = &owner.allocated;
    if (!*point) {
      if (!owner.home->stamp_allocations()) {
        if (capturing()) return;  // one capture, whose graph the user launches
        fail(errc::capture_refused,
             "the stream of the buffer's own engine cannot be waited for now");
      }
      point = owner.home->after(owner.allocating_call);
    }
    // A graph cannot wait for work outside it, and a chunk may be on another stream.
    if (point != nullptr && (capturing() || in_user_code_)) point->synchronize();
    if (point == nullptr || point->ready()) {
      owner.known_allocated = true;
    } else {
      device.wait(stream, point->handle());
    }
  }

  bool was_idle_ = false;  ///< The last call drained the stream, and nobody else can queue on it.
  std::size_t call_bytes_ = 0;
  capture_id capture_ = capture_id::none;
  std::atomic<bool> in_user_code_{false};
  /// The capture that the engine was made in. If it is destroyed in that same capture, none of its
  /// work has run, and it need not wait.
  const capture_id made_in_ = stream_info->capture();
};

using engine_state_ptr = std::unique_ptr<engine_state, engine_state::closer>;

}  // namespace ferry::detail
