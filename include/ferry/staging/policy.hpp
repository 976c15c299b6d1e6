#pragma once

#include <ferry/core/size.hpp>

#include <concepts>
#include <cstddef>

namespace ferry {
namespace staging {

/// The axis of the policies that decide how blocking calls move pageable memory.
struct axis {};

/// What a transfer is like as a whole. A pipeline may both upload and download.
struct request {
  std::size_t bytes = 0;
  bool uploads = false;
  bool downloads = false;
  /// It has several ranges, a function, a pipeline or a user's transfer, so it is not one plain
  /// copy.
  bool scattered = false;
  bool alone = false;       ///< The engine has one thread to copy with.
  bool coherent = false;    ///< The device reaches pageable memory through the host's page tables.
  std::size_t threads = 0;  ///< The most that the engine copies with, or 0 if that is not known.
};

/// The ways to move pageable memory.
enum class method {
  driver,    ///< Hand the pageable memory to the driver.
  ring,      ///< The caller drives chunks through pinned slots, and threads copy them.
  callback,  ///< Host functions copy the chunks, in stream order.
};

/// How to move a request. ferry shrinks both sizes to fit the budget, and
/// `options::chunk_bytes` overrides `chunk_bytes`.
struct plan {
  method via = method::driver;
  std::size_t chunk_bytes = 0;    ///< What one device operation moves. Never 0.
  std::size_t staging_bytes = 0;  ///< The pinned memory that is divided into slots.
};

class transfer;
class resources;

}  // namespace staging

namespace detail {

/// A download up to this size is fastest as one chunk.
inline constexpr std::size_t small_download = 256 * kib;

/// A number of slots that lets copying overlap with sending.
template <std::size_t Slots>
concept valid_slots = Slots >= 2 && Slots <= 64;

template <class Policy>
concept has_plan_for = requires(const Policy& policy, staging::request request) {
  { policy.plan_for(request) } -> std::same_as<staging::plan>;
};

template <class Policy>
concept has_any_run = requires(Policy& policy, staging::transfer& work, staging::resources& with) {
  &Policy::run;
  policy.run(work, with);
};

}  // namespace detail

/// A staging policy that moves each transfer itself: `run(work, with)` returns the method that it
/// used. It returns `method::driver` to decline, before it has reserved any slots. Forks may call
/// it at the same time.
template <class Policy>
concept staging_strategy =
    std::same_as<typename Policy::axis, staging::axis> &&
    requires(const Policy& policy, staging::transfer& work, staging::resources& with) {
      { policy.run(work, with) } -> std::same_as<staging::method>;
    };

/// A `staging_strategy`, or a policy whose `plan_for(request)` chooses among ferry's own
/// strategies. A class that hides its base's `plan_for`, and inherits a non-static `run` from
/// that base, has its own plans obeyed.
template <class Policy>
concept staging_policy =
    staging_strategy<Policy> || (std::same_as<typename Policy::axis, staging::axis> &&
                                 detail::has_plan_for<Policy> && !detail::has_any_run<Policy>);

}  // namespace ferry
