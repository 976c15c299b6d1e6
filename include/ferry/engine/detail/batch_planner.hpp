#pragma once

#include <ferry/batch/detail/fused_batch.hpp>
#include <ferry/batch/detail/pointer_cache.hpp>
#include <ferry/batch/submit_options.hpp>
#include <ferry/engine/detail/batch_check.hpp>
#include <ferry/engine/detail/engine_transfer.hpp>
#include <ferry/fusion/packed.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace ferry::detail {

/// Checks a batch and decides how each of its bytes will move, for blocking and async calls alike.
///
/// The general way is to ask the fusion policy for runs and to route each run. Four common kinds of
/// batch have a shortcut to the same bytes, which needs no runs.
class batch_planner {
 public:
  batch_planner(engine_state& engine, const batch_operands& what, bool async, batch_plan& out)
      : engine_{engine}, what_{what}, batch_{what.batch}, async_{async}, out_{out} {}

  /// `fused` is what this returned for the same batch, or nothing. Without `staging`, each entry
  /// moves from where it is, and an async call refuses pageable memory.
  std::optional<routing> plan(bool staging, std::optional<routing> fused = std::nullopt) {
    const bool refuses_pageable = async_ && !staging;
    if (!fused || refuses_pageable) {
      if (!refuses_pageable && plan_single(staging)) return std::nullopt;
      if (staging && (plan_few_pinned() || plan_as_recorded() || plan_small_pageable()))
        return std::nullopt;
      fused = fuse(refuses_pageable ? pageable_memory::refused : pageable_memory::allowed);
    }
    routing rules = *fused;
    rules.kernels = rules.kernels && staging;
    rules.staging = staging;
    workspace_.fused.route(rules, out_);
    // Asking the driver may load the kernels, so only a plan that uses them asks.
    if (out_.uses_kernels() && !engine_.device.kernels_reach_pinned_memory()) {
      rules.kernels = false;
      workspace_.fused.route(rules, out_);
    }
    // Pageable memory was refused, so what the router took for it spans several registrations.
    if (refuses_pageable) out_.moved.routes.direct += std::exchange(out_.moved.routes.driver, 0);
    out_.reads_pinned = up() && (out_.reads_pinned || workspace_.hosts.found_split_entry());
    return fused;
  }

 private:
  [[nodiscard]] bool up() const noexcept { return what_.way == direction::up; }
  [[nodiscard]] bool forced() const noexcept { return what_.how.route == route::kernel; }

  /// A kernel reads its descriptors from staging.
  [[nodiscard]] bool may_use_kernels() const noexcept {
    return what_.how.route != route::copy_engine && !engine_.capturing() &&
           engine_.shared->sizes.pinned_budget != 0;
  }

  batch_check checker(pageable_memory pageable = pageable_memory::allowed) {
    return {engine_, workspace_, batch_, what_.way, pageable};
  }

  /// One write or read costs no more than a flat transfer.
  bool plan_single(bool staging) {
    const entry_group& group = batch_.groups().front();
    if (batch_.entries().size() != 1 || group.kind == entry_kind::filled || forced()) return false;
    const entry& only = batch_.entries().front();
    const host_bytes host{batch_.host_of(only, group), only.size,
                          group.kind == entry_kind::borrowed_pinned};
    residence where{};
    try {
      if (engine_.track_use({only.device, only.size, group.from}) != engine_.device.device())
        return false;
      where = async_ ? residence_of(engine_.device, host)
                     : quick_residence_of(engine_, what_.way, host);
    } catch (const error&) {
      rethrow_for_entry(0);
    }
    out_.clear();
    out_.contiguous = true;
    if (staging && needs_staging(where)) {
      out_.operations.push_back({{only.device, nullptr, only.size, 0, 0, 0}, 0});
      out_.parts.push_back({host.data, 0, only.size, only.size});
      out_.staged_bytes = only.size;
      out_.reads_pinned = !async_ && up() && may_be_written(engine_, host, where);
      count_operation(out_.moved, &route_stats::ring, only.size);
    } else {
      const std::uintptr_t registration = where == residence::pinned ? address_of(host.data) : 0;
      out_.operations.push_back({{only.device, host.data, only.size, registration, 0, 0}, 0});
      out_.borrows_in_place = true;
      count_operation(out_.moved,
                      needs_staging(where) ? &route_stats::driver : &route_stats::direct,
                      only.size);
    }
    return true;
  }

  /// A few pinned entries that neither touch nor overlap are one call to the driver.
  bool plan_few_pinned() {
    const std::span<const entry> entries = batch_.entries();
    if (entries.size() > copies_per_launch || forced() || !what_.fusion.shortcuts) return false;
    const auto on_device = [entries](std::size_t i) {
      return fusion::extent{0, address_of(entries[i].device), entries[i].size + 1};
    };
    const auto on_host = [entries](std::size_t i) {
      return fusion::extent{0, entries[i].host, entries[i].size};
    };
    if (!overlap_resolver::few_disjoint(entries.size(), on_device) ||
        !(up() || overlap_resolver::few_disjoint(entries.size(), on_host)) ||
        !checker().all_in_pinned_groups())
      return false;
    out_.clear();
    for (const entry& each : entries)
      out_.add_bulk(ends_of(what_.way, pointer_to(each.host), each.device), each.size);
    return true;
  }

