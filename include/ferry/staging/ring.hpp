#pragma once

#include <ferry/core/size.hpp>
#include <ferry/staging/detail/ring_scheduler.hpp>
#include <ferry/staging/policy.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>

namespace ferry::staging {

/// Threads copy through a pinned ring of `Slots` times 4 MiB. A transfer that downloads gets
/// `Slots` times 2 to 8 MiB instead, more with more threads. A smaller transfer has smaller chunks,
/// so that the link starts early.
template <std::size_t Slots = 8>
  requires detail::valid_slots<Slots>
struct ring {
  using axis = staging::axis;

  /// Plans `method::ring`, or `method::driver` where the driver is faster.
  static constexpr plan plan_for(request what) noexcept {
    const bool small_download = !what.uploads && what.bytes <= detail::small_download;
    const bool flat_download = !what.uploads && !what.scattered;
    // Above 16 KiB the driver downloads faster than one thread, and helpers gain only from 256 KiB.
    if (flat_download && what.bytes > 16 * detail::kib && (small_download || what.alone))
      return {method::driver, what.bytes, 0};
    // A coherent device copies pageable memory in place, faster than threads could stage it.
    if (what.coherent && !what.scattered && what.bytes > detail::small_download)
      return {method::driver, what.bytes, 0};
    // The device writes slowly to lines that a core still caches, so downloads get a larger ring.
    // Few threads have few such caches, and read a smaller ring faster.
    const bool few = !what.uploads && what.threads != 0 && what.threads < 8;
    const std::size_t wide = few ? std::max<std::size_t>(what.threads, 2) : 8;
    const std::size_t share = (what.downloads ? wide : 4) * detail::mib;
    // A pipeline has two copies and a kernel to overlap, which takes more slots.
    const bool both = what.uploads && what.downloads;
    const bool short_upload = what.uploads && what.bytes < 256 * detail::mib;
    const std::size_t largest = (both || short_upload || wide < 4 ? 4 : 8) * detail::mib;
    std::size_t least = what.bytes >= 4 * detail::mib ? detail::mib : 128 * detail::kib;
    // One chunk can be waited for without an event.
    if (small_download) least = detail::small_download;
    return {method::ring, std::clamp(std::bit_floor(what.bytes / 8), least, largest),
            Slots * share};
  }

  /// Moves `work` by that plan, or declines it. It returns when the host's part is done.
  [[nodiscard]] method run(transfer& work, resources& with) const {
    const plan chosen = plan_for(with.request());
    return chosen.via == method::ring ? detail::ring_scheduler::run(work, with, chosen)
                                      : chosen.via;
  }
};

static_assert(staging_strategy<ring<>>);

}  // namespace ferry::staging
