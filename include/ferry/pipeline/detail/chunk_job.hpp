#pragma once

#include <ferry/core/detail/finally.hpp>
#include <ferry/core/run_options.hpp>
#include <ferry/engine/detail/execute.hpp>
#include <ferry/pipeline/detail/chunk_copies.hpp>
#include <ferry/pipeline/detail/chunk_frame.hpp>
#include <ferry/pipeline/detail/chunk_slots.hpp>
#include <ferry/pipeline/detail/scratch_pool.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace ferry::detail {

/// The transfer of `run` and `for_each_chunk`. It streams inputs through device work into outputs,
/// and knows no element types. `chunk_cutter` says what a unit is.
///
/// Invariants: a chunk's uploads, kernels and downloads each go to their own stream, and each
/// follows the one before. A chunk has its device scratch to itself from `queue` until its outputs
/// are queued. They are queued *late*, in `follow_up`, when the host must first learn their length,
/// or when they would overwrite a halo that the next chunk has yet to read.
///
/// A strategy needs a number of units. So an open-ended job claims more than any source has, and
/// leaves the strategy by an exception once its last chunk is complete.
class chunk_job : public engine_transfer {
 public:
  chunk_job(engine_state& owner, std::span<endpoint> inputs, std::span<endpoint> outputs,
            const job_rules& rules) noexcept
      : engine_transfer{owner},
        inputs_{inputs},
        outputs_{outputs},
        rules_{rules},
        slots_{inputs, outputs, rules} {
    if (rules.staging != nullptr) strategy = rules.staging;
  }

  /// Waits for the outputs, and returns the number of elements written. Call it within `perform`.
  std::size_t run() {
    const finally restore{[this] {
      attempt([this] { engine.streams.use_policy(*engine.shared->policies.streams); });
    }};
    if (rules_.streams != nullptr) engine.streams.use_policy(*rules_.streams);
    try {
      execute(*this);
    } catch (const end_of_source&) {
      after_chunks();
      engine.wait_for_stream();
      count();
      engine.stream_info->late_errors.throw_once();
    }
    return written_;
  }

  void validate() final {
    if (rules_.open_ended && engine.device.dry())
      fail(errc::invalid_argument, "a dry run reads no source, so it needs the source's length");
    for (endpoint& end : inputs_) open(engine, end);
    for (endpoint& end : outputs_) open(engine, end);
    in_place_ = works_in_place(inputs_, outputs_);
    if (in_place_ && rules_.output_record != rules_.record) {
      fail(errc::overlap, "an output that ",
           rules_.output_record > rules_.record ? "may grow" : "shrinks",
           " cannot be one of the inputs");
    }
    for (const endpoint& input : inputs_) {
      // The host reads the offsets from here on, and earlier work may still write pinned offsets.
      if (input.part == column_part::offsets && input.where != residence::pageable)
        engine.finish_earlier_work();
      if (input.part != column_part::values) continue;
      input.offsets.check_ends(input.size);
      // A real run checks the order as it packs.
      if (engine.device.dry()) input.offsets.check_order();
    }
    describe_chunks();
    // Users' kernels get raw addresses, which ferry cannot track.
    engine.stream_info->use_raw_addresses();
    for (const std::span<endpoint> ends : {inputs_, outputs_}) {
      for (const endpoint& end : ends) end.device.value_or(origin{}).escape();
    }
    for (const endpoint& input : inputs_) {
      reads_pinned =
          reads_pinned ||
          (input.staged() && !input.function && !input.encoded && input.size != 0 &&
           may_be_written(engine, {input.memory().data(), input.memory().size()}, input.where));
    }
  }

  void observe(host_use use) const noexcept final {
    for (const auto& [ends, way] :
         {std::pair{inputs_, direction::up}, std::pair{outputs_, direction::down}}) {
      for (const endpoint& end : ends) {
        if (end.device || end.function) continue;
        end.shaped ? end.shaped->observe(engine, use)
                   : observe_range(engine, use, way, end.data, end.size * end.element_bytes);
      }
    }
  }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept final {
    slots_.pack(part, first, count);
    return count * traits().unit_bytes;
  }

