#pragma once

#include <ferry/backend/driver.hpp>
#include <ferry/batch/ledger.hpp>
#include <ferry/core/size.hpp>
#include <ferry/fusion/extent.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/memory/scratch_vector.hpp>
#include <ferry/staging/in_place.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace ferry::detail {

/// Known ranges of memory, in order. Ranges that overlap become one.
class range_set {
 public:
  struct range {
    std::uintptr_t begin;
    std::uintptr_t end;
  };

  void clear() noexcept { ranges_.clear(); }
  [[nodiscard]] bool empty() const noexcept { return ranges_.empty(); }

  /// The start of the range that holds all of these bytes, or 0.
  [[nodiscard]] std::uintptr_t holding(std::uintptr_t address, std::size_t size) const noexcept {
    const range* const at = first_ending_after(address);
    return at != ranges_.end() && at->begin <= address && size <= at->end - address ? at->begin : 0;
  }

  void add(range added) {
    ranges_.make_room(1);
    range* const first = first_ending_after(added.begin);
    const range* last = first;
    for (; last != ranges_.end() && last->begin < added.end; ++last) {
      added = {std::min(added.begin, last->begin), std::max(added.end, last->end)};
    }
    const auto after = static_cast<std::size_t>(ranges_.end() - last);
    std::memmove(first + 1, last, after * sizeof(range));
    *first = added;
    ranges_.resize(static_cast<std::size_t>(first - ranges_.begin()) + 1 + after);
  }

 private:
  [[nodiscard]] range* first_ending_after(std::uintptr_t address) const noexcept {
    return std::partition_point(ranges_.begin(), ranges_.end(),
                                [&](const range& each) { return each.end <= address; });
  }

  scratch_vector<range> ranges_;
};

/// Asking the driver is a good part of a small call's cost, and staging is right for any host
/// memory. So up to this, memory near the last pageable range counts as pageable unasked.
inline constexpr std::size_t unasked_bytes = 16 * kib;

/// Finds out which host memory of a batch is pinned, with far fewer questions than it has entries.
///
/// Pinned memory comes with its bounds. Pageable memory does not, so once a 2 MiB region has shown
/// some, its other small entries count as pageable too.
class host_survey {
 public:
  void begin(driver& device, const ledger& batch, bool exact) {
    driver_ = &device;
    exact_ = exact;
    pinned_.clear();
    pageable_regions_.assign(std::bit_ceil(std::min<std::size_t>(2 * batch.entries().size(), 8192)),
                             UINTPTR_MAX);
    if (batch.bytes() <= unasked_bytes) place_of(last_pageable_) = last_pageable_;
  }

  /// The 2 MiB that the last pageable range began in.
  [[nodiscard]] std::uintptr_t last_pageable() const noexcept { return last_pageable_; }

  void note_pageable(std::uintptr_t region) noexcept { last_pageable_ = region; }

  [[nodiscard]] bool found_pinned() const noexcept { return !pinned_.empty(); }

  /// The registration that holds all of a group's host memory, or 0.
  std::uintptr_t registration_of(const entry_group& group) {
    const host_bytes bounds{pointer_to(group.host_begin), group.host_end - group.host_begin};
    return look_up(bounds, group.kind == entry_kind::borrowed_pinned || exact_);
  }

  /// The registration that holds all of `range`, or 0. Refuses what `residence_of` refuses.
  std::uintptr_t registration_of(const host_bytes& range) {
    const bool ask = exact_ || range.said_pinned || range.size >= 64 * kib;
    const std::uintptr_t found = look_up(range, ask);
    if (found == 0 && (range.said_pinned || met_device_memory_)) residence_of(*driver_, range);
    return found;
  }

  /// Whether a small range at `address` counts as pageable already.
  [[nodiscard]] bool known_pageable(std::uintptr_t address) const noexcept {
    const std::uintptr_t region = address / huge_page_bytes;
    return place_of(region) == region && !exact_ && !found_pinned();
  }

 private:
  [[nodiscard]] std::uintptr_t& place_of(std::uintptr_t region) const noexcept {
    return pageable_regions_[region & (pageable_regions_.size() - 1)];
  }

  std::uintptr_t look_up(const host_bytes& range, bool ask) {
    const std::uintptr_t address = address_of(range.data);
    met_device_memory_ = false;
    if (const std::uintptr_t known = pinned_.holding(address, range.size)) return known;
    const std::uintptr_t region = address / huge_page_bytes;
    if (place_of(region) == region && !ask) return 0;
    const location found = driver_->locate(range.data);
    met_device_memory_ = found.kind == space::device;
    if (found.kind == space::pinned) {
      pinned_.add({found.begin, found.end});
      return pinned_.holding(address, range.size);
    }
    if (!met_device_memory_) place_of(region) = last_pageable_ = region;
    return 0;
  }

  driver* driver_ = nullptr;
  bool exact_ = false;
  bool met_device_memory_ = false;
  range_set pinned_;
  std::uintptr_t last_pageable_ = UINTPTR_MAX;
  scratch_vector<std::uintptr_t> pageable_regions_;
};

}  // namespace ferry::detail
