#pragma once

#include <ferry/core/detail/intrusive_list.hpp>
#include <ferry/core/detail/thread_id.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/pinned/detail/transient_pins.hpp>

#include <condition_variable>
#include <mutex>

namespace ferry::detail {

/// The host ranges of the process that are pinned for one call, or that the driver is copying.
///
/// Invariant: a claim that pins overlaps no other that pins, and none of another thread. Such a
/// claim is refused rather than kept waiting, so a thread that holds one never waits for another.
template <class Lazy = void>
class range_claims {
 public:
  static void add(range_claim& wanted) {
    range_claims& all = get();
    wanted.thread = this_thread_id();
    std::unique_lock lock{all.mutex_};
    while (all.conflicts_with(wanted)) {
      if (wanted.pins) fail(errc::overlap, "some of it is pinned or copied by another call");
      all.released_.wait(lock);
    }
    for (const range_claim* each = all.first(); each != nullptr; each = each->next) {
      if (each->thread == wanted.thread && each->data + each->bytes == wanted.data)
        wanted.pinnable_end = each->pinnable_end;
    }
    all.claims_.push_back(wanted);
  }

  static void remove(range_claim& held) noexcept {
    range_claims& all = get();
    const std::lock_guard lock{all.mutex_};
    all.claims_.erase(held);
    if (held.pins) all.released_.notify_all();
  }

 private:
  /// Never destroyed, because engines may be globals too.
  [[gnu::visibility("default")]] static range_claims& get() {
    static auto* const all = new range_claims;
    return *all;
  }

  [[nodiscard]] const range_claim* first() const noexcept {
    return claims_.empty() ? nullptr : &claims_.front();
  }

  bool conflicts_with(const range_claim& wanted) noexcept {
    for (const range_claim* each = first(); each != nullptr; each = each->next) {
      const bool exclusive =
          each->thread == wanted.thread ? each->pins && wanted.pins : each->pins || wanted.pins;
      if (exclusive && overlap(each->data, each->bytes, wanted.data, wanted.bytes)) return true;
    }
    return false;
  }

  std::mutex mutex_;
  std::condition_variable released_;
  intrusive_list<range_claim> claims_;
};

}  // namespace ferry::detail
