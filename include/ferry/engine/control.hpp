#pragma once

// The calls that move no data: order, warming up, trimming and counting.

#include <ferry/backend/handles.hpp>
#include <ferry/core/stats.hpp>
#include <ferry/engine/context.hpp>
#include <ferry/engine/event.hpp>

#include <memory>
#include <optional>

namespace ferry::detail {

[[gnu::cold]] inline context_ptr open_context(const std::shared_ptr<family>& kin,
                                              const std::optional<stream_ref>& lent) {
  const driver_scope scope{*kin->device};
  return context_ptr{new context{kin, lent}};
}

inline context_ptr fork(context& engine, const std::optional<stream_ref>& lent) {
  return as_call("fork", 0, [&] {
    // Any thread may fork an engine, so this is no call of the parent's.
    context_ptr made = open_context(engine.kin, lent);
    const driver_scope scope{engine.device, "fork"};
    engine.line->stamp_allocations();
    made->line->stamp_allocations();
    engine.kin->memory->end_sole_use();
    return made;
  });
}

inline void synchronize(context& engine) {
  engine.perform("synchronize", 0, under_capture::refused, [&] {
    engine.wait_for_earlier_calls();
    engine.kin->memory->collect();
  });
}

inline event record(context& engine) {
  return engine.perform("record", 0, under_capture::works, [&] {
    return event{fence{engine.kin->device, engine.stream}, engine.capture(),
                 engine.kin->streams.get()};
  });
}

/// Refuses a wait that would spoil a capture. A wait for captured work joins that capture.
/// Work that is not of the engine's forks may use any buffer, and counts as its own from now on.
inline void prepare_to_follow(context& engine, capture_id other, bool of_a_fork) {
  if (other == capture_id::blocked || (engine.capturing() && other != engine.capture()))
    fail(errc::capture_refused, "a graph cannot wait for work outside it; wait before the capture");
  if (other != capture_id::none) engine.expose();
  if (!of_a_fork) engine.line->use_raw_addresses();
}

inline void wait(context& engine, const event& point) {
  const fence* recorded = fence_of(point);
  if (recorded == nullptr) return;
  engine.perform("wait", 0, under_capture::works, [&] {
    check_backend(engine.device, recorded->maker().backend(), "the event");
    prepare_to_follow(engine, capture_of(point), recorded_among(point, *engine.kin->streams));
    engine.device.wait(engine.stream, recorded->handle());
  });
}

inline void wait(context& engine, stream_ref other) {
  engine.perform("wait", 0, under_capture::works, [&] {
    check_stream(engine.device, other);
    prepare_to_follow(engine, engine.device.capture_of(other),
                      engine.kin->streams->has_engine_on(other));
    engine.device.wait(engine.stream, mark_foreign(engine.kin->device, other).handle());
  });
}

inline void warm_up(context& engine) {
  engine.perform("warm_up", 0, under_capture::works, [&] {
    engine.staging.warm_up();
    engine.streams.create_streams();
    engine.device.has_kernels();
  });
}

inline void trim(context& engine) {
  engine.perform("trim", 0, under_capture::refused, [&] {
    engine.wait_for_stream();
    engine.staging.trim();
    engine.kin->scratch.clear();
    engine.batches = {};
    engine.kin->spare_areas.clear();
    engine.kin->pinned_buffers().trim();
    engine.kin->memory->trim();
  });
}

inline stats stats_of(const context& engine) noexcept {
  stats counts = engine.counts;
  counts.peak_device_bytes = engine.kin->memory->usage().peak();
  counts.peak_pinned_bytes = engine.kin->pinned->usage.peak();
  return counts;
}

inline void reset_stats(context& engine) noexcept {
  engine.counts = {};
  engine.kin->memory->usage().reset_peak();
  engine.kin->pinned->usage.reset_peak();
}

}  // namespace ferry::detail
