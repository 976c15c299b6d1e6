#pragma once

#include <ferry/backend/detail/box_copy.hpp>
#include <ferry/engine/detail/flat_transfer.hpp>
#include <ferry/pipeline/detail/chunk_frame.hpp>
#include <ferry/pipeline/detail/chunk_slots.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace ferry::detail {

/// The copies that a chunked job queues across the link.
class chunk_copies {
 public:
  explicit chunk_copies(engine_state& owner) noexcept : engine_{owner} {}

  /// The job's slots are pageable, or it has none. Its copies are then staged in pieces, if the
  /// plan stages at all.
  void use_no_pinned_slots(const staging::plan& plan) noexcept {
    slots_are_pinned_ = false;
    if (plan.via != staging::method::driver) piece_plan_ = plan;
  }

  /// Sets each input's `remote`, and queues the uploads. The uploads from a pinned slot go in one
  /// call to the driver.
  void queue_inputs(chunk_frame& frame, const chunk_slots& slots, const staging::chunk& part) {
    std::array<const void*, max_joined_copies> from{};
    std::array<void*, max_joined_copies> to{};
    std::array<std::size_t, max_joined_copies> bytes{};
    std::size_t joined = 0;
    slots.for_each_input(
        frame.shown, [&, this](endpoint& input, element_range stored, std::size_t offset) {
          const bool in_place = input.device && !input.shaped;
          input.remote = in_place ? input.at(stored.begin) : frame.take(slots.capacity_of(input));
          if (input.device || input.read_by_kernel() || stored.size() == 0) return;
          if (!input.staged() || !slots_are_pinned_ || frame.inputs.size() == 1 ||
              joined == max_joined_copies) {
            queue(direction::up, input, part, offset, input.remote, stored, frame.stream);
            return;
          }
          from[joined] = part.slot + offset;
          to[joined] = input.remote;
          bytes[joined++] = stored.size() * input.element_bytes;
        });
    if (joined != 0)
      engine_.device.copy_all(frame.stream, {from.data(), joined}, {to.data(), joined},
                              {bytes.data(), joined});
  }

  /// Queues copying the chunk's output count to the start of its slot. It uses a kernel where it
  /// can, because a copy would take a download queue on each stream that runs kernels.
  void fetch_count(const chunk_frame& frame, const staging::chunk& part) const {
    const bool by_kernel = slots_are_pinned_ && engine_.streams.has_copy_streams() &&
                           engine_.device.kernels_reach_pinned_memory();
    if (!slots_are_pinned_) engine_.device.synchronize(frame.stream);
    constexpr box word{sizeof(std::size_t), 1, 1};
    copy_box(engine_.device, frame.stream, by_kernel, word,
             {address_of(frame.kept), packed_strides(word)},
             {address_of(part.slot), packed_strides(word)}, 0, word.bytes());
  }

  /// Queues the copy of one host end's elements, from or to its slot or its own memory.
  void queue(direction way, const endpoint& end, const staging::chunk& part,
             std::size_t slot_offset, std::byte* remote, element_range elements,
             stream_ref stream) {
    if (end.shaped && !end.staged()) {
      end.shaped->queue(engine_.device, stream, elements.begin, elements.size(), remote);
      return;
    }
    const std::size_t bytes = elements.size() * end.element_bytes;
    const bool in_slot = end.staged() && part.slot != nullptr;
    std::byte* const host = in_slot ? part.slot + slot_offset : end.at(elements.begin);
    if (end.staged() && !slots_are_pinned_) {
      if (stage_in_pieces({way, {host, bytes}, {remote, bytes, {}}}, stream)) return;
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

  /// Adds an end to the statistics. `slot_route` is that of the job's slots.
  void count(direction way, const endpoint& end, std::size_t elements,
             route_counter slot_route) const noexcept {
    if (end.device || elements == 0) return;
    transfer_stats& side = way == direction::up ? engine_.counts.upload : engine_.counts.download;
    const std::size_t bytes = elements * end.element_bytes;
    if (end.staged()) {
      count_request(side, staged_in_pieces_ ? &route_stats::ring : slot_route, bytes);
    } else if (end.encoded) {
      count_encoded_request(side, bytes, end.shaped->link_bytes);
    } else {
      count_request(side, &route_stats::direct, bytes);
    }
  }

 private:
  // Not a `std::size_t` of 16: with some headers, nvcc rewrites that constant as invalid C++.
  static constexpr unsigned max_joined_copies = 24;

  /// For a chunk that is too large for the pinned budget. False if there is no staging at all.
  bool stage_in_pieces(const flat_operands& what, stream_ref stream) {
    if (!piece_plan_) return false;
    flat_transfer piece{engine_, what};
    piece.hints.only_on = stream;
    piece.hints.embeddable = false;
    staging::resources with{engine_.staging, piece.hints};
    if (ring_scheduler::run(piece, with, *piece_plan_) != staging::method::driver)
      return staged_in_pieces_ = true;
    piece_plan_.reset();
    return false;
  }

  engine_state& engine_;
  bool slots_are_pinned_ = true;
  std::optional<staging::plan> piece_plan_;
  bool staged_in_pieces_ = false;
};

}  // namespace ferry::detail
