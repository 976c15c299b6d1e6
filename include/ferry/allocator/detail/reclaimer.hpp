#pragma once

// How freed memory is reclaimed.
//
// Invariant: the memory of a destroyed buffer is used again only behind all work that could use it
// and was queued before it was destroyed. That is the work of
//   - each call of any engine that was given the buffer;
//   - each stream named in `used_on`;
//   - if its address has escaped from ferry, all streams of its engine and the forks that run work
//     which ferry cannot see into.
// A free never touches an exposed stream, since another thread may be capturing it. It requests an
// event there instead, and `stream_state` says who records that. The block then waits in the queue
// of each such stream in turn, and no stream waits for another on a free's account.
//
// A stream whose engine makes no more calls would hold its blocks for ever. So once they have cost
// `growth_before_device_wait`, or memory has run out, one wait for the whole device frees them.

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/deferred_frees.hpp>
#include <ferry/allocator/detail/stream_set.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/finally.hpp>
#include <ferry/core/detail/intrusive_list.hpp>
#include <ferry/core/size.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// Decides when a freed block may go back to its allocator. It frees nothing, but puts such
/// blocks in `finished`. The memory manager's mutex guards it, and it never waits with that held.
///
/// If a call throws, each block is still in one of its lists, and a later call goes on with it.
class reclaimer {
 public:
  static constexpr std::size_t growth_before_recording = 32 * mib;
  static constexpr std::size_t growth_before_device_wait = 2048 * mib;

  /// With `at_once`, a block is finished as soon as its events are recorded, and keeps them.
  reclaimer(stream_set& streams, fork_rules forks, bool at_once) noexcept
      : streams_{streams}, forks_{forks}, at_once_{at_once} {}

  /// What it costs to defer a block. A small one costs more than its bytes: a record on the host,
  /// and the pool's time.
  static std::size_t cost_of(std::size_t bytes) noexcept { return std::max(bytes, 16 * kib); }

  /// Whether forks that were never given the block may have used it. It needs no mutex.
  [[nodiscard]] bool waits_for_forks(const block& used) const noexcept {
    return forks_.need_events() && used.escaped && streams_.forked();
  }

  /// Whether only the block's own engine can have used it.
  [[nodiscard]] bool used_at_home_only(const block& freed,
                                       const stream_state& home) const noexcept {
    if (!freed.uses.empty()) return false;
    const std::size_t engines = streams_.engine_count();
    return !waits_for_forks(freed) || engines <= (home.finished(stream_use::any_call) ? 0U : 1U);
  }

  /// Turns the calls that used the block into events. Its own engine's comes first, so that the
  /// block waits for that last, and can be freed in that stream's order. It needs no mutex.
  static void request_own_events(const block& used, use_list& uses) {
    uses.push_back(used.home, used.home_call.load(std::memory_order_relaxed), 0);
    uses.move_to_back(uses[0]);
    for (stream_use& use : uses) {
      if (use.call == 0) continue;
      // With the address, a kernel or a user may have gone on using it after that call.
      if (!use.stream->finished(used.escaped ? stream_use::any_call : use.call))
        use.event = use.stream->request();
      use.call = 0;
    }
  }

  void add(block& freed) noexcept {
    freed.free_number = ++frees_;
    freed.held_bytes = cost_of(freed.bytes);
    incoming_.push_back(freed);
  }

  /// Requests the events of the added blocks, and moves each to a queue or to `finished`.
  [[gnu::noinline]] void advance() {
    for (; !incoming_.empty(); move_first(incoming_))
      request_own_events(incoming_.front(), incoming_.front().uses);
    // Asking every fork for an event takes time, which many small blocks can share.
    if (at_once_ || deleter_waits_ || escaped_bytes_ >= streams_.engine_count() * 2 * kib)
      ask_forks();
    while (!moving_.empty()) {
      block& next = moving_.front();
      const bool done = drop_finished_uses(next);
      if (!done) waiting_.add(next);
      moving_.pop_front();
      if (done) finish(next);
    }
  }

  /// Moves on the blocks of a few streams whose events have come. True if it is time to wait for
  /// the whole device. `allocated` is the manager's running total, by `cost_of`.
  bool poll(std::size_t allocated) {
    std::size_t growth = 0;
    for (bool again = true; again; advance()) {
      growth = 0;
      waiting_.visit_queues(at_once_ ? SIZE_MAX : queues_a_poll, [&, this](auto& queue) {
        // An arena's placement must not depend on when their engines next call.
        if (at_once_) queue.first().uses.back().stream->try_to_record();
        if (!pop_finished(queue)) growth = std::max(growth, queue.growth(allocated));
      });
      again = at_once_ && !(moving_.empty() && incoming_.empty());
    }
    return growth >= growth_before_recording && !record_events() &&
           growth >= growth_before_device_wait;
  }

  /// Polls the blocks of every stream. False if no block has finished, and each waits for an event
  /// that is not recorded.
  [[gnu::cold]] bool poll_all() {
    advance();
    ask_forks();
    advance();
    record_events();
    bool on_their_way = false;
    waiting_.visit_queues(SIZE_MAX, [&, this](auto& queue) {
      on_their_way = (pop_finished(queue) && !queue.empty()) || on_their_way;
    });
    on_their_way = on_their_way || !moving_.empty();
    advance();
    return on_their_way || !finished.empty();
  }

