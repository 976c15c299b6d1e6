#pragma once

#include <ferry/engine/detail/buffers.hpp>
#include <ferry/engine/detail/execute.hpp>
#include <ferry/engine/detail/late_reports.hpp>
#include <ferry/engine/detail/link_scratch.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>
#include <ferry/strided/detail/staged_parts.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace ferry::detail {

/// Tells the race checker of the `from` side of a copy.
inline void observe_elements(const engine_state& engine, host_use use, direction way,
                             const strided_copy& pairs, std::size_t element_bytes) {
  strided_copy runs = without_repeats(simplified(onto_itself(pairs.from, pairs.from_axes())));
  const std::size_t run_bytes = take_run(runs, element_bytes);
  for (std::size_t run = 0, count = runs.size(); run < count; ++run)
    observe_range(engine, use, way, pointer_to(place_of(runs, run).first), run_bytes);
}

inline void observe_tensor(const engine_state& engine, host_use use, const tensor_operands& what) {
  if (!what.host().addressable()) return;
  observe_elements(engine, use, what.way(), what.pairs, what.host().element_bytes);
}

/// How a call learns of a misfit: an integer that did not fit the type it was converted to. The
/// steps of one submit share it.
struct misfit_reports {
  std::uint64_t* late = nullptr;  ///< For kernels and host functions. See `late_reports`.
  std::uint64_t own = 0;          ///< For the threads of a blocking call.
};

/// Strided or converted tensors, or parts of one file, that go one way. None writes over another,
/// and either all of them are `in_place`, or none is.
class tensor_transfer final : public engine_transfer {
 public:
  /// With `of_submit` it is a step of a batch, whose submit throws the misfit and tells the race
  /// checker of an async call's memory.
  tensor_transfer(engine_state& owner, std::vector<tensor_part> parts,
                  misfit_reports* of_submit = nullptr)
      : engine_transfer{owner},
        parts_{std::move(parts)},
        file_{parts_.all().front().what.host().file},
        file_targets_{parts_.targets_of_one_file_range()},
        of_submit_{of_submit} {
    const tensor_part& one = parts_.all().front();
    hints.fresh_pages = one.what.untouched_host;
    describe(one.what.way(), parts_.units(), parts_.unit_bytes());
    copy_ = parts_.single() && one.needs_no_slots() ? hint_contiguous() : one_way_copy();
    hints.embeddable = false;
    edit_traits().extra_slot_bytes = parts_.extra_slot_bytes();
    for (const tensor_part& part : parts_.all()) {
      if (part.by_kernel) edit_traits().streams = staging::stream_use::concurrent;
      // A narrow run costs a thread a whole cache line.
      if (part.host.walk().run_bytes() < 64) hints.max_piece_bytes = 64 * kib;
    }
    if (!one.what.host().addressable()) describe_function(one.what.host());
  }

  void validate() override {
    for (const tensor_part& part : parts_.all()) {
      part.track(engine);
      pageable = pageable || needs_staging(part.where);
      if (part.what.change.misfit_report != 0) prepare_report(part);
      if (async || part.in_place() || !part.what.up()) continue;
      if (part.what.host().addressable()) {
        reads_pinned = reads_pinned || may_be_written(engine, host_reach(part.what), part.where);
      } else {
        finish_writes_to(engine, part.what.host().storage);
      }
    }
    staged = !parts_.all().front().in_place();
  }

  void observe(host_use use) const noexcept override {
    if (async && of_submit_ != nullptr) return;
    attempt([&, this] {
      for (const tensor_part& part : parts_.all()) observe_tensor(engine, use, part.what);
    });
  }

  [[nodiscard]] std::optional<flat_ends> ends() const noexcept override {
    const std::optional<storage_id> id = file_targets_.empty() ? std::nullopt : file_->id();
    if (!id || id->kind != storage_id::medium::file) return std::nullopt;
    const std::size_t offset = parts_.all().front().host.file_offset(0).value_or(0);
    return flat_ends{{{}, id->descriptor, offset}, nullptr, file_targets_};
  }

