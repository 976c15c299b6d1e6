#pragma once

// The registrations of users' memory: those of `pin`, which all guards of the same bytes share, and
// the transient ones of `staging::temporary_pin`, which nobody shares.

#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/pinned/detail/coverage.hpp>
#include <ferry/pinned/detail/private_file.hpp>
#include <ferry/pinned/detail/store.hpp>
#include <ferry/pinned/detail/transient_pins.hpp>
#include <ferry/pinned/detail/unpin_count.hpp>

#include <sys/mman.h>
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
  /// Call it with the device entered. With no `store` to count them, the registrations are
  /// transient. A guard waits for those to end, and another transient range is refused.
  pinned_range(driver_ptr device, const std::shared_ptr<pinned_store>& store, const std::byte* data,
               std::size_t bytes, bool read_only)
      : driver_{std::move(device)}, table_{table::of(driver_->backend())}, transient_{!store} {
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

  /// See `transient_pins`. It asks the driver with the lock held, so that no registration comes or
  /// goes in between.
  static location locate_lasting(driver& device, const void* address) {
    table& known = table::of(device.backend());
    const std::lock_guard lock{known.mutex};
    const auto after = known.by_begin.upper_bound(address_of(address));
    if (after != known.by_begin.begin()) {
      if (const auto& [begin, found] = *std::prev(after);
          found.transient && found.end > address_of(address))
        return {space::pageable, begin, found.end};
    }
    return device.locate(address);
  }

 private:
  using bounds = address_range;

  struct registration {
    std::uintptr_t end;
    bool transient;  ///< It is about to be unpinned, or is being.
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
      if (transient_) {
        if (earlier.transient) fail(errc::overlap, "another call has pinned some of it");
        return earlier.end;
      }
      if (earlier.transient) {
        table_.unpinned.wait(lock);
        return wanted.begin;
      }
      const std::uintptr_t end = std::min(wanted.end, table_.guarded.first_uncovered(earlier.end));
      return guard({begin, std::prev(all.lower_bound(end))->second.end});
    }
    if (after != all.end()) wanted.end = std::min(wanted.end, after->first);
    if (const location found = locate(wanted.begin); found.in_place()) return found.end;

    const auto made = all.emplace(wanted.begin, registration{0, transient_, driver_, store}).first;
    std::uintptr_t& end = made->second.end;
    try {
      end = pin_start_of(wanted, read_only);
      guard({wanted.begin, end});
    } catch (...) {
      if (end != 0) tear_down(*driver_, [&, this] { driver_->unpin(pointer_to(wanted.begin)); });
      all.erase(made);
      throw;
    }
    if (store) store->usage.add(end - wanted.begin);
    return end;
  }

  std::uintptr_t guard(bounds registrations) {
    if (!transient_) table_.guarded.add(registrations);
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

  /// Others may write what is const here, through the device too, so a guard pins for writing if it
  /// can. Nobody shares a transient range, and pinning that for writing would copy shared pages.
  void pin(const bounds& range, bool read_only) {
    void* const data = pointer_to(range.begin);
    const std::size_t bytes = range.end - range.begin;
    const auto pin_as = [&, this](bool writable) {
      writable ? driver_->pin(data, bytes) : driver_->pin_read_only(data, bytes);
    };
    try {
      pin_as(!read_only || !transient_);
    } catch (const error& failure) {
      if (!read_only || !failure.recoverable()) throw;
      // Linux 6.18 never returns from pinning a private file's huge page for reading.
      if (!transient_ && first_private_file_from(data) < range.end) {
        const std::size_t before = range.begin % static_cast<std::size_t>(::getpagesize());
        ::madvise(pointer_to(range.begin - before), before + bytes, MADV_NOHUGEPAGE);
      }
      pin_as(transient_);
    }
  }

  void remove_guards() noexcept {
    std::unique_lock lock{table_.mutex};
    for (const bounds& range : guarded_) {
      if (transient_) {
        unpin(lock, table_.by_begin.find(range.begin));
        continue;
      }
      table_.guarded.remove(range);
      for (std::uintptr_t at = range.begin; at < range.end;) {
        at = table_.guarded.first_uncovered(at);
        const auto next = table_.by_begin.lower_bound(at);
        if (next == table_.by_begin.end() || next->first >= range.end) break;
        const bool unguarded = table_.guarded.first_uncovered(next->first) == next->first;
        at = next->second.end;
        if (unguarded && !next->second.transient) unpin(lock, next);
      }
    }
  }

  void unpin(std::unique_lock<std::mutex>& lock, registration_map::iterator unguarded) noexcept {
    unguarded->second.transient = true;
    const registration last = unguarded->second;
    // Unpinning waits for the whole device, and other guards need not.
    lock.unlock();
    if (last.store) {
      last.store->usage.subtract(last.end - unguarded->first);
      ++unpin_count();
    }
    tear_down(*last.device, [&] { last.device->unpin(pointer_to(unguarded->first)); });
    // Another thread may have found the range pinned since the count first went up.
    if (last.store) ++unpin_count();
    lock.lock();
    table_.by_begin.erase(unguarded);
    table_.unpinned.notify_all();
  }

  driver_ptr driver_;
  table& table_;
  bool transient_;
  std::vector<bounds> guarded_;
};

}  // namespace ferry::detail
