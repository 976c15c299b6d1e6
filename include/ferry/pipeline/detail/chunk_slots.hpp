#pragma once

#include <ferry/pipeline/detail/endpoint.hpp>
#include <ferry/pipeline/detail/host_function.hpp>
#include <ferry/pipeline/detail/job_rules.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/transfer.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace ferry::detail {

/// The host's side of a chunked job: where its inputs and outputs lie in a slot, and copying them
/// there and back. A unit is a record.
///
/// A chunk's inputs and outputs share its slot, because the uploads have read it before the
/// downloads write it.
class chunk_slots {
 public:
  /// Where a chunk's outputs go. If the host learns that late, it is kept at the start of the slot.
  struct output_place {
    std::size_t count;
    std::size_t offset;
  };

  chunk_slots(std::span<endpoint> inputs, std::span<endpoint> outputs,
              const job_rules& rules) noexcept
      : inputs_{inputs}, outputs_{outputs}, rules_{rules} {}

  static output_place& place_in(const staging::chunk& part) noexcept {
    return *reinterpret_cast<output_place*>(part.slot);
  }

  [[nodiscard]] std::size_t length() const noexcept { return inputs_.front().size; }
  [[nodiscard]] element_range elements_of(const staging::chunk& part) const noexcept {
    return {part.first * rules_.record, (part.first + part.count) * rules_.record};
  }

  /// The elements of each input, with its halos, and of each output, in the largest chunk.
  [[nodiscard]] std::size_t input_capacity() const noexcept { return input_capacity_; }
  [[nodiscard]] std::size_t output_capacity() const noexcept { return output_capacity_; }

  /// With `late`, slots begin with an `output_place`. `carry` gets one buffer for each input.
  void lay_out(std::size_t chunk_units, bool late, std::size_t all_bytes, std::size_t threads,
               std::vector<std::vector<std::byte>>& carry) {
    late_ = late;
    pack_ = packing_copy(all_bytes, threads);
    unpack_ = unpacking_copy(all_bytes);
    input_capacity_ = std::min(chunk_units * rules_.record + 2 * rules_.halo_elements(), length());
    output_capacity_ = chunk_units * rules_.record * rules_.expansion;
    for (const auto& [ends, capacity] :
         {std::pair{inputs_, input_capacity_}, std::pair{outputs_, output_capacity_}}) {
      std::size_t offset = late ? device_alignment : 0;
      for (endpoint& end : ends) {
        end.slot_offset = offset;
        if (end.staged()) offset += round_up(capacity * end.element_bytes, device_alignment);
      }
    }
    carry.resize(std::max(carry.size(), inputs_.size()));
    carry_ = carry;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      if (inputs_[i].function.in_turn)
        carry[i].resize(2 * rules_.halo_elements() * inputs_[i].element_bytes);
    }
  }

  void pack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept {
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
        pack_in_order(input, carry_[i], part, to);
      } else {
        failure.call(input.function, to, begin, end - begin);
      }
    }
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count,
              bool skip_sinks) noexcept {
    const element_range own = elements_of(part);
    const output_place whole = late_ ? place_in(part) : output_place{own.size(), own.begin};
    const std::size_t each = rules_.record * rules_.expansion;
    const std::size_t begin = std::min((first - part.first) * each, whole.count);
    const std::size_t size = std::min(count * each, whole.count - begin);
    for (const endpoint& output : outputs_) {
      if (!output.staged() || (output.function && skip_sinks) || size == 0) continue;
      std::byte* const from = part.slot + output.slot_offset + begin * output.element_bytes;
      if (output.function) {
        failure.call(output.function, from, whole.offset + begin, size);
      } else {
        unpack_(from, output.at(whole.offset + begin), size * output.element_bytes);
      }
    }
  }

  failure_latch failure;

 private:
  /// An ordered source gives each element once, so the halos that two chunks share are carried
  /// over.
  void pack_in_order(const endpoint& input, std::span<std::byte> carry, const staging::chunk& part,
                     std::byte* to) noexcept {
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
    failure.call(input.function, at(known), known, shown.end - known);
    std::copy(at(shared_at(own.end).begin), at(shown.end), carry.data());
  }

  std::span<endpoint> inputs_;
  std::span<endpoint> outputs_;
  const job_rules& rules_;
  bool late_ = false;
  copy_routine pack_ = nullptr;
  copy_routine unpack_ = nullptr;
  std::size_t input_capacity_ = 0;
  std::size_t output_capacity_ = 0;
  std::span<std::vector<std::byte>> carry_;
};

}  // namespace ferry::detail
