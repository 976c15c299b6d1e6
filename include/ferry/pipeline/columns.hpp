#pragma once

// Inputs of `for_each_chunk` in Arrow's layouts: bitmaps, and rows of any length.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/config.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/memory/device_span.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace ferry {

/// An integer of 32 or 64 bits.
template <class T>
concept ragged_offset = integer<T> && (sizeof(T) == 4 || sizeof(T) == 8);

/// A chunk's part of `bits`. Kernels take it by value.
struct device_bits {
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE std::size_t size() const noexcept { return rows; }

  /// The bit of that row of the chunk. The row is not checked.
  FERRY_DETAIL_HOST_DEVICE bool operator[](std::size_t row) const noexcept {
    const std::size_t bit = first_bit + row;
    return (bytes.data()[bit / 8] >> bit % 8 & 1) != 0;
  }

  device_span<const std::uint8_t> bytes;
  std::size_t first_bit = 0;  ///< Row 0's bit in the first byte, counted from the lowest bit.
  std::size_t rows = 0;
};

/// A chunk's part of a `ragged` column. Kernels take it by value.
template <device_representable T, ragged_offset Offset = std::int32_t>
struct device_ragged {
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE std::size_t size() const noexcept {
    return offsets.empty() ? 0 : offsets.size() - 1;
  }

  /// The values of that row of the chunk. The row is not checked.
  FERRY_DETAIL_HOST_DEVICE device_span<const T> operator[](std::size_t row) const noexcept {
    const Offset* const at = offsets.data();
    return {detail::trusted_t{},
            values.data() + (at[row] - at[0]),
            static_cast<std::size_t>(at[row + 1] - at[row]),
            {}};
  }

  device_span<const Offset> offsets;  ///< As in the whole column, with one more for the end.
  device_span<const T> values;        ///< The column's values from `offsets[0]` on.
};

namespace detail {

struct bit_column {
  using view = device_bits;

  static view view_of(const endpoint* parts, element_range rows) noexcept {
    return {parts->chunk_span<const std::uint8_t>(rows), (parts->first_bit + rows.begin) % 8,
            rows.size()};
  }

  std::array<endpoint, 1> parts;
};

template <class T, class Offset>
struct ragged_column {
  using view = device_ragged<T, Offset>;

  static view view_of(const endpoint* parts, element_range rows) noexcept {
    return {parts[0].chunk_span<const Offset>(rows), parts[1].chunk_span<const T>(rows)};
  }

  std::array<endpoint, 2> parts;
};

template <class X>
concept arrow_column = requires(std::remove_cvref_t<X> column) {
  decltype(column)::view_of(column.parts.data(), element_range{});
};

template <arrow_column X>
struct stand_in<X> {
  using why_not_alone = because::bits_and_ragged_columns_go_only_to_ferry_inputs<X>;
  using why_not_recorded = why_not_alone;
};

template <side Side, class X>
using why_no_column_part =
    decltype(first_of(why_no_source<Side, X>{}, why_not_flat<X>{}, why_no_borrow<X>{}));

template <class X>
constexpr auto diagnose_bits() {
  if constexpr (!accepted<why_no_column_part<side::either, X>>) {
    return why_no_column_part<side::either, X>{};
  } else {
    using word = value_t<X>;
    return unless<integer<word> || std::is_same_v<word, std::byte>,
                  because::bits_takes_a_bitmap_of_bytes_or_integers<word>>{};
  }
}

template <class Offsets, class Values>
constexpr auto diagnose_ragged() {
  using alone = decltype(first_of(why_no_column_part<side::host, Offsets>{},
                                  why_no_column_part<side::either, Values>{}));
  if constexpr (!accepted<alone>) {
    return alone{};
  } else {
    return unless<
        ragged_offset<value_t<Offsets>>,
        because::ragged_takes_32_or_64_bit_offsets_and_then_the_values<value_t<Offsets>>>{};
  }
}

template <class X>
using why_no_bits = decltype(diagnose_bits<X>());
template <class Offsets, class Values>
using why_no_ragged = decltype(diagnose_ragged<Offsets, Values>());

}  // namespace detail

/// Flat host or device memory of bytes or integers, which outlives the call.
template <class X>
concept bitmap_range = detail::accepted<detail::why_no_bits<X>>;

/// Flat host memory of `ragged_offset`s, and flat host or device memory, which outlive the call.
template <class Offsets, class Values>
concept ragged_layout = detail::accepted<detail::why_no_ragged<Offsets, Values>>;

/// An input with one bit for each row, from bit `offset` on, lowest bit first. It borrows the
/// bitmap. A chunk sees it as `device_bits`. Throws `errc::out_of_range` if the bitmap is too
/// short.
template <bitmap_range Bitmap>
[[nodiscard]] detail::bit_column bits(Bitmap&& bitmap, any_size rows, any_size offset = 0) {
  detail::endpoint part = detail::endpoint_of("bits", bitmap);
  const std::size_t bytes = detail::divide_up(detail::plus(rows, offset), 8);
  if (rows != 0 && bytes > part.size * part.element_bytes) {
    detail::fail(errc::out_of_range, "ferry::bits: ", std::size_t{rows}, " rows from bit ",
                 std::size_t{offset}, " need ", bytes, " bytes, and the bitmap has ",
                 part.size * part.element_bytes);
  }
  part.size = rows != 0 ? bytes : 0;
  part.element_bytes = 1;
  part.part = detail::column_part::bits;
  part.rows = rows;
  part.first_bit = offset;
  return {{part}};
}

/// An input whose row `i` is `values[offsets[i], offsets[i + 1])`. It borrows both. A chunk sees it
/// as a `device_ragged`. The call refuses offsets that decrease or lie outside the values.
template <class Offsets, class Values>
  requires ragged_layout<Offsets, Values>
[[nodiscard]] auto ragged(Offsets&& offsets, Values&& values) {
  using offset = detail::value_t<Offsets>;
  detail::ragged_column<detail::value_t<Values>, offset> column{
      {detail::endpoint_of("ragged", offsets), detail::endpoint_of("ragged", values)}};
  auto& [starts, contents] = column.parts;
  starts.part = detail::column_part::offsets;
  contents.part = detail::column_part::values;
  starts.rows = contents.rows = starts.size != 0 ? starts.size - 1 : 0;
  starts.offsets = contents.offsets = {reinterpret_cast<const offset*>(starts.data), starts.rows};
  return column;
}

// clang-format off
template <class X, class Why = detail::why_no_bits<X>> requires(!detail::accepted<Why>)
void bits(X&&, any_size, any_size = 0) = delete;
template <class O, class V, class Why = detail::why_no_ragged<O, V>> requires(!detail::accepted<Why>)
void ragged(O&&, V&&) = delete;
// clang-format on

}  // namespace ferry
