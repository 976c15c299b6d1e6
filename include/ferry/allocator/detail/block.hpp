#pragma once

#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/intrusive_list.hpp>
#include <ferry/core/detail/spin.hpp>
#include <ferry/core/error.hpp>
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

/// The `memory_manager` that a block goes back to.
class block_owner {
 public:
  virtual void release(block& released) noexcept = 0;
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

/// A vector of uses. Members that copy or destroy a `shared_ptr` are out of line, so that they are
/// compiled once.
class use_list {
 public:
  use_list() = default;
  use_list(const use_list&) = default;
  use_list& operator=(const use_list&) = delete;
  [[gnu::noinline]] ~use_list() { clear(); }

  [[nodiscard]] bool empty() const noexcept { return uses_.empty(); }
  [[nodiscard]] std::size_t size() const noexcept { return uses_.size(); }
  [[nodiscard]] stream_use* begin() noexcept { return uses_.data(); }
  [[nodiscard]] stream_use* end() noexcept { return begin() + size(); }
  [[nodiscard]] const stream_use* begin() const noexcept { return uses_.data(); }
  [[nodiscard]] const stream_use* end() const noexcept { return begin() + size(); }
  [[nodiscard]] stream_use& back() noexcept { return uses_.back(); }
  [[nodiscard]] const stream_use& back() const noexcept { return uses_.back(); }
  stream_use& operator[](std::size_t index) noexcept { return uses_[index]; }

  [[gnu::noinline]] void push_back(const stream_state_ptr& stream, call_number call,
                                   event_number event) {
    uses_.emplace_back() = {stream, call, event};
  }

  [[gnu::noinline]] void pop_back() noexcept { uses_.pop_back(); }

  void clear() noexcept {
    while (!empty()) pop_back();
  }

  void swap(use_list& other) noexcept { uses_.swap(other.uses_); }

  /// Exchanges the last use with `use`, which is one of this list's.
  void move_to_back(stream_use& use) noexcept {
    use.stream.swap(back().stream);
    std::swap(use.call, back().call);
    std::swap(use.event, back().event);
  }

  /// Drops uses from the back while their events are complete. True if none is left.
  bool drop_completed() {
    while (!empty() && back().stream->poll(back().event)) pop_back();
    return empty();
  }

 private:
  std::vector<stream_use> uses_;
};

/// One allocation, and the work that must finish before its memory is reused.
class block final : public allocation {
 public:
  /// An unused record from the process's free list.
  [[gnu::noinline]] static block& obtain() {
    unused_records& unused = unused_records::get();
    const std::lock_guard lock{unused.mutex};
    return unused.blocks.empty() ? create() : unused.blocks.pop_front();
  }

  /// Puts the record back on that list.
  [[gnu::noinline]] void recycle() noexcept {
    home.reset();
    if (allocated) allocated = {};
    known_allocated.store(false, std::memory_order_relaxed);
    escaped.store(false, std::memory_order_relaxed);
    bytes = 0;
    deleter = nullptr;
    uses.clear();
    compact_at_ = few_uses;
    unused_records& unused = unused_records::get();
    const std::lock_guard lock{unused.mutex};
    unused.blocks.push_back(*this);
  }

  void release() noexcept override {
    invalidate_views();
    const std::shared_ptr<block_owner> kept_alive = std::move(owner);
    kept_alive->release(*this);
  }

  /// Only the thread that owns the buffer calls it.
  void invalidate_views() noexcept {
    generation.store(generation.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  }

  /// Any thread may call it while the buffer lives. It takes constant time, amortised.
  [[gnu::noinline]] void add_use(const stream_state_ptr& stream, call_number call,
                                 event_number event = 0) {
    const std::lock_guard lock{uses_lock_};
    if (uses.size() >= compact_at_) compact_uses();
    for (std::size_t i = uses.size(); i-- != 0 && uses.size() - i <= few_uses;) {
      if (uses[i].stream != stream) continue;
      merge(uses[i], call, event);
      return;
    }
    uses.push_back(stream, call, event);
  }

  // Fixed while the buffer lives.
  std::shared_ptr<block_owner> owner;
  stream_state_ptr home;  ///< The stream of the engine that allocated it.
  /// The event in that stream from which the memory is this block's, if one was recorded.
  recorded_event allocated;
  call_number allocating_call = 0;
  std::function<void(void*)> deleter;  ///< For adopted memory.
  void* data = nullptr;
  std::size_t bytes = 0;
  std::size_t alignment = 0;

  std::atomic<bool> known_allocated{false};  ///< `home` has passed the allocation.
  std::atomic<call_number> home_call{0};     ///< The last call on `home` that was given it.
  use_list uses;                             ///< By other streams, until the buffer is destroyed.

  // Guarded by the owner, once the buffer is destroyed.
  std::uint64_t free_number = 0;     ///< Its place in the order of the owner's deferred frees.
  std::size_t held_bytes = 0;        ///< The cost of deferring it and its dependents.
  intrusive_list<block> dependents;  ///< Blocks that start to wait when this one has finished.
  block* next = nullptr;

 private:
  static constexpr std::size_t few_uses = 8;

  /// It is never destroyed, because buffers may be globals too.
  struct unused_records {
    static unused_records& get() noexcept {
      static constinit unused_records list;
      return list;
    }

    spin_lock mutex;
    intrusive_list<block> blocks;
  };

  [[gnu::cold, gnu::noinline]] static block& create() { return *new block; }

  static void merge(stream_use& use, call_number call, event_number event) noexcept {
    use.call = std::max(use.call, call);
    use.event = std::max(use.event, event);
  }

  /// Leaves one use for each stream, and none whose work is known to be done.
  [[gnu::cold]] void compact_uses() {
    // A hash table of the uses that are kept, which are the first `kept` of the list.
    const std::size_t slots = 4 * uses.size();
    scratch_vector<stream_use*> table;
    table.assign(slots, nullptr);
    std::size_t kept = 0;
    while (kept != uses.size()) {
      stream_use& each = uses[kept];
      if (!each.stream->finished(stream_use::any_call) &&
          (each.call != 0 || !each.stream->poll(each.event))) {
        std::size_t at = hash_of(each.stream.get());
        while (table[at %= slots] != nullptr && table[at]->stream != each.stream) ++at;
        if (table[at] == nullptr) {
          table[at] = &uses[kept++];
          continue;
        }
        merge(*table[at], each.call, each.event);
      }
      uses.move_to_back(each);
      uses.pop_back();
    }
    compact_at_ = 2 * kept + few_uses;
  }

  block() = default;
  ~block() = default;

  spin_lock uses_lock_;
  std::size_t compact_at_ = few_uses;
};

/// Adopted blocks that are finished. Declare it before a lock, and their deleters run after it.
struct pending_deleters : intrusive_list<block> {
  pending_deleters() = default;
  pending_deleters(const pending_deleters&) = delete;
  pending_deleters& operator=(const pending_deleters&) = delete;

  ~pending_deleters() {
    if (!empty()) run();
  }

 private:
  [[gnu::cold]] void run() noexcept {
    while (!empty()) {
      block& finished = pop_front();
      attempt([&] { finished.deleter(finished.data); });
      finished.recycle();
    }
  }
};

}  // namespace ferry::detail
