#pragma once

#include <ferry/core/size.hpp>

namespace ferry {

/// What moves a batch's runs.
enum class route {
  automatic,    ///< As the fusion policy and the runs' sizes suggest.
  copy_engine,  ///< One copy for each run. It takes no multiprocessor from other work.
  kernel,       ///< A scatter or gather kernel, whatever the policy and the sizes.
};

/// How one submit moves its batch.
struct submit_options {
  ferry::route route = ferry::route::automatic;
  /// The most blocks that the scatter or gather kernel gets. 0 leaves it to ferry.
  any_size max_blocks = 0;
};

/// A promise that no two destinations in a batch overlap. It skips the overlap analysis; if it is
/// broken, which entry wins those bytes is unspecified.
struct disjoint_t {
  explicit disjoint_t() = default;
};

/// Pass it to the constructor of a batch to make that promise.
inline constexpr disjoint_t disjoint{};

}  // namespace ferry
