#pragma once

#include <ferry/fusion/policy.hpp>

#include <algorithm>
#include <cstdint>

namespace ferry::detail {

/// Widens `bounds` by `next` if that leaves no gap and stays within one allocation.
constexpr bool absorb(fusion::extent& bounds, const fusion::extent& next) noexcept {
  if (next.allocation != bounds.allocation || next.address > bounds.end() ||
      bounds.address > next.end()) {
    return false;
  }
  const std::uintptr_t begin = std::min(bounds.address, next.address);
  bounds = {bounds.allocation, begin, std::max(bounds.end(), next.end()) - begin};
  return true;
}

/// Takes the entries in the order that `entry_at(0)`, `entry_at(1)`... gives, and starts a new run
/// wherever one cannot join the last.
template <class EntryAt>
void join_neighbours(fusion::request batch, fusion::runs& out, EntryAt entry_at) {
  fusion::extent bounds{};
  for (fusion::index i = 0; i < batch.extents.size(); ++i) {
    const fusion::index entry = entry_at(i);
    if (i == 0 || !absorb(bounds, batch.extents[entry])) {
      out.end_run();
      bounds = batch.extents[entry];
    }
    out.add(entry);
  }
  out.end_run();
}

}  // namespace ferry::detail
