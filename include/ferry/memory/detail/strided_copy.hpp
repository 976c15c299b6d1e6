#pragma once

// Arithmetic on strided layouts of untyped memory. Nothing here touches the memory.
//
// Lists of axes run from the innermost to the outermost. Steps count bytes, and may be zero or
// negative. Addresses are integers, so that a negative step can wrap around.

#include <ferry/memory/detail/box.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace ferry::detail {

constexpr std::size_t magnitude(std::ptrdiff_t step) noexcept {
  return step < 0 ? 0 - static_cast<std::size_t>(step) : static_cast<std::size_t>(step);
}

/// What to add to an address to take so many steps.
constexpr std::uintptr_t offset_of(std::size_t steps, std::ptrdiff_t step) noexcept {
  return steps * static_cast<std::uintptr_t>(step);
}

struct strided_axis {
  std::size_t length;
  std::ptrdiff_t step;

  [[nodiscard]] std::size_t distance() const noexcept { return magnitude(step); }

  friend bool operator==(const strided_axis&, const strided_axis&) = default;
};

/// An axis with its step on each side of a copy.
struct copy_axis {
  std::size_t length;
  std::ptrdiff_t from;
  std::ptrdiff_t to;

  friend bool operator==(const copy_axis&, const copy_axis&) = default;
};

/// Pairs of places, each of one element. With no axes there is one pair. No axis is empty.
struct strided_copy {
  [[nodiscard]] std::size_t size() const noexcept {
    std::size_t count = 1;
    for (const copy_axis& axis : axes) count *= axis.length;
    return count;
  }

  /// The axes of the `from` side alone.
  [[nodiscard]] std::vector<strided_axis> from_axes() const {
    std::vector<strided_axis> own;
    own.reserve(axes.size());
    for (const copy_axis& axis : axes) own.push_back({axis.length, axis.from});
    return own;
  }

  /// Makes the `from` side packed elements of that size, in the order of the axes.
  void pack_from(std::uintptr_t address, std::size_t element_bytes) noexcept {
    from = address;
    for (copy_axis& axis : axes)
      axis.from =
          static_cast<std::ptrdiff_t>(std::exchange(element_bytes, element_bytes * axis.length));
  }

  friend bool operator==(const strided_copy&, const strided_copy&) = default;

  std::uintptr_t from = 0;
  std::uintptr_t to = 0;
  std::vector<copy_axis> axes{};  // NOLINT(readability-redundant-member-init)
};

/// A layout paired with itself.
inline strided_copy onto_itself(std::uintptr_t address, std::span<const strided_axis> axes) {
  strided_copy copy{address, address};
  copy.axes.reserve(axes.size());
  for (const strided_axis& axis : axes) copy.axes.push_back({axis.length, axis.step, axis.step});
  return copy;
}

inline strided_copy reversed(strided_copy copy) noexcept {
  std::swap(copy.from, copy.to);
  for (copy_axis& axis : copy.axes) std::swap(axis.from, axis.to);
  return copy;
}

/// The same pairs, in the memory order of the `from` side and with as few axes as both sides allow.
/// No axis has length one or goes backwards on that side, and those that repeat it are outermost.
/// So a `from` side that is packed keeps its order.
inline strided_copy simplified(strided_copy copy) {
  std::vector<copy_axis>& axes = copy.axes;
  std::erase_if(axes, [](const copy_axis& axis) { return axis.length == 1; });
  for (copy_axis& axis : axes) {
    if ((axis.from != 0 ? axis.from : axis.to) >= 0) continue;
    copy.from += offset_of(axis.length - 1, axis.from);
    copy.to += offset_of(axis.length - 1, axis.to);
    axis = {axis.length, -axis.from, -axis.to};
  }
  const auto order = [](const copy_axis& axis) {
    return std::pair{magnitude(axis.from) - 1, magnitude(axis.to)};
  };
  std::sort(axes.begin(), axes.end(),
            [&](const copy_axis& a, const copy_axis& b) { return order(a) < order(b); });
  std::size_t kept = 0;
  for (const copy_axis outer : axes) {
    copy_axis& inner = axes[kept == 0 ? 0 : kept - 1];
    if (kept != 0 && offset_of(inner.length, inner.from) == offset_of(1, outer.from) &&
        offset_of(inner.length, inner.to) == offset_of(1, outer.to)) {
      inner.length *= outer.length;
    } else {
      axes[kept++] = outer;
    }
  }
  axes.resize(kept);
  return copy;
}

