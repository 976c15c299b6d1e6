#pragma once

#include <ferry/batch/detail/plan_parts.hpp>
#include <ferry/engine/detail/engine_transfer.hpp>

#include <cstddef>
#include <span>
#include <utility>

namespace ferry::detail {

/// What a batch adds to an engine's statistics. Staged runs are under `routes.ring`.
struct batch_counts {
  batch_counts() = default;
  batch_counts(const entry_list& batch, const batch_plan& plan) noexcept
      : moved{plan.moved}, filled{plan.filled} {
    std::size_t first = 0;
    for (const entry_group& group : batch.groups()) {
      for (std::size_t i = first; group.kind == entry_kind::filled && i < group.end; ++i) {
        ++filled.requests;
        filled.requested_bytes += batch.entries()[i].size;
      }
      first = group.end;
    }
    moved.requests = batch.entries().size() - filled.requests;
    moved.requested_bytes = batch.bytes() - filled.requested_bytes;
  }

  transfer_stats moved;
  transfer_stats filled;
};

inline void observe_entries(const engine_state& engine, host_use use, direction way,
                            const entry_list& batch) noexcept {
  const std::span<const entry> entries = batch.entries();
  std::size_t first = 0;
  for (const entry_group& group : batch.groups()) {
    for (std::size_t i = first; group.borrows() && i < group.end; ++i)
      observe_range(engine, use, way, pointer_to(entries[i].host), entries[i].size);
    first = group.end;
  }
}

/// A whole batch as one transfer. A derived class gives it the plan.
class planned_transfer : public engine_transfer {
 public:
  std::size_t pack(const staging::chunk& whole, std::size_t first,
                   std::size_t count) noexcept final {
    return parts_.pack(whole, first, count);
  }

  void unpack(const staging::chunk& whole, std::size_t first, std::size_t count) noexcept final {
    parts_.unpack(whole, first, count);
  }

 protected:
  planned_transfer(engine_state& owner, direction way) noexcept
      : engine_transfer{owner}, way_{way} {}

  /// The plan must outlive the transfer.
  void follow(const batch_plan& plan, std::size_t max_blocks) {
    parts_ = {way_, plan, max_blocks, engine.staging.executor.threads()};
    describe(way_, parts_.units(), plan_parts::unit);
    staging::transfer_traits& own = edit_traits();
    own.packs = parts_.packs();
    own.unpacks = parts_.unpacks();
    own.extra_slot_bytes = parts_.extra_slot_bytes();
    own.streams = stream_use_for(plan, max_blocks);
    hints.request.uploads = !own.unpacks;
    hints.request.downloads = own.unpacks;
    if (plan.contiguous) hints.request.bytes = plan.staged_bytes;
    parts_.copy_runs_with(plan.contiguous ? hint_contiguous() : one_way_copy());

    staged = own.units != 0;
    pageable = plan.moved.routes.driver != 0;
    reads_pinned = plan.reads_pinned;
    // Nothing else would order the other device's own work after the batch.
    waits_at_end =
        (plan.borrows_in_place || plan.other_device || way_ == direction::down) && !own.unpacks;
  }

  void add_counts(batch_counts counts, route_counter of_staged_runs) const noexcept {
    counts.moved.routes.*of_staged_runs += std::exchange(counts.moved.routes.ring, 0);
    add(counts_for(way_), counts.moved);
    if (counts.filled.requests != 0) add(engine.counts.device, counts.filled);
  }

  // NOLINTBEGIN(readability-identifier-naming): they are private to the two kinds of batch
  direction way_;
  plan_parts parts_;
  // NOLINTEND(readability-identifier-naming)

 private:
  [[nodiscard]] static staging::stream_use stream_use_for(const batch_plan& plan,
                                                          std::size_t max_blocks) noexcept {
    // Kernels on several streams would together have more than `max_blocks`.
    if (plan.ordered || (plan.uses_kernels() && max_blocks != 0))
      return staging::stream_use::in_order;
    // With two streams, the link is not idle between the end of one kernel and the next.
    const bool long_kernels = plan.in_place_bytes + plan.segments.bytes() >= 16 * mib;
    return long_kernels && plan.staged_bytes == 0 ? staging::stream_use::concurrent
                                                  : staging::stream_use::any_order;
  }

  /// The device can work on the unstaged operations while the host packs the first chunk.
  void on_begin(std::size_t) final { parts_.queue_unstaged(engine.device, engine.stream, false); }

  void on_queue(const staging::chunk& whole, const streams::chunk_streams& on) final {
    parts_.queue(engine.device, whole, on.stream, false);
  }
};

}  // namespace ferry::detail
