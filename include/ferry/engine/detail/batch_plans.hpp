#pragma once

// The three ways to plan a batch: by its fusion policy, as it was recorded, or as segments.

#include <ferry/batch/detail/batch_plan.hpp>
#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/batch/detail/router.hpp>
#include <ferry/batch/detail/submission.hpp>
#include <ferry/engine/detail/batch_check.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/fusion/detail/overlap_screen.hpp>
#include <ferry/fusion/packed.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// Whether a plan may try kernels, whose orders need staging. The driver has the last word, but it
/// may load the kernels to answer, so only a plan that uses them asks it.
inline bool may_use_kernels(const engine_state& engine, const submission& what) noexcept {
  return what.how.route != route::copy_engine && !engine.capturing() &&
         engine.shared->sizes.pinned_budget != 0;
}

/// Checks the batch and groups it into runs. Returns the ways that those may go.
inline routing fuse(engine_state& engine, const submission& what, pageable_memory pageable) {
  batch_check check{engine, what, pageable};
  check.describe();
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
    engine.shared->policies.fusion->fuse(request, planner.runs, engine.batches.checker);
  }
  const bool worth_a_launch =
      forced || planner.runs.size() > copies_a_launch ||
      (planner.extents.size() > copies_a_launch && engine.batches.hosts.found_pinned());
  const bool staging = pageable == pageable_memory::allowed;
  // Another device's memory takes plain copies, one after the other, as a flat transfer does.
  const bool other_device = check.found_other_device();
  return {.way = what.way,
          .ordered = !planner.runs.disjoint() || engine.capturing() || other_device,
          .kernels = planner.runs.packable() && worth_a_launch && staging && !other_device &&
                     may_use_kernels(engine, what),
          .only_kernels = forced,
          .kernels_in_place = !engine.batches.hosts.found_remapped(),
          .staging = staging,
          .other_device = other_device};
}

/// Gives the runs their ways, by the copy engine if the driver has no kernels for them.
inline void plan_runs(engine_state& engine, routing rules, batch_plan& plan) {
  engine.batches.planner.route(rules, plan);
  if (!plan.uses_kernels() || engine.device.kernels_reach_pinned_memory()) return;
  rules.kernels = false;
  engine.batches.planner.route(rules, plan);
}

/// Whether the batch's entries are the kernel's orders as they stand, so that it needs no plan:
/// disjoint blocks of about one size, between buffers and pinned memory.
inline bool goes_as_recorded(engine_state& engine, const submission& what) {
  const entry_list& batch = what.batch;
  const bool forced = what.how.route == route::kernel;
  return batch.disjoint() && batch.entries().size() > copies_a_launch &&
         (forced || engine.shared->policies.fusion->is_packed()) &&
         batch.largest() < copy_engine_from_pinned &&
         batch.largest() <= std::max<std::size_t>(max_move_bytes, 2 * batch.smallest()) &&
         may_use_kernels(engine, what) && batch_check{engine, what}.all_in_pinned_groups() &&
         !engine.batches.hosts.found_remapped() && engine.device.kernels_reach_pinned_memory();
}

inline void describe_as_recorded(const entry_list& batch, batch_plan& plan) noexcept {
  plan.clear();
  plan.in_place_bytes = plan.moved.bytes = batch.bytes();
  plan.moved.operations = plan.moved.routes.kernel = batch.entries().size();
  plan.borrows_in_place = true;
}

/// Plans the commonest large batch with no runs and no sorting: small pageable entries, each part
/// of which that survives is one segment. False if the batch is of another kind. The plan of a
/// `blocking` call may refer to the batch.
[[gnu::flatten]] inline bool plan_as_parcels(engine_state& engine, const submission& what,
                                             bool blocking, batch_plan& plan) {
  const entry_list& batch = what.batch;
  const std::span<const entry> entries = batch.entries();
  if (entries.size() < 64 || batch.largest() > max_move_bytes ||
      !engine.shared->policies.fusion->is_packed() || !may_use_kernels(engine, what)) {
    return false;
  }
  // They take as long to wake as a large batch takes to plan.
  if (blocking) engine.shared->crew.rouse(helpers_for(batch.bytes()));
  const auto target_of = [up = what.way == direction::up](const entry& each) {
    return fusion::extent{0, up ? address_of(each.device) : each.host, each.size};
  };
  // A million entries come from memory, in one pass forwards and one backwards.
  static constexpr std::size_t ahead = 4 * kib;
  outline targets;
  std::uintptr_t device_bits = 0;
  const auto note = [&](const entry& each) {
    __builtin_prefetch(pointer_to(address_of(&each) + ahead), 0, 2);
    targets.add(target_of(each));
    device_bits |= address_of(each.device);
  };
  if (!batch_check{engine, what}.all_pageable(note) || !engine.device.kernels_reach_pinned_memory())
    return false;

  plan.clear();
  overlap_screen& screen = tools_of(engine.batches.planner.runs).screen;
  const auto destination = [entries, target_of](std::size_t i) {
    __builtin_prefetch(pointer_to(address_of(&entries[i]) - ahead), 0, 2);
    return target_of(entries[i]);
  };
  std::size_t bytes = 0;
  const entry_group* group = batch.groups().data();
  const auto keep = [&](std::size_t index, std::size_t skip, std::size_t size) {
    while (index >= group->end) ++group;
    while (group != batch.groups().data() && index < group[-1].end) --group;
    plan.segments.add(entries[index].device + skip, batch.host_of(entries[index], *group) + skip,
                      size);
    bytes += size;
  };
  // A shorter list is made in the cache, for less than a screening that fails would cost.
  if (blocking && entries.size() >= 4096 && segment_list::can_refer_to(batch) &&
      (batch.disjoint() || screen.surely_disjoint(targets, destination))) {
    plan.segments.refer_to(batch, device_bits % word_bytes);
    bytes = batch.bytes();
  } else {
    plan.segments.make_room(entries.size());
    if (batch.disjoint()) {
      for (std::size_t i = 0; i < entries.size(); ++i) keep(i, 0, entries[i].size);
    } else if (!screen.resolve(targets, destination, keep)) {
      return false;
    }
  }
  plan.moved.bytes = bytes;
  plan.moved.operations = plan.moved.routes.kernel = plan.segments.size();
  return true;
}

}  // namespace ferry::detail
