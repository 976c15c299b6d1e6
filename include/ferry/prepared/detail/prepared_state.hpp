#pragma once

#include <ferry/engine/detail/batch_check.hpp>
#include <ferry/engine/detail/planned_transfer.hpp>
#include <ferry/fusion/packed.hpp>
#include <ferry/pinned/detail/buffer_table.hpp>
#include <ferry/pinned/detail/unpin_count.hpp>
#include <ferry/prepared/detail/own_staging.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

namespace ferry::detail {

/// All that a `prepared_batch` owns. Nothing that a submit or a graph reads changes once it is
/// made.
class prepared_state {
 public:
  prepared_state(engine_state& engine, direction to, const entry_list& batch,
                 const submit_options& how)
      : shared{engine.shared},
        way{to},
        max_blocks{how.max_blocks},
        entries{batch.entries().size()},
        bytes{batch.bytes()},
        payload_{batch.payload()} {
    make_plan(engine, batch, how.route);
    counts = {batch, plan};
    note_memory(engine, batch);
    plan_parts parts{way, plan, max_blocks, engine.staging.executor.threads()};
    const std::size_t staged_bytes = parts.units() * plan_parts::unit;
    // The device reads fastest what is in no core's cache.
    parts.copy_runs_with(way == direction::up ? streaming_copy() : unpacking_copy(staged_bytes));
    staging = std::make_unique<own_staging>(engine, parts, !stages_borrowed_memory(batch));
    if (engine.device.checker() != nullptr) observed = batch;
  }

  /// Refuses memory that has gone since the batch was prepared. It asks the driver nothing, unless
  /// a pin guard has ended.
  void check(engine_state& engine) const {
    if (engine.shared != shared)
      fail(errc::invalid_argument,
           "the batch was prepared for an engine that is no fork of this one");
    if (uses_raw_addresses_) engine.stream_info->use_raw_addresses();
    for (const used_buffer& each : device_buffers_)
      naming_entry(each.entry, [&] { engine.track_use({nullptr, 0, each.from}); });
    for (const used_buffer& each : pinned_buffers_)
      naming_entry(each.entry, [&] { check_alive(each.from); });
    const std::uint64_t now = unpin_count();
    if (checked_at_ == now) return;
    for (const used_registration& each : registrations_) {
      if (const location found = locate_lasting(engine.device, each.data);
          !found.in_place() || found.end < each.end)
        naming_entry(each.entry,
                     [] { fail(errc::dangling_view, "its memory is no longer pinned"); });
    }
    checked_at_ = now;
  }

  /// It keeps the threads alive for the host functions.
  const std::shared_ptr<shared_state> shared;
  const direction way;
  const std::size_t max_blocks;
  const std::size_t entries;
  const std::size_t bytes;
  batch_plan plan;
  batch_counts counts;
  std::unique_ptr<const own_staging> staging;
  entry_list observed;  ///< The batch, if the race checker needs it.

 private:
  struct used_buffer {
    origin from;
    std::size_t entry;
  };

  /// The part of a registration that the batch uses in place.
  struct used_registration {
    const std::byte* data;
    std::uintptr_t end;
    std::size_t entry;
  };

  /// Overlaps are resolved whatever the engine's fusion policy, so that a launch can take all runs.
  void make_plan(engine_state& engine, const entry_list& batch, route wanted) {
    batch_workspace& workspace = workspace_of(engine);
    batch_check checker{engine, workspace, batch, way, pageable_memory::verified};
    checker.describe();
    fused_batch& fused = workspace.fused;
    if (way == direction::down && !batch.disjoint()) fused.resolve_destinations();
    fused.runs.clear();
    fusion::packed::fuse({fused.extents, way == direction::down || batch.disjoint()}, fused.runs);
    const bool other_device = checker.found_other_device();
    routing rules{.way = way,
                  .ordered = other_device,
                  .kernels_in_place = !workspace.hosts.found_remapped(),
                  .other_device = other_device};
    fused.route(rules, plan);
    // Each operation is a node of a graph, and a call of the driver outside one.
    const std::size_t operations = plan.operations.size() + plan.bulk_sizes.size();
    // Without kernels, the router gathers small pinned pieces on the host.
    const bool few =
        !plan.reads_pinned &&
        (operations <= 1 || (operations == 2 && plan.moved.bytes >= 2 * copy_engine_from_pinned));
    if (wanted != route::copy_engine && (wanted == route::kernel || !few) && !other_device &&
        engine.device.kernels_reach_pinned_memory()) {
      rules.kernels = rules.only_kernels = true;
      fused.route(rules, plan);
    }
    plan.reads_pinned =
        way == direction::up && (plan.reads_pinned || workspace.hosts.found_split_entry());
  }

  [[nodiscard]] bool stages_borrowed_memory(const entry_list& batch) const noexcept {
    const auto borrowed = [&](const std::byte* host) { return !batch.payload().holds(host); };
    for (std::size_t i = 0; i < plan.segments.size(); ++i) {
      if (borrowed(plan.segments[i].host)) return true;
    }
    return std::any_of(plan.parts.begin(), plan.parts.end(),
                       [&](const staged_part& each) { return borrowed(each.host); });
  }

  /// Lists each buffer and each registration once, with the first entry that uses it.
  void note_memory(engine_state& engine, const entry_list& batch) {
    pointer_cache& hosts = workspace_of(engine).hosts;
    std::map<std::uintptr_t, used_registration> registrations;
    std::map<const allocation*, used_buffer> buffers;
    std::size_t index = 0;
    for (const entry_group& group : batch.groups()) {
      uses_raw_addresses_ = uses_raw_addresses_ || group.from.record == nullptr;
      if (group.from.record != nullptr)
        buffers.try_emplace(group.from.record, used_buffer{group.from, index});
      for (; group.borrows() && index < group.end; ++index) {
        const entry& each = batch.entries()[index];
        const std::byte* const host = pointer_to(each.host);
        const std::uintptr_t registration = hosts.known_registration(each.host, each.size);
        if (registration == 0) continue;
        used_registration& used =
            registrations.try_emplace(registration, used_registration{host, 0, index})
                .first->second;
        used.data = std::min(used.data, host);
        used.end = std::max(used.end, each.host + each.size);
      }
      index = group.end;
    }
    for (const auto& [record, used] : buffers) device_buffers_.push_back(used);
    for (const auto& [begin, used] : registrations) {
      if (const origin from = pinned_buffer_table<>::buffer_at(used.data); from.record != nullptr) {
        pinned_buffers_.push_back({from, used.entry});
      } else {
        registrations_.push_back(used);
      }
    }
  }

  payload_buffer payload_;
  std::vector<used_buffer> device_buffers_;
  std::vector<used_buffer> pinned_buffers_;
  std::vector<used_registration> registrations_;
  bool uses_raw_addresses_ = false;
  mutable std::atomic<std::uint64_t> checked_at_{unpin_count().load()};
};

}  // namespace ferry::detail
