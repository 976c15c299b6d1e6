#pragma once

#include <ferry/core/size.hpp>
#include <ferry/staging/detail/callback_scheduler.hpp>
#include <ferry/staging/policy.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>

namespace ferry::staging {

/// CUDA host functions copy the chunks in stream order, with the help of the executor's threads,
/// through `Slots` times 16 MiB of pinned memory. The async calls always work this way.
template <std::size_t Slots = 4>
  requires detail::valid_slots<Slots>
struct callback {
  using axis = staging::axis;

  /// Plans chunks of 2 to 16 MiB, about an eighth of the transfer each.
  static constexpr plan plan_for(request what) noexcept {
    // Chunks are large, because each host function starts tens of microseconds late.
    constexpr std::size_t largest = 16 * detail::mib;
    const std::size_t chunk = std::clamp(std::bit_floor(what.bytes / 8), 2 * detail::mib, largest);
    return {method::callback, chunk, Slots * largest};
  }

  /// Moves `work`, and waits for it. A transfer that `needs_caller` goes through a ring instead.
  [[nodiscard]] method run(transfer& work, resources& with) const {
    return detail::callback_scheduler<>::run(work, with, plan_for(with.request()));
  }
};

static_assert(staging_strategy<callback<>>);

}  // namespace ferry::staging
