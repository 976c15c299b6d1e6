#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/batch/detail/range_set.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/staging/detail/residence.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace ferry::detail {

/// Which small ranges may count as pageable without a question to the driver.
enum class assume_pageable : unsigned char {
  never,
  near_this_batch,     ///< Those near pageable memory of the same batch.
  near_last_transfer,  ///< Also those near the last pageable range. See `unasked_bytes`.
};

/// Finds out which host memory of a batch is pinned, with far fewer driver queries than entries.
/// Managed memory counts as pinned, and its allocation as a registration, except in a
/// `pinned_span`.
///
/// The driver gives the bounds of pinned memory, but not of pageable memory. So once a 2 MiB region
/// has had a pageable entry, its other small entries count as pageable too.
class pointer_cache {
 public:
  /// Where one entry's host memory lies.
  struct answer {
    std::uintptr_t registration;  ///< The registration that holds the whole entry, or 0.
    bool pinned;                  ///< Every byte is pinned, in one registration or in several.
  };

  void begin(driver& device, const entry_list& batch, assume_pageable assumed,
             std::uintptr_t& last_pageable) {
    driver_ = &device;
    last_pageable_ = &last_pageable;
    exact_ = assumed == assume_pageable::never;
    found_split_entry_ = found_remapped_ = false;
    registrations_.clear();
    spanned_.clear();
    pageable_regions_.assign(std::bit_ceil(std::min<std::size_t>(2 * batch.entries().size(), 8192)),
                             UINTPTR_MAX);
    if (assumed == assume_pageable::near_last_transfer && batch.bytes() <= unasked_bytes)
      place_of(last_pageable) = last_pageable;
  }

  [[nodiscard]] bool found_pinned() const noexcept { return !registrations_.empty(); }
  /// Whether an entry starts in a registration that does not hold all of it.
  [[nodiscard]] bool found_split_entry() const noexcept { return found_split_entry_; }
  /// Whether the device maps some of the pinned memory at another address than the host does.
  [[nodiscard]] bool found_remapped() const noexcept { return found_remapped_; }

  /// The registration that holds all of a group's host memory, or 0.
  std::uintptr_t registration_of(const entry_group& group) {
    const bool said_pinned = group.kind == entry_kind::borrowed_pinned;
    const range_set::range found = look_up(group.host_begin, said_pinned || exact_);
    return group.host_end <= found.end && !(said_pinned && found.managed) ? found.begin : 0;
  }

  /// Finds out whether a range is pinned. It throws for the same ranges as `residence_of`.
  answer locate(const host_bytes& range) {
    const std::uintptr_t begin = address_of(range.data);
    range_set::range found = look_up(begin, exact_ || range.said_pinned || range.size >= 64 * kib);
    const std::uintptr_t end = begin + range.size;
    const std::uintptr_t registration = end <= found.end ? found.begin : 0;
    if (registration == 0 && !found.empty()) found = follow_registrations(begin, end);
    const bool pinned = end <= found.end;
    if (met_device_memory_ || (range.said_pinned && (!pinned || found.managed)))
      residence_of(*driver_, range);
    return {registration, pinned};
  }

  /// The registration that holds all of a range which has been looked up, or 0.
  [[nodiscard]] std::uintptr_t known_registration(std::uintptr_t begin, std::size_t size) {
    const range_set::range found = registrations_.find(begin);
    return begin + size <= found.end ? found.begin : 0;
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

  /// The registration that holds `address`, or an empty range.
  range_set::range look_up(std::uintptr_t address, bool ask) {
    met_device_memory_ = false;
    if (const range_set::range known = registrations_.find(address); !known.empty()) return known;
    const std::uintptr_t region = address / huge_page_bytes;
    if (place_of(region) == region && !ask) return {};
    const range_set::range found = ask_driver(address);
    if (found.empty() && !met_device_memory_) place_of(region) = *last_pageable_ = region;
    return found;
  }

  range_set::range ask_driver(std::uintptr_t address) {
    const location found = locate_lasting(*driver_, pointer_to(address));
    met_device_memory_ = found.kind == space::device;
    if (!found.in_place()) return {};
    found_remapped_ = found_remapped_ || !found.same_address;
    const range_set::range registration{found.begin, found.end, found.kind == space::managed};
    registrations_.add(registration);
    return registration;
  }

  /// The pinned memory from `begin` on, up to `end` or the first byte that is not pinned.
  [[gnu::noinline]] range_set::range follow_registrations(std::uintptr_t begin,
                                                          std::uintptr_t end) {
    found_split_entry_ = true;
    range_set::range all{begin, begin};
    while (all.end < end) {
      range_set::range next = spanned_.find(all.end);
      if (next.empty()) next = registrations_.find(all.end);
      if (next.empty()) next = ask_driver(all.end);
      if (next.empty()) break;
      all = {begin, next.end, all.managed || next.managed};
    }
    spanned_.add(all);
    return all;
  }

  driver* driver_ = nullptr;
  bool exact_ = false;
  bool met_device_memory_ = false;
  bool found_split_entry_ = false;
  bool found_remapped_ = false;
  range_set registrations_;
  range_set spanned_;  ///< Adjacent registrations that entries span. Each is walked once.
  std::uintptr_t* last_pageable_ = nullptr;
  scratch_vector<std::uintptr_t> pageable_regions_;
};

}  // namespace ferry::detail
