#pragma once

// Walks the rows of a `box_descriptor`, for the backends that run it on the CPU.

#include <ferry/backend/detail/kernel_abi.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/box.hpp>

#include <cstddef>

namespace ferry::detail {

/// The first byte of a row on one side. Row numbers run on from one slice to the next.
inline std::byte* row_at(const box_descriptor& copy, const box_descriptor::side& side,
                         std::size_t row) noexcept {
  return pointer_to(side.address +
                    strides{side.pitch, side.slice}.offset({copy.row_bytes, copy.rows, 0}, row));
}

/// Calls `visit(from, to, bytes)` for each row, or part of one.
template <class Visit>
void for_each_row(const box_descriptor& copy, Visit visit) {
  for_each_slab({copy.row_bytes, copy.rows, 0}, copy.first, copy.count,
                [&](const slab& part, std::size_t) {
                  for (std::size_t row = part.row; row < part.row + part.rows; ++row) {
                    visit(pointer_to(address_of(row_at(copy, copy.from, row)) + part.column),
                          row_at(copy, copy.to, row) + part.column, part.width);
                  }
                });
}

}  // namespace ferry::detail
