#pragma once

#include <ferry/allocator/detail/any_allocator.hpp>
#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/reclaimer.hpp>
#include <ferry/allocator/detail/stream_set.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/finally.hpp>
#include <ferry/core/detail/peak_counter.hpp>
#include <ferry/core/detail/spin.hpp>
#include <ferry/core/error.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace ferry::detail {

/// What a `memory_manager` is made from.
struct manager_setup {
  std::unique_ptr<any_allocator>& allocator;  ///< The manager takes it.
  const std::shared_ptr<stream_set>& streams;
  fork_rules forks;
  std::size_t budget = 0;  ///< The most bytes in use. 0 sets no limit.
};

/// The device memory, or the pinned buffers, of an engine and its forks. Buffers keep it alive.
///
/// It gives a freed block back to the allocator when `reclaimer` says that all work on it is done.
/// `ordered_manager` and `at_once_manager` derive from it, for allocators that can have it sooner.
///
/// Only `trim` and the allocator itself wait for a stream with the mutex held, and no deleter runs
/// with it held.
class memory_manager : public block_owner, public std::enable_shared_from_this<memory_manager> {
 public:
  [[gnu::cold]] explicit memory_manager(const manager_setup& setup)
      : upstream_{std::make_shared<upstream>(setup.streams->device(), std::move(setup.allocator))},
        driver_{upstream_->device()},
        mutex_{upstream_->mutex},
        streams_{setup.streams},
        reuse_{upstream_->reuses()},
        forks_{setup.forks},
        budget_{setup.budget},
        freed_{*streams_, forks_, reuse_ == reuse::at_once} {}

  memory_manager(const memory_manager&) = delete;
  memory_manager& operator=(const memory_manager&) = delete;

  /// Owns a new manager. The last owner waits for its deferred blocks, and frees them.
  [[gnu::cold]] static std::shared_ptr<memory_manager> share(memory_manager* made) {
    return {made, &destroy};
  }

  /// A manager on another allocator, which counts in this one's usage and budget.
  [[nodiscard]] std::shared_ptr<memory_manager> with_allocator(
      std::unique_ptr<any_allocator> allocator) const {
    auto made = share(allocator->new_manager({allocator, streams_, forks_, budget_}));
    made->usage_ = usage_;
    return made;
  }

  /// Memory for later work on `stream`, which follows the earlier work of `home`.
  block& allocate(const stream_state_ptr& home, stream_ref stream, std::size_t bytes,
                  std::size_t alignment) {
    return make_room_for({home, stream, bytes, alignment});
  }

  /// A block of a user's memory. If it throws, the memory and the deleter are still the user's.
  block& adopt(const stream_state_ptr& home, void* data, std::size_t bytes,
               std::function<void(void*)>& deleter) {
    block& made = make_room_for({home, nullptr, bytes, 0, data});
    made.deleter = std::move(deleter);
    made.escape();
    return made;
  }

