#pragma once

// The calls that move no data: order, warming up, trimming and counting.

#include <ferry/allocator/detail/fork_table.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/stats.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/event.hpp>

#include <memory>
#include <optional>

namespace ferry::detail {

[[gnu::cold]] inline engine_state_ptr make_engine_state(const std::shared_ptr<shared_state>& shared,
                                                        const std::optional<stream_ref>& lent,
                                                        int priority) {
  const driver_scope scope{*shared->device};
  return engine_state_ptr{new engine_state{shared, lent, priority}};
}

template <class Lazy = void>
engine_state_ptr fork(engine_state& engine, const std::optional<stream_ref>& lent) {
  return as_call("fork", 0, [&] {
    // Any thread may fork an engine, so this does not count as a call of the parent engine.
    fork_table<Lazy>::install(*engine.shared->streams);
    engine_state_ptr made = make_engine_state(engine.shared, lent, engine.streams.priority());
    const driver_scope scope{engine.device, "fork"};
    engine.stream_info->stamp_allocations();
    made->stream_info->stamp_allocations();
    engine.shared->memory->end_sole_use();
    return made;
  });
}

inline void synchronize(engine_state& engine) {
  engine.perform("synchronize", 0, under_capture::refused, [&] {
    engine.wait_for_earlier_calls();
    engine.shared->memory->collect();
    engine.stream_info->late_errors.throw_once();
  });
}

template <class Lazy = void>
event record(engine_state& engine) {
  return engine.perform("record", 0, under_capture::works, [&] {
    return event{recorded_event{engine.shared->device, engine.stream}, engine.capture(),
                 engine.shared->streams.get()};
  });
}

/// Refuses a wait that would spoil a capture. A wait for captured work joins that capture.
/// Work from outside the engine's forks may use any buffer, so the engine's stream may too.
inline void prepare_to_follow(engine_state& engine, capture_id other, bool of_a_fork) {
  if (other == capture_id::blocked || (engine.capturing() && other != engine.capture()))
    fail(errc::capture_refused, "a graph cannot wait for work outside it; wait before the capture");
  if (other != capture_id::none) engine.expose();
  if (!of_a_fork) engine.stream_info->use_raw_addresses();
}

inline void wait(engine_state& engine, const event& point) {
  const recorded_event* recorded = event_of(point);
  if (recorded == nullptr) return;
  engine.perform("wait", 0, under_capture::works, [&] {
    check_backend(engine.device, recorded->maker().backend(), "the event");
    prepare_to_follow(engine, capture_of(point), recorded_among(point, *engine.shared->streams));
    engine.device.wait(engine.stream, recorded->handle());
  });
}

inline void wait(engine_state& engine, stream_ref other) {
  engine.perform("wait", 0, under_capture::works, [&] {
    check_stream(engine.device, other);
    prepare_to_follow(engine, engine.device.capture_of(other),
                      engine.shared->streams->has_engine_on(other));
    engine.device.wait(engine.stream, mark_foreign(engine.shared->device, other).handle());
  });
}

template <class Lazy = void>
void warm_up(engine_state& engine) {
  engine.perform("warm_up", 0, under_capture::works, [&] {
    any_executor& executor = engine.staging.executor;
    const staging::request large{std::size_t{1} << 40, true, true, false, executor.alone()};
    engine.staging.warm_up(engine.shared->policies.staging->plan_for(large));
    engine.staging.warm_up(staging::callback<>::plan_for(large));
    executor.begin_transfer(0, max_threads);
    engine.streams.create_streams();
    engine.device.has_kernels();
  });
}

template <class Lazy = void>
void trim(engine_state& engine) {
  engine.perform("trim", 0, under_capture::refused, [&] {
    engine.wait_for_stream();
    engine.staging.trim();
    engine.shared->scratch.clear();
    engine.batches.reset();
    if (engine.tasks) engine.tasks->trim();
    engine.shared->spare_areas.clear();
    engine.shared->pinned_buffers<Lazy>().trim();
    engine.shared->memory->trim();
  });
}

inline stats stats_of(const engine_state& engine) noexcept {
  stats counts = engine.counts;
  counts.peak_device_bytes = engine.shared->memory->usage().peak();
  counts.peak_pinned_bytes = engine.shared->pinned->usage.peak();
  return counts;
}

inline void reset_stats(engine_state& engine) noexcept {
  engine.counts = {};
  engine.shared->memory->usage().reset_peak();
  engine.shared->pinned->usage.reset_peak();
}

}  // namespace ferry::detail
