#pragma once

#include <ferry/fusion/detail/joining.hpp>
#include <ferry/fusion/policy.hpp>

namespace ferry::fusion {

/// The fewest runs, whatever the order of arrival. Overwritten bytes are not sent.
struct coalesce {
  using axis = fusion::axis;

  static void fuse(request batch, runs& out) {
    const auto ascending = tools_of(out).order.sort(batch.extents, &extent::address);
    detail::join_neighbours(batch, out, [&](index i) { return ascending[i].index; });
    out.mark_disjoint();
  }
};

static_assert(fusion_policy<coalesce>);

}  // namespace ferry::fusion

namespace ferry::detail {

template <>
inline constexpr bool keeps_fusion_laws<fusion::coalesce> = true;

}  // namespace ferry::detail
