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

/// One access, or one end of a buffer's life, which counts as a write.
struct use {
  /// A handover is an allocation of host memory.
  enum class purpose : unsigned char { data, allocation, handover, deallocation };

  testing::operation by;
  access kind = access::read;
  purpose is_for = purpose::data;
  std::size_t actor = host_actor;
  std::uint64_t step = 0;
  std::uint64_t issued = 0;  ///< The host's step when it was asked for.
  std::size_t part = 0;      ///< Different parts of one task, other than 0, have no order.

  [[nodiscard]] bool precedes(const use& later, const vector_clock& clock) const noexcept {
    const bool beside =
        actor == later.actor && step == later.step && part != later.part && part != 0;
    return step <= clock[actor] && !beside;
  }
};

/// The history of each byte, as far as a later access could conflict with it.
class shadow {
 public:
  /// A buffer's beginning or end, by the host's step.
  struct turn {
    std::uint64_t step;
    bool alive;
    testing::operation by;
  };

  struct cell {
    /// The last turn before the host's `step`, if there is one.
    [[nodiscard]] const turn* turn_at(std::uint64_t step) const noexcept {
      const auto last = std::find_if(turns.rbegin(), turns.rend(),
                                     [&](const turn& each) { return each.step <= step; });
      return last == turns.rend() ? nullptr : &*last;
    }

    /// What `latest` follows needs no place of its own, unless only it writes. Nor do the other
    /// parts of its task: a later access that conflicts with one of those conflicts with it.
    void add(const use& latest, const vector_clock& clock) {
      std::erase_if(uses, [&](const use& earlier) {
        return earlier.step <= clock[earlier.actor] && earlier.kind <= latest.kind;
      });
      uses.push_back(latest);
    }

    std::uintptr_t end = 0;
    std::vector<use> uses;
    std::vector<turn> turns;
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

  [[nodiscard]] bool crowded() const noexcept { return cells_.size() > room_; }

  /// Drops what precedes `floor`, which all later accesses follow.
  void tidy(const vector_clock& floor) {
    for (auto at = cells_.begin(); at != cells_.end();) {
      cell& each = at->second;
      std::erase_if(each.uses, [&](const use& old) { return old.step < floor[old.actor]; });
      if (const turn* const last = each.turn_at(floor[host_actor]))
        each.turns.erase(each.turns.begin(), each.turns.begin() + (last - each.turns.data()));
      if (at != cells_.begin() && continues(std::prev(at)->second, at->first, each)) {
        std::prev(at)->second.end = each.end;
        at = cells_.erase(at);
      } else {
        at = each.uses.empty() && each.turns.empty() ? cells_.erase(at) : std::next(at);
      }
    }
    room_ = 2 * cells_.size() + 256;
  }

 private:
  void split(std::uintptr_t address) {
    const auto after = cells_.lower_bound(address);
    if (after == cells_.begin() || std::prev(after)->second.end <= address) return;
    cell& whole = std::prev(after)->second;
    cells_.emplace_hint(after, address, whole);
    whole.end = address;
  }

  static bool continues(const cell& first, std::uintptr_t begin, const cell& second) noexcept {
    const auto same_use = [](const use& a, const use& b) {
      return a.actor == b.actor && a.step == b.step && a.kind == b.kind && a.by.name == b.by.name;
    };
    const auto same_turn = [](const turn& a, const turn& b) {
      return a.step == b.step && a.alive == b.alive;
    };
    return first.end == begin && first.unwritten == second.unwritten &&
           std::ranges::equal(first.uses, second.uses, same_use) &&
           std::ranges::equal(first.turns, second.turns, same_turn);
  }

  std::map<std::uintptr_t, cell> cells_;
  std::size_t room_ = 256;
};

}  // namespace ferry::detail
