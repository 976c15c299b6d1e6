#pragma once

// Streams inputs through device work and into outputs, chunk by chunk. It knows no element types.

#include <ferry/backend/detail/box_copy.hpp>
#include <ferry/core/detail/finally.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/run_options.hpp>
#include <ferry/core/size.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/observed.hpp>
#include <ferry/engine/detail/transfer.hpp>
#include <ferry/pipeline/detail/chunk_frame.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>
#include <ferry/pipeline/detail/host_function.hpp>
#include <ferry/pipeline/detail/job_rules.hpp>
#include <ferry/pipeline/detail/scratch_pool.hpp>
#include <ferry/staging/detail/cargo.hpp>
#include <ferry/staging/detail/flat_cargo.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/detail/in_place.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <optional>
#include <span>

namespace ferry::detail {

/// A unit is a record.
///
/// Invariants: a chunk's inputs and outputs share its slot, because the uploads have read it before
/// the downloads write. It has a stream_scratch to itself from `send` until its outputs are queued.
/// Those are queued late, in `follow_up`, when the host must first learn their length, or when they
/// would overwrite a halo that the next chunk has yet to read. Its uploads, its work and its
/// downloads each go to their stream of its lane, and each follows the one before.
class chunk_job : public cargo {
 public:
  chunk_job(engine_state& engine, std::span<endpoint> inputs, std::span<endpoint> outputs,
            const job_rules& rules)
      : engine_{engine}, inputs_{inputs}, outputs_{outputs}, rules_{rules} {
    for (endpoint& end : inputs) open(engine, end);
    for (endpoint& end : outputs) open(engine, end);
    in_place_ = works_in_place(inputs, outputs);
    if (in_place_ && rules.expansion > 1) {
      fail(errc::overlap, "an output that may grow cannot be one of the inputs");
    }
    describe();
    // Users' kernels get the addresses.
    engine.stream_info->use_raw_addresses();
    for (const std::span<endpoint> ends : {inputs, outputs}) {
      for (const endpoint& end : ends) end.device.value_or(origin{}).escape();
    }
  }

  /// Returns the elements written, once they are there. Call it within `perform`.
  std::size_t run() {
    const finally restore{
        [this] { attempt([this] { engine_.streams.follow(*engine_.shared->policies.streams); }); }};
    if (rules_.streams != nullptr) engine_.streams.follow(*rules_.streams);

    chunks_in_flight_ = std::max<std::size_t>(engine_.streams.count(), caller.looks_ahead ? 2 : 1);
    if (late_) caller.open_follow_ups = chunks_in_flight_;
    const staging::plan wanted = plan();
    booking booked = engine_.staging.book(*this, wanted);
    slots_are_pinned_ = booked.via != staging::method::driver;
    if (!slots_are_pinned_ && wanted.via != staging::method::driver) piece_plan_ = wanted;
    lay_out(booked.order.sizes.chunk_units());
    if (engine_.device.dry()) skip_host_work();
    observe_ends(direction::up, inputs_);
    observe_ends(direction::down, outputs_);
    // A copy that is still waiting on the engine's stream would hold a second hardware queue.
    if (engine_.streams.has_copy_streams()) engine_.finish_earlier_work();
    for (const endpoint& input : inputs_) {
      if (input.staged() && !input.function)
        prepare_to_pack(engine_, {input.data, input.size * input.element_bytes}, input.where);
    }
    engine_.staging.drain_on_failure([&, this] { begin(*scratch_); });
    engine_.calling_back([&, this] { engine_.staging.ship(booked); });
    engine_.staging.drain_on_failure([&, this] {
      // `finish` may copy to pageable memory, which must not wait in the driver.
      engine_.device.synchronize(engine_.stream);
      finish();
    });
    engine_.wait_for_stream();
    failure_.rethrow();
    if (staged_in_pieces_) booked.via = staging::method::ring;
    count(engine_.counts.upload, inputs_, length(), booked);
    count(engine_.counts.download, outputs_, written_, booked);
    return written_;
  }

