#pragma once

#include <ferry/batch/batch_planner.hpp>
#include <ferry/batch/manifest.hpp>
#include <ferry/batch/range_set.hpp>
#include <ferry/batch/survey.hpp>
#include <ferry/fusion/run_checker.hpp>

namespace ferry::detail {

/// An engine's working memory for batches. It is kept, so that a warm submit allocates nothing.
struct batch_desk {
  host_survey hosts;
  range_set foreign;  ///< The allocations behind users' own device pointers.
  batch_planner planner;
  run_checker checker;
  manifest plan;
};

}  // namespace ferry::detail
