#pragma once

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <optional>

namespace ferry {

/// The sizes of an engine and its forks. Strategy is chosen by policies instead.
struct options {
  /// The device's ordinal. By default that of a lent stream, else the current device.
  std::optional<int> device = std::nullopt;
  /// The threads that copy, the caller's included. 0 chooses by the CPUs the process may use.
  any_size threads = 0;
  /// The most pinned staging memory that one engine holds. With 0 it pins none.
  any_size pinned_budget = 128 * detail::mib;
  /// The bytes of a staged chunk. 0 leaves it to the staging policy.
  any_size chunk_bytes = 0;
  /// The most device memory that the engine and its forks hold together. 0 sets no limit.
  any_size device_budget = 0;
  /// The most memory of destroyed pinned buffers that the engine and its forks keep for new ones.
  any_size pinned_cache = 256 * detail::mib;
  /// Whether a buffer whose address you took also waits for your own work on the forks' streams
  /// before its memory is reused. If it is false, name those streams with `used_on`.
  bool protect_forks = true;
  /// CUDA's priority for the engine's streams: a lower number runs first, and CUDA clamps it to the
  /// device's range. An engine on a lent stream takes that stream's priority instead.
  int priority = 0;
  /// The most tasks that one engine runs at once. Each has a thread, and a fork with its own
  /// staging.
  any_size max_tasks = 4;
};

namespace detail {

inline constexpr std::size_t max_threads = 256;
inline constexpr std::size_t min_pinned_budget = 64 * kib;

inline void check_options(const options& given) {
  if (given.threads > max_threads) {
    fail(errc::invalid_argument, "options::threads is ", std::size_t{given.threads},
         "; the limit is ", max_threads);
  }
  if (given.max_tasks == 0 || given.max_tasks > max_threads) {
    fail(errc::invalid_argument, "options::max_tasks is ", std::size_t{given.max_tasks},
         "; give 1 to ", max_threads);
  }
  if (given.pinned_budget != 0 && given.pinned_budget < min_pinned_budget) {
    fail(errc::invalid_argument, "options::pinned_budget is ", std::size_t{given.pinned_budget},
         " bytes; give 0 or at least ", min_pinned_budget);
  }
}

}  // namespace detail
}  // namespace ferry
