#pragma once

#include <ferry/batch/detail/copy_part.hpp>
#include <ferry/batch/detail/kernel_parts.hpp>
#include <ferry/batch/read_batch.hpp>
#include <ferry/batch/write_batch.hpp>
#include <ferry/engine/detail/batch_planner.hpp>
#include <ferry/engine/detail/execute.hpp>
#include <ferry/engine/runnable.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

namespace ferry::detail {

/// A whole batch as one transfer.
///
/// Its staged bytes are three parts, end to end: the descriptors for a kernel that uses pinned
/// memory in place, the runs for the copy engine, and the segments for a kernel. A chunk may cover
/// more than one part. A unit is the size of a descriptor, so that no descriptor is cut.
class batch_transfer final : public engine_transfer {
 public:
  batch_transfer(engine_state& owner, const batch_operands& what) noexcept
      : engine_transfer{owner}, what_{&what}, way_{what.way} {}

  void validate() override {
    // The batch of an async call may be cleared at once, and the engine may plan the next one.
    if (async) kept_ = std::make_unique<kept_plan>(what_->batch.payload());
    plan_ = async ? &kept_->plan : &workspace_of(engine).plan;
    make_plan(!engine.capturing());
  }

  void observe(host_use use) const noexcept override {
    const std::span<const entry> entries = what_->batch.entries();
    std::size_t first = 0;
    for (const entry_group& group : what_->batch.groups()) {
      for (std::size_t i = first; group.borrows() && i < group.end; ++i)
        observe_range(use, way_, pointer_to(entries[i].host), entries[i].size);
      first = group.end;
    }
  }

  std::size_t pack(const staging::chunk& whole, std::size_t first,
                   std::size_t count) noexcept override {
    std::size_t packed = 0;
    for_each_part(
        whole, first, count,
        [&](const auto& part, const staging::chunk& own, std::size_t at, std::size_t bytes) {
          part.pack(own, at, bytes);
          packed += bytes;
        });
    return packed;
  }

  void unpack(const staging::chunk& whole, std::size_t first, std::size_t count) noexcept override {
    for_each_part(whole, first, count,
                  [](const auto& part, auto... piece) { part.unpack(piece...); });
  }

  void plan_unstaged() override { make_plan(false); }

  /// Queues the operations that take no slot, unless they must keep their place among staged ones.
  void queue_unstaged() override {
    if (!plan_->bulk_sizes.empty())
      engine.device.copy_all(engine.stream, plan_->bulk_from, plan_->bulk_to, plan_->bulk_sizes);
    if (plan_->staged_bytes == 0) copies_.queue(engine.device, {}, engine.stream);
  }

  void count() override {
    transfer_stats moved = plan_->moved;
    moved.routes.*route() += std::exchange(moved.routes.ring, 0);
    transfer_stats filled = plan_->filled;
    const entry_list& batch = what_->batch;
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
    add(counts_for(way_), moved);
    if (filled.requests != 0) add(engine.counts.device, filled);
  }

 private:
  static constexpr std::size_t unit = sizeof(copy_descriptor);

  /// All that the host functions of an async call read.
  struct kept_plan {
    explicit kept_plan(const payload_buffer& copied) noexcept : payload{copied} {}

    payload_buffer payload;
    batch_plan plan;
  };

