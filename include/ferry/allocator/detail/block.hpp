#pragma once

#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/intrusive_list.hpp>
#include <ferry/core/detail/spin.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/allocation.hpp>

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
  /// The state of a stream that a user names now. It records the event that blocks wait for there.
  virtual stream_state_ptr state_of(stream_ref stream) = 0;
  /// Lets another device's copies reach the memory directly, if the allocator can.
  virtual void open_to(int peer) = 0;

 protected:
  ~block_owner() = default;
};

/// Work on one stream that may touch a block.
struct stream_use {
  static constexpr call_number any_call = UINT64_MAX;

  stream_state_ptr stream;
  call_number call = 0;    ///< The last call that queued such work. 0 once `event` follows it.
  event_number event = 0;  ///< All such work but that of `call` precedes this.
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
    escaped.store(false, std::memory_order_relaxed);
    bytes = 0;
    deleter = nullptr;
    uses.clear();
    compact_at_ = few_uses;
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

  /// Any thread may call it while the buffer lives. It takes constant time, amortised.
  void add_use(const stream_state_ptr& stream, call_number call, event_number event = 0) {
    const std::lock_guard lock{uses_lock_};
    if (uses.size() >= compact_at_) compact_uses();
    for (std::size_t i = uses.size(); i-- != 0 && uses.size() - i <= few_uses;) {
      if (uses[i].stream != stream) continue;
      merge(uses[i], call, event);
      return;
    }
    uses.push_back({stream, call, event});
  }

  // Fixed while the buffer lives.
  std::shared_ptr<block_owner> owner;
  stream_state_ptr home;  ///< Of the engine that allocated it.
  /// The point in that engine's stream from which the memory is this block's, if it was stamped.
  recorded_event allocated;
  call_number allocating_call = 0;
  std::function<void(void*)> deleter;  ///< For adopted memory.
  void* data = nullptr;
  std::size_t bytes = 0;
  std::size_t alignment = 0;

  std::atomic<bool> known_allocated{false};
  std::atomic<call_number> home_call{0};  ///< The last call of that engine that was given it.
  std::vector<stream_use> uses;           ///< By other streams, until the buffer is destroyed.

  // Guarded by the owner, once the buffer is destroyed.
  std::uint64_t free_number = 0;    ///< Its place in the order of the owner's deferred frees.
  std::size_t held_bytes = 0;       ///< What its waiting counts as, with the followers'.
  intrusive_list<block> followers;  ///< Blocks whose own waiting begins when this one's has ended.
  block* next = nullptr;

 private:
  static constexpr std::size_t few_uses = 8;

  struct spares {
    static spares& get() {
      static auto* const list = new spares;  // never destroyed: buffers may be globals too
      return *list;
    }

    spin_lock mutex;
    intrusive_list<block> blocks;
  };

  static void merge(stream_use& use, call_number call, event_number event) noexcept {
    use.call = std::max(use.call, call);
    use.event = std::max(use.event, event);
  }

  /// Leaves one use for each stream, and none whose work is known to be done.
  [[gnu::cold]] void compact_uses() {
    std::vector<stream_use*> table(4 * uses.size());
    std::size_t kept = 0;
    for (stream_use& each : uses) {
      if (each.stream->finished(stream_use::any_call) ||
          (each.call == 0 && each.stream->poll(each.event)))
        continue;
      std::size_t at = address_of(each.stream.get()) * 0x9E3779B97F4A7C15U >> 32;
      while (table[at %= table.size()] != nullptr && table[at]->stream != each.stream) ++at;
      if (table[at] != nullptr) {
        merge(*table[at], each.call, each.event);
      } else {
        std::swap(uses[kept], each);
        table[at] = &uses[kept++];
      }
    }
    while (uses.size() > kept) uses.pop_back();
    compact_at_ = 2 * kept + few_uses;
  }

  /// Only the buffer's owner writes it.
  void end_generation() noexcept {
    generation.store(generation.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  }

  block() = default;
  ~block() = default;

  spin_lock uses_lock_;
  std::size_t compact_at_ = few_uses;
};

/// Adopted blocks that are finished. Declared before a lock, it deletes them after it.
struct pending_deleters : intrusive_list<block> {
  pending_deleters() = default;
  pending_deleters(const pending_deleters&) = delete;
  pending_deleters& operator=(const pending_deleters&) = delete;

  ~pending_deleters() {
    while (!empty()) {
      block& finished = pop_front();
      attempt([&] { finished.deleter(finished.data); });
      finished.recycle();
    }
  }
};

}  // namespace ferry::detail
