#pragma once

#include <ferry/fusion/detail/joining.hpp>
#include <ferry/fusion/policy.hpp>

#include <cstddef>
#include <span>

namespace ferry::fusion {

/// An entry merges with the last run of its buffer if they touch or overlap, forwards or backwards,
/// and that run goes on absorbing its predecessors.
struct adjacent {
  using axis = fusion::axis;

  static void fuse(request batch, runs& out) {
    struct open_run {
      extent bounds;
      std::size_t first;
    };
    // Each buffer's entries in their order. Between buffers, order cannot matter.
    const std::span<const index> entries = out.sorted(batch.extents, &extent::allocation);
    const std::span<open_run> stack = out.scratch<open_run>(entries.size());
    std::size_t open = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      open_run run{batch.extents[entries[i]], i};
      while (open != 0 && detail::absorb(run.bounds, stack[open - 1].bounds))
        run.first = stack[--open].first;
      stack[open++] = run;
    }
    for (std::size_t i = 0, next_run = 0; i < entries.size(); ++i) {
      if (next_run != open && stack[next_run].first == i) {
        out.end_run();
        ++next_run;
      }
      out.add(entries[i]);
    }
    out.end_run();
  }
};

template <>
inline constexpr bool enable_unchecked<adjacent> = true;

}  // namespace ferry::fusion