  /// Disjoint blocks of about one size, between buffers and pinned memory, are the kernel's
  /// descriptors as they stand.
  bool plan_as_recorded() {
    if (!batch_.disjoint() || batch_.entries().size() <= copies_per_launch ||
        !(forced() || what_.fusion.shortcuts) || batch_.largest() >= copy_engine_from_pinned ||
        batch_.largest() > std::max<std::size_t>(max_move_bytes, 2 * batch_.smallest()) ||
        !may_use_kernels() || !checker().all_in_pinned_groups() ||
        workspace_.hosts.found_remapped() || !engine_.device.kernels_reach_pinned_memory())
      return false;
    out_.clear();
    // The batch of an async call may be cleared before its host functions run.
    if (async_) {
      out_.in_place.assign(batch_.entries());
    } else {
      out_.recorded_in_place = batch_.entries();
    }
    out_.largest_in_place = batch_.largest();
    out_.in_place_bytes = out_.moved.bytes = batch_.bytes();
    out_.moved.operations = out_.moved.routes.kernel = batch_.entries().size();
    out_.borrows_in_place = true;
    return true;
  }

  /// Many small pageable entries need no sorting: each part that no later entry overwrites is one
  /// staged segment.
  [[gnu::flatten]] bool plan_small_pageable() {
    const std::span<const entry> entries = batch_.entries();
    if (entries.size() < 64 || batch_.largest() > max_move_bytes || !what_.fusion.shortcuts ||
        !may_use_kernels())
      return false;
    // The helpers take as long to wake as a large batch takes to plan.
    if (!async_) engine_.staging.executor.wake(helpers_for(batch_.bytes()));
    const auto target_of = [writes = up()](const entry& each) {
      return fusion::extent{0, writes ? address_of(each.device) : each.host, each.size};
    };
    // A million entries do not fit the cache. They are read once forwards and once backwards.
    static constexpr std::size_t ahead = 4 * kib;
    extent_bounds targets;
    std::uintptr_t device_bits = 0;
    const auto note = [&](const entry& each) {
      __builtin_prefetch(pointer_to(address_of(&each) + ahead), 0, 2);
      targets.add(target_of(each));
      device_bits |= address_of(each.device);
    };
    if (!checker().all_pageable(note) || !engine_.device.kernels_reach_pinned_memory())
      return false;

    const entry_list& batch = batch_;
    segment_list& segments = out_.segments;
    out_.clear();
    overlap_resolver& resolver = resolver_of(workspace_.fused.runs);
    const auto destination = [entries, target_of](std::size_t i) {
      __builtin_prefetch(pointer_to(address_of(&entries[i]) - ahead), 0, 2);
      return target_of(entries[i]);
    };
    std::size_t bytes = 0;
    const entry_group* group = batch.groups().data();
    const auto keep = [&](std::size_t index, std::size_t skip, std::size_t size) {
      while (index >= group->end) ++group;
      while (group != batch.groups().data() && index < group[-1].end) --group;
      segments.add(entries[index].device + skip, batch.host_of(entries[index], *group) + skip,
                   size);
      bytes += size;
    };
    // For fewer entries, making the list costs less than a test for overlap that fails.
    if (!async_ && entries.size() >= 4096 && segment_list::can_refer_to(batch) &&
        (batch.disjoint() || resolver.surely_disjoint(targets, destination))) {
      segments.refer_to(batch, device_bits % word_bytes);
      bytes = batch.bytes();
    } else {
      segments.make_room(entries.size());
      if (batch.disjoint()) {
        for (std::size_t i = 0; i < entries.size(); ++i) keep(i, 0, entries[i].size);
      } else if (!resolver.resolve_without_sorting(targets, destination, keep)) {
        return false;
      }
    }
    out_.moved.bytes = bytes;
    out_.moved.operations = out_.moved.routes.kernel = segments.size();
    return true;
  }

  /// Checks the batch and groups it into runs. Returns the routes that the runs may take.
  routing fuse(pageable_memory pageable) {
    batch_check check = checker(pageable);
    check.describe();
    fused_batch& fused = workspace_.fused;
    if (!up() && !batch_.disjoint()) fused.resolve_destinations();
    // The promise is about destinations, but sources that overlap do no harm either.
    const fusion::request request{fused.extents, !up() || batch_.disjoint()};
    fused.runs.clear();
    if (forced()) {
      fusion::packed::fuse(request, fused.runs);
    } else {
      what_.fusion.fuse(what_.fusion.policy, request, fused.runs, workspace_.laws);
    }
    const bool worth_a_launch =
        forced() || fused.runs.size() > copies_per_launch ||
        (fused.extents.size() > copies_per_launch && workspace_.hosts.found_pinned());
    // Another device's memory takes plain copies, one after the other, as a flat transfer does.
    const bool other_device = check.found_other_device();
    return {
        .way = what_.way,
        .ordered = !fused.runs.disjoint() || engine_.capturing() || other_device,
        .kernels = fused.runs.packable() && worth_a_launch && !other_device && may_use_kernels(),
        .only_kernels = forced(),
        .kernels_in_place = !workspace_.hosts.found_remapped(),
        .other_device = other_device};
  }

  engine_state& engine_;
  const batch_operands& what_;
  const entry_list& batch_;
  bool async_;
  batch_plan& out_;
  batch_workspace& workspace_ = workspace_of(engine_);
};

}  // namespace ferry::detail
