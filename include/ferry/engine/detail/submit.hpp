#pragma once

// Submitting a batch: check it, plan it, book its staging, and only then queue it.

#include <ferry/batch/detail/copy_list.hpp>
#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/batch/detail/router.hpp>
#include <ferry/batch/detail/submission.hpp>
#include <ferry/engine/detail/batch_check.hpp>
#include <ferry/engine/detail/batch_plans.hpp>
#include <ferry/engine/detail/convoy.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/observed.hpp>
#include <ferry/engine/detail/transfer.hpp>
#include <ferry/engine/pending.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace ferry::detail {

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

/// Whether the CPU reads pinned or managed memory for the engine's own batch_plan, or the driver is
/// handed pageable memory. See `engine_state::finish_earlier_work`.
inline bool must_follow_earlier_work(const batch_desk& desk, direction way) noexcept {
  return desk.plan.moved.routes.driver != 0 ||
         (way == direction::up && (desk.plan.stages_pinned || desk.hosts.found_split_entry()));
}

/// Moves a convoy of the engine's own batch_plan. False, with nothing queued, if it has no staging.
inline bool deliver(engine_state& engine, const submission& what, convoy&& cargos) {
  if (!cargos.book(engine, false)) return false;
  const bool waits_first =
      !engine.began_idle() && must_follow_earlier_work(engine.batches, what.way);
  if (waits_first) engine.finish_earlier_work();
  observe(engine, host_use::now, what.way, what.batch);
  const bool waited = cargos.ship(engine) || waits_first;
  const batch_plan& plan = engine.batches.plan;
  // Nothing else orders the other device's own work after the batch.
  const bool must_finish =
      plan.borrows_in_place || plan.other_device || what.way == direction::down;
  if (must_finish && !cargos.ends_with_a_wait()) {
    engine.wait_for_stream();
  } else if (must_finish || waited) {
    ++engine.counts.waits;
  }
  cargos.count(engine.counts, what.way);
  count_requests(engine.counts, what);
  return true;
}

/// One write or read on the engine's device is a flat transfer, and costs no more than one.
inline bool move_single(engine_state& engine, const submission& what) {
  const entry_list& batch = what.batch;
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
    if (group.from.record != nullptr && engine.admit(flat.remote) != engine.device.device())
      return false;
    move_blocking(engine, flat);
  } catch (const error&) {
    rethrow_for_entry(0);
  }
  return true;
}

/// Whether no two entries could be joined, and no two destinations overlap.
inline bool all_apart(std::span<const entry> entries, direction way) noexcept {
  for (const entry& a : entries) {
    for (const entry& b : entries.first(static_cast<std::size_t>(&a - entries.data()))) {
      if (overlap(a.device, a.size + 1, b.device, b.size + 1) ||
          (way == direction::down &&
           overlap(pointer_to(a.host), a.size, pointer_to(b.host), b.size)))
        return false;
    }
  }
  return true;
}

/// A few pinned entries that lie apart are one call to the driver. A plan would come to the same,
/// and take a tenth of their time.
inline bool move_few_pinned(engine_state& engine, const submission& what) {
  const std::span<const entry> entries = what.batch.entries();
  if (entries.size() > copies_a_launch || what.how.route == route::kernel ||
      !engine.shared->policies.fusion->is_packed() || !all_apart(entries, what.way) ||
      !batch_check{engine, what}.all_in_pinned_groups())
    return false;
  static_assert(copies_a_launch <= copy_list::capacity);
  copy_list copies;
  for (const entry& each : entries)
    copies.add(ends_of(what.way, pointer_to(each.host), each.device), each.size);
  observe(engine, host_use::now, what.way, what.batch);
  engine.staging.drain_on_failure([&] { copies.flush(engine.device, engine.stream); });
  engine.wait_for_stream();
  for (const entry& each : entries)
    count_request(side_of(engine.counts, what.way), &route_stats::direct, each.size);
  return true;
}

inline void submit(engine_state& engine, const submission& what) {
  const entry_list& batch = what.batch;
  if (batch.entries().empty()) return;
  if (batch.entries().size() <= 16 && batch.groups().back().kind == entry_kind::borrowed) {
    for (const entry& each : batch.entries()) prefetch_start(pointer_to(each.host), 1);
  }
  engine.perform("submit", batch.bytes(), under_capture::refused, [&] {
    if (move_single(engine, what) || move_few_pinned(engine, what)) return;
    batch_plan& plan = engine.batches.plan;
    if (goes_as_recorded(engine, what)) {
      describe_as_recorded(batch, plan);
      if (deliver(engine, what, {engine, what, plan, batch.entries(), batch.largest()})) return;
    }
    if (plan_as_parcels(engine, what, true, plan) && deliver(engine, what, {engine, what, plan}))
      return;
    routing rules = fuse(engine, what, pageable_memory::allowed);
    plan_runs(engine, rules, plan);
    if (deliver(engine, what, {engine, what, plan})) return;
    rules.kernels = rules.staging = false;
    plan_runs(engine, rules, plan);
    deliver(engine, what, {engine, what, plan});
  });
}

/// All that the queued work of an async submit reads, so that the batch may be cleared at once.
struct kept_batch {
  payload_buffer payload;
  batch_plan plan;
  std::optional<convoy> cargos;
};

/// Plans and books an async submit. False if the plan needs staging and can have none.
inline bool book_with_staging(engine_state& engine, const submission& what, kept_batch& kept) {
  batch_plan& plan = kept.plan;
  std::size_t largest = max_move_bytes;
  if (goes_as_recorded(engine, what)) {
    describe_as_recorded(what.batch, plan);
    plan.in_place.assign(what.batch.entries());
    largest = what.batch.largest();
  } else if (!plan_as_parcels(engine, what, false, plan)) {
    plan_runs(engine, fuse(engine, what, pageable_memory::allowed), plan);
  }
  return kept.cargos.emplace(engine, what, plan, plan.in_place, largest).book(engine, true);
}

/// Plans an async submit in which each run goes from where it is. Refuses pageable memory.
inline void plan_without_staging(engine_state& engine, const submission& what, kept_batch& kept) {
  plan_runs(engine, fuse(engine, what, pageable_memory::refused), kept.plan);
  // What the router took for pageable is pinned, in several registrations.
  route_stats& routes = kept.plan.moved.routes;
  routes.direct += std::exchange(routes.driver, 0);
  kept.cargos.emplace(engine, what, kept.plan);
}

inline pending submit_async(engine_state& engine, const submission& what) {
  const entry_list& batch = what.batch;
  if (batch.entries().empty()) return {};
  return engine.perform("submit_async", batch.bytes(), under_capture::works, [&] {
    const auto kept = std::make_shared<kept_batch>();
    kept->payload = batch.payload();
    if (engine.capturing() || !book_with_staging(engine, what, *kept))
      plan_without_staging(engine, what, *kept);
    convoy& cargos = *kept->cargos;
    observe(engine, host_use::now, what.way, batch);
    cargos.queue(engine);
    pending borrow = borrow_until_now(engine, what.way, batch, kept);
    cargos.count(engine.counts, what.way);
    count_requests(engine.counts, what);
    return borrow;
  });
}

}  // namespace ferry::detail
