#pragma once

#include <ferry/batch/detail/fused_batch.hpp>
#include <ferry/batch/detail/pointer_cache.hpp>
#include <ferry/batch/submit_options.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/fusion/detail/run_checker.hpp>

#include <memory>

namespace ferry::detail {

/// An engine's fusion policy. Only a program that submits a batch compiles its `fuse`.
struct fusion_ref {
  const void* policy;
  void (*fuse)(const void* policy, fusion::request batch, fusion::runs& out, run_checker& laws);
  bool shortcuts;  ///< See `fusion::enable_shortcuts`.
};

/// The arguments of one submit.
struct batch_operands {
  direction way;
  const entry_list& batch;
  submit_options how;
  fusion_ref fusion;
  bool observed = true;  ///< If not, it is a step of a batch that the race checker sees as a whole.
};

/// An engine's working memory for batches. It is kept, so that a warm submit allocates nothing.
struct batch_workspace {
  /// A plan for an async call. It reuses the last one if that call's `pending` is done.
  std::shared_ptr<batch_plan> unused_async_plan() {
    std::shared_ptr<batch_plan> last = async_plan;
    if (last.use_count() != 2) last = async_plan = std::make_shared<batch_plan>();
    return last;
  }

  pointer_cache hosts;
  range_set foreign;  ///< The allocations behind users' own device pointers.
  fused_batch fused;
  run_checker laws;
  batch_plan plan;  ///< Of a blocking call.
  std::shared_ptr<batch_plan> async_plan;
};

inline batch_workspace& workspace_of(engine_state& engine) {
  if (!engine.batches) engine.batches = make_erased<batch_workspace>();
  return *static_cast<batch_workspace*>(engine.batches.get());
}

}  // namespace ferry::detail
