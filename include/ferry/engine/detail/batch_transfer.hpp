#pragma once

#include <ferry/batch/read_batch.hpp>
#include <ferry/batch/write_batch.hpp>
#include <ferry/engine/detail/batch_planner.hpp>
#include <ferry/engine/detail/execute.hpp>
#include <ferry/engine/detail/planned_transfer.hpp>
#include <ferry/engine/runnable.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>

namespace ferry::detail {

/// One submit of a batch, which it plans.
class batch_transfer final : public planned_transfer {
 public:
  batch_transfer(engine_state& owner, const batch_operands& what) noexcept
      : planned_transfer{owner, what.way}, what_{&what} {}

  void validate() override {
    // The batch of an async call may be cleared at once, and the engine may plan the next one.
    if (async) {
      kept_payload_ = what_->batch.payload();
      kept_plan_ = workspace_of(engine).unused_async_plan();
    }
    plan_ = async ? kept_plan_.get() : &workspace_of(engine).plan;
    make_plan(!engine.capturing());
    if (!async) return;
    const std::span<const entry_group> groups = what_->batch.groups();
    packs_borrowed =
        way_ == direction::up && parts_.stages_data() &&
        std::any_of(groups.begin(), groups.end(), [this](const entry_group& group) {
          return group.kind == entry_kind::borrowed || (group.borrows() && reads_pinned);
        });
  }

  void observe(host_use use) const noexcept override {
    if (what_->observed) observe_entries(engine, use, way_, what_->batch);
  }
  void plan_unstaged() override { make_plan(false); }
  void queue_unstaged() override {
    parts_.queue_unstaged(engine.device, engine.stream, engine.capturing());
  }
  void count() override { add_counts({what_->batch, *plan_}, route()); }

 private:
  void make_plan(bool staging) {
    fused_ = batch_planner{engine, *what_, async, *plan_}.plan(staging, fused_);
    follow(*plan_, what_->how.max_blocks);
  }

  const batch_operands* what_;  ///< It is gone once an async call has returned.
  // All that the host functions of an async call read.
  payload_buffer kept_payload_;
  std::shared_ptr<batch_plan> kept_plan_;
  batch_plan* plan_ = nullptr;
  std::optional<routing> fused_;
};

/// It prefetches a small batch's host memory too, as for a flat transfer.
[[gnu::always_inline]] inline std::size_t bytes_in(const batch_operands& what) noexcept {
  const std::span<const entry> entries = what.batch.entries();
  if (!entries.empty() && entries.size() <= 16 &&
      what.batch.groups().back().kind == entry_kind::borrowed) {
    for (const entry& each : entries) __builtin_prefetch(pointer_to(each.host));
  }
  return what.batch.bytes();
}

template <class Execute>
auto with_transfer(engine_state& engine, const batch_operands& what, Execute execute) {
  return execute(batch_transfer{engine, what});
}

template <class Fusion>
struct batch_support {
  template <class Batch>
  static void submit(engine_state& engine, const Batch& batch, const submit_options& how) {
    const batch_operands what = operands(engine, batch, how);
    if (const auto in_steps = what.batch.deferred().submit) {
      in_steps(engine, what, false);
    } else {
      blocking_call(engine, "submit", what);
    }
  }

  template <class Batch>
  static pending submit_async(engine_state& engine, const Batch& batch, const submit_options& how) {
    const batch_operands what = operands(engine, batch, how);
    const auto in_steps = what.batch.deferred().submit;
    return in_steps != nullptr ? in_steps(engine, what, true)
                               : async_call(engine, "submit_async", what);
  }

  template <class Batch>
  static batch_operands operands(engine_state& engine, const Batch& batch,
                                 const submit_options& how) noexcept {
    return {std::is_same_v<Batch, write_batch> ? direction::up : direction::down,
            entries_of(batch),
            how,
            {engine.shared->policies.fusion.get(), fuse, fusion::enable_shortcuts<Fusion>}};
  }

  static void fuse(const void* policy, fusion::request batch, fusion::runs& out,
                   [[maybe_unused]] run_checker& laws) {
    static_cast<const Fusion*>(policy)->fuse(batch, out);
    if constexpr (!fusion::enable_unchecked<Fusion>) {
      if (const char* law = laws.broken_law(batch, out))
        fail(errc::invalid_argument, "the fusion policy broke a law: ", law);
    }
  }
};

}  // namespace ferry::detail
