#pragma once

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stream_ref.hpp>

#include <sys/types.h>

namespace ferry::detail {

/// A user's stream that is named now, and that uses a block until a later time.
///
/// That time may come on another thread. There the stream may be in the middle of a capture, and
/// the per-thread handle names another stream. So only the naming thread touches it. For any other,
/// the block waits until the stream is named again, or for the whole device.
class later_use {
 public:
  later_use() = default;

  later_use(block& used, stream_ref stream)
      : block_{&used}, stream_{stream}, state_{used.owner->state_of(stream)} {}

  /// As `used_on`. Call it before the block is released.
  void end() const {
    if (block_ == nullptr) return;
    if (thread_ == stream_state::this_thread() && attempt([this] { block_->used_on(stream_); }))
      return;
    block_->add_use(state_, stream_use::any_call);
  }

 private:
  block* block_ = nullptr;
  stream_ref stream_ = nullptr;
  stream_state_ptr state_;
  ::pid_t thread_ = stream_state::this_thread();
};

}  // namespace ferry::detail