  /// Frees deferred blocks, as far as that takes no wait. True if those that are left have cost so
  /// much that it is time to wait for the whole device.
  bool collect() { return deferred_ != 0 && poll(); }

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
    trim_allocator();
  }

  /// Call it once a fork is in the stream set, so that it does not wait for work queued later, and
  /// before a stream is exposed, while any thread may still record an event on it.
  virtual void end_sole_use() {}

  /// Frees the blocks that wait for this engine alone, in the order of its stream, if the allocator
  /// allows that. Call it in one of that engine's calls, outside a capture.
  virtual void free_in_order(stream_state& /*engine*/) {}

  [[nodiscard]] reuse reuses() const noexcept { return reuse_; }
  [[nodiscard]] peak_counter& usage() noexcept { return *usage_; }

  void release(block& released) noexcept final {
    if (driver_.in_forked_child()) return;
    // The record may be recycled before this returns.
    const stream_state_ptr home = std::move(released.home);
    bool handed_over = false;
    try {
      const driver_scope scope{driver_, "free"};
      if (!released.deleter)
        driver_.notify({observation::kind::destroy, {}, released.data, released.bytes});
      handed_over = true;
      free_or_defer(released, home);
      if (forks_.host_memory) limit_idle_memory();
    } catch (...) {
      report_failed_free(home, handed_over ? nullptr : &released);
    }
  }

  void open_to(int peer) final {
    const driver_scope scope{driver_};
    const std::lock_guard lock{mutex_};
    upstream_->enable_peer_access(peer);
  }

 protected:
  struct request {
    const stream_state_ptr& home;
    stream_ref stream;
    std::size_t bytes;
    std::size_t alignment;
    void* adopted = nullptr;
  };

  [[gnu::cold, gnu::noinline]] virtual ~memory_manager() { freed_.abandon(); }

  void check_budget(std::size_t bytes) const {
    if (!over_budget(usage_->level(), bytes)) return;
    fail(errc::out_of_memory, "over options::device_budget, with ", usage_->level(), " of ",
         budget_, " bytes in use");
  }

  [[gnu::noinline]] void defer(block& busy, const stream_state_ptr& home) noexcept {
    busy.home = home;
    freed_.add(busy);
    deferred_bytes_ += busy.bytes;
    ++deferred_;
  }

  block& undefer(block& finished) noexcept {
    deferred_bytes_ -= finished.bytes;
    --deferred_;
    return finished;
  }

  /// Gives the memory to the allocator, and recycles the record.
  [[gnu::noinline]] void free(block& finished, stream_ref stream) noexcept {
    if (finished.bytes != 0) {
      usage_->subtract(finished.bytes);
      if (reuse_ != reuse::at_once) {
        driver_.notify({observation::kind::deallocate,
                        reuse_ == reuse::when_done ? std::nullopt : std::optional{stream},
                        finished.data, finished.bytes});
      }
      upstream_->deallocate(stream, finished.data, finished.bytes, finished.alignment);
    }
    finished.recycle();
  }

  // NOLINTBEGIN(readability-identifier-naming): they are private to the managers
  const std::shared_ptr<upstream> upstream_;
  driver& driver_;
  std::mutex& mutex_;
  const std::shared_ptr<stream_set> streams_;
  const reuse reuse_;
  const fork_rules forks_;
  const std::size_t budget_;
  reclaimer freed_;
  std::atomic<std::size_t> deferred_{0};  ///< The blocks that `freed_` has.
  std::atomic<std::size_t> deferred_bytes_{0};
  // NOLINTEND(readability-identifier-naming)

 private:
  // Hooks for derived managers, which are called with the mutex held.

  /// Frees a block that only `home` has used, if that needs no event.
  virtual bool try_free_now(block& /*released*/, const stream_state_ptr& /*home*/) { return false; }
  /// A block of `home` has just been deferred.
  virtual void on_deferred(stream_state& /*home*/) {}
  /// A deferred block is about to go back to the allocator.
  virtual void on_finished(block& /*finished*/) {}
  /// The allocator has given `made` its memory. It is called only for `reuse::at_once` and for
  /// host memory.
  virtual void on_allocated(const block& /*made*/, const request& /*wanted*/) {}
  /// The allocator has refused a request, and the manager is about to wait for deferred blocks.
  virtual void on_exhausted() {}
  /// Waits for all work on memory that the allocator has back.
  virtual void finish_reuse() {}

  // Hooks that are called without the mutex.

  /// Follows each free of host memory.
  virtual void limit_idle_memory() {}

  [[gnu::cold]] virtual void trim_allocator() {
    const std::lock_guard lock{mutex_};
    finish_reuse();
    upstream_->trim();
  }

  template <class>
  friend struct buffer_calls;

  /// How often an allocation waits anew for memory that others took and freed in the meantime.
  static constexpr int most_rounds = 16;

  /// A destructor could not do this, because it calls hooks of the derived manager.
  [[gnu::cold]] static void destroy(memory_manager* unused) noexcept {
    tear_down(unused->driver_, [unused] {
      unused->reclaim();
      unused->finish_reuse();
    });
    delete unused;
  }

  [[nodiscard]] bool over_budget(std::size_t in_use, std::size_t more) const noexcept {
    return budget_ != 0 && in_use + more > budget_;
  }

  block& make_room_for(const request& wanted) {
    // Host memory has a limit of its own, which a free enforces.
    if (collect() && !forks_.host_memory) collect_after_device_wait();
    std::unique_lock lock{mutex_};
    try {
      return take(wanted);
    } catch (const error& failure) {
      if (failure.code() != errc::out_of_memory || !memory_is_coming_back(wanted)) throw;
    }
    return wait_for_room(wanted, lock);
  }

  [[gnu::noinline]] block& take(const request& wanted) {
    // An arena's own refusal says more, so its budget is checked afterwards.
    if (reuse_ != reuse::at_once || wanted.adopted != nullptr) check_budget(wanted.bytes);
    block& made = block::obtain();
    made.data = wanted.adopted;
    made.bytes = wanted.bytes;
    made.alignment = wanted.alignment;
    if (wanted.adopted == nullptr) ask_allocator(made, wanted);
    made.escaped.store(forks_.host_memory, std::memory_order_relaxed);
    made.owner = shared_from_this();
    made.home = wanted.home;
    made.allocating_call = wanted.home->call();
    made.home_call.store(made.allocating_call, std::memory_order_relaxed);
    usage_->add(made.bytes);
    allocated_ += reclaimer::cost_of(made.bytes);
    return made;
  }

  /// If it throws, it has recycled `made`.
  void ask_allocator(block& made, const request& wanted) {
    try {
      made.data = upstream_->allocate(wanted.stream, made.bytes, made.alignment);
      if (made.data == nullptr)
        fail(errc::out_of_memory, "the allocator is out of memory, with ", usage_->level(),
             " bytes in use");
      if (reuse_ == reuse::at_once || forks_.host_memory) on_allocated(made, wanted);
    } catch (...) {
      if (made.data != nullptr)
        upstream_->deallocate(wanted.stream, made.data, made.bytes, made.alignment);
      made.recycle();
      throw;
    }
    driver_.notify({observation::kind::allocate, wanted.stream, made.data, made.bytes});
  }

  /// Tries again as blocks come back, so that it waits for a stalled one only if it needs that.
  [[gnu::cold]] block& wait_for_room(const request& wanted, std::unique_lock<std::mutex>& lock) {
    std::uint64_t last = freed_.frees();
    for (int round = 0;;) {
      wait_for_a_block(lock);
      upstream_->finish_frees();
      try {
        return take(wanted);
      } catch (const error& failure) {
        if (failure.code() != errc::out_of_memory) throw;
        const bool by_budget = over_budget(usage_->level(), wanted.bytes);
        const bool more = memory_is_coming_back(wanted);
        if (!by_budget && freed_.holds_blocks_up_to(last)) continue;
        if ((!by_budget && ++round == most_rounds) || !more) throw;
        last = freed_.frees();
      }
    }
  }

  /// Whether a wait might free enough memory for a request that has just been refused.
  [[gnu::cold]] bool memory_is_coming_back(const request& wanted) {
    if (over_budget(usage_->level(), wanted.bytes))
      return deferred_ != 0 && !over_budget(usage_->level() - deferred_bytes_, wanted.bytes);
    on_exhausted();
    return deferred_ != 0 || upstream_->finish_frees();
  }

  /// Returns once any block has been freed, or if none is deferred.
  [[gnu::cold]] void wait_for_a_block(std::unique_lock<std::mutex>& lock) {
    const std::uint64_t before = freed_.frees() - deferred_;
    const std::size_t in_use = usage_->level();
    for (backoff pause; deferred_ != 0;) {
      {
        pending_deleters deleters;
        const finally unlock{[&] { lock.unlock(); }};
        if (!freed_.poll_all()) freed_.wait_for_devices(lock);
        free_finished(deleters);
      }
      lock.lock();
      if (freed_.frees() - deferred_ != before || usage_->level() < in_use) return;
      lock.unlock();
      pause();
      lock.lock();
    }
  }

  [[gnu::cold]] void collect_after_device_wait() {
    std::unique_lock lock{mutex_};
    freed_.wait_for_devices(lock);
    lock.unlock();
    collect();
  }

  [[gnu::noinline]] bool poll() {
    pending_deleters deleters;
    const std::lock_guard lock{mutex_};
    const bool overdue = freed_.poll(allocated_);
    free_finished(deleters);
    return overdue;
  }

  /// If it throws, the block is deferred.
  void free_or_defer(block& released, const stream_state_ptr& home) {
    pending_deleters deleters;
    const std::lock_guard lock{mutex_};
    if (!released.deleter && freed_.used_at_home_only(released, *home) &&
        try_free_now(released, home))
      return;
    defer(released, home);
    freed_.advance();
    on_deferred(*home);
    free_finished(deleters);
  }

  /// Keeps the current exception for the engine's next call, which also deals with `unplaced`.
  [[gnu::cold]] void report_failed_free(const stream_state_ptr& home, block* unplaced) noexcept {
    home->report(std::current_exception());
    const std::lock_guard lock{mutex_};
    if (unplaced != nullptr) defer(*unplaced, home);
  }

  [[gnu::noinline]] void free_finished(pending_deleters& deleters) {
    while (!freed_.finished.empty()) {
      block& next = freed_.finished.front();
      const bool adopted = static_cast<bool>(next.deleter);
      const stream_ref stream = adopted ? nullptr : upstream_->idle_stream();
      if (!adopted) on_finished(next);
      undefer(freed_.finished.pop_front());
      if (adopted) {
        usage_->subtract(next.bytes);
        deleters.push_back(next);
      } else {
        free(next, stream);
      }
    }
  }

  std::shared_ptr<peak_counter> usage_ = std::make_shared<peak_counter>();
  std::size_t allocated_ = 0;  ///< A running total, by `reclaimer::cost_of`.
};

}  // namespace ferry::detail
