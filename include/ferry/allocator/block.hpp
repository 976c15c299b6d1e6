#pragma once

#include <ferry/allocator/timeline.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/core/chain.hpp>
#include <ferry/core/spin.hpp>
#include <ferry/memory/allocation.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace ferry::detail {

class block;

/// What a block goes back to.
class block_owner {
 public:
  virtual void release(block& released) noexcept = 0;
  virtual std::function<void(void*)> disown(block& leaving) = 0;
  virtual void used_on(block& used, stream_ref stream) = 0;
  /// An engine outside the owner's family queues work on the block.
  virtual void visited_by(block& used, const timeline_ptr& visitor) = 0;

 protected:
  ~block_owner() = default;
};

/// One allocation, and what must finish before it is reused.
class block final : public allocation {
 public:
  static block& obtain() {
    spares& list = spares::get();
    const std::lock_guard lock{list.mutex};
    return list.blocks.empty() ? *new block : list.blocks.pop_front();
  }

  void recycle() noexcept {
    home.reset();
    allocated = {};
    known_allocated.store(false, std::memory_order_relaxed);
    deleter = nullptr;
    users.clear();
    fences.clear();
    spares& list = spares::get();
    const std::lock_guard lock{list.mutex};
    list.blocks.push_back(*this);
  }

  void release() noexcept override {
    end_generation();
    const std::shared_ptr<block_owner> last_hold = std::move(owner);
    last_hold->release(*this);
  }

  std::function<void(void*)> disown() override {
    std::function<void(void*)> frees = owner->disown(*this);
    end_generation();
    owner.reset();
    recycle();
    return frees;
  }

  void used_on(stream_ref stream) override { owner->used_on(*this, stream); }

  void add_user(const timeline_ptr& user) {
    if (std::find(users.begin(), users.end(), user) == users.end()) users.push_back(user);
  }

  /// Turns users into fences where it can, and drops the fences that have passed.
  /// True when nothing is left to wait for.
  bool settle() {
    for (auto at = users.begin(); at != users.end();) {
      at = (*at)->mark(fences) ? users.erase(at) : at + 1;
    }
    while (!fences.empty() && fences.back().ready()) fences.pop_back();
    return users.empty() && fences.empty();
  }

  /// Blocks until it is so. False if a user's stream cannot be marked now.
  bool wait() {
    settle();
    for (const fence& busy : fences) busy.synchronize();
    return settle();
  }

  // Fixed while the buffer lives.
  std::shared_ptr<block_owner> owner;
  timeline_ptr home;  ///< The engine that allocated it. It is gone once it counts among the users.
  /// The point in that engine's stream from which the memory is this block's, if it was stamped.
  fence allocated;
  std::uint64_t serial = 0;            ///< Otherwise, its number among that engine's allocations.
  std::function<void(void*)> deleter;  ///< For adopted memory.
  void* data = nullptr;
  std::size_t bytes = 0;
  std::size_t alignment = 0;
  std::atomic<bool> known_allocated{false};

  // Guarded by the owner.
  std::vector<timeline_ptr> users;
  std::vector<fence> fences;
  block* next = nullptr;

 private:
  struct spares {
    static spares& get() {
      static auto* const list = new spares;  // never destroyed: buffers may be globals too
      return *list;
    }

    spin_lock mutex;
    chain<block> blocks;
  };

  /// Only the buffer's owner writes it.
  void end_generation() noexcept {
    generation.store(generation.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  }

  block() = default;
  ~block() = default;
};

}  // namespace ferry::detail
