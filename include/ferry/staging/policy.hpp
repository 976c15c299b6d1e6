#pragma once

#include <ferry/core/size.hpp>

#include <concepts>
#include <cstddef>

namespace ferry {
namespace staging {

/// The axis of the policies that decide how blocking calls move pageable memory.
struct axis {};

/// A transfer of pageable memory. A pipeline may both upload and download.
struct request {
  std::size_t bytes = 0;
  bool uploads = false;
  bool downloads = false;
  bool scattered =
      false;           ///< Several ranges, a function or a pipeline: no one copy for the driver.
  bool alone = false;  ///< The engine has one thread to copy with.
};

enum class method {
  driver,    ///< Hand the pageable memory to the driver.
  ring,      ///< The caller drives chunks through pinned slots, and threads copy them.
  callback,  ///< Host functions copy the chunks, in stream order.
};

/// How to move a request. ferry shrinks both sizes to fit the budget, and
/// `options::chunk_bytes` overrides the first.
struct plan {
  method via = method::driver;
  std::size_t chunk_bytes = 0;    ///< What one device operation moves. Never 0.
  std::size_t staging_bytes = 0;  ///< The pinned memory that the chunks take turns in.
};

}  // namespace staging

namespace detail {

/// Up to this, a second chunk costs more than it gains.
inline constexpr std::size_t small_download = 256 * kib;

/// A number of slots that lets copying overlap with sending.
template <std::size_t Slots>
concept valid_slots = Slots >= 2 && Slots <= 64;

}  // namespace detail

/// Plans each transfer of pageable memory. It may be called from several threads.
template <class Policy>
concept staging_policy = std::same_as<typename Policy::axis, staging::axis> &&
                         requires(const Policy& policy, staging::request request) {
                           { policy.plan_for(request) } -> std::same_as<staging::plan>;
                         };

}  // namespace ferry
