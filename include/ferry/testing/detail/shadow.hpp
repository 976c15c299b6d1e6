#pragma once

#include <ferry/backend/detail/observer.hpp>
#include <ferry/core/size.hpp>
#include <ferry/testing/detail/vector_clock.hpp>
#include <ferry/testing/finding.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <vector>

namespace ferry::detail {

/// One access to memory. An allocation or a deallocation counts as a write.
struct access_record {
  enum class purpose : unsigned char { data, allocation, host_allocation, deallocation };

  testing::operation by;
  access kind = access::read;
  purpose role = purpose::data;
  std::size_t actor = host_actor;
  std::uint64_t step = 0;
  std::uint64_t issued = 0;  ///< The host's step when the access was queued.
  std::size_t part = 0;      ///< Two non-zero parts of one task are unordered.

  [[nodiscard]] bool precedes(const access_record& later,
                              const vector_clock& clock) const noexcept {
    const bool unordered_part =
        actor == later.actor && step == later.step && part != later.part && part != 0;
    return step <= clock[actor] && !unordered_part;
  }
};

/// Shadow memory: for each range of bytes, the accesses that a later one could conflict with.
class shadow {
 public:
  /// A buffer's creation or destruction, at a step of the host.
  struct lifetime_event {
    std::uint64_t step;
    bool alive;
    testing::operation by;
  };

  struct cell {
    /// The last creation or destruction up to the host's `step`, or null.
    [[nodiscard]] const lifetime_event* lifetime_event_at(std::uint64_t step) const noexcept {
      const auto last = std::find_if(lifetime.rbegin(), lifetime.rend(),
                                     [&](const lifetime_event& each) { return each.step <= step; });
      return last == lifetime.rend() ? nullptr : &*last;
    }

    /// `latest` replaces the accesses that precede it and the other parts of its task, except that
    /// a read replaces no write. Whatever conflicts with a replaced access conflicts with `latest`.
    void add(const access_record& latest, const vector_clock& clock) {
      std::erase_if(uses, [&](const access_record& earlier) {
        return earlier.step <= clock[earlier.actor] && earlier.kind <= latest.kind;
      });
      uses.push_back(latest);
    }

    std::uintptr_t end = 0;
    std::vector<access_record> uses;
    std::vector<lifetime_event> lifetime;
    bool unwritten = false;
  };

  /// Calls `visit(begin, cell)` for cells that cover exactly these bytes.
  template <class Visit>
  void for_each(const void* data, std::size_t bytes, Visit visit) {
    const std::uintptr_t end = address_of(data) + bytes;
    split(address_of(data));
    split(end);
    auto at = cells_.lower_bound(address_of(data));
    for (std::uintptr_t begin = address_of(data); begin < end; begin = (at++)->second.end) {
      if (at == cells_.end() || at->first != begin) {
        const std::uintptr_t next = at == cells_.end() ? end : std::min(at->first, end);
        at = cells_.emplace_hint(at, begin, cell{next, {}, {}});
      }
      visit(begin, at->second);
    }
  }

  void forget(const void* data, std::size_t bytes) {
    split(address_of(data));
    split(address_of(data) + bytes);
    cells_.erase(cells_.lower_bound(address_of(data)),
                 cells_.lower_bound(address_of(data) + bytes));
  }

  [[nodiscard]] bool needs_compacting() const noexcept { return cells_.size() > compact_above_; }

  /// Drops the history before `floor`, which all later accesses follow, and merges equal cells.
  void compact(const vector_clock& floor) {
    for (auto at = cells_.begin(); at != cells_.end();) {
      cell& each = at->second;
      std::erase_if(each.uses,
                    [&](const access_record& old) { return old.step < floor[old.actor]; });
      if (const lifetime_event* const last = each.lifetime_event_at(floor[host_actor]))
        each.lifetime.erase(each.lifetime.begin(),
                            each.lifetime.begin() + (last - each.lifetime.data()));
      if (at != cells_.begin() && can_merge(std::prev(at)->second, at->first, each)) {
        std::prev(at)->second.end = each.end;
        at = cells_.erase(at);
      } else {
        at = each.uses.empty() && each.lifetime.empty() ? cells_.erase(at) : std::next(at);
      }
    }
    compact_above_ = 2 * cells_.size() + 256;
  }

 private:
  void split(std::uintptr_t address) {
    const auto after = cells_.lower_bound(address);
    if (after == cells_.begin() || std::prev(after)->second.end <= address) return;
    cell& whole = std::prev(after)->second;
    cells_.emplace_hint(after, address, whole);
    whole.end = address;
  }

  static bool can_merge(const cell& first, std::uintptr_t begin, const cell& second) noexcept {
    const auto same_access = [](const access_record& a, const access_record& b) {
      return a.actor == b.actor && a.step == b.step && a.kind == b.kind && a.by.name == b.by.name;
    };
    const auto same_event = [](const lifetime_event& a, const lifetime_event& b) {
      return a.step == b.step && a.alive == b.alive;
    };
    return first.end == begin && first.unwritten == second.unwritten &&
           std::ranges::equal(first.uses, second.uses, same_access) &&
           std::ranges::equal(first.lifetime, second.lifetime, same_event);
  }

  std::map<std::uintptr_t, cell> cells_;
  std::size_t compact_above_ = 256;
};

}  // namespace ferry::detail