/// Leaves out the axes along which the `from` side repeats.
inline strided_copy without_repeats(strided_copy copy) {
  std::erase_if(copy.axes, [](const copy_axis& axis) { return axis.from == 0; });
  return copy;
}

/// Removes the innermost axis of a simplified copy, if it is contiguous on both sides. Returns the
/// bytes that each pair then stands for.
inline std::size_t take_run(strided_copy& copy, std::size_t element_bytes) noexcept {
  if (copy.axes.empty()) return element_bytes;
  const copy_axis inner = copy.axes.front();
  if (inner.from != inner.to || std::cmp_not_equal(inner.from, element_bytes)) return element_bytes;
  copy.axes.erase(copy.axes.begin());
  return inner.length * element_bytes;
}

/// A simplified copy as a box, if it is flat or pitched on both sides.
inline std::optional<box_pair> as_box(strided_copy copy, std::size_t element_bytes) noexcept {
  const std::size_t run = take_run(copy, element_bytes);
  const std::vector<copy_axis>& axes = copy.axes;
  if (axes.size() > (run == element_bytes ? 0 : 2)) return std::nullopt;
  box_pair pair{{run, 1, 1}, {run, run}, {run, run}};
  const auto follows = [&pair](strides& side, std::ptrdiff_t step, const copy_axis& axis,
                               bool rows) {
    const std::size_t reach = (pair.shape.rows - 1) * side.pitch + pair.shape.row_bytes;
    side = rows ? strides{magnitude(step), magnitude(step) * axis.length}
                : strides{side.pitch, magnitude(step)};
    return std::cmp_greater_equal(step, reach);
  };
  for (const copy_axis& axis : axes) {
    const bool rows = &axis == axes.data();
    if (!follows(pair.first, axis.from, axis, rows) || !follows(pair.second, axis.to, axis, rows))
      return std::nullopt;
    (rows ? pair.shape.rows : pair.shape.slices) = axis.length;
  }
  return pair;
}

/// The two addresses of pair number `index`, counted in the order of the axes.
inline std::pair<std::uintptr_t, std::uintptr_t> place_of(const strided_copy& copy,
                                                          std::size_t index) noexcept {
  std::pair place{copy.from, copy.to};
  for (const copy_axis& axis : copy.axes) {
    place.first += offset_of(index % axis.length, axis.from);
    place.second += offset_of(index % axis.length, axis.to);
    index /= axis.length;
  }
  return place;
}

/// Cuts pairs `[first, first + count)` into as few smaller copies as it can, and visits each.
template <class Visit>
void for_each_part(const strided_copy& whole, std::size_t first, std::size_t count, Visit visit) {
  while (count != 0) {
    const auto [from, to] = place_of(whole, first);
    strided_copy part{from, to};
    std::size_t size = 1;
    for (const copy_axis& axis : whole.axes) {
      const std::size_t length = std::min(axis.length - first / size % axis.length, count / size);
      part.axes.push_back({length, axis.from, axis.to});
      size *= length;
      if (length != axis.length) break;
    }
    visit(std::move(part));
    first += size;
    count -= size;
  }
}

/// Whether two elements of a layout share a byte.
inline bool overlaps_itself(std::span<const strided_axis> axes, std::size_t element_bytes) {
  const strided_copy sorted = simplified(onto_itself(0, axes));
  // An axis whose step passes all that the axes inside it reach can bring no overlap. Every slice
  // and permutation of packed memory has only such axes.
  std::size_t reach = element_bytes;
  std::size_t count = 1;
  std::size_t to_compare = 0;
  for (const copy_axis& axis : sorted.axes) {
    const bool nested = magnitude(axis.from) >= reach;
    reach += (axis.length - 1) * magnitude(axis.from);
    count *= axis.length;
    if (count > reach / element_bytes || magnitude(axis.from) < element_bytes) return true;
    if (!nested) to_compare = count;
  }
  std::vector<std::uintptr_t> starts;
  if (to_compare > starts.max_size()) throw std::bad_alloc{};
  starts.resize(to_compare);
  for (std::size_t i = 0; i < to_compare; ++i) starts[i] = place_of(sorted, i).first - sorted.from;
  std::sort(starts.begin(), starts.end());
  return std::adjacent_find(starts.begin(), starts.end(), [&](std::uintptr_t a, std::uintptr_t b) {
           return b - a < element_bytes;
         }) != starts.end();
}

}  // namespace ferry::detail
