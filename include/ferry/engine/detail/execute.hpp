#pragma once

// The one path of every call that moves host memory.
//
// A call turns its arguments into *operands*: addresses and sizes with no element type. Each kind
// of operands has `bytes_in`, and a `with_transfer` that builds its `engine_transfer`. `execute`
// then validates that transfer, lets the strategy reserve slots and run it, falls back to the
// driver, and drains the streams on failure. A blocking call adds a wait, and an async call an
// event.

#include <ferry/engine/detail/engine_transfer.hpp>
#include <ferry/engine/pending.hpp>
#include <ferry/staging/detail/callback_scheduler.hpp>
#include <ferry/staging/detail/ring_scheduler.hpp>

#include <cstddef>
#include <memory>
#include <utility>

namespace ferry::detail {

inline void validate(engine_transfer& work) {
  engine_state& engine = work.engine;
  engine.staging.waited = false;
  work.validate();
  if (work.pageable) engine.refuse_capture("pageable memory");
  if (engine.capturing()) work.staged = false;
}

/// Queues a validated transfer. If it throws, nothing that it queued is still running.
template <class Strategy>
void run(engine_transfer& work, const Strategy& strategy) {
  engine_state& engine = work.engine;
  if (work.reads_pinned && !work.async) engine.finish_earlier_work();
  if (engine.device.checker() != nullptr && !engine.capturing()) work.observe(host_use::now);
  bool unstaged = false;
  in_place_route in_place{&work, work.ends()};
  try {
    if (work.staged) {
      staging::resources with{engine.staging, work.hints, &in_place};
      work.via = engine.run_user_code([&] { return strategy(work, with); });
      work.check_strategy();
      if (work.via == staging::method::driver) work.plan_unstaged();
    }
    // Copies that a strategy gave up on may still be using the host's memory.
    if (in_place.queued && !in_place.finished) work.waits_at_end = true;
    if (in_place.finished) {
      work.pageable = false;
    } else if (work.via == staging::method::driver) {
      if (work.pageable && work.async) engine.refuse_unstaged("pageable memory");
      if (work.pageable) engine.finish_earlier_work();
      unstaged = true;
      engine.run_user_code([&] { work.queue_unstaged(); });
    }
    engine.streams.join();
    work.after_chunks();
  } catch (...) {
    if (unstaged || in_place.queued || work.begun()) engine.streams.drain();
    throw;
  }
}

/// Returns when the host memory is free or written. True if it has seen the stream idle.
inline bool execute_step(engine_transfer& work) {
  engine_state& engine = work.engine;
  call_monitor* const monitor = engine.staging.monitor.get();
  validate(work);
  if (monitor != nullptr) monitor->begin(engine.call_bytes());
  run(work, [&](staging::transfer& moved, staging::resources& with) {
    return work.strategy->run(moved, with);
  });
  // Unpacking the last chunk has shown that the stream is idle.
  const bool unpacked = work.via != staging::method::driver && work.traits().unpacks;
  if (work.waits_at_end) {
    engine.wait_for_stream();
  } else if (unpacked || engine.staging.waited) {
    ++engine.counts.waits;
    if (unpacked) engine.note_idle();
  }
  work.count();
  if (monitor != nullptr) monitor->end();
  return work.waits_at_end || unpacked;
}

/// As `execute_step`, for the only transfer of a call. If that has seen the stream idle, it throws
/// what kernels have reported. Call it within `perform`.
inline void execute(engine_transfer& work) {
  if (execute_step(work)) work.engine.stream_info->late_errors.throw_once();
}

/// The fallback of a transfer that cannot work without slots.
inline void run_in_pageable_slots(engine_transfer& work) {
  work.hints.pageable_slots = true;
  staging::resources with{work.engine.staging, work.hints};
  ring_scheduler::run(work, with, work.strategy->plan_for(with.request()));
}

/// Whether an async call should pack a transfer itself, which takes less time than a host function
/// takes to start. Earlier work may still write borrowed memory.
inline bool may_pack_now(const engine_transfer& work) {
  engine_state& engine = work.engine;
  return work.traits().packs && work.hints.request.bytes <= 256 * kib &&
         (!work.packs_borrowed || engine.began_idle() || engine.device.idle(engine.stream));
}

/// Queues a validated transfer, and returns the borrow of its host memory. `kept` owns the transfer
/// and the scheduler, if the transfer is staged.
template <class Lazy>
pending run_async(engine_transfer& work, callback_scheduler<Lazy>& scheduler,
                  std::shared_ptr<const void> kept) {
  engine_state& engine = work.engine;
  // Any thread may wait for a `pending`, so that wait cannot free the engine's staging slots.
  if (engine.began_idle()) engine.staging.note_idle();
  run(work, [&](staging::transfer& moved, staging::resources& with) {
    staging::plan plan = work.strategy->plan_for(with.request());
    if (plan.via != staging::method::callback) plan = staging::callback<>::plan_for(with.request());
    return scheduler.queue(moved, with, plan, may_pack_now(work));
  });
  // A graph runs when its user launches it, so its borrow cannot be tracked.
  recorded_event end;
  if (!engine.capturing()) {
    if (engine.device.checker() != nullptr) work.observe(host_use::borrowed);
    engine.streams.drain_on_failure([&] {
      engine.note_borrow();
      end = recorded_event{engine.shared->device, engine.stream};
    });
  }
  work.count();
  if (!end) return {};
  return {std::move(end), engine.stream_info, std::move(kept), scheduler.uncopied_bytes()};
}

/// Waits for nothing. Call it within `perform`.
template <class Transfer>
pending execute_async(Transfer work) {
  work.async = true;
  validate(work);
  if (!work.staged) {
    callback_scheduler<> unused;
    return run_async(work, unused, work.kept_until_done());
  }
  struct in_flight {
    explicit in_flight(Transfer&& moved) noexcept : work{std::move(moved)} {}

    Transfer work;
    callback_scheduler<> scheduler;
  };
  const auto kept = std::make_shared<in_flight>(std::move(work));
  return run_async(kept->work, kept->scheduler, kept);
}

/// Call it within `perform`.
template <class Operands>
void execute(engine_state& engine, const Operands& what) {
  with_transfer(engine, what, [](engine_transfer&& work) { execute(work); });
}

/// The blocking call named `call`.
template <class Operands>
void blocking_call(engine_state& engine, const char* call, const Operands& what) {
  const std::size_t bytes = bytes_in(what);
  if (bytes == 0) return;
  engine.perform(call, bytes, under_capture::refused, [&] { execute(engine, what); });
}

template <class Operands>
pending async_call(engine_state& engine, const char* call, const Operands& what) {
  const std::size_t bytes = bytes_in(what);
  if (bytes == 0) return {};
  return engine.perform(call, bytes, under_capture::works, [&] {
    return with_transfer(engine, what, []<class Work>(Work&& work) {
      return execute_async(std::forward<Work>(work));
    });
  });
}

}  // namespace ferry::detail
