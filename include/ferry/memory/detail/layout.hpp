#pragma once

// The rules of a pitched layout, written once for the compiler and for run time.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/extents.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

namespace ferry::detail {

/// The largest pitch of every device that CUDA supports.
inline constexpr std::size_t max_pitch = (std::size_t{1} << 31) - 1;

/// Stands for a pitch that was left out: there is no padding.
struct no_padding {};

/// An extent or an offset of either rank.
struct triple {
  std::size_t x = 0;
  std::size_t y = 0;
  std::size_t z = 0;

  friend bool operator==(const triple&, const triple&) = default;
};

template <any_extent Extent>
FERRY_DETAIL_HOST_DEVICE constexpr triple triple_of(const Extent& extent) noexcept {
  if constexpr (Extent::rank == 2) {
    return {extent.width, extent.height, 1};
  } else {
    return {extent.width, extent.height, extent.depth};
  }
}

template <any_offset Offset>
FERRY_DETAIL_HOST_DEVICE constexpr triple triple_of(const Offset& offset) noexcept {
  if constexpr (Offset::rank == 2) {
    return {offset.x, offset.y, 0};
  } else {
    return {offset.x, offset.y, offset.z};
  }
}

inline void append(std::string& text, const triple& size) {
  text += join(size.x, " x ", size.y);
  if (size.z != 1) text += join(" x ", size.z);
}

template <std::size_t Rank>
using dynamic_extent_of = std::conditional_t<Rank == 2, extent2, extent3>;

template <std::size_t Rank>
using dynamic_offset_of = std::conditional_t<Rank == 2, offset2, offset3>;

// Saturating arithmetic: an overflow gives SIZE_MAX, which no rule accepts.
FERRY_DETAIL_HOST_DEVICE constexpr std::size_t times(std::size_t a, std::size_t b) noexcept {
  return b != 0 && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}

FERRY_DETAIL_HOST_DEVICE constexpr std::size_t plus(std::size_t a, std::size_t b) noexcept {
  return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

struct layout {
  triple size;  ///< In elements.
  std::size_t pitch = 0;
  std::size_t slice = 0;

  /// From the first byte to past the last. The last row has no padding.
  [[nodiscard]] constexpr std::size_t reach(std::size_t element_bytes) const noexcept {
    if (size.x == 0 || size.y == 0 || size.z == 0) return 0;
    return plus(plus(times(size.z - 1, slice), times(size.y - 1, pitch)),
                times(size.x, element_bytes));
  }
};

template <class T, class Pitch, class Slice>
constexpr layout layout_of(const triple& size, const Pitch& pitch, const Slice& slice) noexcept {
  layout made{size, times(size.x, sizeof(T)), 0};
  if constexpr (any_pitch<Pitch>) made.pitch = pitch.value;
  made.slice = times(made.pitch, size.y);
  if constexpr (any_slice_pitch<Slice>) made.slice = slice.value;
  return made;
}

enum class layout_rule : unsigned char {
  none,
  overflow,
  pitch_limit,
  pitch_alignment,
  pitch_below_row,
  slice_alignment,
  slice_below,
  storage
};

/// The rule that a layout breaks, with the value at fault and the limit that it misses.
struct layout_fault {
  layout_rule rule = layout_rule::none;
  std::size_t found = 0;
  std::size_t wanted = 0;
  const char* message = "";
};

template <class T>
constexpr layout_fault fault_of(const layout& given, std::size_t storage) noexcept {
  const std::size_t row = times(given.size.x, sizeof(T));
  const std::size_t rows = times(given.pitch, given.size.y);
  const std::size_t reach = given.reach(sizeof(T));
  if (row > max_bytes) return {layout_rule::overflow};
  if (given.pitch > max_pitch)
    return {layout_rule::pitch_limit, given.pitch, max_pitch, "the pitch is over the device limit"};
  if (rows > max_bytes || reach > max_bytes) return {layout_rule::overflow};
  if (given.pitch % alignof(T) != 0)
    return {layout_rule::pitch_alignment, given.pitch, alignof(T),
            "the pitch is not a multiple of the alignment"};
  if (given.pitch < row)
    return {layout_rule::pitch_below_row, given.pitch, row, "the pitch is below the row"};
  if (given.slice % alignof(T) != 0)
    return {layout_rule::slice_alignment, given.slice, alignof(T),
            "the slice pitch is not a multiple of the alignment"};
  if (given.slice < rows)
    return {layout_rule::slice_below, given.slice, rows, "the slice pitch is below the slice"};
  if (storage < reach)
    return {layout_rule::storage, storage, reach, "the storage is shorter than the view"};
  return {};
}

template <class T>
void check_layout(const char* call, const layout& given, std::size_t storage) {
  const layout_fault fault = fault_of<T>(given, storage);
  if (fault.rule == layout_rule::none) return;
  if (fault.rule == layout_rule::overflow) {
    fail(errc::size_overflow, "ferry::", call, ": the extent overflows a size: ", given.size,
         " of ", sizeof(T), " bytes");
  }
  fail(fault.rule == layout_rule::storage ? errc::out_of_range : errc::invalid_argument,
       "ferry::", call, ": ", fault.message, ": ", fault.found, " bytes for ", fault.wanted);
}

template <class Extent, layout_rule Rule, std::size_t Found, std::size_t Wanted>
constexpr auto reason_for() {
  return first_of(
      unless<(Rule != layout_rule::overflow), because::the_extent_overflows_a_size<Extent>>{},
      unless<(Rule != layout_rule::pitch_limit),
             because::the_pitch_is_over_the_device_limit<Found, Wanted>>{},
      unless<(Rule != layout_rule::pitch_alignment),
             because::the_pitch_is_not_a_multiple_of_the_alignment<Found, Wanted>>{},
      unless<(Rule != layout_rule::pitch_below_row),
             because::the_pitch_is_below_the_row<Found, Wanted>>{},
      unless<(Rule != layout_rule::slice_alignment),
             because::the_slice_pitch_is_not_a_multiple_of_the_alignment<Found, Wanted>>{},
      unless<(Rule != layout_rule::slice_below),
             because::the_slice_pitch_is_below_the_slice<Found, Wanted>>{},
      unless<(Rule != layout_rule::storage),
             because::the_storage_is_shorter_than_the_view<Found, Wanted>>{});
}

/// What the compiler knows of an extent or an offset. The rest is zero, which breaks no rule.
template <class X>
constexpr triple known_triple() noexcept {
  if constexpr (is_static_extent<X> || is_static_offset<X>) {
    return triple_of(X{});
  } else {
    return {};
  }
}

template <class T, class Extent, class Pitch, class Slice, std::size_t Storage>
constexpr auto diagnose_layout() {
  if constexpr (!any_extent<Extent>) {
    return because::not_an_extent_use_extent2_extent3_or_static_extent<Extent>{};
  } else if constexpr (!any_pitch<Pitch> && !std::is_same_v<Pitch, no_padding>) {
    return because::not_a_pitch_use_pitch_bytes_or_static_pitch<Pitch>{};
  } else if constexpr (!std::is_same_v<Slice, no_padding> &&
                       (!any_slice_pitch<Slice> || Extent::rank == 2)) {
    return because::not_a_slice_pitch_use_slice_bytes_with_a_3d_extent<Slice, Extent>{};
  } else {
    // A run-time pitch is checked as if it had no padding, which is the smallest that it can be.
    using known_pitch = std::conditional_t<is_static_pitch<Pitch>, Pitch, no_padding>;
    using known_slice = std::conditional_t<is_static_slice<Slice>, Slice, no_padding>;
    constexpr layout_fault fault =
        fault_of<T>(layout_of<T>(known_triple<Extent>(), known_pitch{}, known_slice{}), Storage);
    return reason_for<Extent, fault.rule, fault.found, fault.wanted>();
  }
}

FERRY_DETAIL_HOST_DEVICE constexpr bool lies_within(const triple& origin, const triple& size,
                                                    const triple& parent) noexcept {
  return plus(origin.x, size.x) <= parent.x && plus(origin.y, size.y) <= parent.y &&
         plus(origin.z, size.z) <= parent.z;
}

template <class Parent, class Offset, class Extent>
constexpr auto diagnose_subview() {
  if constexpr (!any_offset<Offset> || !any_extent<Extent>) {
    return because::a_subview_takes_an_offset_then_an_extent<Offset, Extent>{};
  } else if constexpr (Offset::rank != Parent::rank || Extent::rank != Parent::rank) {
    return because::the_ranks_differ<
        Parent, std::conditional_t<Extent::rank == Parent::rank, Offset, Extent>>{};
  } else {
    return unless<!is_static_extent<Parent> ||
                      lies_within(known_triple<Offset>(), known_triple<Extent>(),
                                  known_triple<Parent>()),
                  because::the_subview_is_outside_its_parent<Offset, Extent, Parent>>{};
  }
}

template <class Parent, class Offset, class Extent>
using why_no_subview = decltype(diagnose_subview<Parent, Offset, Extent>());

template <any_extent Source, any_extent Destination>
using why_extents_differ = decltype(first_of(
    unless<Source::rank == Destination::rank, because::the_ranks_differ<Source, Destination>>{},
    unless<!is_static_extent<Source> || !is_static_extent<Destination> ||
               std::is_same_v<Source, Destination>,
           because::the_extents_differ<Source, Destination>>{}));

}  // namespace ferry::detail
