#pragma once

#include <ferry/batch/detail/batch_plan.hpp>
#include <ferry/batch/detail/batch_planner.hpp>
#include <ferry/batch/detail/pointer_cache.hpp>
#include <ferry/batch/detail/range_set.hpp>
#include <ferry/fusion/detail/run_checker.hpp>

namespace ferry::detail {

/// An engine's working memory for batches. It is kept, so that a warm submit allocates nothing.
struct batch_desk {
  pointer_cache hosts;
  range_set foreign;  ///< The allocations behind users' own device pointers.
  batch_planner planner;
  run_checker checker;
  batch_plan plan;
};

}  // namespace ferry::detail
