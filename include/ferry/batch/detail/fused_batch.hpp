#pragma once

#include <ferry/batch/detail/batch_plan.hpp>
#include <ferry/batch/detail/router.hpp>
#include <ferry/fusion/policy.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// The host memory of an entry, whose device memory is a `fusion::extent`.
struct host_side {
  std::byte* data;
  std::uintptr_t registration;
  std::uint32_t period;
};

/// A batch's checked entries, and the runs that its fusion policy makes of them. It keeps its
/// memory between batches.
///
/// The later entry wins on the side that is written. For writes that is the device's, which the
/// policy groups and each run then resolves. For reads it is the host's, which is resolved first;
/// runs then group what is left by its device side, where overlap is harmless.
class fused_batch {
 public:
  /// Drops the bytes of reads that later reads overwrite.
  void resolve_destinations() {
    spare_extents_.resize(extents.size());
    for (std::size_t i = 0; i < extents.size(); ++i)
      spare_extents_[i] = {0, address_of(hosts[i].data), extents[i].size};
    overlap_resolver& resolver = resolver_of(runs);
    if (resolver.surely_disjoint(spare_extents_)) return;

    survivors_.clear();
    resolver.resolve(spare_extents_, resolver.order.sort(spare_extents_, &fusion::extent::address),
                     [&, this](const survivor& part) { survivors_.push_back(part); });
    if (std::all_of(
            survivors_.begin(), survivors_.end(),
            [&, this](const survivor& part) { return part.size == extents[part.index].size; }) &&
        survivors_.size() == extents.size()) {
      return;
    }
    spare_extents_.clear();
    spare_hosts_.clear();
    // Policies expect the entries in the order that they were recorded.
    const auto by_arrival = [&, this](fusion::index i) {
      return sorter::item{survivors_[i].index, i};
    };
    for (const fusion::index i : resolver.order.sort(survivors_.size(), by_arrival)) {
      const survivor& part = survivors_[i];
      const piece left = piece_of(part);
      spare_extents_.push_back(
          {extents[part.index].allocation, address_of(left.device), left.size});
      spare_hosts_.push_back({left.host, left.registration, 0});
    }
    extents.assign(spare_extents_);
    hosts.assign(spare_hosts_);
  }

  /// Gives each of `runs` its route.
  [[gnu::flatten]] void route(const routing& rules, batch_plan& out) {
    router routes{rules, out};
    for (std::size_t run = 0; run < runs.size(); ++run) {
      const std::span<const fusion::index> members = runs[run];
      if (members.size() == 1) {
        routes.add_run(whole(members[0]));
        continue;
      }
      pieces_.clear();
      if (rules.way == direction::up) {
        resolver_of(runs).resolve(extents, ascending(members), [&, this](const survivor& part) {
          pieces_.push_back(piece_of(part));
        });
      } else {
        for (const fusion::index member : ascending(members)) pieces_.push_back(whole(member));
      }
      routes.add_run(pieces_);
    }
    routes.finish();
  }

  scratch_vector<fusion::extent> extents;
  scratch_vector<host_side> hosts;
  fusion::runs runs;

 private:
  [[nodiscard]] piece whole(fusion::index index) const noexcept {
    return piece_of({index, 0, extents[index].size});
  }

  [[nodiscard]] piece piece_of(const survivor& part) const noexcept {
    const host_side& host = hosts[part.index];
    auto* const device = pointer_to(extents[part.index].address + part.skip);
    if (host.period == 0)
      return {device, host.data + part.skip, part.size, host.registration, 0, 0};
    return {device, host.data,   part.size,
            0,      host.period, static_cast<std::uint32_t>(part.skip % host.period)};
  }

  std::span<const fusion::index> ascending(std::span<const fusion::index> members) {
    const auto by_address = [&, this](fusion::index i) {
      return sorter::item{extents[members[i]].address, members[i]};
    };
    return resolver_of(runs).order.sort(members.size(), by_address);
  }

  scratch_vector<piece> pieces_;
  scratch_vector<survivor> survivors_;
  scratch_vector<fusion::extent> spare_extents_;
  scratch_vector<host_side> spare_hosts_;
};

}  // namespace ferry::detail