  std::size_t pack(const staging::chunk& whole, std::size_t first,
                   std::size_t count) noexcept override {
    const auto copy = [&, this] { copy_on_host(whole, first, count); };
    failure_ ? failure_->guard(copy) : copy();
    return count * traits().unit_bytes;
  }

  void unpack(const staging::chunk& whole, std::size_t first, std::size_t count) noexcept override {
    pack(whole, first, count);
  }

  void plan_unstaged() override {
    if (async) engine.refuse_unstaged("strided or converted memory");
  }

  void queue_unstaged() override {
    if (engine.capturing()) {
      for (const tensor_part& part : parts_.all())
        part.queue_in_graph(engine.device, engine.stream, misfits_.late);
    } else if (std::ranges::all_of(parts_.all(), &tensor_part::needs_no_slots)) {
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
    for (const tensor_part& part : parts_.all()) {
      const std::size_t each =
          engine.capturing() ? part.what.host().element_bytes : part.link_bytes;
      transfer_stats& counts = counts_for(part.what.way());
      ++counts.requests;
      counts.requested_bytes += bytes_in(part.what);
      count_operation(counts, part.by_kernel ? &route_stats::kernel : route(), part.size * each);
    }
    if (async || misfits_.own == 0) return;
    if (of_submit_ == nullptr) throw_report(misfits_.own);
    of_submit_->own = misfits_.own;
  }

 private:
  /// The host's end is a user's function or a file, which may block and may fail.
  void describe_function(const tensor_memory& host) {
    staging::transfer_traits& own = edit_traits();
    hints.runs_when_dry = false;
    own.completes = own.unpacks;
    own.needs_caller = true;
    failure_ = std::make_unique<failure_latch>();
    if (file_ != nullptr) hint_file(file_->wants_one_writer());
    if (host.function.in_turn || hints.one_thread)
      own.pack_order = own.unpack_order = staging::host_order::in_order;
    // A strategy that moves the range in place must not count the padding between the parts.
    if (!file_targets_.empty()) hints.request.bytes = 0;
    for (const std::span<std::byte> each : file_targets_) hints.request.bytes += each.size();
  }

  void rethrow_failure() const {
    if (failure_) failure_->rethrow();
  }

  /// A blocking call throws its own misfit, and so waits for a kernel that may find one.
  void prepare_report(const tensor_part& part) {
    if (!async && part.converts_on_host) return;
    std::uint64_t*& word = of_submit_ != nullptr ? of_submit_->late : misfits_.late;
    if (word == nullptr) word = late_reports_of(engine).lasting_word();
    misfits_.late = word;
    waits_at_end = true;
  }

  /// Packs or unpacks. Parts that are neighbours in the file and in the slot take one system call.
  void copy_on_host(const staging::chunk& whole, std::size_t first, std::size_t count) {
    std::span<std::byte> run;
    std::size_t run_offset = 0;
    const auto flush = [&, this] {
      if (run.empty()) return;
      traits().packs ? file_->read(run, run_offset, readahead::none)
                     : file_->write(run, run_offset);
    };
    parts_.for_each_range(
        whole, first, count, [&, this](const tensor_part& part, const link_range& range) {
          const host_elements& host = part.host;
          if (const std::optional<std::size_t> offset = host.file_offset(range.first)) {
            if (*offset != run_offset + run.size() || range.host != run.data() + run.size()) {
              flush();
              run = {range.host, range.host};
              run_offset = *offset;
            }
            run = {run.data(), run.size() + range.count * part.link_bytes};
          } else if (!(traits().packs ? host.pack(range.first, range.count, range.host, copy_)
                                      : host.unpack(range.first, range.count, range.host, copy_))) {
            std::uint64_t& word = async ? *misfits_.late : misfits_.own;
            std::atomic_ref{word} = host.change().misfit_report;
          }
        });
    flush();
  }

  /// `reached` says that the kernel can use the host's memory directly, and so can do without
  /// scratch. For a few bytes, that is faster too.
  void take_scratch(std::size_t chunk_bytes, bool reached) {
    const std::size_t bytes = traits().units * traits().unit_bytes;
    if (traits().streams == staging::stream_use::concurrent && (!reached || bytes > 64 * kib))
      scratch_.allocate(*this, std::min(chunk_bytes, bytes), bytes > chunk_bytes, reached);
  }

  void on_begin(std::size_t chunk_units) override {
    if (traits().streams != staging::stream_use::concurrent) return;
    take_scratch(chunk_units * traits().unit_bytes + traits().extra_slot_bytes,
                 !hints.pageable_slots && engine.device.kernels_reach_pinned_memory());
  }

  void on_queue(const staging::chunk& whole, const streams::chunk_streams& on) override {
    rethrow_failure();
    std::byte* const scratch = scratch_.next(engine, on.stream);
    std::vector<const void*> from;
    std::vector<void*> to;
    std::vector<std::size_t> bytes;
    const bool together = !parts_.single() && !hints.pageable_slots;
    parts_.for_each_range(
        whole, whole.first, whole.count, [&, this](const tensor_part& part, link_range range) {
          if (std::byte* const remote = together ? part.flat_place(range.first) : nullptr) {
            const copy_ends ends = ends_of(part.what.way(), range.host, remote);
            from.push_back(ends.from);
            to.push_back(ends.to);
            bytes.push_back(range.count * part.link_bytes);
            return;
          }
          if (scratch != nullptr) range.scratch = scratch + (range.host - whole.slot);
          part.queue(engine.device, on.stream, range, misfits_.late);
        });
    if (!bytes.empty()) engine.device.copy_all(on.stream, from, to, bytes);
  }

  void on_complete(const staging::chunk&) override { rethrow_failure(); }

  /// The driver copies each chunk between the user's memory and the scratch.
  void queue_in_place() {
    const std::size_t chunk_bytes = engine.staging.chunk_bytes({{}, 16 * mib, 0}, hints);
    const auto per_chunk = [chunk_bytes](const tensor_part& part) {
      return round_up(std::clamp<std::size_t>(chunk_bytes / part.link_bytes, 1, part.size),
                      part.granule());
    };
    std::size_t largest = 0;
    bool reached = true;
    for (const tensor_part& part : parts_.all()) {
      largest = std::max(largest, per_chunk(part) * part.link_bytes);
      reached = reached && part.reached_by_kernels(engine.device);
    }
    take_scratch(largest, reached);
    if (hints.request.bytes > largest && !pageable) engine.streams.fork(fork_for::kernels);
    std::size_t index = 0;
    for (const tensor_part& part : parts_.all()) {
      for (std::size_t first = 0; first < part.size; first += per_chunk(part)) {
        const stream_ref stream = engine.streams.streams_for(index++).stream;
        part.queue(engine.device, stream,
                   {first, std::min(per_chunk(part), part.size - first),
                    part.host.walk().data() + first * part.link_bytes,
                    part.where == residence::pinned ? part.where : residence::partly_pinned,
                    scratch_.next(engine, stream)},
                   misfits_.late);
      }
    }
  }

  staged_parts parts_;
  const stored_file* file_;
  std::vector<std::span<std::byte>> file_targets_;
  misfit_reports* of_submit_;  ///< It is gone once an async submit has returned.
  misfit_reports misfits_;
  copy_routine copy_;
  link_scratch scratch_;
  std::unique_ptr<failure_latch> failure_;  ///< It is null unless the host's end may fail.
};

/// Layouts that are flat or pitched once they are simplified take the routes of such memory.
template <class Execute>
auto with_transfer(engine_state& engine, const tensor_operands& what, Execute execute) {
  if (const std::optional<box_pair> pair = as_box(what)) {
    return with_transfer(engine,
                         pitched_operands{what.way(),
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
