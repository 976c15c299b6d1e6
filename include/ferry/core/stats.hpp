#pragma once

#include <cstddef>
#include <initializer_list>

namespace ferry {

/// Operations by the way they went. They add up to `transfer_stats::operations`.
struct route_stats {
  std::size_t direct = 0;    ///< By the copy engine, in place: pinned or device memory.
  std::size_t driver = 0;    ///< Pageable memory, handed to the driver.
  std::size_t ring = 0;      ///< Through pinned staging, driven by the caller.
  std::size_t callback = 0;  ///< Through pinned staging, driven by host functions.
  std::size_t kernel = 0;    ///< By a kernel.

  friend bool operator==(const route_stats&, const route_stats&) = default;
};

/// One direction's traffic. Empty and refused requests are not counted.
struct transfer_stats {
  std::size_t requests = 0;         ///< What the caller asked for.
  std::size_t requested_bytes = 0;  ///< Their bytes.
  std::size_t operations = 0;       ///< Contiguous runs moved, however many chunks each took.
  std::size_t bytes = 0;            ///< Their bytes.
  route_stats routes;               ///< The operations by route.

  friend bool operator==(const transfer_stats&, const transfer_stats&) = default;
};

/// What an engine did since it was made, or since `reset_stats()`.
struct stats {
  transfer_stats upload;              ///< From the host to the device.
  transfer_stats download;            ///< From the device to the host.
  transfer_stats device;              ///< Copies and fills within device memory.
  std::size_t waits = 0;              ///< Calls that waited for the device.
  std::size_t pin_failures = 0;       ///< Times that staging could not be pinned.
  std::size_t peak_device_bytes = 0;  ///< Of the engine and its forks together.
  std::size_t peak_pinned_bytes = 0;  ///< The same, for staging and pinned buffers.

  friend bool operator==(const stats&, const stats&) = default;
};

namespace detail {

using route_counter = std::size_t route_stats::*;

inline void count_operation(transfer_stats& side, route_counter route, std::size_t bytes) noexcept {
  ++side.operations;
  side.bytes += bytes;
  ++(side.routes.*route);
}

inline void add(transfer_stats& side, const transfer_stats& more) noexcept {
  side.requests += more.requests;
  side.requested_bytes += more.requested_bytes;
  side.operations += more.operations;
  side.bytes += more.bytes;
  for (const route_counter route : {&route_stats::direct, &route_stats::driver, &route_stats::ring,
                                    &route_stats::callback, &route_stats::kernel}) {
    side.routes.*route += more.routes.*route;
  }
}

/// Counts a request that became exactly one operation.
inline void count_request(transfer_stats& side, route_counter route, std::size_t bytes) noexcept {
  ++side.requests;
  side.requested_bytes += bytes;
  count_operation(side, route, bytes);
}

/// Counts an encoded request of `bytes`, of which `link_bytes` crossed the link. If the two are
/// equal, the data was stored raw and needed no kernel.
inline void count_encoded_request(transfer_stats& side, std::size_t bytes,
                                  std::size_t link_bytes) noexcept {
  ++side.requests;
  side.requested_bytes += bytes;
  count_operation(side, link_bytes == bytes ? &route_stats::direct : &route_stats::kernel,
                  link_bytes);
}

}  // namespace detail
}  // namespace ferry
