#pragma once

// Pitch arithmetic on untyped memory.

#include <ferry/core/size.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace ferry::detail {

/// The shape of a 2D or 3D copy. Its "packed order" numbers its bytes with the padding left out.
struct box {
  std::size_t row_bytes = 0;
  std::size_t rows = 0;  ///< In each slice.
  std::size_t slices = 0;

  [[nodiscard]] constexpr std::size_t all_rows() const noexcept { return rows * slices; }
  [[nodiscard]] constexpr std::size_t bytes() const noexcept { return row_bytes * all_rows(); }
};

/// The bytes from row to row, and from slice to slice, on one side of a copy.
struct strides {
  std::size_t pitch = 0;
  std::size_t slice = 0;

  /// The byte offset of a row. Rows are numbered through all slices.
  [[nodiscard]] constexpr std::size_t offset(const box& shape, std::size_t row) const noexcept {
    return row / shape.rows * slice + row % shape.rows * pitch;
  }

  friend bool operator==(const strides&, const strides&) = default;
};

constexpr strides packed_strides(const box& shape) noexcept {
  return {shape.row_bytes, shape.row_bytes * shape.rows};
}

/// A box, with its strides on both sides of a copy.
struct box_pair {
  box shape;
  strides first;
  strides second;

  [[nodiscard]] constexpr bool flat() const noexcept { return shape.all_rows() == 1; }
};

/// The same bytes in as few and as long rows as both sides allow. The box is not empty.
constexpr box_pair simplified(box_pair pair) noexcept {
  auto& [shape, first, second] = pair;
  const auto slices_become_rows = [&pair] {
    pair.shape = {pair.shape.row_bytes, pair.shape.slices, 1};
    pair.first.pitch = pair.first.slice;
    pair.second.pitch = pair.second.slice;
  };
  if (shape.rows == 1) slices_become_rows();
  if (first.slice == first.pitch * shape.rows && second.slice == second.pitch * shape.rows) {
    shape = {shape.row_bytes, shape.all_rows(), 1};
  }
  if (first.pitch == shape.row_bytes && second.pitch == shape.row_bytes) {
    shape.row_bytes *= shape.rows;
    slices_become_rows();
  }
  if (shape.rows == 1) first.pitch = second.pitch = shape.row_bytes;
  if (shape.slices == 1) {
    first.slice = first.pitch * shape.rows;
    second.slice = second.pitch * shape.rows;
  }
  return pair;
}

/// What one 2D copy can move: whole rows of one slice, or a part of one row.
struct slab {
  std::size_t row;     ///< The first row, numbered through all slices.
  std::size_t column;  ///< In bytes.
  std::size_t width;
  std::size_t rows;
};

/// Cuts bytes `[first, first + count)` of the packed order into slabs, and visits each with the
/// number of bytes before it.
template <class Visit>
void for_each_slab(const box& shape, std::size_t first, std::size_t count, Visit visit) {
  for (std::size_t done = 0; done < count;) {
    slab next{(first + done) / shape.row_bytes, (first + done) % shape.row_bytes, 0, 1};
    next.width = std::min(shape.row_bytes - next.column, count - done);
    if (next.width == shape.row_bytes) {
      next.rows = std::min(shape.rows - next.row % shape.rows, (count - done) / shape.row_bytes);
    }
    visit(next, done);
    done += next.width * next.rows;
  }
}

/// Whether the two sides, at these addresses, share a byte. Padding does not count.
inline bool rows_overlap(const box_pair& pair, std::uintptr_t first,
                         std::uintptr_t second) noexcept {
  const box& shape = pair.shape;
  const std::size_t last = shape.all_rows() - 1;
  if (first + pair.first.offset(shape, last) + shape.row_bytes <= second ||
      second + pair.second.offset(shape, last) + shape.row_bytes <= first) {
    return false;
  }
  // Different columns of one image or volume need no comparison row by row.
  if (const std::size_t pitch = pair.first.pitch;
      pair.first == pair.second && pair.first.slice % pitch == 0) {
    const std::size_t apart = (std::max(first, second) - std::min(first, second)) % pitch;
    if (apart >= shape.row_bytes && pitch - apart >= shape.row_bytes) return false;
  }
  for (std::size_t i = 0, j = 0; i <= last && j <= last;) {
    const std::uintptr_t a = first + pair.first.offset(shape, i);
    const std::uintptr_t b = second + pair.second.offset(shape, j);
    if (a < b + shape.row_bytes && b < a + shape.row_bytes) return true;
    ++(a < b ? i : j);
  }
  return false;
}

}  // namespace ferry::detail
