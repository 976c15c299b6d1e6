#pragma once

#include <ferry/fusion/policy.hpp>

namespace ferry::fusion {

/// One operation for each entry, in order.
struct none {
  using axis = fusion::axis;

  static void fuse(request batch, runs& out) {
    for (index entry = 0; entry < batch.extents.size(); ++entry) {
      out.add(entry);
      out.end_run();
    }
  }
};

template <>
inline constexpr bool enable_unchecked<none> = true;

}  // namespace ferry::fusion
