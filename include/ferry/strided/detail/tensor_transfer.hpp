#pragma once

#include <ferry/engine/detail/buffers.hpp>
#include <ferry/engine/detail/execute.hpp>
#include <ferry/engine/detail/late_reports.hpp>
#include <ferry/strided/detail/link_scratch.hpp>
#include <ferry/strided/detail/tensor_part.hpp>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace ferry::detail {

inline void observe_tensor(const engine_state& engine, host_use use, const tensor_operands& what) {
  if (what.host().function) return;
  strided_copy runs =
      without_repeats(simplified(onto_itself(what.pairs.from, what.pairs.from_axes())));
  const std::size_t run_bytes = take_run(runs, what.host().element_bytes);
  for (std::size_t run = 0, count = runs.size(); run < count; ++run) {
    observe_range(engine, use, what.up() ? direction::up : direction::down,
                  pointer_to(place_of(runs, run).first), run_bytes);
  }
}

/// Strided or converted tensors that go one way, and of which none writes over another. Either all
/// of them are `in_place`, or none is.
///
/// The parts lie end to end in the staged bytes. A granule belongs wholly to the chunk that its
/// first byte falls in. With one part, a unit is a granule.
class tensor_transfer final : public engine_transfer {
 public:
  /// `observed` is as for a batch.
  tensor_transfer(engine_state& owner, std::vector<tensor_part> parts, bool observed = true)
      : engine_transfer{owner}, parts_{std::move(parts)}, observed_{observed} {
    const tensor_part& one = parts_.front();
    const bool single = parts_.size() == 1;
    const std::size_t unit = single ? one.granule() * one.link_bytes : device_alignment;
    hints.fresh_pages = one.what.untouched_host;
    describe(one.way(), divide_up(place_parts(), unit), unit);
    copy_ = single && one.needs_no_slots() ? hint_contiguous() : one_way_copy();
    hints.embeddable = false;
    staging::transfer_traits& own = edit_traits();
    for (const tensor_part& part : parts_) {
      if (!single)
        own.extra_slot_bytes = std::max(own.extra_slot_bytes, part.granule() * part.link_bytes);
      if (part.by_kernel) own.streams = staging::stream_use::concurrent;
      if (const host_function& function = part.what.host().function) note_function(function);
      // A narrow run costs a thread a whole cache line.
      if (const std::size_t run = part.host.walk().run_bytes(); run < 64)
        hints.max_piece_bytes = 64 * kib;
    }
  }

  void validate() override {
    for (const tensor_part& part : parts_) {
      part.track(engine);
      pageable = pageable || needs_staging(part.where);
      if (part.what.change.misfit_report != 0) prepare_report(part);
      if (async || part.in_place() || !part.what.up()) continue;
      if (part.what.host().function) {
        finish_writes_to(engine, part.what.host().storage);
      } else {
        reads_pinned = reads_pinned || may_be_written(engine, host_reach(part.what), part.where);
      }
    }
    staged = !parts_.front().in_place();
  }

  void observe(host_use use) const noexcept override {
    for (const tensor_part& part : parts_) {
      if (observed_) observe_tensor(engine, use, part.what);
    }
  }

  std::size_t pack(const staging::chunk& whole, std::size_t first,
                   std::size_t count) noexcept override {
    for_each_range(whole, first, count, [this](const tensor_part& part, const link_range& range) {
      const auto copy = [&, this] {
        const host_elements& host = part.host;
        if (!(part.what.up() ? host.pack(range.first, range.count, range.host, copy_)
                             : host.unpack(range.first, range.count, range.host, copy_)))
          std::atomic_ref{async ? * report_ : misfit_} = host.change().misfit_report;
      };
      failure_ ? failure_->guard(copy) : copy();
    });
    return count * traits().unit_bytes;
  }

  void unpack(const staging::chunk& whole, std::size_t first, std::size_t count) noexcept override {
    pack(whole, first, count);
  }

  void complete(const staging::chunk&) override { rethrow_failure(); }

  void plan_unstaged() override {
    if (async) engine.refuse_unstaged("strided or converted memory");
  }

  void queue_unstaged() override {
    if (engine.capturing()) {
      for (const tensor_part& part : parts_)
        part.queue_in_graph(engine.device, engine.stream, report_);
    } else if (std::ranges::all_of(parts_, &tensor_part::needs_no_slots)) {
      waits_at_end = true;
      if (!(hints.fresh_pages && engine.device.dry())) queue_in_place();
    } else {
      waits_at_end = waits_at_end || traits().unpacks;
      run_in_pageable_slots(*this);
    }
  }

  void after_chunks() override { scratch_.release(); }

  void count() override {
    rethrow_failure();
    for (const tensor_part& part : parts_) {
      transfer_stats& counts = counts_for(part.way());
      ++counts.requests;
      counts.requested_bytes += bytes_in(part.what);
      count_operation(
          counts, part.by_kernel ? &route_stats::kernel : route(),
          part.size * (engine.capturing() ? part.what.host().element_bytes : part.link_bytes));
    }
    if (misfit_ != 0) throw_report(misfit_);
  }

 private:
  /// Up to this size, a kernel that uses the host's memory is faster than a copy and a kernel.
  static constexpr std::size_t small_bytes = 64 * kib;

  /// Returns the staged bytes.
  std::size_t place_parts() {
    std::size_t end = 0;
    offsets_.reserve(parts_.size());
    for (const tensor_part& part : parts_) {
      const std::size_t bytes = part.size * part.link_bytes;
      // The copy engine is fastest from whole lines, and an element needs its own alignment.
      const std::size_t alignment = device_alignment | (bytes < small_bytes ? part.link_bytes : 0);
      offsets_.push_back(round_up(end, std::size_t{1} << std::countr_zero(alignment)));
      end = offsets_.back() + bytes;
    }
    return end;
  }