  void pack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    const element_range shown = rules_.with_halo(elements_of(part), length());
    // The first and the last piece bring the halos.
    const std::size_t begin = first == part.first ? shown.begin : first * rules_.record;
    const std::size_t end =
        first + count == part.first + part.count ? shown.end : (first + count) * rules_.record;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const endpoint& input = inputs_[i];
      if (!input.staged()) continue;
      std::byte* const to =
          part.slot + input.slot_offset + (begin - shown.begin) * input.element_bytes;
      if (!input.function) {
        pack_(input.at(begin), to, (end - begin) * input.element_bytes);
      } else if (input.function.in_turn) {
        fill_in_turn(input, scratch_->halo_carry[i], part, to);
      } else {
        failure_.call(input.function, to, begin, end - begin);
      }
    }
  }

  void send(const chunk& part, lane on) override {
    failure_.rethrow();
    if (rules_.stop.stop_requested()) {
      fail(errc::cancelled, "stopped on request, after ", part.first * rules_.record, " of ",
           length(), " elements");
    }
    const element_range own = elements_of(part);
    chunk_frame frame{engine_,
                      *scratch_,
                      scratch_of(part),
                      failure_,
                      on.upload,
                      own,
                      rules_.with_halo(own, length()),
                      length(),
                      shown_capacity_,
                      inputs_,
                      outputs_};
    frame.scratch.enter(engine_, on.upload);
    // The outputs come first, so that `follow_up` finds them by their number.
    for (endpoint& output : outputs_) {
      output.remote = frame.take(direct(output) ? 0 : output_capacity_ * output.element_bytes);
      if (direct(output)) output.remote = output.at(own.begin);
    }
    for (endpoint& input : inputs_) upload(input, part, frame);
    engine_.streams.order(on.upload, on.stream);
    frame.scratch.continue_on(frame.stream = on.stream);
    if (rules_.varying) {
      frame.kept = reinterpret_cast<std::size_t*>(frame.take(sizeof(std::size_t)));
      frame.set(frame.kept, unsaid);
    }
    if (computed_) engine_.device.wait(on.stream, computed_.handle());
    compute(frame);
    if (rules_.in_order) computed_ = recorded_event{engine_.shared->device, on.stream};

    if (rules_.varying) fetch_count(frame, part);
    if (!late_) {
      engine_.streams.order(on.stream, on.download);
      deliver(part, own.size(), on.download);
    }
    // A long job would otherwise hold back what is freed while it runs.
    if (engine_.stream_info->has_requests()) {
      engine_.streams.gather();
      engine_.stream_info->record(engine_.stream);
    }
  }

  void follow_up(const chunk& part, lane on) override {
    failure_.rethrow();
    const std::size_t room = elements_of(part).size() * rules_.expansion;
    const std::size_t kept = rules_.varying ? header_of(part).count : room;
    if (kept == unsaid)
      fail(errc::invalid_argument, "chunk ", part.index, " did not say how many elements it kept");
    if (kept > room) {
      fail(errc::out_of_range, "chunk ", part.index, " kept ", kept, " elements, with room for ",
           room);
    }
    for (const endpoint& output : outputs_) {
      if (kept <= output.size - written_) continue;
      fail(errc::out_of_range, "the destination is full: ", output.size, " elements for ",
           written_ + kept, " so far");
    }
    header_of(part) = {kept, written_};
    deliver(part, kept, on.download);
  }

  void unpack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    const element_range own = elements_of(part);
    const header whole = late_ ? header_of(part) : header{own.size(), own.begin};
    const std::size_t each = rules_.record * rules_.expansion;
    const std::size_t begin = std::min((first - part.first) * each, whole.count);
    const std::size_t size = std::min(count * each, whole.count - begin);
    for (const endpoint& output : outputs_) {
      if (!output.staged() || skipped(output) || size == 0) continue;
      std::byte* const from = part.slot + output.slot_offset + begin * output.element_bytes;
      if (output.function) {
        failure_.call(output.function, from, whole.offset + begin, size);
      } else {
        unpack_(from, output.at(whole.offset + begin), size * output.element_bytes);
      }
    }
  }

  void close(const chunk& part) override {
    failure_.rethrow();
    if (rules_.on_progress)
      as_users_code([&, this] { rules_.on_progress(elements_of(part).end, length()); });
  }

  [[nodiscard]] bool shows_when_dry() const noexcept override { return true; }

 protected:
  [[nodiscard]] engine_state& engine() const noexcept { return engine_; }

 private:
  /// At the start of the slot of a late chunk: where its outputs go.
  struct header {
    std::size_t count;
    std::size_t offset;
  };

  static constexpr std::size_t unsaid = SIZE_MAX;

  /// These queue on the engine's stream, before the first chunk and after the last.
  virtual void begin(scratch_pool&) {}
  virtual void finish() {}
  /// Queues the work that turns the inputs' `remote` into the outputs'.
  virtual void compute(chunk_frame& frame) = 0;

  static header& header_of(const chunk& part) noexcept {
    return *reinterpret_cast<header*>(part.slot);
  }

  [[nodiscard]] std::size_t length() const noexcept { return inputs_.front().size; }
  [[nodiscard]] element_range elements_of(const chunk& part) const noexcept {
    return {part.first * rules_.record, (part.first + part.count) * rules_.record};
  }
  [[nodiscard]] stream_scratch& scratch_of(const chunk& part) const noexcept {
    return scratch_->per_stream[part.index % chunks_in_flight_];
  }

  /// Whether the work may write an output where it belongs.
  [[nodiscard]] bool direct(const endpoint& output) const noexcept {
    return output.device && !late_ && (!in_place_ || rules_.elementwise);
  }

  void describe() {
    const side_summary in{inputs_};
    const side_summary out{outputs_};
    units = length() / rules_.record;
    unit_bytes =
        checked_bytes("run", rules_.record,
                      std::max(in.bytes, checked_bytes("run", out.bytes, rules_.expansion)));
    checked_bytes("run", units, unit_bytes);
    packs = in.staged;
    unpacks = out.staged;
    lanes_are = lane_use::pipelined;
    min_chunk_units = std::max<std::size_t>(1, rules_.halo);
    // A source and a sink may well be one file.
    caller.looks_ahead = rules_.halo != 0 && (in_place_ || (in.functions && out.functions));
    late_ = rules_.varying || caller.looks_ahead;
    caller.watches = late_ || out.functions || rules_.on_progress || rules_.stop.stop_possible();
    caller.present = caller.watches || in.functions;
    caller.packs_in_turn = in.in_turn;
    caller.unpacks_in_turn = out.in_turn;
    const std::size_t paddings = std::max(inputs_.size(), outputs_.size()) - (late_ ? 0 : 1);
    spill_bytes = paddings * device_alignment + (packs ? 2 * rules_.halo_elements() * in.bytes : 0);
  }

  void observe_ends(direction way, std::span<const endpoint> ends) const noexcept {
    for (const endpoint& end : ends) {
      if (!end.device && !end.function)
        observe(engine_, host_use::now, way, host_bytes{end.data, end.size * end.element_bytes});
    }
  }

  /// A dry run still sends every chunk, so that the work on it is checked and its scratch counted.
  void skip_host_work() noexcept {
    packs = false;
    unpacks = std::any_of(outputs_.begin(), outputs_.end(),
                          [](const endpoint& end) { return end.staged() && !end.function; });
  }

  /// Zeros for a sink could overwrite a real file.
  [[nodiscard]] bool skipped(const endpoint& output) const noexcept {
    return output.function && engine_.device.dry();
  }

  /// What the staging policy is asked. A job with no end on the host needs a chunk size too, and
  /// asks as one that goes both ways.
  [[nodiscard]] staging::request request() const noexcept {
    const auto on_host = [](const endpoint& end) { return !end.device; };
    const bool uploads = std::any_of(inputs_.begin(), inputs_.end(), on_host);
    const bool downloads = std::any_of(outputs_.begin(), outputs_.end(), on_host);
    return {units * unit_bytes, uploads || !downloads, downloads || !uploads, true,
            engine_.staging.alone()};
  }

  staging::plan plan() {
    const staging::request transfer = request();
    pack_ = packing_copy(transfer);
    unpack_ = unpacking_copy(transfer);
    staging::plan chosen =
        (rules_.staging != nullptr ? *rules_.staging : *engine_.shared->policies.staging)
            .plan_for(transfer);
    // Room for an input, an output and what lies between them, in half the budget.
    if (const std::size_t budget = engine_.shared->sizes.device_budget; budget != 0) {
      chosen.chunk_bytes = std::min(chosen.chunk_bytes, budget / 8 / chunks_in_flight_ + 1);
    }
    return chosen;
  }

  void lay_out(std::size_t chunk_units) {
    shown_capacity_ = std::min(chunk_units * rules_.record + 2 * rules_.halo_elements(), length());
    output_capacity_ = chunk_units * rules_.record * rules_.expansion;
    for (const auto& [ends, capacity] :
         {std::pair{inputs_, shown_capacity_}, std::pair{outputs_, output_capacity_}}) {
      std::size_t offset = late_ ? device_alignment : 0;
      for (endpoint& end : ends) {
        end.slot_offset = offset;
        if (end.staged()) offset += round_up(capacity * end.element_bytes, device_alignment);
      }
    }
    scratch_ = scratch_pool::borrow(engine_, rules_.allocator, chunks_in_flight_);
    scratch_->halo_carry.resize(std::max(scratch_->halo_carry.size(), inputs_.size()));
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      if (inputs_[i].function.in_turn)
        scratch_->halo_carry[i].resize(2 * rules_.halo_elements() * inputs_[i].element_bytes);
    }
  }

  /// Such a source gives each element once, so what two chunks share is kept in the carry.
  void fill_in_turn(const endpoint& input, std::span<std::byte> carry, const chunk& part,
                    std::byte* to) const noexcept {
    const element_range own = elements_of(part);
    const element_range shown = rules_.with_halo(own, length());
    const auto at = [&](std::size_t element) {
      return to + (element - shown.begin) * input.element_bytes;
    };
    const auto shared_at = [&, this](std::size_t border) {
      return rules_.with_halo({border, border}, length());
    };
    const std::size_t known = own.begin == 0 ? 0 : shared_at(own.begin).end;
    std::copy(carry.data(), carry.data() + (at(known) - to), to);
    failure_.call(input.function, at(known), known, shown.end - known);
    std::copy(at(shared_at(own.end).begin), at(shown.end), carry.data());
  }

  void upload(endpoint& input, const chunk& part, chunk_frame& frame) {
    if (input.device) {
      input.remote = input.at(frame.shown.begin);
      return;
    }
    input.remote = frame.take(shown_capacity_ * input.element_bytes);
    cross(direction::up, input, part, input.remote, frame.shown, frame.stream);
  }

  /// Queues moving `count` elements of each output to the end of what has been written.
  void deliver(const chunk& part, std::size_t count, stream_ref stream) {
    const element_range target{written_, written_ + count};
    written_ = target.end;
    for (std::size_t i = 0; i < outputs_.size() && count != 0; ++i) {
      const endpoint& output = outputs_[i];
      std::byte* const result = scratch_of(part).taken(i);
      if (skipped(output)) continue;
      if (!output.device) {
        cross(direction::down, output, part, result, target, stream);
      } else if (!direct(output)) {
        engine_.device.copy(stream, result, output.at(target.begin), count * output.element_bytes);
      }
    }
    scratch_of(part).leave(engine_, stream);
  }

  /// A copy would take a hardware queue for downloads on each stream of the kernels.
  void fetch_count(const chunk_frame& frame, const chunk& part) const {
    const bool by_kernel = slots_are_pinned_ && engine_.streams.has_copy_streams() &&
                           engine_.device.kernels_reach_pinned_memory();
    if (!slots_are_pinned_) engine_.device.synchronize(frame.stream);
    constexpr box word{sizeof(std::size_t), 1, 1};
    copy_box(engine_.device, frame.stream, by_kernel, word,
             {address_of(frame.kept), packed_strides(word)},
             {address_of(part.slot), packed_strides(word)}, 0, word.bytes());
  }

  void cross(direction way, const endpoint& end, const chunk& part, std::byte* remote,
             element_range elements, stream_ref stream) {
    const std::size_t bytes = elements.size() * end.element_bytes;
    const bool in_slot = end.staged() && part.slot != nullptr;
    std::byte* const host = in_slot ? part.slot + end.slot_offset : end.at(elements.begin);
    if (end.staged() && !slots_are_pinned_) {
      if (stage_in_pieces(way, host, remote, bytes, stream)) return;
      // A copy of pageable memory that waits in the driver stalls those of other threads.
      engine_.device.synchronize(stream);
    }
    if (in_slot) {
      copy_across(engine_.device, stream, way, host, remote, bytes);
    } else {
      copy_in_place(engine_.device, stream, way, host, remote, bytes,
                    end.where == residence::pinned ? residence::pinned : residence::partly_pinned);
    }
  }

  /// For a chunk that is too large for the pinned budget. False if there is no staging at all.
  bool stage_in_pieces(direction way, std::byte* host, std::byte* remote, std::size_t bytes,
                       stream_ref stream) {
    if (!piece_plan_) return false;
    flat_cargo load{engine_.device, way, host, remote, bytes, engine_.staging.alone()};
    if (engine_.staging.ship_within(load, stream, *piece_plan_)) return staged_in_pieces_ = true;
    piece_plan_.reset();
    return false;
  }

  static void count(transfer_stats& side, std::span<const endpoint> ends, std::size_t elements,
                    const booking& booked) noexcept {
    for (const endpoint& end : ends) {
      if (end.device || elements == 0) continue;
      count_request(side, end.staged() ? booked.route() : &route_stats::direct,
                    elements * end.element_bytes);
    }
  }

  engine_state& engine_;
  std::span<endpoint> inputs_;
  std::span<endpoint> outputs_;
  const job_rules& rules_;
  bool in_place_ = false;
  bool late_ = false;
  bool slots_are_pinned_ = false;
  std::optional<staging::plan> piece_plan_;
  bool staged_in_pieces_ = false;
  copy_routine pack_ = nullptr;
  copy_routine unpack_ = nullptr;
  scratch_pool::loan scratch_;
  std::size_t chunks_in_flight_ = 1;
  // In elements, for the largest chunk.
  std::size_t shown_capacity_ = 0;
  std::size_t output_capacity_ = 0;
  std::size_t written_ = 0;
  recorded_event computed_;  ///< With `in_order`, the end of the last chunk's work.
  mutable failure_latch failure_;
};

}  // namespace ferry::detail
