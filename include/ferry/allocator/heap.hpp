#pragma once

#include <ferry/allocator/any_allocator.hpp>
#include <ferry/allocator/block.hpp>
#include <ferry/allocator/timeline.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/core/chain.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/gauge.hpp>
#include <ferry/core/size.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <memory>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

namespace ferry::detail {

/// The device memory of an engine and its forks. Their buffers keep it alive.
///
/// Invariant: a released block goes back to the allocator only behind all work that any member,
/// visitor or foreign stream had queued by then. Where its own engine's stream is the only busy one
/// and the allocator keeps stream order, that is at once. Otherwise the block is retired with a
/// fence on each busy stream, and a later call collects it. No stream ever waits for another on a
/// free's account, and the lock is never held while waiting for one.
class heap final : public block_owner, public std::enable_shared_from_this<heap> {
 public:
  heap(driver_ptr device, std::unique_ptr<any_allocator> allocator, std::shared_ptr<gauge> usage,
       std::size_t budget)
      : driver_{std::move(device)},
        allocator_{std::move(allocator)},
        budget_{budget},
        usage_{std::move(usage)} {}

  heap(const heap&) = delete;
  heap& operator=(const heap&) = delete;

  ~heap() {
    // It fails when CUDA is gone, and then the memory is too.
    attempt([this] {
      const driver_scope scope{*driver_};
      reclaim();
      allocator_.reset();
    });
    while (!retired_.empty()) retired_.pop_front().recycle();
  }

  void join(const timeline_ptr& member) {
    const std::lock_guard lock{mutex_};
    members_.push_back(member);
  }

  void leave(const timeline_ptr& member) noexcept {
    const std::lock_guard lock{mutex_};
    std::erase(members_, member);
  }

  /// Memory for later work on `stream`, which is `home`'s.
  block& allocate(const timeline_ptr& home, stream_ref stream, std::size_t bytes,
                  std::size_t alignment) {
    collect();
    try {
      return take(home, stream, bytes, alignment);
    } catch (const error& failure) {
      if (failure.code() != errc::out_of_memory || !reclaim()) throw;
    }
    return take(home, stream, bytes, alignment);
  }

  /// Frees retired blocks, oldest first, as far as that takes no wait.
  void collect() {
    if (!has_retired_) return;
    const std::lock_guard lock{mutex_};
    while (!retired_.empty() && retired_.front().settle()) {
      const stream_ref stream = idle_stream();
      free(retired_.pop_front(), stream);
    }
    has_retired_ = !retired_.empty();
  }

  /// Waits for retired blocks, then lets the allocator give back what it keeps.
  void trim() {
    reclaim();
    const std::lock_guard lock{mutex_};
    allocator_->trim();
  }

  [[nodiscard]] gauge& usage() noexcept { return *usage_; }

  /// A heap on another allocator, which counts in this one's usage and budget.
  [[nodiscard]] std::shared_ptr<heap> annex(std::unique_ptr<any_allocator> allocator) const {
    return std::make_shared<heap>(driver_, std::move(allocator), usage_, budget_);
  }

  void release(block& released) noexcept override {
    const timeline_ptr home = released.home;
    try {
      const driver_scope scope{*driver_};
      const std::lock_guard lock{mutex_};
      free_or_retire(released, home);
    } catch (const std::exception&) {
      // Nothing is known of the work on the block, so it is never reused.
      home->report(std::current_exception());
    }
  }

  void used_on(block& used, stream_ref stream) override {
    check_backend(*driver_, backend_of(stream), "ferry::used_on: the stream");
    const driver_scope scope{*driver_};
    if (driver_->capturing(stream)) {
      fail(errc::capture_refused, "ferry::used_on: a buffer must outlive the graphs that use it");
    }
    fence queued{driver_, stream};
    const std::lock_guard lock{mutex_};
    std::erase_if(used.fences, [](const fence& earlier) { return earlier.ready(); });
    used.fences.push_back(std::move(queued));
  }

