#pragma once

#include <ferry/memory/detail/box.hpp>
#include <ferry/staging/detail/host_copy.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace ferry::detail {

/// The rows of a 2D copy on the host. A pitch may be a negative step that has wrapped around.
struct row_walk {
  const std::byte* from;
  std::size_t from_pitch;
  std::byte* to;
  std::size_t to_pitch;
  std::size_t rows;

  /// The hardware does not prefetch across pages, and a narrow row may have one to itself.
  template <class Copy>
  void for_each(Copy copy) const noexcept {
    constexpr std::size_t ahead = 128;
    // In locals, since a store of bytes might change any member.
    const auto [source, source_pitch, target, target_pitch, count] = *this;
    const bool gathers = source_pitch >= target_pitch;
    const std::uintptr_t sparse = address_of(gathers ? source : target);
    const std::size_t pitch = gathers ? source_pitch : target_pitch;
    // It prefetches into L2, which can have more misses in flight than L1.
    for (std::size_t row = 0; row < std::min(ahead, count); ++row)
      __builtin_prefetch(pointer_to(sparse + row * pitch), 0, 2);
    for (std::size_t row = 0; row < count; ++row) {
      if (row + ahead < count) __builtin_prefetch(pointer_to(sparse + (row + ahead) * pitch), 0, 2);
      copy(pointer_to(address_of(source) + row * source_pitch),
           pointer_to(address_of(target) + row * target_pitch));
    }
  }
};

/// Copies rows of `width` bytes. The usual narrow widths get a loop without a call.
template <std::size_t... Usual>
void copy_rows_of(const row_walk& walk, std::size_t width, copy_routine wide) noexcept {
  const auto fixed = [&]<std::size_t Width>() {
    walk.for_each([](const std::byte* from, std::byte* to) { std::memcpy(to, from, Width); });
    return true;
  };
  if (((width == Usual && fixed.template operator()<Usual>()) || ...)) return;
  walk.for_each([&](const std::byte* from, std::byte* to) { copy_piece(wide, from, to, width); });
}

template <class Lazy = void>
void copy_rows(const row_walk& walk, std::size_t width, copy_routine wide) noexcept {
  if (walk.from_pitch == width && walk.to_pitch == width) {
    copy_piece(wide, walk.from, walk.to, width * walk.rows);
  } else {
    copy_rows_of<1, 2, 3, 4, 8, 12, 16, 32, 64>(walk, width, wide);
  }
}

/// Gathers bytes `[first, first + count)` of a box's packed order.
template <class Lazy = void>
void pack_rows(const box& shape, const std::byte* rows, const strides& steps, std::size_t first,
               std::size_t count, std::byte* packed, copy_routine wide) noexcept {
  for_each_slab(shape, first, count, [&](const slab& part, std::size_t done) {
    copy_rows({rows + steps.offset(shape, part.row) + part.column, steps.pitch, packed + done,
               part.width, part.rows},
              part.width, wide);
  });
}

/// Scatters bytes `[first, first + count)` of a box's packed order to its rows.
template <class Lazy = void>
void unpack_rows(const box& shape, std::byte* rows, const strides& steps, std::size_t first,
                 std::size_t count, const std::byte* packed, copy_routine wide) noexcept {
  for_each_slab(shape, first, count, [&](const slab& part, std::size_t done) {
    copy_rows({packed + done, part.width, rows + steps.offset(shape, part.row) + part.column,
               steps.pitch, part.rows},
              part.width, wide);
  });
}

}  // namespace ferry::detail
