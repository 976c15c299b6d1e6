#pragma once

// Submitting a batch: check it, plan it, book its staging, and only then queue it.

#include <ferry/batch/copy_cargo.hpp>
#include <ferry/batch/kernel_cargo.hpp>
#include <ferry/batch/ledger.hpp>
#include <ferry/batch/router.hpp>
#include <ferry/batch/submit_options.hpp>
#include <ferry/engine/batch_check.hpp>
#include <ferry/engine/context.hpp>
#include <ferry/engine/observed.hpp>
#include <ferry/engine/pending.hpp>
#include <ferry/engine/transfer.hpp>
#include <ferry/fusion/packed.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace ferry::detail {

struct submission {
  direction way;
  const ledger& batch;
  submit_options how;
};

/// The cargos of one manifest, which must outlive it.
class convoy {
 public:
  /// `in_place` stands for the manifest's own list, and has no entry over `largest` bytes.
  convoy(context& engine, const submission& what, const manifest& plan,
         std::span<const entry> in_place, std::size_t largest)
      : plan_{plan},
        in_place_{engine.device,       what.way, what.how.max_blocks, in_place,
                  plan.in_place_bytes, largest},
        copies_{engine.device, what.way, plan},
        parcels_{engine.device, what.way, what.how.max_blocks, plan} {}

  convoy(context& engine, const submission& what, const manifest& plan)
      : convoy{engine, what, plan, plan.in_place, max_move_bytes} {}

  /// False if a blocking call can have no staging.
  bool book(context& engine, bool async) {
    const auto book_one = [&](auto& load) {
      if (load.units == 0) return true;
      const booking& booked = bookings_[count_++] =
          async ? engine.staging.book_async(load, load.request())
                : engine.staging.book(load, load.request());
      return booked.via != staging::method::driver;
    };
    // Those that only queue come first, so that the device works while the host packs.
    return book_one(in_place_) && book_one(copies_) && book_one(parcels_);
  }

  /// Returns when the host's part is done. True if it waited for the device.
  bool ship(context& engine) {
    queue_unstaged(engine);
    bool waited = false;
    for (std::size_t i = 0; i < count_; ++i) waited = engine.staging.ship(bookings_[i]) || waited;
    return waited;
  }

  void queue(context& engine) {
    queue_unstaged(engine);
    for (std::size_t i = 0; i < count_; ++i) engine.staging.queue(bookings_[i], relays_[i]);
  }

  /// Counts the manifest's operations, by the way they went.
  void count(stats& counts, direction way) const noexcept {
    transfer_stats moved = plan_.moved;
    for (std::size_t i = 0; i < count_; ++i) {
      if (bookings_[i].order.load == &copies_)
        moved.routes.*bookings_[i].route() += std::exchange(moved.routes.ring, 0);
    }
    add(side_of(counts, way), moved);
    add(counts.device, plan_.filled);
  }

 private:
  void queue_unstaged(context& engine) {
    engine.staging.drain_on_failure([&] {
      if (!plan_.bulk_sizes.empty())
        engine.device.copy_all(engine.stream, plan_.bulk_from, plan_.bulk_to, plan_.bulk_sizes);
      if (copies_.units == 0) copies_.send({}, engine.streams.own());
    });
  }

  const manifest& plan_;
  in_place_cargo in_place_;
  copy_cargo copies_;
  parcel_cargo parcels_;
  std::array<booking, 3> bookings_;
  std::array<relay, 3> relays_;
  std::size_t count_ = 0;
};

inline bool may_use_kernels(context& engine, const submission& what) {
  return what.how.route != route::copy_engine && !engine.capturing() &&
         engine.device.kernels_reach_pinned_memory();
}

