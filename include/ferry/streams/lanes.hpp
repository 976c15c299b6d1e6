#pragma once

#include <ferry/backend/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/streams/policy.hpp>
#include <ferry/streams/spread.hpp>

#include <bitset>
#include <cstddef>
#include <utility>
#include <vector>

namespace ferry::detail {

struct lane {
  std::size_t index;
  stream_ref stream;
};

/// An engine's stream and the side streams of its policy.
///
/// Side streams are used only between `fork` and `join`. So whatever runs on them follows the
/// engine's earlier work and precedes its later work, and the engine stays one logical stream.
class lanes {
 public:
  lanes(driver_ptr maker, stream_ref own, const spread& policy)
      : driver_{std::move(maker)}, own_{own} {
    follow(policy);
  }

  /// Goes by another policy, which must last until the next such call. Not while forked.
  void follow(const spread& policy) {
    const std::size_t count = policy.stream_count();
    if (count == 0 || count > streams::max_count) {
      fail(errc::invalid_argument, "the streams policy asks for ", count,
           " streams; it may have 1 to ", streams::max_count);
    }
    policy_ = &policy;
    count_ = count;
  }

  [[nodiscard]] std::size_t count() const noexcept { return count_; }
  [[nodiscard]] lane own() const noexcept { return {0, own_}; }

  void create_streams() {
    while (side_.size() + 1 < count_) side_.push_back(make_stream(driver_));
  }

  void fork() {
    if (count_ == 1) return;
    create_streams();
    forked_at_ = fence{driver_, own_};
  }

  /// The lane of a chunk. Without a fork it is the engine's own.
  lane of(std::size_t chunk) {
    if (!forked_at_) return own();
    const std::size_t index = policy_->stream_for(chunk);
    if (index >= count_) {
      fail(errc::invalid_argument, "the streams policy chose stream ", index, " of ", count_);
    }
    if (index == 0) return own();
    const stream_ref stream = side_[index - 1].get();
    if (!in_use_[index]) {
      driver_->wait(stream, forked_at_.handle());
      in_use_.set(index);
    }
    return {index, stream};
  }

  void join() {
    for (std::size_t index = 1; in_use_.any(); ++index) {
      if (!in_use_[index]) continue;
      driver_->wait(own_, fence{driver_, side_[index - 1].get()}.handle());
      in_use_.reset(index);
    }
    forked_at_ = {};
  }

  /// After a failure: waits until nothing queued can touch the caller's memory.
  void drain() noexcept {
    drain(own_);
    for (const owned_stream& side : side_) drain(side.get());
    in_use_.reset();
    forked_at_ = {};
  }

 private:
  void drain(stream_ref stream) noexcept {
    // A capturing stream runs nothing, and waiting for it would spoil the capture.
    attempt([&, this] {
      if (!driver_->capturing(stream)) driver_->synchronize(stream);
    });
  }

  driver_ptr driver_;
  stream_ref own_;
  const spread* policy_ = nullptr;
  std::size_t count_ = 1;
  std::vector<owned_stream> side_;
  fence forked_at_;
  std::bitset<streams::max_count> in_use_;
};

}  // namespace ferry::detail