  void visited_by(block& used, const timeline_ptr& visitor) override {
    const std::lock_guard lock{mutex_};
    // A timeline that nothing else holds is that of an engine which has finished and gone.
    std::erase_if(used.users, [](const timeline_ptr& user) { return user.use_count() == 1; });
    used.add_user(visitor);
  }

 private:
  block& take(const timeline_ptr& home, stream_ref stream, std::size_t bytes,
              std::size_t alignment) {
    const std::lock_guard lock{mutex_};
    if (budget_ != 0 && bytes + usage_->level() > budget_) {
      fail(errc::out_of_memory, "over options::device_budget, with ", usage_->level(), " of ",
           budget_, " bytes in use");
    }
    block& made = block::obtain();
    made.data = nullptr;
    try {
      made.data = ask_allocator(stream, bytes, alignment);
      if (address_of(made.data) % alignment != 0) {
        fail(errc::invalid_argument, "the allocator ignored an alignment of ", alignment);
      }
      made.allocated = fence{driver_, stream};
    } catch (...) {
      if (made.data != nullptr) allocator_->deallocate(stream, made.data, bytes, alignment);
      made.recycle();
      throw;
    }
    made.owner = shared_from_this();
    made.home = home;
    made.bytes = bytes;
    made.alignment = alignment;
    made.known_allocated = false;
    usage_->add(bytes);
    return made;
  }

  void* ask_allocator(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    void* data = nullptr;
    try {
      data = allocator_->allocate(stream, bytes, alignment);
    } catch (const std::bad_alloc&) {
      data = nullptr;
    }
    if (data != nullptr) return data;
    fail(errc::out_of_memory, "the allocator is out of memory, with ", usage_->level(),
         " bytes in use");
  }

  void free_or_retire(block& released, const timeline_ptr& home) {
    for (const timeline_ptr& member : members_) {
      if (member != home) released.add_user(member);
    }
    if (allocator_->stream_ordered() && released.settle() &&
        home->with_stream([&](stream_ref stream) { free(released, stream); })) {
      return;
    }
    released.add_user(home);
    if (released.settle()) {
      free(released, idle_stream());
    } else {
      retired_.push_back(released);
      has_retired_ = true;
    }
  }

  stream_ref idle_stream() {
    if (!idle_stream_) idle_stream_ = make_stream(driver_);
    return idle_stream_.get();
  }

  void free(block& finished, stream_ref stream) noexcept {
    allocator_->deallocate(stream, finished.data, finished.bytes, finished.alignment);
    usage_->subtract(finished.bytes);
    finished.recycle();
  }

  /// Waits for the retired blocks and frees them, but for those that a capture still holds.
  /// False if there were none.
  [[gnu::cold]] bool reclaim() {
    std::unique_lock lock{mutex_};
    const std::size_t count = retired_.size();
    for (std::size_t i = 0; i < count && !retired_.empty(); ++i) {
      block& oldest = retired_.pop_front();
      lock.unlock();
      oldest.settle();
      for (const fence& busy : oldest.fences) busy.synchronize();
      lock.lock();
      if (oldest.settle()) {
        free(oldest, idle_stream());
      } else {
        retired_.push_back(oldest);
      }
    }
    has_retired_ = !retired_.empty();
    // It holds nothing but frees, and only past them may other streams have the memory.
    if (idle_stream_) driver_->synchronize(idle_stream_.get());
    return count != 0;
  }

  driver_ptr driver_;
  owned_stream idle_stream_;  ///< For frees that have nothing left to follow.
  std::unique_ptr<any_allocator> allocator_;
  std::size_t budget_;
  std::shared_ptr<gauge> usage_;
  std::mutex mutex_;
  std::vector<timeline_ptr> members_;
  chain<block> retired_;
  std::atomic<bool> has_retired_{false};
};

}  // namespace ferry::detail