  void note_function(const host_function& function) {
    staging::transfer_traits& own = edit_traits();
    hints.runs_when_dry = false;
    own.completes = own.unpacks;
    own.needs_caller = true;
    if (function.in_turn) own.pack_order = own.unpack_order = staging::host_order::in_order;
    if (!failure_) failure_ = std::make_unique<failure_latch>();
  }

  void rethrow_failure() const {
    if (failure_) failure_->rethrow();
  }

  /// A blocking call throws its own misfit, and so waits for a kernel that may find one.
  void prepare_report(const tensor_part& part) {
    if (!async && part.converts_on_host) return;
    if (report_ == nullptr) report_ = late_reports_of(engine).lasting_word();
    waits_at_end = true;
  }

  /// Visits the elements of each part whose granules start in these units of a chunk.
  template <class Visit>
  void for_each_range(const staging::chunk& whole, std::size_t first, std::size_t count,
                      Visit visit) const {
    const std::size_t unit = traits().unit_bytes;
    const auto next = std::ranges::upper_bound(offsets_, first * unit) - offsets_.begin();
    for (auto i = static_cast<std::size_t>(next - 1);
         i < parts_.size() && offsets_[i] < (first + count) * unit; ++i) {
      const tensor_part& part = parts_[i];
      const std::size_t granule = part.granule();
      const auto before = [&, this](std::size_t units) {
        const std::size_t bytes = std::max(units * unit, offsets_[i]) - offsets_[i];
        return std::min(part.size, divide_up(bytes, granule * part.link_bytes) * granule);
      };
      const std::size_t begin = before(first);
      if (const std::size_t end = before(first + count); begin != end) {
        visit(part, link_range{
                        begin, end - begin,
                        whole.slot + (offsets_[i] + begin * part.link_bytes - whole.first * unit)});
      }
    }
  }

  /// With `reached`, the kernel can do without scratch.
  void take_scratch(std::size_t chunk_bytes, bool reached) {
    const std::size_t bytes = hints.request.bytes;
    if (traits().streams == staging::stream_use::concurrent && !(reached && bytes <= small_bytes))
      scratch_.allocate(engine, std::min(chunk_bytes, bytes), bytes > chunk_bytes, reached);
  }

  void on_begin(std::size_t chunk_units) override {
    take_scratch(chunk_units * traits().unit_bytes + traits().extra_slot_bytes,
                 !hints.pageable_slots && engine.device.kernels_reach_pinned_memory());
  }

  void on_queue(const staging::chunk& whole, const streams::chunk_streams& on) override {
    rethrow_failure();
    std::byte* const scratch = scratch_.next(engine, on.stream);
    for_each_range(whole, whole.first, whole.count,
                   [&, this](const tensor_part& part, link_range range) {
                     if (scratch != nullptr) range.scratch = scratch + (range.host - whole.slot);
                     part.queue(engine.device, on.stream, range, report_);
                   });
  }

  /// The driver copies each chunk between the user's memory and the scratch.
  void queue_in_place() {
    const std::size_t chunk_bytes = engine.staging.chunk_bytes({{}, 16 * mib, 0}, hints);
    const auto per_chunk = [chunk_bytes](const tensor_part& part) {
      return round_up(std::max<std::size_t>(chunk_bytes / part.link_bytes, 1), part.granule());
    };
    std::size_t largest = 0;
    bool reached = true;
    for (const tensor_part& part : parts_) {
      largest = std::max(largest, per_chunk(part) * part.link_bytes);
      reached = reached && part.reached_by_kernels(engine.device);
    }
    take_scratch(largest, reached);
    if (hints.request.bytes > largest && !pageable) engine.streams.fork(fork_for::kernels);
    std::size_t index = 0;
    for (const tensor_part& part : parts_) {
      for (std::size_t first = 0; first < part.size; first += per_chunk(part)) {
        const stream_ref stream = engine.streams.streams_for(index++).stream;
        part.queue(engine.device, stream,
                   {first, std::min(per_chunk(part), part.size - first),
                    part.host.walk().data() + first * part.link_bytes,
                    part.where == residence::pinned ? part.where : residence::partly_pinned,
                    scratch_.next(engine, stream)},
                   report_);
      }
    }
  }

  std::vector<tensor_part> parts_;
  bool observed_;
  std::vector<std::size_t> offsets_;  ///< Of each part in the staged bytes.
  copy_routine copy_;
  link_scratch scratch_;
  std::unique_ptr<failure_latch> failure_;  ///< It is null unless a user's function runs.
  std::uint64_t* report_ = nullptr;         ///< See `late_reports`.
  std::uint64_t misfit_ = 0;                ///< The report of a blocking call's threads.
};

/// Layouts that are flat or pitched once they are simplified take the routes of such memory.
template <class Execute>
auto with_transfer(engine_state& engine, const tensor_operands& what, Execute execute) {
  if (const std::optional<box_pair> pair = as_box(what)) {
    return with_transfer(engine,
                         pitched_operands{what.up() ? direction::up : direction::down,
                                          {host_reach(what), pair->shape, pair->first},
                                          {remote_reach(what), pair->shape, pair->second},
                                          what.untouched_host},
                         execute);
  }
  std::vector<tensor_part> parts;
  parts.emplace_back(engine, what);
  return execute(tensor_transfer{engine, std::move(parts)});
}

}  // namespace ferry::detail
