#pragma once

#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>
#include <ferry/pinned/detail/store.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace ferry::detail {

/// Equal slots of a staging area, which chunks use in rotation.
struct slot_ring {
  std::size_t slot_bytes = 0;
  std::size_t count = 0;
  std::size_t first = 0;  ///< The slot of chunk 0.
};

struct slot {
  std::byte* data = nullptr;
  // Its bounds in the area's blocks, as if they lay end to end.
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// One engine's staging memory.
///
/// Invariant: every byte that queued work may still touch lies in a lease, whose event follows that
/// work. The host touches a slot only when no lease covers it. Leases outlast the call that made
/// them, and each call starts where the last one stopped: that keeps the ring full across calls.
///
/// The area grows by whole blocks and never moves one, because unpinning waits for the whole
/// device.
class staging_area {
 public:
  /// With no `store`, its memory is pageable.
  staging_area(driver_ptr device, std::shared_ptr<pinned_store> store, std::size_t budget) noexcept
      : driver_{std::move(device)}, store_{std::move(store)}, budget_{budget} {}
  staging_area(const staging_area&) = delete;
  staging_area& operator=(const staging_area&) = delete;
  ~staging_area() { clear(); }

  /// Pins more, within the budget, until `slots` slots fit. False if pinning failed.
  bool grow(std::size_t slot_bytes, std::size_t slots) {
    for (std::size_t have = slots_of(slot_bytes); have < slots; have = slots_of(slot_bytes)) {
      // Doubling keeps the blocks few, and leaves the last of them large.
      const std::size_t wanted =
          std::bit_ceil(std::max({(slots - have) * slot_bytes, pinned_, huge_page_bytes}));
      const std::size_t bytes = std::min(wanted, budget_ - pinned_);
      if (bytes < slot_bytes) break;
      if (!pin(bytes)) return false;
    }
    return true;
  }

  /// At most `slots` slots, from the memory pinned so far. There may be none.
  [[nodiscard]] slot_ring ring_of(std::size_t slot_bytes, std::size_t slots) const noexcept {
    const std::size_t count = std::min(slots, slots_of(slot_bytes));
    const std::size_t next = slots_before(cursor_, slot_bytes);
    return {slot_bytes, count, next < count ? next : 0};
  }

  [[nodiscard]] slot slot_for(const slot_ring& ring, std::size_t chunk) const noexcept {
    std::size_t index = (ring.first + chunk) % ring.count;
    std::size_t base = 0;
    const page_block* block = blocks_.begin();
    for (; index >= block->size / ring.slot_bytes; ++block) {
      index -= block->size / ring.slot_bytes;
      base += block->size;
    }
    const std::size_t offset = index * ring.slot_bytes;
    return {block->data + offset, base + offset, base + offset + ring.slot_bytes};
  }

  /// The work queued on `stream` so far is the last to touch `used`.
  ///
  /// Small adjacent slots share a lease, so that there are never many leases. The event of such a
  /// lease is recorded only when the lease stops growing or a slot in it is needed. So small
  /// uploads that are followed by a wait record no event.
  void lease(const slot& used, stream_ref stream) {
    cursor_ = used.end;
    if (!leases_.empty()) {
      leased_range& last = leases_.back();
      if (!last.until && last.stream == stream.get() && used.begin >= last.end &&
          used.end - last.begin <= small_lease) {
        last.end = used.end;
        return;
      }
      event_of(last);
    }
    if (leases_.size() >= usual_leases && leases_.front().until.ready())
      leases_.erase(leases_.begin());
    leases_.push_back({used.begin, used.end, stream, {}});
    if (used.end - used.begin > small_lease) event_of(leases_.back());
  }

  /// The same for the whole area. That work must follow every earlier lease.
  void lease_all(stream_ref stream) {
    leased_range whole{0, pinned_, stream, recorded_event{driver_, stream}};
    leases_.clear();
    leases_.push_back(std::move(whole));
  }

