#pragma once

#include <ferry/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace ferry::detail {

/// The offsets of a ragged column, in host memory: one for each row, and one for the end. They are
/// a user's data, so nothing may be assumed of their order.
class offset_column {
 public:
  offset_column() = default;

  template <class Offset>
  offset_column(const Offset* data, std::size_t rows) noexcept
      : data_{data}, rows_{rows}, at_{&at<Offset>}, ascends_{&ascends<Offset>} {}

  /// An unsigned offset past the signed range is negative here, and so is refused.
  [[nodiscard]] std::int64_t operator[](std::size_t row) const noexcept { return at_(data_, row); }
  [[nodiscard]] std::int64_t front() const noexcept { return (*this)[0]; }
  [[nodiscard]] std::int64_t back() const noexcept { return (*this)[rows_]; }

  /// Whether none of the rows `[begin, end)` ends before it begins.
  [[nodiscard]] bool ascends(std::size_t begin, std::size_t end) const noexcept {
    return ascends_(data_, begin, end);
  }

  /// Refuses a first or a last offset that is outside `[0, values]`.
  void check_ends(std::size_t values) const {
    if (front() < 0 || std::cmp_greater(back(), values)) {
      fail(errc::out_of_range, "ragged offsets run from ", front(), " to ", back(),
           ", and there are ", values, " values");
    }
    if (front() > back()) check_order();
  }

  /// Throws for the first row that ends before it begins, if there is one.
  void check_order() const {
    for (std::size_t row = 0; row < rows_; ++row) {
      if ((*this)[row] <= (*this)[row + 1]) continue;
      fail(errc::invalid_argument, "ragged offsets decrease in row ", row, ", from ", (*this)[row],
           " to ", (*this)[row + 1]);
    }
  }

 private:
  template <class Offset>
  static std::int64_t at(const void* data, std::size_t row) noexcept {
    return static_cast<std::int64_t>(static_cast<const Offset*>(data)[row]);
  }

  template <class Offset>
  static bool ascends(const void* data, std::size_t begin, std::size_t end) noexcept {
    using word = std::make_unsigned_t<Offset>;
    constexpr std::size_t block = 64;
    const auto* const offsets = static_cast<const word*>(data);
    // While no offset has its sign bit set, a decrease sets the sign bit of a difference. Compilers
    // vectorise this loop.
    for (; begin + block <= end; begin += block) {
      word bits = offsets[begin];
      for (std::size_t i = 0; i < block; ++i)
        bits |= offsets[begin + i + 1] | (offsets[begin + i + 1] - offsets[begin + i]);
      if (static_cast<std::make_signed_t<word>>(bits) < 0) break;
    }
    for (; begin < end; ++begin) {
      if (at<Offset>(data, begin) > at<Offset>(data, begin + 1)) return false;
    }
    return true;
  }

  const void* data_ = nullptr;
  std::size_t rows_ = 0;
  std::int64_t (*at_)(const void*, std::size_t) noexcept = nullptr;
  bool (*ascends_)(const void*, std::size_t, std::size_t) noexcept = nullptr;
};

}  // namespace ferry::detail
