#pragma once

#include <ferry/pipeline/detail/chunk_cutter.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>
#include <ferry/pipeline/detail/host_function.hpp>
#include <ferry/pipeline/detail/job_rules.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/transfer.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

namespace ferry::detail {

/// The host's side of a chunked job: where its inputs and outputs lie in a slot, and copying them
/// there and back.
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
      : inputs_{inputs}, outputs_{outputs}, rules_{rules}, length_{rules.length} {}

  static output_place& place_in(const staging::chunk& part) noexcept {
    return *reinterpret_cast<output_place*>(part.slot);
  }

  /// The inputs' length. In an open-ended job it is an upper bound until the source ends.
  [[nodiscard]] std::size_t length() const noexcept { return length_; }

  /// The chunk's own elements, which may be none. They do not change once the chunk is packed.
  [[nodiscard]] element_range elements_of(const staging::chunk& part) const noexcept {
    return elements_in(cutter.records_of(part.first, part.count));
  }

  /// Where the outputs of those elements go, unless their number varies.
  [[nodiscard]] output_place fixed_place(element_range own) const noexcept {
    return {own.size() / rules_.record * rules_.output_record,
            own.begin / rules_.record * rules_.output_record};
  }

  /// The largest chunk's length: without halos, with halos, and in each output.
  [[nodiscard]] std::size_t largest() const noexcept {
    return cutter.most_records(chunk_units_) * rules_.record;
  }
  [[nodiscard]] std::size_t input_capacity() const noexcept {
    return std::min(largest() + 2 * rules_.halo_elements(), rules_.length);
  }
  [[nodiscard]] std::size_t output_capacity() const noexcept {
    return fixed_place({0, largest()}).count;
  }

  /// The most bytes that any chunk has of an input.
  [[nodiscard]] std::size_t capacity_of(const endpoint& input) const noexcept {
    if (input.part == column_part::values)
      return std::min(cutter.most_bytes(chunk_units_), input.size * input.element_bytes);
    if (input.part == column_part::bits) return input_capacity() / 8 + 2;
    return input.stored({0, input_capacity()}).size() * input.element_bytes;
  }

  /// Whether the offsets at the chunk's borders keep it within those capacities.
  [[nodiscard]] bool fits(element_range own) const noexcept {
    return cutter.fits({own.begin / rules_.record, own.end / rules_.record}, chunk_units_);
  }

