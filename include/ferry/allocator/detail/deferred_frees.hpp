#pragma once

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/core/detail/intrusive_list.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace ferry::detail {

/// Freed blocks that wait for an event, in one queue for each stream. So a stalled stream holds
/// back only the blocks that it may use. A block waits for its last use, then moves on to the one
/// before. The memory manager's mutex guards it.
class deferred_frees {
 public:
  class queue {
   public:
    [[nodiscard]] bool empty() const noexcept { return blocks_.empty(); }
    [[nodiscard]] std::span<block* const> blocks() const noexcept {
      return {blocks_.data(), blocks_.size()};
    }

    /// The block whose event comes first, and one of those whose event comes last.
    [[nodiscard]] block& first() const noexcept { return *blocks_.front(); }
    [[nodiscard]] block& last() const noexcept { return *blocks_.back(); }

    void push(block& added) {
      blocks_.make_room(1);
      std::size_t at = blocks_.size();
      blocks_.extend(1);
      for (; at != 0 && comes_later(blocks_[(at - 1) / 2], &added); at = (at - 1) / 2)
        blocks_[at] = blocks_[(at - 1) / 2];
      blocks_[at] = &added;
      held_bytes_ += added.held_bytes;
    }

    block& pop_first() noexcept {
      const std::size_t left = blocks_.size() - 1;
      std::swap(blocks_.front(), blocks_.back());
      for (std::size_t at = 0, child = 1; child < left; at = child, child = 2 * at + 1) {
        if (child + 1 < left && comes_later(blocks_[child], blocks_[child + 1])) ++child;
        if (!comes_later(blocks_[at], blocks_[child])) break;
        std::swap(blocks_[at], blocks_[child]);
      }
      return pop_last();
    }

    block& pop_last() noexcept {
      block& taken = last();
      blocks_.pop_back();
      held_bytes_ -= taken.held_bytes;
      return taken;
    }

    /// How much the memory in use has grown because the first event is not recorded: the bytes
    /// allocated since, up to those of these blocks. `allocated` is the manager's running total.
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

    const stream_state* stream_ = nullptr;  ///< Only compared: the stream may be gone.
    queue* next_in_bucket_ = nullptr;
    scratch_vector<block*> blocks_;  ///< A binary heap.
    std::size_t held_bytes_ = 0;
    event_number unrecorded_ = 0;
    std::size_t allocated_then_ = 0;
    bool listed_ = false;
  };

  deferred_frees() = default;
  deferred_frees(const deferred_frees&) = delete;
  deferred_frees& operator=(const deferred_frees&) = delete;

  /// The queues must be empty.
  ~deferred_frees() { delete_empty_queues(); }

  /// If it throws, the block is in no queue.
  void add(block& waiting) {
    const stream_state& stream = *waiting.uses.back().stream;
    queue* const known = find(stream);
    queue& own = known != nullptr ? *known : new_queue(stream);
    own.push(waiting);
    if (!std::exchange(own.listed_, true)) listed_.push_back(own);
  }

  /// That stream's queue, or null. It lasts until the next `add`.
  [[nodiscard, gnu::noinline]] queue* find(const stream_state& stream) const noexcept {
    queue* found = buckets_.empty() ? nullptr : bucket_of(&stream);
    while (found != nullptr && found->stream_ != &stream) found = found->next_in_bucket_;
    return found;
  }

  /// Visits at most so many queues that have a block, those that were visited longest ago first.
  /// `visit` may not add a block.
  template <class Visit>
  void visit_queues(std::size_t most, Visit visit) {
    for (std::size_t left = listed_.size(); most != 0; --most) {
      queue* const next = rotate(left);  // NOLINT(misc-const-correctness): some visitors change it
      if (next == nullptr) return;
      visit(*next);
    }
  }

 private:
  /// Moves the next queue that has a block to the back of the list, and returns it. It looks at no
  /// more than `left` queues, and counts them off.
  [[gnu::noinline]] queue* rotate(std::size_t& left) noexcept {
    while (left != 0) {
      --left;
      queue& next = listed_.pop_front();
      next.listed_ = !next.empty();
      if (next.empty()) continue;
      listed_.push_back(next);
      return &next;
    }
    return nullptr;
  }

  [[nodiscard]] queue*& bucket_of(const stream_state* stream) const noexcept {
    return buckets_[hash_of(stream) % buckets_.size()];
  }

  void insert(queue& added) noexcept {
    added.next_in_bucket_ = std::exchange(bucket_of(added.stream_), &added);
    ++queue_count_;
  }

  /// Empty queues are kept until the table is full, so that a free seldom allocates.
  [[gnu::cold]] queue& new_queue(const stream_state& stream) {
    if (queue_count_ == buckets_.size()) {
      visit_queues(SIZE_MAX, [](const queue&) {});
      scratch_vector<queue*> resized;
      resized.assign(2 * listed_.size() + 64, nullptr);
      delete_empty_queues();
      buckets_.swap(resized);
      queue_count_ = 0;
      visit_queues(SIZE_MAX, [this](queue& kept) { insert(kept); });
    }
    auto* const made = new queue;
    made->stream_ = &stream;
    insert(*made);
    return *made;
  }

  /// It leaves the buckets dangling.
  [[gnu::cold]] void delete_empty_queues() noexcept {
    for (queue* next : buckets_) {
      while (next != nullptr) {
        const queue* const each = std::exchange(next, next->next_in_bucket_);
        if (each->empty()) delete each;
      }
    }
  }

  /// A hash table that owns the queues. A `std::map` would add 1.5 KB of code to every program.
  scratch_vector<queue*> buckets_;
  std::size_t queue_count_ = 0;
  intrusive_list<queue> listed_;  ///< Every queue that has a block, and some that had one.
};

}  // namespace ferry::detail
