#pragma once

// Copies and fills within device memory, flat and pitched.

#include <ferry/allocator/detail/block.hpp>
#include <ferry/backend/detail/box_copy.hpp>
#include <ferry/backend/detail/pattern.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stats.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/memory/operand.hpp>

#include <cstddef>
#include <span>

namespace ferry::detail {

/// The engine that allocated `range`, if that is on another device and so no fork of this one.
inline stream_state* home_elsewhere(const engine_state& engine, const device_bytes& range,
                                    int device) {
  if (device == engine.device.device() || range.from.record == nullptr) return nullptr;
  return static_cast<block*>(range.from.record)->home.get();
}

/// A copy between devices orders nothing on the other one, so events do, both ways.
template <class Queue>
void between_devices(engine_state& engine, const device_bytes& from, int from_device,
                     const device_bytes& to, int to_device, Queue queue) {
  engine.refuse_capture("a copy between devices");
  const auto homes = {home_elsewhere(engine, from, from_device),
                      home_elsewhere(engine, to, to_device)};
  for (stream_state* home : homes) {
    if (home == nullptr) continue;
    if (home->capturing())
      fail(errc::capture_refused, "the other device's stream cannot be waited for now");
    home->precede(home->request(), engine.device, engine.stream);
  }
  queue();
  const recorded_event copied{engine.shared->device, engine.stream};
  for (stream_state* home : homes) {
    // Another thread's exposed stream can be given no wait, so the host waits in its place.
    if (home != nullptr && !home->follow(copied)) copied.synchronize();
  }
}

/// Call it within `perform`.
inline void queue_copy(engine_state& engine, const device_bytes& from, const device_bytes& to) {
  const int from_device = engine.track_use(from);
  const int to_device = engine.track_use(to);
  if (overlap(from.data, from.size, to.data, to.size)) {
    fail(errc::overlap, "the source and the destination overlap");
  }
  if (from_device == engine.device.device() && to_device == from_device) {
    engine.device.copy(engine.stream, from.data, to.data, from.size);
  } else {
    between_devices(engine, from, from_device, to, to_device, [&] {
      engine.device.copy_between(engine.stream, from.data, from_device, to.data, to_device,
                                 from.size);
    });
  }
  count_request(engine.counts.device, &route_stats::direct, from.size);
}

inline void copy(engine_state& engine, const device_bytes& from, const device_bytes& to) {
  if (from.size == 0) return;
  engine.perform("copy", from.size, under_capture::works, [&] { queue_copy(engine, from, to); });
}

/// Memory that a kernel of this engine will touch.
inline void track_kernel_use(engine_state& engine, const device_bytes& range) {
  if (range.size == 0) return;
  const int device = engine.track_use(range);
  // A user's own pointer may have peer access; ferry's buffers have none.
  if (device != engine.device.device() && range.from.record != nullptr) {
    fail(errc::wrong_memory_space, "the buffer is on device ", device, ", the engine on ",
         engine.device.device());
  }
}

/// Call it within `perform`.
inline void queue_fill(engine_state& engine, const device_bytes& to,
                       std::span<const std::byte> pattern) {
  track_kernel_use(engine, to);
  queue_pattern(engine.device, engine.stream, to.data, to.size, pattern);
  count_request(engine.counts.device, &route_stats::kernel, to.size);
}

inline void fill(engine_state& engine, const device_bytes& to, std::span<const std::byte> pattern) {
  if (to.size == 0) return;
  engine.perform("fill", to.size, under_capture::works, [&] { queue_fill(engine, to, pattern); });
}

/// Call it within `perform`.
inline void queue_copy(engine_state& engine, const device_box& from, const device_box& to) {
  const box_pair pair = simplified({from.shape, from.steps, to.steps});
  if (pair.flat()) {
    queue_copy(engine, from.reach, to.reach);
    return;
  }
  const int from_device = engine.track_use(from.reach);
  const int to_device = engine.track_use(to.reach);
  const box_side source{address_of(from.reach.data), pair.first};
  const box_side target{address_of(to.reach.data), pair.second};
  if (rows_overlap(pair, source.address, target.address)) {
    fail(errc::overlap, "the source and the destination overlap");
  }
  const bool here = from_device == engine.device.device() && to_device == from_device;
  const bool by_kernel =
      here && wants_kernel(pair.shape, narrow_in_place) && engine.device.has_kernels();
  if (here) {
    copy_box(engine.device, engine.stream, by_kernel, pair.shape, source, target, 0,
             pair.shape.bytes());
  } else {
    between_devices(engine, from.reach, from_device, to.reach, to_device, [&] {
      copy_box_by_engine(engine.device, engine.stream, pair.shape, source, target, 0,
                         pair.shape.bytes());
    });
  }
  count_request(engine.counts.device, by_kernel ? &route_stats::kernel : &route_stats::direct,
                pair.shape.bytes());
}

inline void copy(engine_state& engine, const device_box& from, const device_box& to) {
  if (from.shape.bytes() == 0) return;
  engine.perform("copy", from.shape.bytes(), under_capture::works,
                 [&] { queue_copy(engine, from, to); });
}

template <operand Source, operand Destination>
void copy_call(engine_state& engine, Source& source, Destination& destination) {
  detail::copy(engine, bytes_of("copy", source), target_of("copy", source, destination));
}

/// Fills the first row, then copies it to the others.
inline void fill(engine_state& engine, const device_box& to, std::span<const std::byte> pattern) {
  if (to.shape.bytes() == 0) return;
  engine.perform("fill", to.shape.bytes(), under_capture::works, [&] {
    track_kernel_use(engine, to.reach);
    const box_pair pair = simplified({to.shape, to.steps, to.steps});
    const box& shape = pair.shape;
    queue_pattern(engine.device, engine.stream, to.reach.data, shape.row_bytes, pattern);
    if (!pair.flat())
      repeat_first_row(engine.device, engine.stream, shape,
                       {address_of(to.reach.data), pair.first});
    count_request(engine.counts.device, &route_stats::kernel, shape.bytes());
  });
}

template <operand Destination>
void fill_call(engine_state& engine, Destination& destination, std::span<const std::byte> pattern) {
  fill(engine, bytes_of("fill", destination), pattern);
}

}  // namespace ferry::detail
