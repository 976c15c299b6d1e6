#pragma once

#include <ferry/executor/policy.hpp>

#include <cstddef>

namespace ferry::executor {

/// Starts no threads. The caller does all the copying, or in an async call CUDA's own thread does.
struct caller {
  using axis = executor::axis;

  /// It has no helpers, and ignores every offer.
  static constexpr std::size_t concurrency() noexcept { return 0; }
  static void offer(const job&, std::size_t) noexcept {}
};

template <>
inline constexpr bool enable_in_host_functions<caller> = true;

}  // namespace ferry::executor