  void follow_up(const staging::chunk& part, const streams::chunk_streams& on) final {
    slots_.failure.rethrow();
    const std::size_t room = slots_.fixed_place(slots_.elements_of(part)).count;
    const std::size_t kept = rules_.varying && room != 0 ? chunk_slots::place_in(part).count : room;
    if (kept == no_count)
      fail(errc::invalid_argument, "chunk ", part.index, " did not say how many elements it kept");
    if (kept > room) {
      fail(errc::out_of_range, "chunk ", part.index, " kept ", kept, " elements, with room for ",
           room);
    }
    check_room(kept);
    chunk_slots::place_in(part) = {kept, written_};
    if (room != 0) queue_outputs(part, kept, on.download);
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept final {
    slots_.unpack(part, first, count, engine.device.dry());
  }

  /// The job is still split into chunks, to bound its device memory.
  void queue_unstaged() final {
    const staging::plan plan = strategy->plan_for(hints.request);
    copies_.use_no_pinned_slots(plan);
    if (traits().needs_caller || side_summary{inputs_}.needs_slots ||
        side_summary{outputs_}.needs_slots) {
      run_in_pageable_slots(*this);
      return;
    }
    const chunk_layout layout{traits(), hints, engine.staging.chunk_bytes(unstaged_plan(), hints)};
    begin(engine.staging.device, layout.chunk_units);
    if (layout.chunks > 1) engine.streams.fork(fork_for::copies_and_kernels);
    for (std::size_t index = 0; index < layout.chunks; ++index)
      queue(layout.at(index, nullptr), engine.streams.streams_for(index));
  }

  void count() final {
    slots_.failure.rethrow();
    for (const endpoint& input : inputs_)
      copies_.count(direction::up, input, input.stored({0, slots_.length()}).size(), route());
    for (const endpoint& output : outputs_)
      copies_.count(direction::down, output, written_, route());
    for (const endpoint& input : inputs_) {
      if (input.shaped) input.shaped->check_conversions();
    }
  }

 private:
  static constexpr std::size_t no_count = SIZE_MAX;

  struct end_of_source {};

  /// Queues on the engine's stream what must precede the first chunk.
  virtual void before_chunks(scratch_pool&) {}
  /// Queues the work that turns the inputs' `remote` into the outputs'.
  virtual void compute(chunk_frame& frame) = 0;

  [[nodiscard]] stream_scratch& scratch_of(const staging::chunk& part) const noexcept {
    return scratch_->per_stream[part.index % chunks_in_flight_];
  }

  /// Whether the work may write an output where it belongs, with no copy afterwards.
  [[nodiscard]] bool direct(const endpoint& output) const noexcept {
    return output.device && !output.shaped && !late_ && (!in_place_ || rules_.elementwise);
  }

  void check_room(std::size_t count) const {
    for (const endpoint& output : outputs_) {
      if (count <= output.size - written_) continue;
      fail(errc::out_of_range, "the destination is full: ", output.size, " elements for ",
           written_ + count, " so far");
    }
  }

  /// Decides what a unit is, and how large a chunk may be.
  void choose_units(const side_summary& in, const side_summary& out) {
    const options& sizes = engine.shared->sizes;
    // Half the budget must hold an input, an output and the scratch between them. Any ragged column
    // may have all of a chunk's bytes.
    const std::size_t factor = rules_.scratch_factor + chunk_cutter::ragged_columns(inputs_);
    if (sizes.device_budget != 0)
      hints.max_chunk_bytes = sizes.device_budget / 8 / chunks_in_flight_ / factor + 1;
    std::size_t chunk_limit = hints.max_chunk_bytes;
    for (const std::size_t each : {std::size_t{sizes.chunk_bytes}, sizes.pinned_budget / 8}) {
      if (each != 0) chunk_limit = std::min(chunk_limit, each);
    }
    const std::size_t record_bytes =
        std::max(checked_bytes("run", rules_.record, in.bytes),
                 checked_bytes("run", out.bytes, rules_.output_record));
    slots_.cutter = {inputs_, rules_.length / rules_.record, rules_.record, record_bytes,
                     chunk_limit};
    edit_traits().units = slots_.cutter.units();
    edit_traits().unit_bytes = slots_.cutter.unit_bytes();
  }

  /// A plan sizes chunks for the link. Encoded inputs put fewer bytes on it, so their chunks may be
  /// up to four times as long. Under a budget they are not, since a dry run must foresee the
  /// scratch.
  [[nodiscard]] staging::plan unstaged_plan() const {
    const std::size_t most = engine.shared->sizes.device_budget == 0 ? 4 : 1;
    std::size_t on_link = 0;
    for (const endpoint& input : inputs_)
      on_link += input.encoded ? input.shaped->link_bytes : input.size * input.element_bytes;
    const std::size_t factor =
        std::clamp<std::size_t>(input_bytes(inputs_) / std::max<std::size_t>(on_link, 1), 1, most);
    staging::request request = hints.request;
    request.bytes /= factor;
    staging::plan plan = strategy->plan_for(request);
    plan.chunk_bytes = std::min(plan.chunk_bytes, max_bytes / factor) * factor;
    return plan;
  }

  void describe_chunks() {
    const side_summary in{inputs_};
    const side_summary out{outputs_};
    staging::transfer_traits& own = edit_traits();
    own.packs = in.staged;
    own.unpacks = out.staged;
    if (in.in_turn) own.pack_order = staging::host_order::in_order;
    if (out.in_turn) own.unpack_order = staging::host_order::in_order;
    own.streams = staging::stream_use::pipelined;
    own.min_chunk_units = rules_.halo;
    // A source and a sink may be the same file.
    own.looks_ahead = rules_.halo != 0 && (in_place_ || (in.functions && out.functions));
    late_ = rules_.varying || own.looks_ahead;
    chunks_in_flight_ = std::max<std::size_t>(engine.streams.count(), own.looks_ahead ? 2 : 1);
    own.follow_ups = late_ ? chunks_in_flight_ : 0;
    choose_units(in, out);
    own.completes = late_ || out.functions || rules_.on_progress || rules_.stop.stop_possible() ||
                    rules_.open_ended;
    own.needs_caller = own.completes || in.functions || slots_.cutter.by_bytes();
    const std::size_t paddings = std::max(inputs_.size(), outputs_.size()) - (late_ ? 0 : 1);
    own.extra_slot_bytes = paddings * device_alignment +
                           (own.packs ? 2 * rules_.halo_elements() * in.bytes : 0) +
                           slots_.cutter.overhang();
    // A bitmap may begin within a byte, and a ragged column has one more offset than rows.
    for (const endpoint& input : inputs_) {
      if (input.part != column_part::rows) own.extra_slot_bytes += device_alignment;
    }

    // A job wholly on the device needs a chunk size too. It asks for that of a two-way transfer.
    hints.request = {checked_bytes("run", own.units, own.unit_bytes), in.on_host || !out.on_host,
                     out.on_host || !in.on_host, true, engine.staging.executor.alone()};
    // After a pause, a short job of plain copies would pay more to wake further threads than they
    // save.
    if (hints.request.bytes >= medium_upload && hints.request.bytes < long_transfer &&
        (in.staged || out.staged) && !in.functions && !out.functions &&
        engine.staging.executor.tasks().paused())
      hints.enough_threads = link_threads;
    hints.units_use_slots = own.packs || own.unpacks;
    hints.runs_when_dry = waits_at_end = true;
    staged = pageable = own.packs || own.unpacks || own.needs_caller;
  }

  void on_begin(std::size_t chunk_units) final {
    scratch_ = scratch_pool::borrow(engine, rules_.allocator, chunks_in_flight_);
    slots_.lay_out(chunk_units, late_, hints.request.bytes, engine.staging.executor.threads(),
                   scratch_->halo_carry);
    // A dry run queues every chunk, to check its work and count its scratch, but it packs nothing.
    if (engine.device.dry()) {
      edit_traits().packs = false;
      edit_traits().unpacks =
          std::any_of(outputs_.begin(), outputs_.end(),
                      [](const endpoint& end) { return end.staged() && !end.function; });
    }
    // A copy that is still waiting on the engine's stream would hold a second hardware queue.
    if (engine.streams.has_copy_streams()) engine.finish_earlier_work();
    before_chunks(*scratch_);
  }

  void on_complete(const staging::chunk& part) final {
    slots_.failure.rethrow();
    const element_range own = slots_.elements_of(part);
    if (rules_.open_ended && engine.staging.monitor)
      engine.staging.monitor->extend(own.end * inputs_.front().element_bytes);
    if (rules_.on_progress && own.size() != 0)
      as_users_code(
          [&, this] { rules_.on_progress(own.end, rules_.open_ended ? own.end : rules_.length); });
    if (rules_.open_ended && own.end == slots_.length()) throw end_of_source{};
  }

  void on_queue(const staging::chunk& part, const streams::chunk_streams& on) final {
    slots_.failure.rethrow();
    const element_range own = slots_.elements_of(part);
    if (own.size() == 0) return;
    if (!slots_.fits(own)) slots_.cutter.refuse_offsets();
    if (rules_.stop.stop_requested()) {
      fail(errc::cancelled, "stopped on request, after ", own.begin,
           rules_.open_ended ? "" : join(" of ", rules_.length), " elements");
    }
    const std::size_t fixed_count = slots_.fixed_place(own).count;
    if (!late_) check_room(fixed_count);
    const element_range shown = rules_.with_halo(own, slots_.length());
    chunk_frame frame{engine,
                      *scratch_,
                      scratch_of(part),
                      slots_.failure,
                      on.upload,
                      own,
                      shown,
                      rules_.open_ended ? shown.end : rules_.length,
                      slots_.largest(),
                      slots_.input_capacity(),
                      part.index % chunks_in_flight_,
                      chunks_in_flight_,
                      inputs_,
                      outputs_};
    frame.scratch.enter(engine, on.upload);
    // The outputs take their scratch first, so that `queue_outputs` finds it by index.
    for (endpoint& output : outputs_) {
      output.remote =
          frame.take(direct(output) ? 0 : slots_.output_capacity() * output.element_bytes);
      if (direct(output)) output.remote = output.at(written_);
    }
    copies_.queue_inputs(frame, slots_, part);
    engine.streams.order(on.upload, on.stream);
    frame.scratch.continue_on(frame.stream = on.stream);
    for (const endpoint& input : inputs_) {
      if (input.read_by_kernel())
        input.shaped->queue(engine.device, on.stream, shown.begin, shown.size(), input.remote);
    }
    if (rules_.varying) {
      frame.kept = reinterpret_cast<std::size_t*>(frame.take(sizeof(std::size_t)));
      frame.set(frame.kept, no_count);
    }
    if (computed_) engine.device.wait(on.stream, computed_.handle());
    compute(frame);
    if (rules_.in_order) computed_ = recorded_event{engine.shared->device, on.stream};

    if (rules_.varying) copies_.fetch_count(frame, part);
    if (!late_) {
      engine.streams.order(on.stream, on.download);
      queue_outputs(part, fixed_count, on.download);
    }
    // Without this event, buffers that are destroyed during a long job would wait for its end.
    if (engine.stream_info->has_requests()) {
      engine.streams.wait_for_side_streams();
      engine.stream_info->record(engine.stream);
    }
  }

  /// Queues moving `count` elements of each output to the end of what has been written.
  void queue_outputs(const staging::chunk& part, std::size_t count, stream_ref stream) {
    const element_range target{written_, written_ + count};
    written_ = target.end;
    for (std::size_t i = 0; i < outputs_.size() && count != 0; ++i) {
      const endpoint& output = outputs_[i];
      std::byte* const result = scratch_of(part).taken(i);
      // In a dry run, zeros for a sink could overwrite a real file.
      if (output.function && engine.device.dry()) continue;
      if (!output.device) {
        copies_.queue(direction::down, output, part, output.slot_offset, result, target, stream);
      } else if (output.shaped) {
        output.shaped->queue(engine.device, stream, target.begin, count, result);
      } else if (!direct(output)) {
        engine.device.copy(stream, result, output.at(target.begin), count * output.element_bytes);
      }
    }
    scratch_of(part).leave(engine, stream);
  }

  std::span<endpoint> inputs_;
  std::span<endpoint> outputs_;
  const job_rules& rules_;
  chunk_slots slots_;
  bool in_place_ = false;
  bool late_ = false;
  chunk_copies copies_{engine};
  scratch_pool::loan scratch_;
  std::size_t chunks_in_flight_ = 1;
  std::size_t written_ = 0;
  recorded_event computed_;  ///< With `in_order`, the end of the last chunk's work.
};

}  // namespace ferry::detail
