#pragma once

// A `box_descriptor`, for the backends that carry it out on the CPU.

#include <ferry/backend/detail/kernel_abi.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/box.hpp>

#include <cstddef>

namespace ferry::detail {

/// Rows are counted through all slices.
inline std::byte* row_at(const box_descriptor& order, const box_descriptor::side& side,
                         std::size_t row) noexcept {
  return pointer_to(side.address +
                    strides{side.pitch, side.slice}.offset({order.row_bytes, order.rows, 0}, row));
}

/// Calls `visit(from, to, bytes)` for each row, or part of one.
template <class Visit>
void for_each_row(const box_descriptor& order, Visit visit) {
  for_each_slab({order.row_bytes, order.rows, 0}, order.first, order.count,
                [&](const slab& part, std::size_t) {
                  for (std::size_t row = part.row; row < part.row + part.rows; ++row) {
                    visit(pointer_to(address_of(row_at(order, order.from, row)) + part.column),
                          row_at(order, order.to, row) + part.column, part.width);
                  }
                });
}

}  // namespace ferry::detail
