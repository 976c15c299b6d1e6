#pragma once

// Whether a caller's host memory is pinned, and copies that use it where it is.

#include <ferry/backend/detail/driver.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/pinned/detail/transient_pins.hpp>

#include <algorithm>
#include <cstddef>

namespace ferry::detail {

enum class direction : unsigned char { up, down };

/// Managed memory counts as pinned here, since the device uses it in place too.
enum class residence : unsigned char {
  pageable,       ///< Its start is not pinned.
  partly_pinned,  ///< Its start is, but not all of it, or not for long.
  pinned,         ///< Within one registration.
  pinned_pieces,  ///< Across several.
};

/// Asking the driver about an address is a large part of a small call's cost. So a range up to this
/// size, in the same 2 MiB as the last pageable range, counts as pageable without asking. That does
/// not hold for a source that earlier work on the stream may still write.
inline constexpr std::size_t unasked_bytes = 16 * kib;

constexpr bool needs_staging(residence where) noexcept {
  return where == residence::pageable || where == residence::partly_pinned;
}

/// Where a host range lives. Refuses device memory, and a `pinned_span` that is not pinned. It sets
/// `*remapped` if a kernel would need other addresses for some of the pinned bytes.
inline residence residence_of(driver& device, const host_bytes& range, bool* remapped = nullptr) {
  std::size_t pinned = 0;
  std::size_t pieces = 0;
  for (; pinned < range.size; ++pieces) {
    const location found = locate_lasting(device, range.data + pinned);
    if (found.kind == space::device) {
      fail(errc::wrong_memory_space, "the host range is device memory; use a device_span");
    }
    if (range.said_pinned ? found.kind != space::pinned : !found.in_place()) {
      if (!range.said_pinned)
        return pinned == 0 && found.end == 0 ? residence::pageable : residence::partly_pinned;
      fail(errc::wrong_memory_space, "the pinned_span is not pinned from byte ", pinned, " on");
    }
    if (remapped != nullptr && !found.same_address) *remapped = true;
    pinned = found.end - address_of(range.data);
  }
  return pieces == 1 ? residence::pinned : residence::pinned_pieces;
}

struct copy_ends {
  const std::byte* from;
  std::byte* to;
};

constexpr copy_ends ends_of(direction way, std::byte* host, std::byte* remote) noexcept {
  return way == direction::up ? copy_ends{host, remote} : copy_ends{remote, host};
}

inline void copy_across(driver& device, stream_ref stream, direction way, std::byte* host,
                        std::byte* remote, std::size_t bytes) {
  const auto [from, to] = ends_of(way, host, remote);
  device.copy(stream, from, to, bytes);
}

/// The length of a first part of a host range that one copy can take. That part lies in one
/// registration, or neither starts nor ends in any.
inline std::size_t copyable_bytes(driver& device, const std::byte* host, std::size_t bytes,
                                  bool starts_pageable) {
  if (const location first = starts_pageable ? location{} : device.locate(host); first.in_place())
    return std::min(bytes, first.end - address_of(host));
  for (location last; (last = device.locate(host + bytes - 1)).in_place();) {
    // A registration has appeared at the start meanwhile.
    if (last.begin <= address_of(host)) break;
    bytes = last.begin - address_of(host);
  }
  return bytes;
}

/// Queues a copy with any host memory, cut so that no part starts or ends in a registration that
/// does not hold all of it. `where` is the residence of these very bytes, or more cautious.
inline void copy_in_place(driver& device, stream_ref stream, direction way, std::byte* host,
                          std::byte* remote, std::size_t bytes, residence where) {
  if (where == residence::pinned) {
    copy_across(device, stream, way, host, remote, bytes);
    return;
  }
  const driver_copy_scope scope{host, bytes};
  for (std::size_t done = 0; done < bytes; where = residence::partly_pinned) {
    const std::size_t part =
        copyable_bytes(device, host + done, bytes - done, where == residence::pageable);
    copy_across(device, stream, way, host + done, remote + done, part);
    done += part;
  }
}

}  // namespace ferry::detail
