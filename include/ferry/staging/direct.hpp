#pragma once

#include <ferry/core/size.hpp>
#include <ferry/staging/policy.hpp>

namespace ferry::staging {

/// Hands pageable memory to the driver: no threads, no pinned memory, and the driver's speed.
struct direct {
  using axis = staging::axis;

  /// Plans no slots. The chunk size is for work that cannot go to the driver whole.
  static constexpr plan plan_for(request) noexcept { return {method::driver, 16 * detail::mib, 0}; }

  /// Declines every transfer.
  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): see `staging_policy`
  [[nodiscard]] method run(transfer&, resources&) const noexcept { return method::driver; }
};

static_assert(staging_strategy<direct>);

}  // namespace ferry::staging
