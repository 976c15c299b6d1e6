#pragma once

// The registrations that `pin` has made, which all guards of the same bytes share.

#include <ferry/backend/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/pinned/store.hpp>

#include <unistd.h>

#include <algorithm>
#include <array>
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
class pinned_range {
 public:
  /// Call it with the device entered.
  pinned_range(driver_ptr device, std::shared_ptr<pinned_store> store, const std::byte* data,
               std::size_t bytes, bool read_only)
      : driver_{std::move(device)}, table_{table::of(driver_->backend())} {
    const std::uintptr_t end = address_of(data) + bytes;
    try {
      std::unique_lock lock{table_.mutex};
      for (std::uintptr_t at = address_of(data); at < end;)
        at = cover(lock, {at, end}, store, read_only);
    } catch (...) {
      let_go();
      throw;
    }
  }

  pinned_range(const pinned_range&) = delete;
  pinned_range& operator=(const pinned_range&) = delete;

  ~pinned_range() {
    if (!driver_->inherited()) let_go();
  }

 private:
  struct bounds {
    std::uintptr_t begin;
    std::uintptr_t end;
  };

  struct registration {
    std::uintptr_t end;
    std::size_t guards;  ///< 0 while it is being unpinned.
    driver_ptr device;
    std::shared_ptr<pinned_store> store;
  };

  using registration_map = std::map<std::uintptr_t, registration>;

  struct table {
    /// Never destroyed, because guards may be globals too.
    [[gnu::visibility("default")]] static table& of(backend_id backend) {
      static auto* const all = new std::array<table, 3>;
      return (*all)[static_cast<std::size_t>(backend)];
    }

    std::mutex mutex;
    std::condition_variable unpinned;
    registration_map by_begin;
  };

  /// Covers the start of `wanted`, and returns where to go on.
  std::uintptr_t cover(std::unique_lock<std::mutex>& lock, bounds wanted,
                       const std::shared_ptr<pinned_store>& store, bool read_only) {
    if (shared_.size() == shared_.capacity()) shared_.reserve(2 * shared_.size() + 1);
    const auto after = table_.by_begin.upper_bound(wanted.begin);
    if (after != table_.by_begin.begin() && std::prev(after)->second.end > wanted.begin) {
      registration& earlier = std::prev(after)->second;
      if (earlier.guards == 0) {
        table_.unpinned.wait(lock);
        return wanted.begin;
      }
      ++earlier.guards;
      shared_.push_back(std::prev(after));
      return earlier.end;
    }
    if (after != table_.by_begin.end()) wanted.end = std::min(wanted.end, after->first);
    if (const location found = locate(wanted.begin); found.in_place()) return found.end;

    const auto made =
        table_.by_begin.emplace(wanted.begin, registration{0, 1, driver_, store}).first;
    try {
      made->second.end = pin_start_of(wanted, read_only);
    } catch (...) {
      table_.by_begin.erase(made);
      throw;
    }
    store->usage.add(made->second.end - wanted.begin);
    shared_.push_back(made);
    return made->second.end;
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

  void let_go() noexcept {
    for (const registration_map::iterator each : shared_) {
      std::unique_lock lock{table_.mutex};
      if (--each->second.guards != 0) continue;
      // Unpinning waits for the whole device, and other guards need not.
      lock.unlock();
      const registration last = each->second;
      last.store->usage.subtract(last.end - each->first);
      tear_down(*last.device, [&] { last.device->unpin(pointer_to(each->first)); });
      lock.lock();
      table_.by_begin.erase(each);
      table_.unpinned.notify_all();
      lock.unlock();
    }
  }

  driver_ptr driver_;
  table& table_;
  std::vector<registration_map::iterator> shared_;
};

}  // namespace ferry::detail
