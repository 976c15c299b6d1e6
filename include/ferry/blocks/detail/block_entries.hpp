#pragma once

#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/blocks/detail/block_operands.hpp>
#include <ferry/blocks/detail/block_workspace.hpp>

#include <cstddef>
#include <utility>

namespace ferry::detail {

/// Adds an entry for each block between the host and the device, or none if it throws. The host
/// knows all of the ids.
[[gnu::flatten]] inline void add_entries(entry_list& batch, const block_operands& what,
                                         const known_ids& ids) {
  const block_end& host = what.host();
  const block_end& remote = what.remote();
  std::size_t moved = 0;
  for (std::size_t pair = 0; pair < host.pairs; ++pair) moved += ids.skips(pair) ? 0U : 1U;
  batch.reserve(moved * host.planes, host.shape.block_bytes, host.planes);
  for (std::size_t plane = 0; plane < host.planes; ++plane) {
    const auto next_offsets = [&, pair = std::size_t{0}](std::size_t) mutable {
      while (ids.skips(pair)) ++pair;
      std::pair offsets{static_cast<std::size_t>(ids.source(pair)) * what.from.shape.stride,
                        static_cast<std::size_t>(ids.destination(pair)) * what.to.shape.stride};
      ++pair;
      if (what.from.on_device) std::swap(offsets.first, offsets.second);
      return offsets;
    };
    batch.add_borrowed({host.plane(plane).data, host.shape.reach(), host.said_pinned},
                       {remote.plane(plane).data, remote.shape.reach(), remote.plane(plane).from},
                       moved, host.shape.block_bytes, next_offsets);
  }
}

}  // namespace ferry::detail
