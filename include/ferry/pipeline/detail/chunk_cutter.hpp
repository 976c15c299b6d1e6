#pragma once

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// Maps the units of a chunked job to its records.
///
/// A unit is a record, unless an input is ragged. Then it is a fixed number of the job's bytes, and
/// a chunk has the records that begin within its units. So a chunk exceeds its size by at most one
/// record, and may have none.
class chunk_cutter {
 public:
  chunk_cutter() = default;

  /// `record_bytes` leaves out ragged values. `chunk_limit` is the most bytes that a chunk should
  /// have.
  chunk_cutter(std::span<const endpoint> inputs, std::size_t records, std::size_t record,
               std::size_t record_bytes, std::size_t chunk_limit)
      : inputs_{inputs},
        records_{records},
        record_{record},
        record_bytes_{record_bytes},
        by_bytes_{ragged_columns(inputs) != 0} {
    if (!by_bytes_) return;
    checked_bytes("run", records, record_bytes);
    // The search for long records reads about one offset for every `overhang_` bytes.
    overhang_ = std::min(chunk_limit / 2, 512 * kib);
    find_long_records(0, records);
  }

  static std::size_t ragged_columns(std::span<const endpoint> inputs) noexcept {
    return static_cast<std::size_t>(
        std::ranges::count(inputs, column_part::values, &endpoint::part));
  }

  [[nodiscard]] bool by_bytes() const noexcept { return by_bytes_; }
  [[nodiscard]] std::size_t unit_bytes() const noexcept {
    return by_bytes_ ? device_alignment : record_bytes_;
  }
  [[nodiscard]] std::size_t units() const noexcept {
    return by_bytes_ ? divide_up(bytes_before(records_), unit_bytes()) : records_;
  }

  /// The most bytes that a chunk may have beyond those of its units.
  [[nodiscard]] std::size_t overhang() const noexcept { return overhang_; }

  [[nodiscard]] std::size_t most_bytes(std::size_t units) const noexcept {
    return units * unit_bytes() + overhang_;
  }
  [[nodiscard]] std::size_t most_records(std::size_t units) const noexcept {
    return std::min(divide_up(units * unit_bytes(), record_bytes_), records_);
  }

  [[nodiscard]] element_range records_of(std::size_t first, std::size_t count) const noexcept {
    return {record_at(first), record_at(first + count)};
  }

  /// Whether the values of those records lie in their columns, and fit a chunk of `units` units.
  /// That fails only if some offsets decrease.
  [[nodiscard]] bool fits(element_range records, std::size_t units) const noexcept {
    if (!by_bytes_) return true;
    for (const endpoint& input : inputs_) {
      if (input.part != column_part::values) continue;
      const std::int64_t begin = input.offsets[records.begin * record_];
      const std::int64_t end = input.offsets[records.end * record_];
      if (begin < input.offsets.front() || begin > end || end > input.offsets.back()) return false;
    }
    return records.size() <= most_records(units) &&
           bytes_before(records.end) - bytes_before(records.begin) <= most_bytes(units);
  }

  [[noreturn]] void refuse_offsets() const {
    for (const endpoint& input : inputs_) {
      if (input.part == column_part::values) input.offsets.check_order();
    }
    fail(errc::invalid_argument, "ragged offsets changed during the call");
  }

 private:
  [[nodiscard]] std::size_t bytes_before(std::size_t record) const noexcept {
    std::size_t bytes = record * record_bytes_;
    for (const endpoint& input : inputs_) {
      if (input.part != column_part::values) continue;
      const offset_column& offsets = input.offsets;
      const std::int64_t at =
          std::clamp(offsets[record * record_], offsets.front(), offsets.back());
      bytes += static_cast<std::size_t>(at - offsets.front()) * input.element_bytes;
    }
    return bytes;
  }

  /// The first record that begins in that unit or later. Bisection gives an answer that never falls
  /// as the unit rises, even if offsets are out of order, so every record is in one chunk.
  [[nodiscard]] std::size_t record_at(std::size_t unit) const noexcept {
    if (!by_bytes_) return unit;
    if (unit == units()) return records_;
    element_range left{0, records_};
    while (left.size() != 0) {
      const std::size_t middle = left.begin + left.size() / 2;
      if (bytes_before(middle) < unit * unit_bytes()) {
        left.begin = middle + 1;
      } else {
        left.end = middle;
      }
    }
    return left.begin;
  }

  /// Raises `overhang_` to the longest record. It halves only the ranges that could hold one.
  // NOLINTNEXTLINE(misc-no-recursion): it is at most 64 deep
  void find_long_records(std::size_t begin, std::size_t end) {
    const std::size_t before = bytes_before(begin);
    const std::size_t after = bytes_before(end);
    if (after < before) refuse_offsets();
    if (end - begin == 1) overhang_ = std::max(overhang_, after - before);
    if (after - before <= overhang_) return;
    find_long_records(begin, begin + (end - begin) / 2);
    find_long_records(begin + (end - begin) / 2, end);
  }

  std::span<const endpoint> inputs_;
  std::size_t records_ = 0;
  std::size_t record_ = 1;
  std::size_t record_bytes_ = 1;
  bool by_bytes_ = false;
  std::size_t overhang_ = 0;
};

}  // namespace ferry::detail
