#pragma once

#include <ferry/engine/detail/batch_workspace.hpp>
#include <ferry/engine/detail/on_device.hpp>

#include <cstddef>
#include <cstdint>

namespace ferry::detail {

/// What becomes of a batch's pageable memory, which includes the payloads of copied writes.
enum class pageable_memory : unsigned char {
  allowed,
  verified,  ///< It is allowed, but nothing counts as pageable without a question to the driver.
  refused,
};

/// Checks a batch's memory, before anything of it is queued. A failure names its entry.
class batch_check {
 public:
  batch_check(engine_state& engine, batch_workspace& workspace, const entry_list& batch,
              direction way, pageable_memory pageable)
      : engine_{engine}, batch_{batch}, workspace_{workspace}, pageable_{pageable} {
    workspace.foreign.clear();
    workspace.hosts.begin(engine.device, batch, assumption(way), engine.last_pageable_region);
  }

  /// Whether some of the device memory that was checked is on another device than the engine.
  [[nodiscard]] bool found_other_device() const noexcept { return found_other_device_; }

  /// Checks each group as a whole. True if each is between one pinned registration and a buffer on
  /// the engine's device.
  bool all_in_pinned_groups() {
    std::size_t first = 0;
    for (const entry_group& group : batch_.groups()) {
      if (!group.borrows() || group.from.record == nullptr ||
          workspace_.hosts.registration_of(group) == 0)
        return false;
      naming_entry(first, [&, this] { check_buffer(group, first); });
      first = group.end;
    }
    return !found_other_device_;
  }

  /// Checks and visits every entry in one pass, since a long batch does not fit the cache. True if
  /// each is a plain copy between pageable memory and a buffer on the engine's device.
  template <class Visit>
  bool all_pageable(Visit visit) {
    const std::span<const entry> entries = batch_.entries();
    std::size_t index = 0;
    for (const entry_group& group : batch_.groups()) {
      const bool borrowed = group.kind == entry_kind::borrowed;
      if (group.from.record == nullptr || (!borrowed && group.kind != entry_kind::copied))
        return false;
      naming_entry(index, [&, this] { check_buffer(group, index); });
      for (const std::size_t end = group.end; index < end; ++index) {
        if (borrowed && !workspace_.hosts.known_pageable(entries[index].host) &&
            is_pinned_entry(index))
          return false;
        visit(entries[index]);
      }
    }
    return !found_other_device_;
  }

  /// Checks every entry but the deferred ones, and describes it to the planner.
  void describe() {
    workspace_.fused.extents.resize(batch_.entries().size());
    workspace_.fused.hosts.resize(batch_.entries().size());
    std::size_t index = 0;
    naming_entry(index, [&, this] {
      for (const entry_group& group : batch_.groups()) describe(group, index);
    });
    if (workspace_.foreign.empty()) return;
    // A user's pointer may lead into one of ferry's buffers, so there the driver's identity counts.
    for (fusion::extent& each : workspace_.fused.extents) {
      if (const range_set::range shared = workspace_.foreign.find(each.address); !shared.empty())
        each.allocation = shared.begin;
    }
  }

 private:
  /// Up to so many entries, a driver query for each costs less than the submit itself.
  static constexpr std::size_t few_entries = 16;

  /// Pinned memory that is taken for pageable is staged, so a write reads it out of stream order.
  [[nodiscard]] assume_pageable assumption(direction way) const noexcept {
    if (pageable_ != pageable_memory::allowed) return assume_pageable::never;
    if (way == direction::down || engine_.began_idle()) return assume_pageable::near_last_transfer;
    return batch_.entries().size() <= few_entries ? assume_pageable::never
                                                  : assume_pageable::near_this_batch;
  }

  [[gnu::noinline]] bool is_pinned_entry(std::size_t index) {
    const entry& each = batch_.entries()[index];
    bool pinned = false;
    naming_entry(index, [&, this] {
      pinned = workspace_.hosts.locate({pointer_to(each.host), each.size}).registration != 0;
    });
    return pinned;
  }

  void check_buffer(const entry_group& group, std::size_t first) {
    const entry& any = batch_.entries()[first];
    const device_bytes range{any.device, any.size, group.from};
    if (group.kind == entry_kind::filled) {
      track_kernel_use(engine_, range);
    } else {
      note_device(engine_.track_use(range));
    }
  }

  void note_device(int device) noexcept {
    if (device != engine_.device.device()) found_other_device_ = true;
  }

  void check_foreign(const entry& each) {
    const std::uintptr_t end = address_of(each.device) + each.size;
    range_set::range all = workspace_.foreign.find(address_of(each.device));
    if (end <= all.end) return;
    if (all.empty()) all = allocation_at(address_of(each.device), each);
    // Known ranges are passed in one step, so that each allocation is asked about once.
    while (all.end < end) {
      const range_set::range known = workspace_.foreign.find(all.end);
      all.end = (known.empty() ? allocation_at(all.end, each) : known).end;
    }
    workspace_.foreign.add(all);
  }

  range_set::range allocation_at(std::uintptr_t address, const entry& within) {
    try {
      const location found = engine_.locate_foreign({pointer_to(address), 1, {}});
      note_device(found.device);
      return {found.begin, found.end};
    } catch (const error&) {
      // The refusal of the whole entry says where its memory ends.
      engine_.locate_foreign({within.device, within.size, {}});
      throw;
    }
  }

  void describe(const entry_group& group, std::size_t& index) {
    if (group.kind == entry_kind::deferred) {
      for (; index < group.end; ++index) workspace_.fused.extents[index] = {};
      return;
    }
    const bool foreign = group.from.record == nullptr;
    if (!foreign) check_buffer(group, index);
    if (group.kind == entry_kind::copied) check_pageable("a copied write");
    const std::uintptr_t common = group.borrows() ? workspace_.hosts.registration_of(group) : 0;
    const bool one_by_one = group.borrows() && common == 0;
    const std::span<const entry> entries = batch_.entries();
    for (; index < group.end; ++index) {
      const entry& each = entries[index];
      if (foreign) check_foreign(each);
      std::byte* const host = batch_.host_of(each, group);
      const std::uintptr_t registration =
          one_by_one ? registration_of({host, each.size, group.kind == entry_kind::borrowed_pinned})
                     : common;
      workspace_.fused.extents[index] = {address_of(group.from.record), address_of(each.device),
                                         each.size};
      workspace_.fused.hosts[index] = {host, registration,
                                       static_cast<std::uint32_t>(group.period)};
    }
  }

  std::uintptr_t registration_of(const host_bytes& range) {
    const pointer_cache::answer found = workspace_.hosts.locate(range);
    if (!found.pinned) check_pageable("pageable memory");
    return found.registration;
  }

  void check_pageable(const char* what) const {
    if (pageable_ != pageable_memory::refused) return;
    engine_.refuse_capture(what);
    engine_.refuse_unstaged(what);
  }

  engine_state& engine_;
  const entry_list& batch_;
  batch_workspace& workspace_;
  pageable_memory pageable_;
  bool found_other_device_ = false;
};

}  // namespace ferry::detail