  /// With `late`, slots begin with an `output_place`. `carry` gets one buffer for each input.
  void lay_out(std::size_t chunk_units, bool late, std::size_t all_bytes, std::size_t threads,
               std::vector<std::vector<std::byte>>& carry) {
    late_ = late;
    chunk_units_ = chunk_units;
    pack_ = packing_copy(all_bytes, threads);
    unpack_ = unpacking_copy(all_bytes);
    std::size_t offset = first_offset();
    for (endpoint& end : outputs_) {
      end.slot_offset = offset;
      if (end.staged()) offset += round_up(output_capacity() * end.element_bytes, device_alignment);
    }
    carry.resize(std::max(carry.size(), inputs_.size()));
    carry_ = carry;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      if (inputs_[i].function.in_turn)
        carry[i].resize(2 * rules_.halo_elements() * inputs_[i].element_bytes);
    }
  }

  /// Calls `visit(input, stored, slot_offset)` with what each input stores for those elements.
  template <class Visit>
  void for_each_input(element_range shown, Visit visit) const {
    std::size_t offset = first_offset();
    for (endpoint& input : inputs_) {  // NOLINT(misc-const-correctness): `visit` may set `remote`
      const element_range stored = input.stored(shown);
      visit(input, stored, offset);
      if (input.staged()) offset += round_up(stored.size() * input.element_bytes, device_alignment);
    }
  }

  /// Packs some of a chunk's units, and so the same fraction of each input.
  void pack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept {
    const element_range own = elements_of(part);
    if (own.size() == 0) return;
    if (!fits(own)) {
      refuse_offsets();
      return;
    }
    for_each_input(
        rules_.with_halo(own, length()),
        [&, this](const endpoint& input, element_range stored, std::size_t offset) {
          if (!input.staged()) return;
          if (input.function.in_turn) {
            pack_in_order(input, part, part.slot + offset);
            return;
          }
          const std::size_t step = input.part == column_part::rows ? rules_.record : 1;
          const element_range piece = share_of(stored.size() / step, part, first, count);
          const std::size_t begin = stored.begin + piece.begin * step;
          if (input.part == column_part::offsets &&
              !input.offsets.ascends(begin, std::min(begin + piece.size(), stored.end - 1)))
            refuse_offsets();
          read(input, begin, piece.size() * step,
               part.slot + offset + piece.begin * step * input.element_bytes);
        });
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count,
              bool skip_sinks) noexcept {
    const element_range own = elements_of(part);
    const output_place whole = late_ ? place_in(part) : fixed_place(own);
    const element_range records = share_of(own.size() / rules_.record, part, first, count);
    const std::size_t begin = std::min(records.begin * rules_.output_record, whole.count);
    const std::size_t size = std::min(records.size() * rules_.output_record, whole.count - begin);
    for (const endpoint& output : outputs_) {
      if (!output.staged() || (output.function && skip_sinks) || size == 0) continue;
      std::byte* const from = part.slot + output.slot_offset + begin * output.element_bytes;
      if (output.function) {
        failure.call(output.function, from, whole.offset + begin, size);
      } else if (output.shaped) {
        output.shaped->unpack(whole.offset + begin, size, from, unpack_);
      } else {
        unpack_(from, output.at(whole.offset + begin), size * output.element_bytes);
      }
    }
  }

  chunk_cutter cutter;
  failure_latch failure;

 private:
  [[nodiscard]] std::size_t first_offset() const noexcept { return late_ ? device_alignment : 0; }

  [[nodiscard]] element_range elements_in(element_range records) const noexcept {
    const std::size_t all = length();
    return {std::min(records.begin * rules_.record, all),
            std::min(records.end * rules_.record, all)};
  }

  /// Scales units `[first, first + count)` of a chunk to the matching part of `[0, size)`.
  static element_range share_of(std::size_t size, const staging::chunk& part, std::size_t first,
                                std::size_t count) noexcept {
    __extension__ using wide = unsigned __int128;
    const auto up_to = [&](std::size_t unit) {
      return static_cast<std::size_t>(wide{size} * (unit - part.first) / part.count);
    };
    return {up_to(first), up_to(first + count)};
  }

  void refuse_offsets() noexcept {
    failure.guard([this] { cutter.refuse_offsets(); });
  }

  void read(const endpoint& input, std::size_t first, std::size_t count, std::byte* to) noexcept {
    if (input.function) {
      failure.call(input.function, to, first, count);
    } else if (input.shaped) {
      input.shaped->pack(first, count, to, pack_);
    } else if (count != 0) {
      pack_(input.at(first), to, count * input.element_bytes);
    }
  }

  /// An ordered source gives each element once, so the halos that two chunks share are carried
  /// over.
  void pack_in_order(const endpoint& input, const staging::chunk& part, std::byte* to) noexcept {
    std::byte* const carry = carry_[static_cast<std::size_t>(&input - inputs_.data())].data();
    const element_range own = elements_of(part);
    const element_range shown = rules_.with_halo(own, length());
    const auto at = [&](std::size_t element) {
      return to + (element - shown.begin) * input.element_bytes;
    };
    const auto shared_at = [&, this](std::size_t border) {
      return rules_.with_halo({border, border}, length());
    };
    const std::size_t known = own.begin == 0 ? 0 : shared_at(own.begin).end;
    std::copy(carry, carry + (at(known) - to), to);
    if (input.read_some == nullptr) {
      read(input, known, shown.end - known, at(known));
    } else {
      failure.guard([&, this] { read_until_end(input, {known, shown.end}, at(known)); });
    }
    if (own.end >= length()) return;
    const element_range next = shared_at(own.end);
    std::copy(at(next.begin), at(next.end), carry);
  }

  void read_until_end(const endpoint& input, element_range wanted, std::byte* to) {
    while (wanted.size() != 0) {
      const std::size_t got = input.read_some(input.function.target, to, wanted.size());
      if (got == 0) break;
      wanted.begin += got;
      to += got * input.element_bytes;
    }
    if (wanted.size() == 0) return;
    if (wanted.begin % rules_.record != 0) {
      fail(errc::invalid_argument, "ferry::source: it ended after ", wanted.begin,
           " elements, which are not whole records of ", rules_.record);
    }
    length_ = wanted.begin;
  }

  std::span<endpoint> inputs_;
  std::span<endpoint> outputs_;
  const job_rules& rules_;
  std::atomic<std::size_t> length_;
  bool late_ = false;
  copy_routine pack_ = nullptr;
  copy_routine unpack_ = nullptr;
  std::size_t chunk_units_ = 0;
  std::span<std::vector<std::byte>> carry_;
};

}  // namespace ferry::detail