/// Checks the batch and groups it into runs. Returns the ways that those may go.
inline routing fuse(context& engine, const submission& what) {
  batch_check{engine, what.batch}.describe();
  batch_planner& planner = engine.batches.planner;
  const bool reads = what.way == direction::down;
  if (reads && !what.batch.disjoint()) planner.resolve_destinations();

  const bool forced = what.how.route == route::kernel;
  // The promise is about destinations, but sources that overlap do no harm either.
  const fusion::request request{planner.extents, reads || what.batch.disjoint()};
  planner.runs.clear();
  if (forced) {
    fusion::packed::fuse(request, planner.runs);
  } else {
    engine.kin->policies.fusion->fuse(request, planner.runs);
  }
  const bool worth_a_launch =
      forced || planner.runs.size() > copies_a_launch ||
      (planner.extents.size() > copies_a_launch && engine.batches.hosts.found_pinned());
  return {.way = what.way,
          .ordered = !planner.runs.disjoint() || engine.capturing(),
          .kernels = planner.runs.packable() && worth_a_launch && may_use_kernels(engine, what),
          .only_kernels = forced,
          .staging = !engine.capturing()};
}

/// Whether the batch's entries are the kernel's orders as they stand, so that it needs no plan:
/// disjoint blocks of about one size, between buffers and pinned memory.
inline bool goes_as_recorded(context& engine, const submission& what) {
  const ledger& batch = what.batch;
  const bool forced = what.how.route == route::kernel;
  return batch.disjoint() && batch.entries().size() > copies_a_launch &&
         (forced || engine.kin->policies.fusion->is_packed()) &&
         batch.largest() < copy_engine_from_pinned &&
         batch.largest() <= std::max<std::size_t>(max_move_bytes, 2 * batch.smallest()) &&
         may_use_kernels(engine, what) && batch_check{engine, batch}.all_in_pinned_groups();
}

/// Plans the commonest large batch with no runs and no sorting: small pageable entries, each part
/// of which that survives is one parcel. False if the batch is of another kind.
inline bool plan_as_parcels(context& engine, const submission& what, manifest& plan) {
  const ledger& batch = what.batch;
  const std::span<const entry> entries = batch.entries();
  if (entries.size() < 64 || batch.largest() > max_move_bytes ||
      !engine.kin->policies.fusion->is_packed() || !may_use_kernels(engine, what) ||
      !batch_check{engine, batch}.all_pageable()) {
    return false;
  }
  plan.clear();
  std::size_t weight = 0;
  std::size_t bytes = 0;
  const entry_group* group = batch.groups().data();
  const auto keep = [&](std::size_t index, std::size_t skip, std::size_t size) {
    while (index >= group->end) ++group;
    while (group != batch.groups().data() && index < group[-1].end) --group;
    weight += weight_of(plan.parcels.emplace_back(
        entries[index].device + skip, batch.host_of(entries[index], *group) + skip, weight,
        static_cast<std::uint16_t>(size), std::uint16_t{0}, std::uint16_t{0}));
    bytes += size;
  };
  const auto destination = [entries, up = what.way == direction::up](std::size_t i) {
    return fusion::extent{0, up ? address_of(entries[i].device) : entries[i].host, entries[i].size};
  };
  plan.parcels.make_room(entries.size());
  if (batch.disjoint()) {
    for (std::size_t i = 0; i < entries.size(); ++i) keep(i, 0, entries[i].size);
  } else if (!tools_of(engine.batches.planner.runs)
                  .screen.resolve(entries.size(), destination, keep)) {
    return false;
  }
  plan.parcel_weight = weight;
  plan.moved.bytes = bytes;
  plan.moved.operations = plan.moved.routes.kernel = plan.parcels.size();
  return true;
}

inline void describe_as_recorded(const ledger& batch, manifest& plan) noexcept {
  plan.clear();
  plan.in_place_bytes = plan.moved.bytes = batch.bytes();
  plan.moved.operations = plan.moved.routes.kernel = batch.entries().size();
  plan.borrows_in_place = true;
}