  /// For a slot that the host needs back before it does anything else: waits for `stream`, which
  /// must follow every lease of this area. That is cheaper than an event.
  void wait_without_lease(const slot& used, stream_ref stream) {
    driver_->synchronize(stream);
    leases_.clear();
    cursor_ = used.end - used.begin > small_lease ? used.end : used.begin;
  }

  /// Whether the host may touch `wanted` now.
  bool is_free(const slot& wanted) {
    for (auto at = find_lease(wanted); at != leases_.end(); at = find_lease(wanted)) {
      if (!event_of(*at).ready()) return false;
      leases_.erase(at);
    }
    return true;
  }

  /// Blocks until the host may touch `wanted`. True if that took a wait.
  bool wait_for(const slot& wanted) {
    if (is_free(wanted)) return false;
    for (auto at = find_lease(wanted); at != leases_.end(); at = find_lease(wanted)) {
      event_of(*at).synchronize();
      leases_.erase(at);
    }
    return true;
  }

  [[nodiscard]] bool on_lease() const noexcept { return !leases_.empty(); }

  /// All queued work is known to be done. The next small slot is the last one, still in the cache.
  void end_leases() noexcept {
    if (!leases_.empty() && !leases_.back().until) cursor_ = leases_.back().begin;
    leases_.clear();
  }

  /// Unpins everything, which waits for the whole device. There must be no lease.
  [[gnu::cold, gnu::noinline]] void clear() noexcept {
    for (const auto& [data, size] : blocks_)
      store_ ? store_->deallocate(data, size) : host_pages::unmap(data, size);
    blocks_.clear();
    pinned_ = cursor_ = 0;
  }

  staging_area* next_idle = nullptr;  ///< For `object_pool`.

 private:
  static constexpr std::size_t small_lease = 64 * kib;
  static constexpr std::size_t usual_leases = 64;

  struct page_block {
    std::byte* data;
    std::size_t size;
  };

  struct leased_range {
    std::size_t begin;
    std::size_t end;
    stream_ref stream;
    recorded_event until;
  };

  const recorded_event& event_of(leased_range& lent) {
    if (!lent.until) lent.until = recorded_event{driver_, lent.stream};
    return lent.until;
  }

  std::vector<leased_range>::iterator find_lease(const slot& wanted) {
    return std::find_if(leases_.begin(), leases_.end(), [&](const leased_range& lent) {
      return lent.begin < wanted.end && wanted.begin < lent.end;
    });
  }

  [[nodiscard]] std::size_t slots_of(std::size_t slot_bytes) const noexcept {
    return slots_before(pinned_, slot_bytes);
  }

  /// The slots that begin before `position`.
  [[nodiscard]] std::size_t slots_before(std::size_t position,
                                         std::size_t slot_bytes) const noexcept {
    std::size_t slots = 0;
    for (const auto& block : blocks_) {
      const std::size_t within = std::min(position, block.size);
      slots += std::min(divide_up(within, slot_bytes), block.size / slot_bytes);
      position -= within;
    }
    return slots;
  }

  [[gnu::cold]] bool pin(std::size_t bytes) {
    leases_.reserve(2 * usual_leases);
    blocks_.make_room(1);
    try {
      void* const data =
          store_ ? store_->allocate(bytes, pinned_use::staging) : host_pages{bytes}.release();
      blocks_.push_back({static_cast<std::byte*>(data), bytes});
    } catch (const error& failure) {
      if (!failure.recoverable()) throw;
      return false;
    }
    pinned_ += bytes;
    return true;
  }

  driver_ptr driver_;
  std::shared_ptr<pinned_store> store_;
  std::size_t budget_;
  scratch_vector<page_block> blocks_;
  std::size_t pinned_ = 0;
  std::size_t cursor_ = 0;
  std::vector<leased_range> leases_;
};

}  // namespace ferry::detail
