#pragma once

#include <ferry/fusion/coalesce.hpp>
#include <ferry/fusion/detail/joining.hpp>
#include <ferry/fusion/policy.hpp>

namespace ferry::fusion {

/// Resolves overlaps, then lets one kernel for each staging slot place all its small runs.
/// A run costs a kernel next to nothing, so entries that do not overlap are not even sorted.
struct packed {
  using axis = fusion::axis;

  static void fuse(request batch, runs& out) {
    if (batch.disjoint || out.surely_disjoint(batch.extents)) {
      detail::join_neighbours(batch, out, [](index i) { return i; });
    } else {
      coalesce::fuse(batch, out);
    }
    out.mark_packable();
  }
};

template <>
inline constexpr bool enable_unchecked<packed> = true;
template <>
inline constexpr bool enable_shortcuts<packed> = true;

}  // namespace ferry::fusion
