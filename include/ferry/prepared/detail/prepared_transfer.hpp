#pragma once

#include <ferry/engine/detail/execute.hpp>
#include <ferry/engine/detail/planned_transfer.hpp>
#include <ferry/prepared/detail/prepared_state.hpp>

#include <cstddef>
#include <memory>

namespace ferry::detail {

struct prepared_operands {
  const std::shared_ptr<const prepared_state>& state;
};

/// One submit of a prepared batch. It goes through the batch's own staging, except that a blocking
/// call stages borrowed memory as usual, which needs no host function.
class prepared_transfer final : public planned_transfer {
 public:
  prepared_transfer(engine_state& owner, const prepared_operands& what) noexcept
      : planned_transfer{owner, what.state->way}, state_{what.state} {}

  void validate() override {
    state_->check(engine);
    follow(state_->plan, state_->max_blocks);
    staged = staged && !async && host_functions();
  }

  void observe(host_use use) const noexcept override {
    observe_entries(engine, use, way_, state_->observed);
  }

  [[nodiscard]] std::shared_ptr<const void> kept_until_done() const noexcept override {
    return state_;
  }

  void queue_unstaged() override {
    state_->staging->queue(engine);
    waits_at_end = waits_at_end || host_functions();
    // The batch may be destroyed while the device still reads its staging.
    if (!async && !waits_at_end) engine.note_borrow();
  }

  void count() override {
    const bool own = via == staging::method::driver;
    add_counts(state_->counts, own && host_functions() ? &route_stats::callback : route());
  }

 private:
  [[nodiscard]] bool host_functions() const noexcept {
    return state_->staging->has_host_functions();
  }

  const std::shared_ptr<const prepared_state>& state_;
};

inline std::size_t bytes_in(const prepared_operands& what) noexcept {
  return what.state ? what.state->bytes : 0;
}

template <class Execute>
auto with_transfer(engine_state& engine, const prepared_operands& what, Execute execute) {
  return execute(prepared_transfer{engine, what});
}

}  // namespace ferry::detail
