#pragma once

#include <ferry/batch/batch_planner.hpp>
#include <ferry/batch/ledger.hpp>
#include <ferry/batch/survey.hpp>
#include <ferry/engine/context.hpp>
#include <ferry/engine/on_device.hpp>

#include <cstddef>
#include <cstdint>

namespace ferry::detail {

/// Checks a batch's memory, before anything of it is queued. A failure names its entry.
class batch_check {
 public:
  batch_check(context& engine, const ledger& batch)
      : engine_{engine}, batch_{batch}, desk_{engine.batches} {
    desk_.foreign.clear();
    desk_.hosts.begin(engine.device, batch, engine.capturing());
  }

  /// Checks each group as a whole. False if that is not enough, or one is not pinned.
  bool all_in_pinned_groups() {
    std::size_t first = 0;
    for (const entry_group& group : batch_.groups()) {
      if (!group.borrows() || group.from.record == nullptr ||
          desk_.hosts.registration_of(group) == 0)
        return false;
      blaming(first, [&, this] { admit_buffer(group, first); });
      first = group.end;
    }
    return true;
  }

  /// Checks and visits every entry, since a long batch is not in the cache for a second look. False
  /// unless each is a plain copy between a buffer and pageable memory.
  template <class Visit>
  bool all_pageable(Visit visit) {
    const std::span<const entry> entries = batch_.entries();
    std::size_t index = 0;
    for (const entry_group& group : batch_.groups()) {
      const bool borrowed = group.kind == entry_kind::borrowed;
      if (group.from.record == nullptr || (!borrowed && group.kind != entry_kind::copied))
        return false;
      blaming(index, [&, this] { admit_buffer(group, index); });
      for (const std::size_t end = group.end; index < end; ++index) {
        if (borrowed && !desk_.hosts.known_pageable(entries[index].host) && found_pinned(index))
          return false;
        visit(entries[index]);
      }
    }
    return true;
  }

  /// Checks every entry, and describes it to the planner.
  void describe() {
    desk_.planner.extents.resize(batch_.entries().size());
    desk_.planner.hosts.resize(batch_.entries().size());
    std::size_t index = 0;
    blaming(index, [&, this] {
      for (const entry_group& group : batch_.groups()) describe(group, index);
    });
    if (desk_.foreign.empty()) return;
    // A user's pointer may lead into one of ferry's buffers, so there the driver's identity counts.
    for (fusion::extent& each : desk_.planner.extents) {
      if (const std::uintptr_t shared = desk_.foreign.holding(each.address, 1))
        each.allocation = shared;
    }
  }

 private:
  template <class Check>
  static void blaming(const std::size_t& index, Check check) {
    try {
      check();
    } catch (const error&) {
      blame_entry(index);
    }
  }

  [[gnu::noinline]] bool found_pinned(std::size_t index) {
    const entry& each = batch_.entries()[index];
    bool pinned = false;
    blaming(index, [&, this] {
      pinned = desk_.hosts.registration_of(host_bytes{pointer_to(each.host), each.size}) != 0;
    });
    return pinned;
  }

  void admit_buffer(const entry_group& group, std::size_t first) {
    const entry& any = batch_.entries()[first];
    admit_for_kernel(engine_, {any.device, any.size, group.from});
  }

  void admit_foreign(const entry& each) {
    if (desk_.foreign.holding(address_of(each.device), each.size) != 0) return;
    const location found = engine_.locate_foreign({each.device, each.size, {}});
    desk_.foreign.add({found.begin, found.end});
  }

  void describe(const entry_group& group, std::size_t& index) {
    const bool foreign = group.from.record == nullptr;
    if (!foreign) admit_buffer(group, index);
    if (group.kind == entry_kind::copied) engine_.refuse_capture("a copied write");
    const std::uintptr_t common = group.borrows() ? desk_.hosts.registration_of(group) : 0;
    const bool one_by_one = group.borrows() && common == 0;
    const std::span<const entry> entries = batch_.entries();
    for (; index < group.end; ++index) {
      const entry& each = entries[index];
      if (foreign) admit_foreign(each);
      std::byte* const host = batch_.host_of(each, group);
      const std::uintptr_t registration =
          one_by_one ? registration_of({host, each.size, group.kind == entry_kind::borrowed_pinned})
                     : common;
      desk_.planner.extents[index] = {address_of(group.from.record), address_of(each.device),
                                      each.size};
      desk_.planner.hosts[index] = {host, registration, static_cast<std::uint32_t>(group.period)};
    }
  }

  std::uintptr_t registration_of(const host_bytes& range) {
    const std::uintptr_t found = desk_.hosts.registration_of(range);
    if (found == 0 && engine_.capturing() && needs_staging(residence_of(engine_.device, range))) {
      engine_.refuse_capture("pageable memory");
    }
    return found;
  }

  context& engine_;
  const ledger& batch_;
  batch_desk& desk_;
};

}  // namespace ferry::detail
