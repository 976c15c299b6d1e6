#pragma once

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/core/detail/intrusive_list.hpp>
#include <ferry/core/size.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace ferry::detail {

/// Freed blocks that wait for an event, in one queue for each stream. So a stalled stream holds
/// back only the blocks that it may use. A block waits for its last use, then moves on to the one
/// before. The heap's mutex guards it.
class deferred_frees {
 public:
  class queue {
   public:
    [[nodiscard]] bool empty() const noexcept { return blocks_.empty(); }
    [[nodiscard]] const std::vector<block*>& blocks() const noexcept { return blocks_; }

    /// The block whose event comes first, and one of those whose event comes last.
    [[nodiscard]] block& first() const noexcept { return *blocks_.front(); }
    [[nodiscard]] block& last() const noexcept { return *blocks_.back(); }

    block& pop_first() noexcept {
      std::pop_heap(blocks_.begin(), blocks_.end(), comes_later);
      return pop_last();
    }

    block& pop_last() noexcept {
      block& taken = last();
      blocks_.pop_back();
      held_bytes_ -= taken.held_bytes;
      return taken;
    }

    /// The memory that it has cost so far that the first event is not recorded: what was allocated
    /// since, as far as these blocks could have served. `allocated` is the heap's running total.
    std::size_t growth(std::size_t allocated) noexcept {
      const event_number event = first().uses.back().event;
      if (std::exchange(unrecorded_, event) != event) allocated_then_ = allocated;
      return std::min(allocated - allocated_then_, held_bytes_);
    }

    queue* next = nullptr;

   private:
    friend class deferred_frees;

    static bool comes_later(const block* a, const block* b) noexcept {
      return a->uses.back().event > b->uses.back().event;
    }

    std::vector<block*> blocks_;  ///< A binary heap.
    std::size_t held_bytes_ = 0;
    event_number unrecorded_ = 0;
    std::size_t allocated_then_ = 0;
    bool listed_ = false;
  };

  /// If it throws, the block is in no queue.
  void add(block& waiting) {
    if (queues_.size() >= sweep_at_) sweep();
    queue& own = queues_[waiting.uses.back().stream.get()];
    own.blocks_.push_back(&waiting);
    std::push_heap(own.blocks_.begin(), own.blocks_.end(), queue::comes_later);
    own.held_bytes_ += waiting.held_bytes;
    if (!std::exchange(own.listed_, true)) listed_.push_back(own);
  }

  /// That stream's queue, or null. It lasts until the next `add`.
  [[nodiscard]] queue* find(const stream_state& stream) noexcept {
    const auto found = queues_.find(&stream);
    return found == queues_.end() ? nullptr : &found->second;
  }

  /// Visits at most so many queues that have a block, those that were visited longest ago first.
  /// `visit` may not add a block.
  template <class Visit>
  void visit_queues(std::size_t most, Visit visit) {
    for (std::size_t left = listed_.size(); left != 0 && most != 0; --left) {
      queue& next = listed_.pop_front();
      next.listed_ = !next.empty();
      if (next.empty()) continue;
      listed_.push_back(next);
      --most;
      visit(next);
    }
  }

 private:
  /// Empty queues are kept, so that a free seldom allocates. Their streams may be gone.
  [[gnu::cold]] void sweep() noexcept {
    visit_queues(SIZE_MAX, [](const queue&) {});
    for (auto at = queues_.begin(); at != queues_.end();)
      at = at->second.listed_ ? std::next(at) : queues_.erase(at);
    sweep_at_ = 2 * queues_.size() + 64;
  }

  std::map<const stream_state*, queue> queues_;
  intrusive_list<queue> listed_;  ///< Every queue that has a block, and some that had one.
  std::size_t sweep_at_ = 64;
};

}  // namespace ferry::detail
