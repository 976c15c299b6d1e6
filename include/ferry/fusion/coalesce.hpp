#pragma once

#include <ferry/fusion/detail/joining.hpp>
#include <ferry/fusion/policy.hpp>

namespace ferry::fusion {

/// The fewest runs, whatever the order of arrival. Overwritten bytes are not sent.
struct coalesce {
  using axis = fusion::axis;

  static void fuse(request batch, runs& out) {
    const auto ascending = out.sorted(batch.extents, &extent::address);
    detail::join_neighbours(batch, out, [&](index i) { return ascending[i]; });
    out.mark_disjoint();
  }
};

template <>
inline constexpr bool enable_unchecked<coalesce> = true;

}  // namespace ferry::fusion
