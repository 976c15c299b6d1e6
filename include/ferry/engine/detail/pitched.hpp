#pragma once

// Transfers, copies and fills of pitched memory. What is packed on both sides goes as a flat one.

#include <ferry/backend/detail/box_copy.hpp>
#include <ferry/backend/detail/pattern.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/observed.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/engine/detail/transfer.hpp>
#include <ferry/engine/pending.hpp>
#include <ferry/memory/detail/box.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/staging/detail/box_cargo.hpp>

#include <cstddef>
#include <span>

namespace ferry::detail {

/// Rows below this go faster through a kernel than through the copy engine.
inline constexpr std::size_t narrow_in_place_below = 256;

inline box_pair pair_of(const box_transfer& what) noexcept {
  return simplified({what.host.shape, what.host.steps, what.remote.steps});
}

inline flat_transfer as_flat(const box_transfer& what) noexcept {
  return {what.way, what.host.reach, what.remote.reach, what.untouched_host};
}

/// Whether a kernel can use that host memory, which lies within one registration.
inline bool kernels_reach(engine_state& engine, const host_bytes& pinned) {
  return engine.device.locate(pinned.data).same_address &&
         engine.device.kernels_reach_pinned_memory();
}

/// Queues a transfer with the caller's own host memory, and returns the route it took.
inline route_counter queue_in_place(engine_state& engine, const box_transfer& what,
                                    residence where) {
  const box_pair pair = pair_of(what);
  const host_bytes& host = what.host.reach;
  const bool one_registration =
      where == residence::pinned ||
      (where == residence::pageable && !engine.device.locate(host.data + host.size - 1).in_place());
  const bool by_kernel = where == residence::pinned &&
                         wants_kernel(pair.shape, narrow_in_place_below) &&
                         kernels_reach(engine, host);
  engine.staging.drain_on_failure([&] {
    if (what.untouched_host && engine.device.dry()) return;
    if (one_registration) {
      const box_side near{address_of(host.data), pair.first};
      const box_side far{address_of(what.remote.reach.data), pair.second};
      const bool up = what.way == direction::up;
      copy_box(engine.device, engine.stream, by_kernel, pair.shape, up ? near : far,
               up ? far : near, 0, pair.shape.bytes());
      return;
    }
    for (std::size_t row = 0; row < pair.shape.all_rows(); ++row) {
      copy_in_place(engine.device, engine.stream, what.way,
                    host.data + pair.first.offset(pair.shape, row),
                    what.remote.reach.data + pair.second.offset(pair.shape, row),
                    pair.shape.row_bytes, residence::partly_pinned);
    }
  });
  if (by_kernel) return &route_stats::kernel;
  return needs_staging(where) ? &route_stats::driver : &route_stats::direct;
}

inline box_cargo cargo_of(engine_state& engine, const box_transfer& what) {
  box_cargo load{engine.device, what.way, what.host.reach.data, what.remote.reach.data,
                 pair_of(what)};
  load.fresh_pages = what.untouched_host;
  return load;
}

/// Each of many tiny host rows would be a transaction of its own on the link.
constexpr bool threads_gather_faster(const box_pair& pair) noexcept {
  return pair.shape.row_bytes < 32 && pair.first.pitch != pair.shape.row_bytes &&
         pair.shape.all_rows() >= 64 * kib;
}

/// Threads gather such rows only as fast as the host's memory lets them, so the device fetches a
/// fifth by itself meanwhile. False, with nothing queued, if there is no staging.
inline bool gather_from_both_ends(engine_state& engine, const box_transfer& what, box_cargo load) {
  load.units -= load.units / 5;
  const booking booked = engine.staging.book(load, load.request());
  if (booked.via == staging::method::driver) return false;
  const box_pair pair = pair_of(what);
  const std::size_t staged = load.units * load.unit_bytes;
  engine.staging.drain_on_failure([&] {
    copy_box_by_kernel(
        engine.device, engine.stream, pair.shape, {address_of(what.host.reach.data), pair.first},
        {address_of(what.remote.reach.data), pair.second}, staged, pair.shape.bytes() - staged);
    engine.staging.ship(booked);
  });
  engine.wait_for_stream();
  return true;
}

/// Call it within `perform`.
inline void move_blocking(engine_state& engine, const box_transfer& what) {
  if (pair_of(what).flat()) {
    move_blocking(engine, as_flat(what));
    return;
  }
  const residence where = residence_of(engine.device, what.host.reach);
  admit_for_kernel(engine, what.remote.reach);
  observe(engine, host_use::now, what.way, what.host);
  transfer_stats& side = side_of(engine.counts, what.way);
  if (where != residence::pinned || threads_gather_faster(pair_of(what))) {
    box_cargo load = cargo_of(engine, what);
    if (load.packs) prepare_to_pack(engine, what.host.reach, where);
    if (where == residence::pinned && load.packs && kernels_reach(engine, what.host.reach) &&
        gather_from_both_ends(engine, what, load)) {
      count_request(side, &route_stats::kernel, what.host.shape.bytes());
      return;
    }
    if (const route_counter route = ship_staged(engine, load)) {
      count_request(side, load.by_kernel() ? &route_stats::kernel : route, what.host.shape.bytes());
      return;
    }
  }
  if (needs_staging(where)) engine.finish_earlier_work();
  const route_counter route = queue_in_place(engine, what, where);
  engine.wait_for_stream();
  count_request(side, route, what.host.shape.bytes());
}

inline void transfer(engine_state& engine, const char* call, const box_transfer& what) {
  const std::size_t bytes = what.host.shape.bytes();
  if (bytes == 0) return;
  engine.perform(call, bytes, under_capture::refused, [&] { move_blocking(engine, what); });
}

inline pending transfer_async(engine_state& engine, const char* call, const box_transfer& what) {
  const std::size_t bytes = what.host.shape.bytes();
  if (bytes == 0 || pair_of(what).flat()) return transfer_async(engine, call, as_flat(what));
  return engine.perform(call, bytes, under_capture::works, [&] {
    const residence where = residence_of(engine.device, what.host.reach);
    if (needs_staging(where)) engine.refuse_capture("pageable memory");
    admit_for_kernel(engine, what.remote.reach);
    observe(engine, host_use::now, what.way, what.host);
    const bool staged = where != residence::pinned && !engine.capturing();
    const route_counter route =
        staged ? &route_stats::callback : queue_in_place(engine, what, where);
    pending borrow =
        staged ? queue_staged(engine, what) : borrow_until_now(engine, what.way, what.host);
    count_request(side_of(engine.counts, what.way), route, bytes);
    return borrow;
  });
}

/// Call it within `perform`.
inline void queue_copy(engine_state& engine, const device_box& from, const device_box& to) {
  const box_pair pair = simplified({from.shape, from.steps, to.steps});
  if (pair.flat()) {
    queue_copy(engine, from.reach, to.reach);
    return;
  }
  const int from_device = engine.admit(from.reach);
  const int to_device = engine.admit(to.reach);
  const box_side source{address_of(from.reach.data), pair.first};
  const box_side target{address_of(to.reach.data), pair.second};
  if (rows_overlap(pair, source.address, target.address)) {
    fail(errc::overlap, "the source and the destination overlap");
  }
  const bool here = from_device == engine.device.device() && to_device == from_device;
  const bool by_kernel =
      here && wants_kernel(pair.shape, narrow_in_place_below) && engine.device.has_kernels();
  if (here) {
    copy_box(engine.device, engine.stream, by_kernel, pair.shape, source, target, 0,
             pair.shape.bytes());
  } else {
    between_devices(engine, from.reach, from_device, to.reach, to_device, [&] {
      for (std::size_t row = 0; row < pair.shape.all_rows(); ++row) {
        const slab one{row, 0, pair.shape.row_bytes, 1};
        engine.device.copy_between(engine.stream, source.at(pair.shape, one), from_device,
                                   target.at(pair.shape, one), to_device, one.width);
      }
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

/// Fills the first row, then copies it to the others.
inline void fill(engine_state& engine, const device_box& to, std::span<const std::byte> pattern) {
  if (to.shape.bytes() == 0) return;
  engine.perform("fill", to.shape.bytes(), under_capture::works, [&] {
    admit_for_kernel(engine, to.reach);
    const box_pair pair = simplified({to.shape, to.steps, to.steps});
    const box& shape = pair.shape;
    queue_pattern(engine.device, engine.stream, to.reach.data, shape.row_bytes, pattern);
    if (!pair.flat())
      repeat_first_row(engine.device, engine.stream, shape,
                       {address_of(to.reach.data), pair.first});
    count_request(engine.counts.device, &route_stats::kernel, shape.bytes());
  });
}

}  // namespace ferry::detail
