#pragma once

#include <ferry/allocator/block.hpp>
#include <ferry/allocator/timeline.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace ferry::detail {

/// For an allocator that reuses at once: the work that may still touch memory which it has back.
///
/// Invariant: all such work precedes a fence of a handover that covers those bytes, or lies on the
/// stream of `lone_`. An engine with no forks needs no fence, since its stream keeps the order.
class handovers {
 public:
  /// The block's fences are all that may still touch it.
  void add(block& freed) {
    if (freed.fences.empty()) return;
    pending_.push_back({freed.data, freed.bytes, {}});
    pending_.back().fences.swap(freed.fences);
  }

  /// Only `engine` may still touch a freed block. False if another is the lone one.
  bool add_lone(const timeline_ptr& engine) noexcept {
    if (!lone_) lone_ = engine;
    return lone_ == engine;
  }

  /// Turns the lone engine's work into a fence, if that can be done now.
  bool fence_lone() {
    handover all{nullptr, SIZE_MAX, {}};
    if (lone_ && !lone_->mark(all.fences)) return false;
    if (!all.fences.empty()) pending_.push_back(std::move(all));
    lone_.reset();
    return true;
  }

  /// Waits for all of it, so that the allocator may give its memory up. False if that cannot be
  /// done now.
  bool finish() {
    if (!fence_lone()) return false;
    for (const handover& earlier : pending_) {
      for (const fence& end : earlier.fences) end.synchronize();
    }
    pending_.clear();
    return true;
  }

  /// Makes `stream`, which is `engine`'s, wait for the earlier users of a new block.
  void receive(driver& device, const timeline_ptr& engine, stream_ref stream, const block& made) {
    if (lone_ != engine && !fence_lone()) {
      fail(errc::capture_refused, "the memory's last user cannot be waited for now");
    }
    // They end in about the order that they began.
    auto busy = pending_.begin();
    while (busy != pending_.end() && busy->over()) ++busy;
    pending_.erase(pending_.begin(), busy);
    for (const handover& earlier : pending_) {
      if (!overlap(earlier.data, earlier.bytes, made.data, made.bytes)) continue;
      for (const fence& end : earlier.fences) device.wait(stream, end.handle());
    }
  }

 private:
  struct handover {
    bool over() {
      while (!fences.empty() && fences.back().ready()) fences.pop_back();
      return fences.empty();
    }

    const void* data;
    std::size_t bytes;
    std::vector<fence> fences;
  };

  std::vector<handover> pending_;
  timeline_ptr lone_;
};

}  // namespace ferry::detail
