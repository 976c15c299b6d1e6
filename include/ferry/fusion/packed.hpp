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
    if (batch.disjoint || tools_of(out).screen.surely_disjoint(batch.extents)) {
      detail::join_neighbours(batch, out, [](index i) { return i; });
    } else {
      coalesce::fuse(batch, out);
    }
    out.mark_packable();
  }
};

static_assert(fusion_policy<packed>);

}  // namespace ferry::fusion

namespace ferry::detail {

template <>
inline constexpr bool keeps_fusion_laws<fusion::packed> = true;

}  // namespace ferry::detail