inline void count_requests(stats& counts, const submission& what) noexcept {
  std::size_t fills = 0;
  std::size_t filled_bytes = 0;
  std::size_t first = 0;
  for (const entry_group& group : what.batch.groups()) {
    for (std::size_t i = first; group.kind == entry_kind::filled && i < group.end; ++i, ++fills) {
      filled_bytes += what.batch.entries()[i].size;
    }
    first = group.end;
  }
  add(counts.device, {.requests = fills, .requested_bytes = filled_bytes, .routes = {}});
  add(side_of(counts, what.way), {.requests = what.batch.entries().size() - fills,
                                  .requested_bytes = what.batch.bytes() - filled_bytes,
                                  .routes = {}});
}

/// Moves a convoy of the engine's own manifest. False, with nothing queued, if it has no staging.
inline bool deliver(context& engine, const submission& what, convoy&& cargos) {
  if (!cargos.book(engine, false)) return false;
  observe(engine, host_use::now, what.way, what.batch);
  const bool waited = cargos.ship(engine);
  if (engine.batches.plan.borrows_in_place || what.way == direction::down) {
    engine.wait_for_stream();
  } else if (waited) {
    ++engine.counts.waits;
  }
  cargos.count(engine.counts, what.way);
  count_requests(engine.counts, what);
  return true;
}

/// One write or read is a flat transfer, and costs no more than one.
inline bool move_single(context& engine, const submission& what) {
  const ledger& batch = what.batch;
  const entry_group& group = batch.groups().front();
  if (batch.entries().size() != 1 || group.kind == entry_kind::filled ||
      what.how.route == route::kernel)
    return false;
  const entry& only = batch.entries().front();
  const flat_transfer flat{
      what.way,
      {batch.host_of(only, group), only.size, group.kind == entry_kind::borrowed_pinned},
      {only.device, only.size, group.from}};
  try {
    move_blocking(engine, flat);
  } catch (const error&) {
    blame_entry(0);
  }
  return true;
}

inline void submit(context& engine, const submission& what) {
  const ledger& batch = what.batch;
  if (batch.entries().empty()) return;
  engine.perform("submit", batch.bytes(), under_capture::refused, [&] {
    if (move_single(engine, what)) return;
    manifest& plan = engine.batches.plan;
    if (goes_as_recorded(engine, what)) {
      describe_as_recorded(batch, plan);
      if (deliver(engine, what, {engine, what, plan, batch.entries(), batch.largest()})) return;
    }
    if (plan_as_parcels(engine, what, plan) && deliver(engine, what, {engine, what, plan})) return;
    routing rules = fuse(engine, what);
    engine.batches.planner.route(rules, plan);
    if (deliver(engine, what, {engine, what, plan})) return;
    rules.kernels = rules.staging = false;
    engine.batches.planner.route(rules, plan);
    deliver(engine, what, {engine, what, plan});
  });
}

inline pending submit_async(context& engine, const submission& what) {
  const ledger& batch = what.batch;
  if (batch.entries().empty()) return {};
  return engine.perform("submit_async", batch.bytes(), under_capture::works, [&] {
    // All that the queued work reads, so that the batch may be cleared at once.
    struct kept_batch {
      ledger::payload_ptr payload;
      manifest plan;
      std::optional<convoy> cargos;
    };
    const auto kept = std::make_shared<kept_batch>();
    kept->payload = batch.payload();
    manifest& plan = kept->plan;
    std::size_t largest = max_move_bytes;
    if (goes_as_recorded(engine, what)) {
      describe_as_recorded(batch, plan);
      plan.in_place.assign(batch.entries());
      largest = batch.largest();
    } else if (!plan_as_parcels(engine, what, plan)) {
      engine.batches.planner.route(fuse(engine, what), plan);
    }
    convoy& cargos = kept->cargos.emplace(engine, what, plan, plan.in_place, largest);
    cargos.book(engine, true);
    observe(engine, host_use::now, what.way, batch);
    cargos.queue(engine);
    pending borrow = borrow_until_now(engine, what.way, batch, kept);
    cargos.count(engine.counts, what.way);
    count_requests(engine.counts, what);
    return borrow;
  });
}

}  // namespace ferry::detail
