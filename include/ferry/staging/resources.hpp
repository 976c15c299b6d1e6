#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/detail/residence.hpp>
#include <ferry/staging/detail/staging_state.hpp>
#include <ferry/staging/policy.hpp>
#include <ferry/staging/transfer.hpp>

#include <cstddef>
#include <optional>
#include <span>

namespace ferry::staging {

/// A transfer cut into chunks, and the slots that they use in rotation: chunk `i` has the slot of
/// chunk `i - slots()`. A slot may still be in use by an earlier call. The members that take the
/// index of a chunk are for the calling thread, until the strategy returns.
class reservation {
 public:
  /// False if no slots could be pinned.
  explicit operator bool() const noexcept { return slots_.area != nullptr; }

  /// The number of chunks. It is 0 in a dry run that can skip the transfer.
  [[nodiscard]] std::size_t chunks() const noexcept { return slots_.layout.chunks; }
  /// The number of slots.
  [[nodiscard]] std::size_t slots() const noexcept { return slots_.ring.count; }

  /// Chunk `index`, with its slot. An index from `chunks()` on throws `errc::invalid_argument`.
  [[nodiscard]] chunk at(std::size_t index) const {
    return slots_.layout.at(index, slot_of(index).data);
  }

  /// The streams to give `transfer::queue`. They follow the engine's earlier work, and the engine's
  /// later work will follow them.
  [[nodiscard]] streams::chunk_streams streams_for(std::size_t index) const {
    return only_on_ ? streams::chunk_streams{*only_on_, *only_on_, *only_on_}
                    : state_->streams.streams_for(index);
  }

  /// Whether no queued work uses the chunk's slot, so that the host may touch it.
  [[nodiscard]] bool is_free(std::size_t index) const {
    return slots_.area->is_free(slot_of(index));
  }

  /// Blocks until the chunk's slot is free.
  void wait(std::size_t index) const {
    if (slots_.area->wait_for(slot_of(index))) state_->waited = true;
  }

  /// Marks the chunk's slot as in use until the work that is queued on `stream` now is done. Pass
  /// the chunk's `download` stream, or its `stream` if a follow-up is still to come.
  void release(std::size_t index, stream_ref stream) const {
    slots_.area->lease(slot_of(index), stream);
  }

  /// The same as `release` and then `wait`. It saves an event if there is only one chunk.
  void release_and_wait(std::size_t index, stream_ref stream) const {
    if (chunks() == 1 && !only_on_) {
      slots_.area->wait_without_lease(slot_of(index), stream);
      state_->waited = true;
    } else {
      release(index, stream);
      wait(index);
    }
  }

  /// All slots are in use until the engine's stream has passed all that the strategy has queued.
  /// No more chunks may be queued.
  void release_all() const {
    state_->streams.join();
    if (*this) slots_.area->lease_all(state_->streams.own());
  }

  /// Asks the executor for one more helper, because the host is slower than the link. Any thread
  /// that may start a `copy_task` may call it.
  void add_helper() const noexcept { executor_->grow(slots_.layout.most_helpers); }

 private:
  friend class resources;
  friend class copy_task;

  reservation(detail::staging_state& state, detail::any_executor& executor,
              const detail::slot_assignment& slots, std::optional<stream_ref> only_on) noexcept
      : state_{&state}, executor_{&executor}, slots_{slots}, only_on_{only_on} {}

  [[nodiscard]] detail::slot slot_of(std::size_t index) const {
    if (index >= chunks())
      detail::fail(errc::invalid_argument, "the staging strategy asked for chunk ", index, " of ",
                   chunks());
    return slots_.area->slot_for(slots_.ring, index);
  }

  detail::staging_state* state_;
  detail::any_executor* executor_;
  detail::slot_assignment slots_;
  std::optional<stream_ref> only_on_;
};

/// What an engine lends its staging strategy for one transfer: its device, its streams, its pinned
/// slots and its executor. If the strategy throws, the engine waits for all that was queued.
class resources {
 public:
  /// For ferry's own use.
  resources(detail::staging_state& state, const detail::transfer_hints& hints,
            detail::in_place_route* in_place = nullptr) noexcept
      : state_{state}, hints_{hints}, in_place_{in_place} {
    hints_.request.alone = state.executor.alone();
    hints_.request.threads = state.executor.threads();
    hints_.request.coherent = state.coherent;
    if (state.sizes.threads != 0) hints_.enough_threads = state.sizes.threads;
    hints_.after_pause = wants_helpers() && executor_->tasks().paused();
  }

  resources(const resources&) = delete;
  resources& operator=(const resources&) = delete;

  /// A call that came after a pause is likely to be followed by one, so its helpers may sleep now.
  ~resources() {
    if (wants_helpers())
      executor_->tasks().note_activity(in_host_functions_ || !hints_.after_pause);
  }

  /// What the transfer is like as a whole.
  [[nodiscard]] const staging::request& request() const noexcept { return hints_.request; }
  /// The engine's device.
  [[nodiscard]] const backend::any_device& device() const noexcept { return state_.device; }

  /// Finds slots for `work`, of the plan's sizes as far as the budget allows, and if there are any
  /// calls `work.begin`. Call it at most once for a transfer.
  [[nodiscard]] reservation reserve(transfer& work, const plan& sizes) {
    const bool bypass = hints_.embeddable && state_.behind_a_long_upload();
    if (!bypass && !hints_.pageable_slots)
      return begin(work, state_.find_pinned_slots(work.traits(), hints_, sizes), false);
    const detail::chunk_layout layout{work.traits(), hints_, state_.chunk_bytes(sizes, hints_)};
    return begin(work, state_.find_pageable_slots(layout, bypass ? detail::max_ring_depth : 2),
                 false);
  }

