#pragma once

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/memory_manager.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/core/stream_ref.hpp>

#include <mutex>

namespace ferry::detail {

/// The manager of a `stream_ordered` allocator. A block that waits for one engine alone is freed on
/// that engine's stream, with no event.
class ordered_manager final : public memory_manager {
 public:
  using memory_manager::memory_manager;

  void free_in_order(stream_state& engine) override {
    if (deferred_ == 0) return;
    const std::lock_guard lock{mutex_};
    while (freed_.waits_only_for(engine)) {
      block& next = freed_.take_from(engine);
      engine.withdraw(next.uses.back().event);
      engine.note_free_in_order();
      free(undefer(next), engine.handle());
    }
  }

 private:
  bool try_free_now(block& released, const stream_state_ptr& home) override {
    // A fork should not have to wait for this stream to get a block whose work is done.
    return (streams_->engine_count() == 1 || !home->finished(released.home_call)) &&
           home->free_if_private([&, this](stream_ref stream) { free(released, stream); });
  }

  void on_deferred(stream_state& home) override {
    if (!freed_.waits_only_for(home)) return;
    home.free_if_private(
        [&, this](stream_ref stream) { free(undefer(freed_.take_from(home)), stream); });
  }

  /// The allocator may hold memory that was freed on a stream which is still busy. An empty block
  /// is deferred for each such stream, so that the allocation waits for that memory too.
  [[gnu::cold]] void on_exhausted() override {
    streams_->for_each_engine([this](const stream_state_ptr& engine) {
      if (!engine->take_frees_in_order()) return;
      block& placeholder = block::obtain();
      placeholder.home_call = stream_use::any_call;
      defer(placeholder, engine);
    });
  }
};

}  // namespace ferry::detail
