#pragma once

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

namespace ferry::detail {

/// For an allocator that reuses at once: the work that may still touch memory which it has back.
/// It is virtual so that only a program with such an allocator compiles it.
class reuse_events {
 public:
  virtual ~reuse_events() = default;

  /// The block's uses are all that may still touch it, and their events are recorded.
  virtual void add(block& freed) = 0;
  /// The engine in `sole_user` is about to get a fork, or to be exposed.
  virtual void end_sole_use() = 0;
  /// Makes `stream`, which follows the earlier work of `engine`, wait for a new block's last users.
  virtual void receive(const stream_state_ptr& engine, stream_ref stream, const block& made) = 0;
  /// Waits for all of it, so that the allocator may give its memory up.
  virtual void finish() = 0;

  /// An engine that freed blocks while it had no forks. Its private stream keeps the order without
  /// events.
  stream_state_ptr sole_user;
};

/// Invariant: all such work precedes an event of the range that holds those bytes, or is the sole
/// user's. No two ranges overlap. A new block takes its bytes out of the ranges, since its own
/// engine has waited for them, and whoever has those bytes next will wait for that engine.
class reuse_event_map final : public reuse_events {
 public:
  void add(block& freed) override {
    if (freed.uses.empty()) return;
    if (ranges_.size() >= sweep_at_) {
      for (auto at = ranges_.begin(); at != ranges_.end();)
        at = complete(at->second) ? ranges_.erase(at) : std::next(at);
      sweep_at_ = 2 * ranges_.size() + 64;
    }
    range& added = ranges_[address_of(freed.data)];
    added.end = address_of(freed.data) + freed.bytes;
    added.uses.swap(freed.uses);
  }

  void end_sole_use() override {
    if (!sole_user) return;
    earlier_users_.reserve(earlier_users_.size() + 1);
    const event_number event = sole_user->request();
    std::erase_if(earlier_users_, [this](const stream_use& earlier) {
      return earlier.stream == sole_user || earlier.stream->finished(stream_use::any_call);
    });
    earlier_users_.push_back({sole_user, 0, event});
    std::exchange(sole_user, nullptr)->try_to_record();
  }

  void receive(const stream_state_ptr& engine, stream_ref stream, const block& made) override {
    if (sole_user != engine) end_sole_use();
    const auto follow = [&](const std::vector<stream_use>& uses) {
      for (const stream_use& use : uses) {
        if (use.stream != engine || stream != engine->handle())
          use.stream->precede(use.event, engine->device(), stream);
      }
    };
    while (!earlier_users_.empty() &&
           earlier_users_.back().stream->poll(earlier_users_.back().event))
      earlier_users_.pop_back();
    follow(earlier_users_);
    if (ranges_.empty()) return;

    const std::uintptr_t begin = address_of(made.data);
    const auto first = split(begin);
    const auto last = split(begin + made.bytes);
    for (auto at = first; at != last; ++at) follow(at->second.uses);
    ranges_.erase(first, last);
  }

  void finish() override {
    end_sole_use();
    const auto wait_for = [](const std::vector<stream_use>& uses) {
      for (const stream_use& use : uses) use.stream->wait(use.event);
    };
    wait_for(earlier_users_);
    for (const auto& each : ranges_) wait_for(each.second.uses);
    earlier_users_.clear();
    ranges_.clear();
  }

 private:
  struct range {
    std::uintptr_t end = 0;
    std::vector<stream_use> uses;
  };

  static bool complete(range& freed) {
    while (!freed.uses.empty() && freed.uses.back().stream->poll(freed.uses.back().event))
      freed.uses.pop_back();
    return freed.uses.empty();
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

  std::map<std::uintptr_t, range> ranges_;
  std::size_t sweep_at_ = 64;
  std::vector<stream_use> earlier_users_;  ///< Of earlier sole users, on any of the memory.
};

}  // namespace ferry::detail