  /// Whether a block of the allocator's waits for this stream alone.
  [[nodiscard]] bool waits_only_for(const stream_state& stream) const noexcept {
    const deferred_frees::queue* const queue = waiting_.find(stream);
    if (queue == nullptr || queue->empty()) return false;
    const block& last = queue->last();
    return last.uses.size() == 1 && last.dependents.empty() && !last.deleter && last.bytes != 0;
  }

  /// Takes out the block that `waits_only_for` has found.
  block& take_from(const stream_state& stream) noexcept {
    return waiting_.find(stream)->pop_last();
  }

  /// Completes the requested events that this thread may not record, by a wait for each device that
  /// has any. It unlocks `lock` meanwhile.
  [[gnu::cold]] void wait_for_devices(std::unique_lock<std::mutex>& lock) {
    use_list requested;
    for_each_stream([&](const stream_state_ptr& stream) {
      if (stream->has_requests()) requested.push_back(stream, 0, stream->begin_device_wait());
    });
    lock.unlock();
    const finally relock{[&] { lock.lock(); }};
    const driver* waited_for = nullptr;
    for (const stream_use& each : requested) {
      driver& device = each.stream->device();
      if (std::exchange(waited_for, &device) != &device) {
        const driver_scope scope{device};
        device.synchronize_device();
      }
      each.stream->end_device_wait(each.event);
    }
  }

  /// The number of the last block that was added.
  [[nodiscard]] std::uint64_t frees() const noexcept { return frees_; }

  /// Whether a block with that number or a lower one is still here.
  [[gnu::cold]] bool holds_blocks_up_to(std::uint64_t number) {
    bool found = !moving_.empty() || !finished.empty();
    for (const intrusive_list<block>* list : {&incoming_, &escaped_})
      found = found || (!list->empty() && list->front().free_number <= number);
    waiting_.visit_queues(SIZE_MAX, [&](const deferred_frees::queue& queue) {
      for (std::size_t i = 0; !found && i < queue.blocks().size(); ++i)
        found = queue.blocks()[i]->free_number <= number;
    });
    return found;
  }

  /// Gives up on every block, when the device is lost.
  [[gnu::cold]] void abandon() noexcept {
    waiting_.visit_queues(SIZE_MAX, [this](auto& queue) {
      while (!queue.empty()) moving_.push_back(queue.pop_last());
    });
    for (intrusive_list<block>* list : {&incoming_, &escaped_, &finished, &moving_}) {
      while (!list->empty()) {
        block& lost = list->pop_front();
        while (!lost.dependents.empty()) moving_.push_back(lost.dependents.pop_front());
        lost.recycle();
      }
    }
  }

  intrusive_list<block> finished;

 private:
  static constexpr std::size_t queues_a_poll = 8;

  void move_first(intrusive_list<block>& from) noexcept {
    block& next = from.pop_front();
    if (!waits_for_forks(next)) {
      moving_.push_back(next);
      return;
    }
    escaped_.push_back(next);
    escaped_bytes_ += next.held_bytes;
    deleter_waits_ = deleter_waits_ || next.deleter;
  }

  [[gnu::noinline]] void ask_forks() {
    if (escaped_.empty()) return;
    moving_.push_back(streams_.request_fork_events(escaped_, forks_));
    escaped_bytes_ = 0;
    deleter_waits_ = false;
  }

  [[nodiscard]] bool needs_completion(const block& freed) const noexcept {
    return !at_once_ || freed.deleter || !freed.dependents.empty();
  }

  /// False if the block must wait for its last use.
  bool drop_finished_uses(block& freed) const {
    if (needs_completion(freed)) return freed.uses.drop_completed();
    for (stream_use& use : freed.uses) {
      if (use.stream->recorded(use.event)) continue;
      freed.uses.move_to_back(use);
      return false;
    }
    return true;
  }

  /// False if the first block that is left waits for an event that is not recorded.
  [[gnu::noinline]] bool pop_finished(deferred_frees::queue& queue) {
    while (!queue.empty()) {
      const stream_use& use = queue.first().uses.back();
      if (!use.stream->recorded(use.event)) return false;
      if (needs_completion(queue.first()) && !use.stream->poll(use.event)) break;
      moving_.push_back(queue.pop_first());
    }
    return true;
  }

  void finish(block& done) noexcept {
    while (!done.dependents.empty()) moving_.push_back(done.dependents.pop_front());
    if (done.home) {
      finished.push_back(done);
    } else {
      done.recycle();
    }
  }

  template <class Visit>
  void for_each_stream(Visit visit) {
    streams_.for_each_engine(visit);
    waiting_.visit_queues(SIZE_MAX, [&](auto& queue) { visit(queue.first().uses.back().stream); });
  }

  /// Records the requested events that this thread may. False if others are left.
  [[gnu::cold]] bool record_events() {
    bool all = true;
    for_each_stream([&](const stream_state_ptr& stream) { all = stream->try_to_record() && all; });
    return all;
  }

  stream_set& streams_;
  fork_rules forks_;
  bool at_once_;
  std::uint64_t frees_ = 0;
  intrusive_list<block> incoming_;  ///< Their own events are yet to be requested.
  intrusive_list<block> escaped_;   ///< The forks' events are yet to be requested.
  std::size_t escaped_bytes_ = 0;
  bool deleter_waits_ = false;    ///< One of them is adopted, so a user would notice a delay.
  intrusive_list<block> moving_;  ///< They are on their way to a queue, or to `finished`.
  deferred_frees waiting_;
};

}  // namespace ferry::detail
