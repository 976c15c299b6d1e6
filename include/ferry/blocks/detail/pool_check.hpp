#pragma once

// The checks of a block transfer's memory. They come before anything is queued, and ask the driver
// a constant number of questions while nothing has been unpinned.

#include <ferry/blocks/detail/block_operands.hpp>
#include <ferry/blocks/detail/block_workspace.hpp>
#include <ferry/blocks/detail/plane_overlap.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/pinned/detail/unpin_count.hpp>
#include <ferry/staging/detail/residence.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace ferry::detail {

/// How the device reaches a host range. It throws for the same ranges as `residence_of`.
inline host_access access_to(driver& device, const host_bytes& range) {
  bool remapped = false;
  const residence where = residence_of(device, range, &remapped);
  if (needs_staging(where)) return host_access::pageable;
  if (remapped) return host_access::remapped;
  return where == residence::pinned || range.size == 0 ? host_access::whole : host_access::pieces;
}

inline host_access access_to_planes(driver& device, const pool_state& pool, std::size_t first,
                                    std::size_t count) {
  host_access least = host_access::whole;
  for (std::size_t i = first; i < first + count && least != host_access::pageable; ++i)
    least = std::min(least, access_to(device, {pool.planes[i].data, pool.shape.reach()}));
  return least;
}

inline host_access check_host_end(engine_state& engine, const block_end& end) {
  if (end.pool == nullptr)
    return access_to(engine.device,
                     {end.flat.data, end.planes * end.shape.reach(), end.said_pinned});
  for (std::size_t i = 0; i < end.planes; ++i) check_alive(end.plane(i).from);
  const pool_state& pool = *end.pool;
  const std::uint64_t now = unpin_count();
  // The count does not include what the program itself unregisters, so one plane is asked about.
  if (const std::uint64_t known = pool.known_access;
      known / 4 == now && known % 4 != 0 && engine.device.locate(end.plane(0).data).in_place())
    return static_cast<host_access>(known % 4);
  const host_access of_all = access_to_planes(engine.device, pool, 0, pool.planes.size());
  pool.known_access = 4 * now + static_cast<std::uint64_t>(of_all);
  if (of_all != host_access::pageable) return of_all;
  const host_access of_these = access_to_planes(engine.device, pool, end.first_plane, end.planes);
  if (of_these == host_access::pageable && pool.said_pinned)
    fail(errc::dangling_view, "the pool's planes are no longer pinned");
  return of_these;
}

inline void check_device_end(engine_state& engine, const block_end& end) {
  if (end.pool == nullptr) {
    track_kernel_use(engine, {end.flat.data, end.planes * end.shape.reach(), end.flat.from});
    return;
  }
  // Planes of a user's own memory were all checked when the pool was made.
  bool asked = false;
  for (std::size_t i = 0; i < end.planes; ++i) {
    const auto [data, from] = end.plane(i);
    if (from.record != nullptr ? i == 0 || from != end.plane(i - 1).from
                               : !std::exchange(asked, true))
      track_kernel_use(engine, {data, end.shape.reach(), from});
  }
}

/// Checks the memory of an end's ids. Returns false if a kernel cannot read it.
inline bool check_ids(engine_state& engine, const block_end& end) {
  std::byte* const data = untyped(end.ids.data);
  const std::size_t bytes = end.pairs * end.ids.id_bytes;
  if (end.ids.where == id_list::kind::copied)
    engine.refuse_capture("ids that are not pinned or on the device");
  if (end.ids.where == id_list::kind::device) track_kernel_use(engine, {data, bytes, end.ids.from});
  return end.ids.where != id_list::kind::pinned ||
         access_to(engine.device, {data, bytes, true}) > host_access::remapped;
}

/// Refuses a copy in which some block is both read and written, as far as the host knows the ids.
inline void check_ids_differ(const block_operands& what, block_workspace& workspace) {
  const known_ids& ids = workspace.ids;
  if (ids.from.empty() || ids.to.empty()) return;
  scratch_vector<checked_id>& read = workspace.sorted_ids;
  read.clear();
  for (std::size_t pair = 0; pair < what.from.pairs; ++pair) {
    if (!ids.skips(pair)) read.push_back(ids.from[pair]);
  }
  std::sort(read.begin(), read.end());
  for (std::size_t pair = 0; pair < what.from.pairs; ++pair) {
    if (!ids.skips(pair) && std::binary_search(read.begin(), read.end(), ids.to[pair]))
      fail(errc::overlap, "block ", ids.to[pair], " is both a source and a destination");
  }
}

/// The two ends of a copy may share whole planes. They may overlap in no other way.
inline void check_overlap(const block_operands& what, block_workspace& workspace) {
  const auto& [from, to] = what;
  if (from.pool != nullptr && from.pool == to.pool) {
    if (from.first_plane < to.first_plane + to.planes &&
        to.first_plane < from.first_plane + from.planes)
      check_ids_differ(what, workspace);
    return;
  }
  // Each start is shifted left by one bit. The lowest bit is set for a plane of the destination.
  scratch_vector<std::uintptr_t>& starts = workspace.starts;
  starts.clear();
  for (std::size_t i = 0; i < from.planes; ++i) {
    starts.push_back(address_of(from.plane(i).data) << 1);
    starts.push_back(address_of(to.plane(i).data) << 1 | 1);
  }
  std::sort(starts.begin(), starts.end());
  bool ranges_meet = false;
  std::array<std::uintptr_t, 2> ends{};
  for (std::uintptr_t& each : starts) {
    const std::size_t side = each & 1;
    each >>= 1;
    ranges_meet = ranges_meet || each < ends[1 - side];
    ends[side] = each + (side == 0 ? from : to).shape.reach();
  }
  if (!ranges_meet) return;
  const auto distinct =
      static_cast<std::size_t>(std::unique(starts.begin(), starts.end()) - starts.begin());
  const plane_shape& longer = from.shape.blocks > to.shape.blocks ? from.shape : to.shape;
  if (from.pool == nullptr || to.pool == nullptr || from.shape.stride != to.shape.stride ||
      planes_overlap({starts.data(), distinct}, longer))
    fail(errc::overlap, "the source and the destination overlap");
  if (distinct != starts.size()) check_ids_differ(what, workspace);
}

}  // namespace ferry::detail
