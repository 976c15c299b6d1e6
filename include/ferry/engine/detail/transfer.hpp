#pragma once

// Flat uploads and downloads.

#include <ferry/core/stats.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/observed.hpp>
#include <ferry/engine/pending.hpp>
#include <ferry/memory/detail/host_pages.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/staging/detail/callback_scheduler.hpp>
#include <ferry/staging/detail/flat_cargo.hpp>
#include <ferry/staging/detail/in_place.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

namespace ferry::detail {

/// Two ranges of equal size, or two boxes of one shape.
template <class Host, class Remote>
struct transfer_between {
  direction way;
  Host host;
  Remote remote;
  bool untouched_host = false;  ///< The host range is zeroed pages that nothing has touched.
};

using flat_transfer = transfer_between<host_bytes, device_bytes>;
using box_transfer = transfer_between<host_box, device_box>;

template <operand X>
using transfer_of = std::conditional_t<pitched_range<X>, box_transfer, flat_transfer>;

template <operand Source, operand Destination>
transfer_of<Source> upward(const char* call, Source& source, Destination& destination) {
  return {direction::up, bytes_of(call, source), target_of(call, source, destination)};
}

template <operand Source, operand Destination>
transfer_of<Source> downward(const char* call, Source& source, Destination& destination) {
  return {direction::down, target_of(call, source, destination), bytes_of(call, source)};
}

inline transfer_stats& side_of(stats& counts, direction way) noexcept {
  return way == direction::up ? counts.upload : counts.download;
}

inline flat_cargo cargo_of(engine_state& engine, const flat_transfer& what) noexcept {
  flat_cargo load{engine.device,    what.way,       what.host.data,
                  what.remote.data, what.host.size, engine.staging.alone()};
  load.fresh_pages = what.untouched_host;
  // So many empty a PCIe 5 link. Filling it, or faulting pages in, takes all there are.
  if (load.unpacks && !load.fresh_pages) load.enough_threads = 8;
  return load;
}

inline void queue_in_place(engine_state& engine, const flat_transfer& what, residence where) {
  if (what.untouched_host && engine.device.dry()) return;
  copy_in_place(engine.device, engine.stream, what.way, what.host.data, what.remote.data,
                what.host.size, where);
}

/// Moves `load` through staging, and returns the route that it took. Without staging it queues
/// nothing and returns null.
template <class Cargo>
route_counter ship_staged(engine_state& engine, Cargo& load) {
  const booking booked = engine.staging.book(load, load.request());
  if (booked.via == staging::method::driver) return nullptr;
  if (engine.staging.ship(booked) || load.unpacks) ++engine.counts.waits;
  if (load.unpacks) engine.note_idle();
  return booked.route();
}

/// Call it before the CPU reads a source for staging. The stream may still write a pinned part.
inline void prepare_to_pack(engine_state& engine, const host_bytes& source, residence where) {
  if (engine.began_idle()) return;
  if (where != residence::pageable ||
      engine.device.locate(source.data + source.size - 1).in_place())
    engine.finish_earlier_work();
}

/// See `unasked_bytes`. A source that the stream may still be writing is always asked about.
inline residence residence_of(engine_state& engine, const flat_transfer& what) {
  const std::uintptr_t region = address_of(what.host.data) / huge_page_bytes;
  pointer_cache& hosts = engine.batches.hosts;
  if (region == hosts.last_pageable() && what.host.size <= unasked_bytes &&
      !what.host.said_pinned && (what.way == direction::down || engine.began_idle())) {
    return residence::partly_pinned;  // the answer that assumes least
  }
  const residence where = residence_of(engine.device, what.host);
  if (where == residence::pageable) hosts.note_pageable(region);
  return where;
}

/// Returns when the host range is free or written. Call it within `perform`.
inline void move_blocking(engine_state& engine, const flat_transfer& what) {
  const residence where = residence_of(engine, what);
  engine.admit(what.remote);
  observe(engine, host_use::now, what.way, what.host);
  transfer_stats& side = side_of(engine.counts, what.way);
  if (needs_staging(where)) {
    flat_cargo load = cargo_of(engine, what);
    if (load.packs) prepare_to_pack(engine, what.host, where);
    if (const route_counter route = ship_staged(engine, load)) {
      count_request(side, route, what.host.size);
      return;
    }
    engine.finish_earlier_work();
  }
  // Only a wait promises that the driver has read a source, even a pageable one.
  engine.staging.drain_on_failure([&] { queue_in_place(engine, what, where); });
  engine.wait_for_stream();
  count_request(side, needs_staging(where) ? &route_stats::driver : &route_stats::direct,
                what.host.size);
}

/// A small range's cache misses take as long as all the checks, and can run beside them.
[[gnu::always_inline]] inline void prefetch_start(const std::byte* host,
                                                  std::size_t bytes) noexcept {
  for (std::size_t at = 0; at < std::min(bytes, kib); at += 64) __builtin_prefetch(host + at);
}

inline void transfer(engine_state& engine, const char* call, const flat_transfer& what) {
  if (what.host.size == 0) return;
  if (!what.host.said_pinned) prefetch_start(what.host.data, what.host.size);
  engine.perform(call, what.host.size, under_capture::refused,
                 [&] { move_blocking(engine, what); });
}

/// The borrow of `host`, by all that the engine has queued. A graph's borrow cannot be tracked.
template <class Host>
pending borrow_until_now(engine_state& engine, direction way, const Host& host,
                         std::shared_ptr<void> kept = nullptr) {
  if (engine.capturing()) return {};
  observe(engine, host_use::borrowed, way, host);
  recorded_event end;
  engine.staging.drain_on_failure([&] {
    if (!engine.shared->sizes.protect_forks) engine.stream_info->note_borrow();
    end = recorded_event{engine.shared->device, engine.stream};
  });
  return {std::move(end), engine.stream_info, std::move(kept)};
}

/// A cargo with its relay, for a `pending` to keep.
template <class Cargo>
struct in_transit {
  explicit in_transit(Cargo carried) : load{std::move(carried)} {}

  Cargo load;
  relay carrier;
};

template <class Transfer>
pending queue_staged(engine_state& engine, const Transfer& what) {
  const auto kept =
      std::make_shared<in_transit<decltype(cargo_of(engine, what))>>(cargo_of(engine, what));
  engine.staging.queue(engine.staging.book_async(kept->load, kept->load.request()), kept->carrier);
  return borrow_until_now(engine, what.way, what.host, kept);
}

inline pending transfer_async(engine_state& engine, const char* call, const flat_transfer& what) {
  if (what.host.size == 0) return {};
  return engine.perform(call, what.host.size, under_capture::works, [&] {
    const residence where = residence_of(engine.device, what.host);
    const bool staged = needs_staging(where);
    if (staged) engine.refuse_capture("pageable memory");
    engine.admit(what.remote);
    observe(engine, host_use::now, what.way, what.host);
    if (!staged) engine.staging.drain_on_failure([&] { queue_in_place(engine, what, where); });
    pending borrow =
        staged ? queue_staged(engine, what) : borrow_until_now(engine, what.way, what.host);
    count_request(side_of(engine.counts, what.way),
                  staged ? &route_stats::callback : &route_stats::direct, what.host.size);
    return borrow;
  });
}

}  // namespace ferry::detail
