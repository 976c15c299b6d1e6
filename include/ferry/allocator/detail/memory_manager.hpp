#pragma once

#include <ferry/allocator/detail/any_allocator.hpp>
#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/reclaimer.hpp>
#include <ferry/allocator/detail/reuse_events.hpp>
#include <ferry/allocator/detail/stream_set.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/allocator/detail/upstream.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/finally.hpp>
#include <ferry/core/detail/intrusive_list.hpp>
#include <ferry/core/detail/peak_counter.hpp>
#include <ferry/core/detail/spin.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace ferry::detail {

struct memory_rules {
  fork_use forks = fork_use::raw_addresses;
  std::size_t budget = 0;  ///< On the bytes in use. 0 is none.
  /// If set, a free brings the deferred memory under this, and the cached memory too, and waits if
  /// it must. An allocation then waits only when it would fail.
  std::optional<std::size_t> idle_limit = std::nullopt;
};

/// The device memory, or the pinned buffers, of an engine and its forks. Buffers keep it alive.
///
/// `reclaimer` says when a freed block may go back to the allocator. Only `trim` and the allocator
/// itself wait for a stream with the mutex held, and no deleter runs with it held.
class memory_manager final : public block_owner,
                             public std::enable_shared_from_this<memory_manager> {
 public:
  memory_manager(const driver_ptr& device, std::unique_ptr<any_allocator> allocator,
                 const std::shared_ptr<stream_set>& streams, memory_rules rules,
                 std::shared_ptr<peak_counter> usage = std::make_shared<peak_counter>())
      : driver_{device},
        reuse_events_{allocator->make_reuse_events()},
        upstream_{std::make_shared<upstream>(device, std::move(allocator))},
        reuse_{upstream_->reuses()},
        streams_{streams},
        rules_{rules},
        usage_{std::move(usage)},
        mutex_{upstream_->mutex},
        freed_{streams, rules.forks, reuse_ == reuse::at_once} {}

  memory_manager(const memory_manager&) = delete;
  memory_manager& operator=(const memory_manager&) = delete;

  ~memory_manager() {
    tear_down(*driver_, [this] {
      reclaim();
      if (reuse_events_) reuse_events_->finish();
    });
    freed_.abandon();
  }

  /// A memory_manager on another allocator, which counts in this one's usage and budget.
  [[nodiscard]] std::shared_ptr<memory_manager> with_allocator(
      std::unique_ptr<any_allocator> allocator) const {
    return std::make_shared<memory_manager>(driver_, std::move(allocator), streams_, rules_,
                                            usage_);
  }

  /// Call it once a fork is in the stream set, so that it does not wait for work queued later, and
  /// before a stream is exposed, while any thread may still record an event on it.
  void end_sole_use() {
    if (!reuse_events_) return;
    const std::lock_guard lock{mutex_};
    reuse_events_->end_sole_use();
  }

  /// Memory for later work on `stream`, which follows the earlier work of `home`.
  block& allocate(const stream_state_ptr& home, stream_ref stream, std::size_t bytes,
                  std::size_t alignment) {
    return make_room_for({home, stream, bytes, alignment});
  }

  /// A block of a user's memory. If it throws, the memory is still the user's.
  block& adopt(const stream_state_ptr& home, void* data, std::size_t bytes,
               std::function<void(void*)>& deleter) {
    return make_room_for({home, nullptr, bytes, 0, data, &deleter});
  }

  /// Frees deferred blocks, as far as that takes no wait. True if those that are left have cost so
  /// much that it is time to wait for the whole device.
  bool collect() {
    if (deferred_ == 0) return false;
    pending_deleters leaving;
    const std::lock_guard lock{mutex_};
    const bool overdue = freed_.poll(allocated_);
    free_finished(leaving);
    return overdue;
  }

  /// Frees the blocks that wait for this engine alone, in the order of its stream. Call it in one
  /// of that engine's calls, outside a capture.
  void free_in_order(stream_state& engine) {
    if (reuse_ != reuse::in_stream_order || deferred_ == 0) return;
    const std::lock_guard lock{mutex_};
    while (freed_.waits_only_for(engine)) {
      block& next = freed_.take_from(engine);
      engine.withdraw(next.uses.back().event);
      engine.note_free_in_order();
      free(undefer(next), engine.handle());
    }
  }

  /// Waits for the blocks that are deferred now, and frees them. If the budget refuses `room` more
  /// bytes, it waits only until they fit.
  [[gnu::cold]] void reclaim(std::optional<std::size_t> room = std::nullopt) {
    std::unique_lock lock{mutex_};
    const std::uint64_t last = freed_.frees();
    const auto refused = [&, this] { return room && over_budget(usage_->level(), *room); };
    const bool by_budget = refused();
    do {
      wait_for_a_block(lock);
    } while (freed_.holds_blocks_up_to(last) && (!by_budget || refused()));
    upstream_->finish_frees();
  }

  /// Waits for deferred blocks, then lets the allocator give back what it keeps.
  void trim() {
    reclaim();
    upstream_->keep_at_most(0);
    const std::lock_guard lock{mutex_};
    if (reuse_events_) reuse_events_->finish();
    upstream_->trim();
  }

  [[nodiscard]] peak_counter& usage() noexcept { return *usage_; }

  void release(block& released) noexcept override {
    if (driver_->inherited()) return;
    const stream_state_ptr home = std::move(released.home);
    bool placed = false;
    try {
      const driver_scope scope{*driver_, "free"};
      if (!released.deleter)
        driver_->notify({observation::kind::destroy, {}, released.data, released.bytes});
      placed = true;
      free_or_defer(released, home);
      if (rules_.idle_limit) keep_under(*rules_.idle_limit);
    } catch (...) {
      home->report(std::current_exception());
      if (placed) return;
      // A later call finds out who may be using it.
      const std::lock_guard lock{mutex_};
      released.home = home;
      defer(released);
    }
  }

  std::function<void(void*)> disown(block& leaving) override {
    return as_call("release", leaving.bytes, [&, this] { return hand_over(leaving); });
  }

  void used_on(block& used, stream_ref stream) override {
    as_call("used_on", 0, [&, this] {
      const driver_scope scope{*driver_, "used_on"};
      check_stream(*driver_, stream);
      if (driver_->capturing(stream))
        fail(errc::capture_refused, "a buffer must outlive the graphs that use it");
      const stream_state_ptr named = streams_->named(stream);
      const driver_scope its_own{named->device()};
      used.add_use(named, 0, named->record(stream));
    });
  }

  stream_state_ptr state_of(stream_ref stream) override {
    const driver_scope scope{*driver_};
    if (driver_->capturing(stream)) return std::make_shared<stream_state>(driver_, stream, true);
    stream_state_ptr named = streams_->named(stream);
    const driver_scope its_own{named->device()};
    if (named->has_requests()) named->record(stream);
    return named;
  }

  void open_to(int peer) override {
    const driver_scope scope{*driver_};
    const std::lock_guard lock{mutex_};
    upstream_->open_to(peer);
  }

 private:
  /// How often an allocation waits anew for memory that others took and freed in the meantime.
  static constexpr int most_rounds = 16;

  struct demand {
    const stream_state_ptr& home;
    stream_ref stream;
    std::size_t bytes;
    std::size_t alignment;
    void* adopted = nullptr;
    std::function<void(void*)>* deleter = nullptr;
  };

  [[gnu::cold]] std::function<void(void*)> hand_over(block& leaving) {
    const driver_scope scope{*driver_, "release"};
    std::function<void(void*)> deleter = leaving.deleter;
    if (!deleter) {
      deleter = [from = upstream_, bytes = leaving.bytes,
                 alignment = leaving.alignment](void* data) {
        tear_down(from->device(), [&] {
          const std::lock_guard lock{from->mutex};
          from->deallocate(from->idle_stream(), data, bytes, alignment);
        });
      };
    }
    freed_.wait_for_uses(leaving);
    usage_->subtract(leaving.bytes);
    return deleter;
  }

  block& make_room_for(const demand& wanted) {
    if (collect() && !rules_.idle_limit) {
      std::unique_lock lock{mutex_};
      wait_for_device(lock);
      lock.unlock();
      collect();
    }
    std::unique_lock lock{mutex_};
    try {
      return take(wanted);
    } catch (const error& failure) {
      if (failure.code() != errc::out_of_memory || !await_more(wanted)) throw;
    }
    return wait_for_room(wanted, lock);
  }

  /// Tries again as blocks come back, so that it waits for a stalled one only if it needs that.
  [[gnu::cold]] block& wait_for_room(const demand& wanted, std::unique_lock<std::mutex>& lock) {
    std::uint64_t last = freed_.frees();
    for (int round = 0;;) {
      wait_for_a_block(lock);
      upstream_->finish_frees();
      try {
        return take(wanted);
      } catch (const error& failure) {
        if (failure.code() != errc::out_of_memory) throw;
        const bool by_budget = over_budget(usage_->level(), wanted.bytes);
        const bool more = await_more(wanted);
        if (!by_budget && freed_.holds_blocks_up_to(last)) continue;
        if ((!by_budget && ++round == most_rounds) || !more) throw;
        last = freed_.frees();
      }
    }
  }

  /// After a refusal: whether memory is on its way back that might end it.
  [[gnu::cold]] bool await_more(const demand& wanted) {
    if (over_budget(usage_->level(), wanted.bytes))
      return deferred_ != 0 && !over_budget(usage_->level() - deferred_bytes_, wanted.bytes);
    // An empty block stands for what the allocator has back in the order of a busy stream.
    if (reuse_ == reuse::in_stream_order) {
      streams_->for_each_engine([this](const stream_state_ptr& engine) {
        if (!engine->take_frees_in_order()) return;
        block& stand_in = block::obtain();
        stand_in.home = engine;
        stand_in.home_call = stream_use::any_call;
        defer(stand_in);
      });
    }
    return deferred_ != 0 || upstream_->finish_frees();
  }

  /// Returns once any block has been freed, or if none is deferred.
  [[gnu::cold]] void wait_for_a_block(std::unique_lock<std::mutex>& lock) {
    const std::uint64_t before = freed_.frees() - deferred_;
    const std::size_t in_use = usage_->level();
    for (backoff pause; deferred_ != 0;) {
      {
        pending_deleters leaving;
        const finally unlock{[&] { lock.unlock(); }};
        if (!freed_.poll_all()) wait_for_device(lock);
        free_finished(leaving);
      }
      lock.lock();
      if (freed_.frees() - deferred_ != before || usage_->level() < in_use) return;
      lock.unlock();
      pause();
      lock.lock();
    }
  }

  /// Completes the events that nobody here may record.
  [[gnu::cold]] void wait_for_device(std::unique_lock<std::mutex>& lock) {
    const std::vector<stream_use> requested = freed_.begin_device_wait();
    lock.unlock();
    const finally relock{[&] { lock.lock(); }};
    reclaimer::wait_for_devices(requested);
  }

  void keep_under(std::size_t limit) {
    if (deferred_bytes_ > limit) collect();
    if (deferred_bytes_ > limit) reclaim();
    upstream_->keep_at_most(limit);
  }

  [[nodiscard]] bool over_budget(std::size_t in_use, std::size_t more) const noexcept {
    return rules_.budget != 0 && in_use + more > rules_.budget;
  }

  void check_budget(std::size_t bytes) const {
    if (!over_budget(usage_->level(), bytes)) return;
    fail(errc::out_of_memory, "over options::device_budget, with ", usage_->level(), " of ",
         rules_.budget, " bytes in use");
  }

  block& take(const demand& wanted) {
    // An arena's own refusal says more, and asking it costs nothing.
    if (!reuse_events_ || wanted.adopted != nullptr) check_budget(wanted.bytes);
    block& made = block::obtain();
    made.data = wanted.adopted;
    made.bytes = wanted.bytes;
    made.alignment = wanted.alignment;
    if (wanted.adopted != nullptr) {
      made.deleter = std::move(*wanted.deleter);
    } else {
      allocate(made, wanted);
    }
    made.escaped.store(wanted.adopted != nullptr || rules_.forks == fork_use::any ||
                           rules_.forks == fork_use::borrows,
                       std::memory_order_relaxed);
    made.owner = shared_from_this();
    made.home = wanted.home;
    made.allocating_call = wanted.home->call();
    made.home_call.store(made.allocating_call, std::memory_order_relaxed);
    usage_->add(made.bytes);
    allocated_ += reclaimer::weight_of(made.bytes);
    return made;
  }

  void allocate(block& made, const demand& wanted) {
    try {
      made.data = upstream_->allocate(wanted.stream, made.bytes, made.alignment);
      if (made.data == nullptr)
        fail(errc::out_of_memory, "the allocator is out of memory, with ", usage_->level(),
             " bytes in use");
      if (reuse_events_) {
        check_budget(made.bytes);
        reuse_events_->receive(wanted.home, wanted.stream, made);
      }
    } catch (...) {
      if (made.data != nullptr)
        upstream_->deallocate(wanted.stream, made.data, made.bytes, made.alignment);
      made.recycle();
      throw;
    }
    driver_->notify({observation::kind::allocate, wanted.stream, made.data, made.bytes});
  }

  /// If it throws, the block is deferred.
  void free_or_defer(block& released, const stream_state_ptr& home) {
    pending_deleters leaving;
    const std::lock_guard lock{mutex_};
    if (!released.deleter && freed_.used_at_home_only(released, *home) &&
        free_at_once(released, home))
      return;
    released.home = home;
    defer(released);
    freed_.advance();
    if (reuse_ == reuse::in_stream_order && freed_.waits_only_for(*home)) {
      home->free_if_private(
          [&, this](stream_ref stream) { free(undefer(freed_.take_from(*home)), stream); });
    }
    free_finished(leaving);
  }

  /// Frees a block that only its own engine has used, if that needs no event.
  bool free_at_once(block& released, const stream_state_ptr& home) {
    const bool alone = streams_->engine_count() == 1;
    if (reuse_ == reuse::in_stream_order) {
      // A fork should not have to wait for this stream to get a block whose work is done.
      return (alone || !home->finished(released.home_call)) &&
             home->free_if_private([&, this](stream_ref stream) { free(released, stream); });
    }
    if (!reuse_events_) return false;
    if (!home->finished(released.escaped ? stream_use::any_call : released.home_call.load())) {
      if (!alone || home->exposed()) return false;
      stream_state_ptr& sole_user = reuse_events_->sole_user;
      if (!sole_user) sole_user = home;
      if (sole_user != home) return false;
    }
    free(released, home->handle());
    return true;
  }

  void defer(block& busy) noexcept {
    freed_.add(busy);
    deferred_bytes_ += busy.bytes;
    ++deferred_;
  }

  block& undefer(block& finished) noexcept {
    deferred_bytes_ -= finished.bytes;
    --deferred_;
    return finished;
  }

  void free_finished(pending_deleters& leaving) {
    while (!freed_.finished.empty()) {
      block& next = freed_.finished.front();
      const bool adopted = static_cast<bool>(next.deleter);
      const stream_ref stream = adopted ? nullptr : upstream_->idle_stream();
      if (reuse_events_ && !adopted) reuse_events_->add(next);
      undefer(freed_.finished.pop_front());
      if (adopted) {
        usage_->subtract(next.bytes);
        leaving.push_back(next);
      } else {
        free(next, stream);
      }
    }
  }

  void free(block& finished, stream_ref stream) noexcept {
    if (finished.bytes != 0) {
      usage_->subtract(finished.bytes);
      if (!reuse_events_) {
        driver_->notify({observation::kind::deallocate,
                         reuse_ == reuse::when_done ? std::nullopt : std::optional{stream},
                         finished.data, finished.bytes});
      }
      upstream_->deallocate(stream, finished.data, finished.bytes, finished.alignment);
    }
    finished.recycle();
  }

  driver_ptr driver_;
  std::unique_ptr<reuse_events> reuse_events_;  ///< Null unless the allocator reuses at once.
  std::shared_ptr<upstream> upstream_;
  reuse reuse_;
  std::shared_ptr<stream_set> streams_;
  memory_rules rules_;
  std::shared_ptr<peak_counter> usage_;
  std::mutex& mutex_;
  reclaimer freed_;
  std::size_t allocated_ = 0;
  std::atomic<std::size_t> deferred_{0};  ///< The blocks that `freed_` has.
  std::atomic<std::size_t> deferred_bytes_{0};
};

}  // namespace ferry::detail
