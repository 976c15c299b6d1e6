#pragma once

#include <ferry/codec/group.hpp>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace ferry::detail {

/// A `codec::group` of host threads that take turns. Each runs alone from one of the group's calls
/// to the next, so a missing `sync` gives the same wrong result in every run.
class lockstep_group final : host_group {
 public:
  /// With `descending`, the highest rank takes the first turn.
  lockstep_group(unsigned size, bool descending)
      : size_{size}, step_{descending ? size - 1 : 1}, turn_{descending ? size - 1 : 0} {}

  /// Calls `work(group)` on each thread. False unless all made the same calls of the group.
  template <class Work>
  bool run(const Work& work) {
    {
      std::vector<std::jthread> threads;
      threads.reserve(size_);
      for (unsigned rank = 0; rank < size_; ++rank) {
        threads.emplace_back([&, this, rank] {
          std::unique_lock lock{mutex_};
          members_[rank].has_turn.wait(lock, [&, this] { return turn_ == rank; });
          lock.unlock();
          work(codec::group{this, rank, size_});
          lock.lock();
          members_[rank].ended = true;
          pass_turn();
        });
      }
    }
    return std::ranges::all_of(
        members_, [this](const member& each) { return each.calls == members_.front().calls; });
  }

 private:
  struct member {
    std::vector<reduction> calls;
    std::array<std::int64_t, 2> values{};  ///< Of its last two calls, since it may be one ahead.
    std::condition_variable has_turn;
    bool ended = false;
  };

  scan_result scan(unsigned rank, reduction how, std::int64_t value) noexcept override {
    std::unique_lock lock{mutex_};
    const std::size_t slot = members_[rank].calls.size() % 2;
    members_[rank].calls.push_back(how);
    members_[rank].values[slot] = value;
    pass_turn();
    members_[rank].has_turn.wait(lock, [&, this] { return turn_ == rank; });
    scan_result result{0, members_.front().values[slot]};
    for (unsigned other = 1; other < size_; ++other) {
      if (other == rank) result.before = result.all;
      result.all = combined(how, result.all, members_[other].values[slot]);
    }
    return result;
  }

  void pass_turn() noexcept {
    for (unsigned tries = 0; tries < size_; ++tries) {
      turn_ = (turn_ + step_) % size_;
      if (!members_[turn_].ended) break;
    }
    members_[turn_].has_turn.notify_one();
  }

  unsigned size_;
  unsigned step_;
  unsigned turn_;
  std::vector<member> members_{size_};
  std::mutex mutex_;
};

}  // namespace ferry::detail