  void make_plan(bool staging) {
    fused_ = batch_planner{engine, *what_, async, *plan_}.plan(staging, fused_);
    const batch_plan& plan = *plan_;
    const bool up = way_ == direction::up;
    const std::size_t max_blocks = what_->how.max_blocks;
    const std::size_t threads = engine.staging.executor.threads();
    in_place_ = {way_, max_blocks, threads, plan};
    segments_ = {way_, max_blocks, threads, plan};
    copies_at_ = round_up(in_place_.bytes(), device_alignment);
    segments_at_ = round_up(copies_at_ + plan.staged_bytes, unit);
    const std::size_t bytes = plan.staged_bytes + segments_.bytes() == 0
                                  ? in_place_.bytes()
                                  : segments_at_ + segments_.bytes();
    describe(way_, divide_up(bytes, unit), unit);
    staging::transfer_traits& own = edit_traits();
    own.packs = up || plan.uses_kernels();
    own.unpacks = !up && plan.staged_bytes + segments_.bytes() != 0;
    own.extra_slot_bytes = segments_.extra_slot_bytes();
    own.streams = stream_use_for(plan, max_blocks);
    hints.request.uploads = !own.unpacks;
    hints.request.downloads = own.unpacks;
    if (plan.contiguous) hints.request.bytes = plan.staged_bytes;
    copies_ = {way_, plan, plan.contiguous ? hint_contiguous() : one_way_copy()};

    staged = bytes != 0;
    pageable = plan.moved.routes.driver != 0;
    reads_pinned = plan.reads_pinned;
    // Nothing else would order the other device's own work after the batch.
    waits_at_end = (plan.borrows_in_place || plan.other_device || !up) && !own.unpacks;
  }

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

  /// Calls `visit(part, chunk, first, count)` for each part that has some of these units. The
  /// arguments count the bytes of that part alone.
  template <class Visit>
  void for_each_part(const staging::chunk& whole, std::size_t first, std::size_t count,
                     Visit visit) {
    const auto visit_one = [&](auto& part, std::size_t at) {
      const auto clip = [&](std::size_t units) {
        return std::clamp(units * unit, at, at + part.bytes()) - at;
      };
      if (clip(first) == clip(first + count)) return;
      const std::size_t begin = clip(whole.first);
      visit(part,
            staging::chunk{whole.index, begin, clip(whole.first + whole.count) - begin,
                           whole.slot + (at + begin - whole.first * unit), whole.packed_bytes},
            clip(first), clip(first + count) - clip(first));
    };
    visit_one(in_place_, 0);
    visit_one(copies_, copies_at_);
    visit_one(segments_, segments_at_);
  }

  /// The device can work on those operations while the host packs the first chunk.
  void on_begin(std::size_t) override { queue_unstaged(); }

  void on_queue(const staging::chunk& whole, const streams::chunk_streams& on) override {
    for_each_part(whole, whole.first, whole.count,
                  [&, this](auto& part, const staging::chunk& own, std::size_t, std::size_t) {
                    part.queue(engine.device, own, on.stream);
                  });
  }

  const batch_operands* what_;  ///< It is gone once an async call has returned.
  direction way_;
  std::unique_ptr<kept_plan> kept_;
  batch_plan* plan_ = nullptr;
  std::optional<routing> fused_;
  in_place_part in_place_;
  copy_part copies_;
  segment_part segments_;
  std::size_t copies_at_ = 0;
  std::size_t segments_at_ = 0;
};

/// It prefetches a small batch's host memory too, as for a flat transfer.
[[gnu::always_inline]] inline std::size_t bytes_in(const batch_operands& what) noexcept {
  const std::span<const entry> entries = what.batch.entries();
  if (!entries.empty() && entries.size() <= 16 &&
      what.batch.groups().back().kind == entry_kind::borrowed) {
    for (const entry& each : entries) __builtin_prefetch(pointer_to(each.host));
  }
  return what.batch.bytes();
}

template <class Execute>
auto with_transfer(engine_state& engine, const batch_operands& what, Execute execute) {
  return execute(batch_transfer{engine, what});
}

template <class Fusion>
struct batch_support {
  template <class Batch>
  static batch_operands operands(engine_state& engine, const Batch& batch,
                                 const submit_options& how) noexcept {
    return {std::is_same_v<Batch, write_batch> ? direction::up : direction::down,
            entries_of(batch),
            how,
            {engine.shared->policies.fusion.get(), fuse, fusion::enable_shortcuts<Fusion>}};
  }

  static void fuse(const void* policy, fusion::request batch, fusion::runs& out,
                   [[maybe_unused]] run_checker& laws) {
    static_cast<const Fusion*>(policy)->fuse(batch, out);
    if constexpr (!fusion::enable_unchecked<Fusion>) {
      if (const char* law = laws.broken_law(batch, out))
        fail(errc::invalid_argument, "the fusion policy broke a law: ", law);
    }
  }
};

}  // namespace ferry::detail