  /// The same for a strategy whose `copy_task`s start in CUDA host functions.
  [[nodiscard]] reservation reserve_for_host_functions(transfer& work, const plan& sizes) {
    executor_ = &state_.executor.for_host_functions(device());
    in_host_functions_ = true;
    hints_.after_pause = executor_->tasks().paused();
    // A host function cannot ask whether the link is waiting for it.
    if (hints_.request.uploads) hints_.enough_threads = detail::max_threads;
    return begin(work, state_.find_pinned_slots(work.traits(), hints_, sizes), true);
  }

  /// The stream for a host function of chunk `index`, whose device work is on `near`. Call it after
  /// `reserve_for_host_functions`.
  [[nodiscard]] stream_ref host_function_stream(std::size_t index, stream_ref near) {
    return state_.streams.for_host_function(index, near);
  }

  /// Makes later work on `after` wait for the work that `before` holds now.
  void order(stream_ref before, stream_ref after) const { state_.streams.order(before, after); }

  /// Blocks until all work on the engine's streams is done. No more chunks may be queued.
  void synchronize() {
    state_.streams.drain_on_failure([this] {
      state_.streams.join();
      driver_of(device())->synchronize(state_.streams.own());
    });
    state_.waited = true;
  }

  /// The plan's size of a chunk, unless `options::chunk_bytes` overrides it. It refuses 0.
  [[nodiscard]] std::size_t chunk_bytes(const plan& sizes) const {
    return state_.chunk_bytes(sizes, hints_);
  }

  /// The host's end of `work`, if that is the engine's own flat copy or upload of one range of a
  /// file. A strategy may then move the bytes with no slots, and with no step of `work`.
  [[nodiscard]] std::optional<host_end> host_end_of(const transfer& work) const noexcept {
    if (in_place_ == nullptr || in_place_->work != &work || !in_place_->ends) return std::nullopt;
    return in_place_->ends->host;
  }

  /// Queues the copy of the transfer's next bytes, on the engine's stream. `next` is that part of
  /// the end's `memory`, or of your own mapping of its file. It may lie in several registrations.
  void copy_in_place(std::span<std::byte> next) {
    detail::in_place_route& moved = route();
    const detail::flat_ends ends = moved.ends.value_or(detail::flat_ends{});
    const std::span<std::byte> memory = ends.host.memory;
    if (next.size() > request().bytes - moved.queued_bytes ||
        (!memory.empty() && next.data() != memory.data() + moved.queued_bytes))
      detail::refuse_strategy("copied other bytes in place than the transfer's next ones");
    if (state_.monitor) state_.monitor->advance(moved.queued_bytes, request().bytes);
    moved.queued = true;
    // A `temporary_pin` leaves out the ends, and a copy that starts in one would be all pageable.
    const std::span<const std::byte> pages = detail::whole_pages_in(next);
    const auto head = static_cast<std::size_t>(pages.data() - next.data());
    for (std::size_t bytes : {head, pages.size(), next.size() - head - pages.size()}) {
      while (bytes != 0) {
        const std::span<std::byte> remote = moved.next_on_device(ends, bytes);
        detail::copy_in_place(*driver_of(device()), state_.streams.own(),
                              request().uploads ? detail::direction::up : detail::direction::down,
                              next.data(), remote.data(), remote.size(),
                              detail::residence::partly_pinned);
        next = next.subspan(remote.size());
        moved.queued_bytes += remote.size();
        bytes -= remote.size();
      }
    }
  }

  /// Waits for the copies of `copy_in_place`, which must have moved all of the transfer. Return the
  /// result from `run`. A strategy that does not call it may still move the transfer in another
  /// way, from its start.
  [[nodiscard]] method finish_in_place() {
    if (route().queued_bytes != request().bytes)
      detail::refuse_strategy("finished in place before it had copied every byte");
    route().finished = true;
    synchronize();
    return method::driver;
  }

 private:
  [[nodiscard]] detail::in_place_route& route() const {
    if (in_place_ == nullptr || !in_place_->ends)
      detail::refuse_strategy("moved a transfer in place that has no host_end");
    return *in_place_;
  }

  [[nodiscard]] bool wants_helpers() const noexcept {
    return detail::helpers_for(hints_.request.bytes) != 0;
  }

  reservation begin(transfer& work, detail::slot_assignment slots, bool host_functions) {
    if (slots.area != nullptr) {
      const transfer_traits& traits = work.traits();
      if (traits.packs && traits.units * traits.unit_bytes >= detail::medium_upload)
        state_.note_long_upload();
      executor_->begin_transfer(slots.layout.helpers, slots.layout.most_helpers);
      work.begin(device(), slots.layout.chunk_units);
      if (device().is_dry() && !hints_.runs_when_dry) slots.layout.chunks = 0;
      if (slots.layout.chunks != 0 && !host_functions) executor_->wake(slots.layout.helpers);
      if (slots.layout.chunks > 1 && !hints_.only_on) fork_streams(traits.streams, host_functions);
    }
    return {state_, *executor_, slots, hints_.only_on};
  }

  void fork_streams(stream_use use, bool host_functions) {
    if (use == stream_use::pipelined) {
      state_.streams.fork(detail::fork_for::copies_and_kernels);
    } else if (host_functions ? use != stream_use::in_order : use == stream_use::concurrent) {
      state_.streams.fork(host_functions ? detail::fork_for::host_functions
                                         : detail::fork_for::kernels);
    }
  }

  detail::staging_state& state_;
  detail::transfer_hints hints_;
  detail::in_place_route* in_place_;
  detail::any_executor* executor_ = &state_.executor;
  bool in_host_functions_ = false;
};

}  // namespace ferry::staging
