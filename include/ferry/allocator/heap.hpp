#pragma once

#include <ferry/allocator/any_allocator.hpp>
#include <ferry/allocator/block.hpp>
#include <ferry/allocator/handovers.hpp>
#include <ferry/allocator/supplier.hpp>
#include <ferry/allocator/timeline.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/core/chain.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/gauge.hpp>
#include <ferry/core/size.hpp>

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace ferry::detail {

struct heap_limits {
  std::size_t budget = 0;          ///< On the bytes in use. 0 is none.
  std::size_t retired = SIZE_MAX;  ///< A release that leaves more bytes retired waits for them.
};

/// The device memory, or the pinned buffers, of an engine and its forks. Buffers keep it alive.
///
/// Invariant: a released block's memory is used again only behind all work that any member, visitor
/// or foreign stream had queued by then. Where its own engine's stream is the only busy one and the
/// allocator keeps stream order, it goes back at once. Otherwise the block is retired with a fence
/// on each busy stream, and a later call collects it; so no stream waits for another on a free's
/// account. Only an allocator that reuses at once gets it back regardless, against a handover.
/// Only `trim` and the allocator itself wait for a stream under the lock. No deleter runs under it.
class heap final : public block_owner, public std::enable_shared_from_this<heap> {
 public:
  heap(const driver_ptr& device, std::unique_ptr<any_allocator> allocator, heap_limits limits,
       std::shared_ptr<gauge> usage = std::make_shared<gauge>())
      : driver_{device},
        supplier_{std::make_shared<supplier>(device, std::move(allocator))},
        limits_{limits},
        usage_{std::move(usage)},
        mutex_{supplier_->mutex} {}

  heap(const heap&) = delete;
  heap& operator=(const heap&) = delete;

  ~heap() {
    tear_down(*driver_, [this] {
      reclaim();
      handovers_.finish();
    });
    while (!retired_.empty()) retired_.pop_front().recycle();
  }

  /// A heap on another allocator, which counts in this one's usage and budget.
  [[nodiscard]] std::shared_ptr<heap> annex(std::unique_ptr<any_allocator> allocator) const {
    return std::make_shared<heap>(driver_, std::move(allocator), limits_, usage_);
  }

  void join(const timeline_ptr& member) {
    const std::lock_guard lock{mutex_};
    // Marked now, the work so far does not include what is queued later. Failing that, it can wait.
    handovers_.fence_lone();
    if (!members_.empty()) member->stamp_allocations();
    for (const timeline_ptr& earlier : members_) earlier->stamp_allocations();
    members_.push_back(member);
  }

  void leave(const timeline_ptr& member) noexcept {
    const std::lock_guard lock{mutex_};
    std::erase(members_, member);
  }

  /// Memory for later work on `stream`, which is `home`'s.
  block& allocate(const timeline_ptr& home, stream_ref stream, std::size_t bytes,
                  std::size_t alignment) {
    return make_room_for([&, this]() -> block& { return take(home, stream, bytes, alignment); });
  }

  /// A block of a user's memory. If it throws, the memory is still the user's.
  block& adopt(const timeline_ptr& home, void* data, std::size_t bytes,
               std::function<void(void*)>& deleter) {
    return make_room_for([&, this]() -> block& {
      const std::lock_guard lock{mutex_};
      check_budget(bytes);
      block& made = block::obtain();
      made.data = data;
      made.bytes = bytes;
      made.deleter = std::move(deleter);
      return enrol(made, home);
    });
  }

  /// Frees retired blocks, oldest first, as far as that takes no wait.
  void collect() {
    if (retired_bytes_ == 0) return;
    departures leaving;
    const std::lock_guard lock{mutex_};
    while (!retired_.empty() && with_users(retired_.front()).settle()) {
      const stream_ref stream = supplier_->idle_stream();
      free(unretire(), stream, leaving);
    }
  }

  /// Waits for the retired blocks and frees them, but for those that a capture still holds.
  /// False if there were none.
  [[gnu::cold]] bool reclaim() {
    departures leaving;
    std::unique_lock lock{mutex_};
    const std::size_t count = retired_.size();
    for (std::size_t i = 0; i < count && !retired_.empty(); ++i) {
      const stream_ref stream = supplier_->idle_stream();
      with_users(retired_.front());
      block& oldest = unretire();
      lock.unlock();
      bool finished = false;
      try {
        finished = oldest.wait();
      } catch (...) {
        lock.lock();
        retire(oldest);
        throw;
      }
      lock.lock();
      if (finished) {
        free(oldest, stream, leaving);
      } else {
        retire(oldest);
      }
    }
    supplier_->finish_frees();
    return count != 0;
  }

  /// Waits for retired blocks, then lets the allocator give back what it keeps.
  void trim() {
    reclaim();
    const std::lock_guard lock{mutex_};
    if (handovers_.finish()) supplier_->trim();
  }

  [[nodiscard]] gauge& usage() noexcept { return *usage_; }

  void release(block& released) noexcept override {
    if (driver_->inherited()) return;
    const timeline_ptr home = std::move(released.home);
    bool placed = false;
    try {
      const driver_scope scope{*driver_, "free"};
      if (observer* const checker = driver_->watcher(); checker != nullptr && !released.deleter)
        checker->destroy(released.data, released.bytes);
      free_or_retire(released, home);
      placed = true;
      if (retired_bytes_ > limits_.retired) reclaim();
    } catch (const std::exception&) {
      home->report(std::current_exception());
      if (placed) return;
      // A later call finds out who may be using it.
      const std::lock_guard lock{mutex_};
      released.home = home;
      retire(released);
    }
  }

  std::function<void(void*)> disown(block& leaving) override {
    return as_call("release", leaving.bytes, [&, this] { return hand_over(leaving); });
  }

  void used_on(block& used, stream_ref stream) override {
    as_call("used_on", 0, [&, this] {
      check_stream(*driver_, stream);
      const driver_scope scope{*driver_, "used_on"};
      if (driver_->capturing(stream))
        fail(errc::capture_refused, "a buffer must outlive the graphs that use it");
      fence queued = mark_foreign(driver_, stream);
      const std::lock_guard lock{mutex_};
      used.fences.push_back(std::move(queued));
      while (used.fences.size() > 1 && used.fences.front().ready())
        used.fences.erase(used.fences.begin());
    });
  }

  void visited_by(block& used, const timeline_ptr& visitor) override {
    const std::lock_guard lock{mutex_};
    if (const int peer = visitor->device().device(); peer != driver_->device()) {
      const driver_scope scope{*driver_};
      supplier_->open_to(peer);
    }
    // A timeline that nothing else holds is that of an engine which has finished and gone.
    std::erase_if(used.users, [](const timeline_ptr& user) { return user.use_count() == 1; });
    used.add_user(visitor);
  }

 private:
  /// Adopted blocks that are finished. Declared before a lock, it deletes them after it.
  struct departures : chain<block> {
    departures() = default;
    departures(const departures&) = delete;
    departures& operator=(const departures&) = delete;

    ~departures() {
      while (!empty()) {
        block& finished = pop_front();
        attempt([&] { finished.deleter(finished.data); });
        finished.recycle();
      }
    }
  };

  std::function<void(void*)> hand_over(block& leaving) {
    const driver_scope scope{*driver_, "release"};
    std::function<void(void*)> deleter = leaving.deleter;
    if (!deleter) {
      deleter = [from = supplier_, bytes = leaving.bytes,
                 alignment = leaving.alignment](void* data) {
        tear_down(from->device(), [&] {
          const std::lock_guard lock{from->mutex};
          from->deallocate(from->idle_stream(), data, bytes, alignment);
        });
      };
    }
    {
      const std::lock_guard lock{mutex_};
      add_members(leaving, leaving.home);
      leaving.add_user(leaving.home);
    }
    if (!leaving.wait())
      fail(errc::capture_refused, "a stream that may use the buffer cannot be waited for now");
    usage_->subtract(leaving.bytes);
    return deleter;
  }

  template <class Take>
  block& make_room_for(Take take) {
    collect();
    try {
      return take();
    } catch (const error& failure) {
      if (failure.code() != errc::out_of_memory || !reclaim()) throw;
    }
    return take();
  }

  void check_budget(std::size_t bytes) const {
    if (limits_.budget == 0 || bytes + usage_->level() <= limits_.budget) return;
    fail(errc::out_of_memory, "over options::device_budget, with ", usage_->level(), " of ",
         limits_.budget, " bytes in use");
  }

  block& take(const timeline_ptr& home, stream_ref stream, std::size_t bytes,
              std::size_t alignment) {
    const std::lock_guard lock{mutex_};
    // An arena's own refusal says more, and asking it costs nothing.
    const bool at_once = supplier_->reuses() == reuse::at_once;
    if (!at_once) check_budget(bytes);
    block& made = block::obtain();
    made.data = nullptr;
    made.bytes = bytes;
    made.alignment = alignment;
    try {
      made.data = supplier_->allocate(stream, bytes, alignment);
      if (made.data == nullptr)
        fail(errc::out_of_memory, "the allocator is out of memory, with ", usage_->level(),
             " bytes in use");
      if (at_once) {
        check_budget(bytes);
        handovers_.receive(*driver_, home, stream, made);
      }
    } catch (...) {
      if (made.data != nullptr) supplier_->deallocate(stream, made.data, bytes, alignment);
      made.recycle();
      throw;
    }
    if (observer* const checker = driver_->watcher()) checker->allocate(stream, made.data, bytes);
    return enrol(made, home);
  }

  block& enrol(block& made, const timeline_ptr& home) {
    made.owner = shared_from_this();
    made.home = home;
    usage_->add(made.bytes);
    return made;
  }

  void add_members(block& used, const timeline_ptr& except) {
    for (const timeline_ptr& member : members_) {
      if (member != except) used.add_user(member);
    }
  }

  void free_or_retire(block& released, const timeline_ptr& home) {
    departures leaving;
    const std::lock_guard lock{mutex_};
    add_members(released, home);
    const reuse rule = released.deleter ? reuse::when_done : supplier_->reuses();
    const auto free_on = [&, this](stream_ref stream) { free(released, stream, leaving); };
    if (rule == reuse::in_stream_order && released.settle() && home->with_stream(free_on)) return;
    if (rule == reuse::at_once && released.users.empty() && released.fences.empty() &&
        handovers_.add_lone(home) && home->with_stream(free_on))
      return;
    released.add_user(home);
    if (released.settle() || (rule == reuse::at_once && released.users.empty())) {
      const stream_ref stream = supplier_->idle_stream();
      handovers_.add(released);
      free_on(stream);
    } else {
      retire(released);
    }
  }

  /// Completes a retired block whose release failed.
  block& with_users(block& retired) {
    if (!retired.home) return retired;
    add_members(retired, retired.home);
    retired.add_user(retired.home);
    retired.home.reset();
    return retired;
  }

  void retire(block& busy) noexcept {
    retired_.push_back(busy);
    retired_bytes_ += busy.bytes;
  }

  block& unretire() noexcept {
    retired_bytes_ -= retired_.front().bytes;
    return retired_.pop_front();
  }

  void free(block& finished, stream_ref stream, departures& leaving) noexcept {
    usage_->subtract(finished.bytes);
    if (finished.deleter) {
      leaving.push_back(finished);
      return;
    }
    if (observer* const checker = driver_->watcher();
        checker != nullptr && supplier_->reuses() != reuse::at_once) {
      checker->deallocate(
          supplier_->reuses() == reuse::when_done ? std::nullopt : std::optional{stream},
          finished.data, finished.bytes);
    }
    supplier_->deallocate(stream, finished.data, finished.bytes, finished.alignment);
    finished.recycle();
  }

  driver_ptr driver_;
  std::shared_ptr<supplier> supplier_;
  heap_limits limits_;
  std::shared_ptr<gauge> usage_;
  std::mutex& mutex_;
  std::vector<timeline_ptr> members_;
  handovers handovers_;
  chain<block> retired_;
  std::atomic<std::size_t> retired_bytes_{0};
};

}  // namespace ferry::detail
