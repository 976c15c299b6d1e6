#pragma once

// The registrations that `pin` has made, which all guards of the same bytes share.

#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/pinned/detail/coverage.hpp>
#include <ferry/pinned/detail/store.hpp>

#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace ferry::detail {

/// Keeps a range of a user's memory pinned. It registers the parts that are not pinned yet, and
/// shares those that another guard has registered. What others have pinned stays theirs.
template <class Lazy = void>
class pinned_range {
 public:
  /// Call it with the device entered.
  pinned_range(driver_ptr device, const std::shared_ptr<pinned_store>& store, const std::byte* data,
               std::size_t bytes, bool read_only)
      : driver_{std::move(device)}, table_{table::of(driver_->backend())} {
    const std::uintptr_t end = address_of(data) + bytes;
    try {
      std::unique_lock lock{table_.mutex};
      for (std::uintptr_t at = address_of(data); at < end;)
        at = cover(lock, {at, end}, store, read_only);
    } catch (...) {
      remove_guards();
      throw;
    }
  }

  pinned_range(const pinned_range&) = delete;
  pinned_range& operator=(const pinned_range&) = delete;

  ~pinned_range() {
    if (!driver_->in_forked_child()) remove_guards();
  }

 private:
  using bounds = address_range;

  struct registration {
    std::uintptr_t end;
    bool unpinning;
    driver_ptr device;
    std::shared_ptr<pinned_store> store;
  };

  using registration_map = std::map<std::uintptr_t, registration>;

  struct table {
    /// Never destroyed, because guards may be globals too.
    [[gnu::visibility("default")]] static table& of(backend_id backend) {
      static auto* const all = new std::pair<std::mutex, std::map<backend_id, table>>;
      const std::lock_guard lock{all->first};
      return all->second[backend];
    }

    std::mutex mutex;
    std::condition_variable unpinned;
    registration_map by_begin;
    coverage<Lazy> guarded;  ///< The registrations that a guard holds, each one whole.
  };

  /// Covers the start of `wanted`, and returns where to go on.
  std::uintptr_t cover(std::unique_lock<std::mutex>& lock, bounds wanted,
                       const std::shared_ptr<pinned_store>& store, bool read_only) {
    if (guarded_.size() == guarded_.capacity()) guarded_.reserve(2 * guarded_.size() + 1);
    registration_map& all = table_.by_begin;
    const auto after = all.upper_bound(wanted.begin);
    if (after != all.begin() && std::prev(after)->second.end > wanted.begin) {
      const auto& [begin, earlier] = *std::prev(after);
      if (earlier.unpinning) {
        table_.unpinned.wait(lock);
        return wanted.begin;
      }
      const std::uintptr_t end = std::min(wanted.end, table_.guarded.first_uncovered(earlier.end));
      return guard({begin, std::prev(all.lower_bound(end))->second.end});
    }
    if (after != all.end()) wanted.end = std::min(wanted.end, after->first);
    if (const location found = locate(wanted.begin); found.in_place()) return found.end;

    const auto made = all.emplace(wanted.begin, registration{0, false, driver_, store}).first;
    std::uintptr_t& end = made->second.end;
    try {
      end = pin_start_of(wanted, read_only);
      guard({wanted.begin, end});
    } catch (...) {
      if (end != 0) tear_down(*driver_, [&, this] { driver_->unpin(pointer_to(wanted.begin)); });
      all.erase(made);
      throw;
    }
    store->usage.add(end - wanted.begin);
    return end;
  }

  std::uintptr_t guard(bounds registrations) {
    table_.guarded.add(registrations);
    guarded_.push_back(registrations);
    return registrations.end;
  }

  [[nodiscard]] location locate(std::uintptr_t address) const {
    const location found = driver_->locate(pointer_to(address));
    if (found.kind == space::device || found.kind == space::managed)
      fail(errc::invalid_argument, "some of it is device memory");
    return found;
  }

  /// Registers `wanted` up to the first byte that somebody else has pinned, and returns that end.
  std::uintptr_t pin_start_of(bounds wanted, bool read_only) {
    for (;;) {
      if (const location last = locate(wanted.end - 1); last.in_place()) {
        wanted.end = last.begin;
        continue;
      }
      try {
        pin(wanted, read_only);
        return wanted.end;
      } catch (const error& failure) {
        const std::uintptr_t pinned = failure.recoverable() ? first_pinned(wanted) : wanted.end;
        if (pinned == wanted.end) throw;
        wanted.end = pinned;
      }
    }
  }

  /// The driver describes one address at a time, so this finds what is at least a page long.
  [[nodiscard]] std::uintptr_t first_pinned(const bounds& within) const {
    const auto page = static_cast<std::size_t>(::getpagesize());
    for (std::uintptr_t at = within.begin; at < within.end; at += page) {
      if (const location found = locate(at); found.in_place()) return found.begin;
    }
    return within.end;
  }

  void pin(const bounds& range, bool read_only) {
    try {
      driver_->pin(pointer_to(range.begin), range.end - range.begin);
    } catch (const error& failure) {
      // Read-only comes second, since others may write what is const here, through the device too.
      if (!read_only || !failure.recoverable()) throw;
      driver_->pin_read_only(pointer_to(range.begin), range.end - range.begin);
    }
  }

  void remove_guards() noexcept {
    std::unique_lock lock{table_.mutex};
    for (const bounds& range : guarded_) {
      table_.guarded.remove(range);
      for (std::uintptr_t at = range.begin; at < range.end;) {
        at = table_.guarded.first_uncovered(at);
        const auto next = table_.by_begin.lower_bound(at);
        if (next == table_.by_begin.end() || next->first >= range.end) break;
        const bool unguarded = table_.guarded.first_uncovered(next->first) == next->first;
        at = next->second.end;
        if (unguarded && !next->second.unpinning) unpin(lock, next);
      }
    }
  }

  void unpin(std::unique_lock<std::mutex>& lock, registration_map::iterator unguarded) noexcept {
    unguarded->second.unpinning = true;
    const registration last = unguarded->second;
    // Unpinning waits for the whole device, and other guards need not.
    lock.unlock();
    last.store->usage.subtract(last.end - unguarded->first);
    tear_down(*last.device, [&] { last.device->unpin(pointer_to(unguarded->first)); });
    lock.lock();
    table_.by_begin.erase(unguarded);
    table_.unpinned.notify_all();
  }

  driver_ptr driver_;
  table& table_;
  std::vector<bounds> guarded_;
};

}  // namespace ferry::detail
