#pragma once

#include <ferry/fusion/detail/joining.hpp>
#include <ferry/fusion/policy.hpp>

#include <cstddef>

namespace ferry::fusion {

/// An entry merges with the last run of its buffer if they touch or overlap, forwards or backwards,
/// and that run goes on absorbing its predecessors.
struct adjacent {
  using axis = fusion::axis;

  static void fuse(request batch, runs& out) {
    detail::fusion_tools& tools = tools_of(out);
    // Each buffer's entries in their order. Between buffers, order cannot matter.
    const auto entries = tools.order.sort(batch.extents, &extent::allocation);
    tools.stack.clear();
    for (std::size_t i = 0; i < entries.size(); ++i) {
      detail::fusion_tools::open_run run{batch.extents[entries[i].index], i};
      while (!tools.stack.empty() && detail::absorb(run.bounds, tools.stack.back().bounds)) {
        run.first = tools.stack.back().first;
        tools.stack.pop_back();
      }
      tools.stack.push_back(run);
    }
    const auto* next_run = tools.stack.begin();
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (next_run != tools.stack.end() && next_run->first == i) {
        out.end_run();
        ++next_run;
      }
      out.add(entries[i].index);
    }
    out.end_run();
  }
};

static_assert(fusion_policy<adjacent>);

}  // namespace ferry::fusion

namespace ferry::detail {

template <>
inline constexpr bool keeps_fusion_laws<fusion::adjacent> = true;

}  // namespace ferry::detail
