#pragma once

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/memory_manager.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// The manager of an allocator with `enable_reuse_at_once`. The allocator gets a block back while
/// work on it is still queued, and the stream of the next user of those bytes waits for that work.
///
/// Invariant: all such work precedes an event of the range that holds those bytes, or is the sole
/// user's. No two ranges overlap. A new block takes its bytes out of the ranges, since its own
/// engine has waited for them, and whoever has those bytes next will wait for that engine.
template <class Lazy = void>
class at_once_manager final : public memory_manager {
 public:
  using memory_manager::memory_manager;

  void end_sole_use() override {
    const std::lock_guard lock{mutex_};
    retire_sole_user();
  }

 private:
  struct range {
    std::uintptr_t end = 0;
    use_list uses;
  };

  bool try_free_now(block& released, const stream_state_ptr& home) override {
    const bool alone = streams_->engine_count() == 1;
    if (!home->finished(released.escaped ? stream_use::any_call : released.home_call.load())) {
      if (!alone || home->exposed()) return false;
      if (!sole_user_) sole_user_ = home;
      if (sole_user_ != home) return false;
    }
    free(released, home->handle());
    return true;
  }

  /// The block's uses are all that may still touch it, and their events are recorded.
  void on_finished(block& freed) override {
    if (freed.uses.empty()) return;
    if (ranges_.size() >= sweep_at_) {
      for (auto at = ranges_.begin(); at != ranges_.end();)
        at = at->second.uses.drop_completed() ? ranges_.erase(at) : std::next(at);
      sweep_at_ = 2 * ranges_.size() + 64;
    }
    range& added = ranges_[address_of(freed.data)];
    added.end = address_of(freed.data) + freed.bytes;
    added.uses.swap(freed.uses);
  }

  /// Makes the requesting stream wait for the last users of the new block's bytes.
  void on_allocated(const block& made, const request& wanted) override {
    check_budget(made.bytes);
    const stream_state_ptr& engine = wanted.home;
    if (sole_user_ != engine) retire_sole_user();
    const auto follow = [&](const use_list& uses) {
      for (const stream_use& use : uses) {
        if (use.stream != engine || wanted.stream != engine->handle())
          use.stream->precede(use.event, engine->device(), wanted.stream);
      }
    };
    if (!earlier_users_.drop_completed()) follow(earlier_users_);
    if (ranges_.empty()) return;

    const std::uintptr_t begin = address_of(made.data);
    const auto first = split(begin);
    const auto last = split(begin + made.bytes);
    for (auto at = first; at != last; ++at) follow(at->second.uses);
    ranges_.erase(first, last);
  }

  [[gnu::cold]] void finish_reuse() override {
    retire_sole_user();
    const auto wait_for = [](const use_list& uses) {
      for (const stream_use& use : uses) use.stream->wait(use.event);
    };
    wait_for(earlier_users_);
    for (const auto& each : ranges_) wait_for(each.second.uses);
    earlier_users_.clear();
    ranges_.clear();
  }

  /// Gives the sole user's work so far an event, which every later allocation waits for.
  void retire_sole_user() {
    if (!sole_user_) return;
    earlier_users_.push_back(sole_user_, 0, sole_user_->request());
    // The new event covers that stream's earlier ones.
    use_list needed;
    for (const stream_use& use : earlier_users_) {
      if (&use == &earlier_users_.back() ||
          (use.stream != sole_user_ && !use.stream->finished(stream_use::any_call)))
        needed.push_back(use.stream, 0, use.event);
    }
    earlier_users_.swap(needed);
    std::exchange(sole_user_, nullptr)->try_to_record();
  }

  /// Cuts the range that holds `address` there. Returns the first range from there on.
  std::map<std::uintptr_t, range>::iterator split(std::uintptr_t address) {
    const auto after = ranges_.lower_bound(address);
    if (after == ranges_.begin() || std::prev(after)->second.end <= address) return after;
    range& before = std::prev(after)->second;
    const auto rest = ranges_.emplace_hint(after, address, before);
    before.end = address;
    return rest;
  }

  /// An engine that freed blocks while it had no forks. Its private stream orders their reuse, so
  /// they need no events.
  stream_state_ptr sole_user_;
  use_list earlier_users_;  ///< Former sole users, whose work may touch any of the memory.
  std::map<std::uintptr_t, range> ranges_;
  std::size_t sweep_at_ = 64;
};

}  // namespace ferry::detail
