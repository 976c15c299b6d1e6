#pragma once

#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/finally.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/options.hpp>
#include <ferry/core/stats.hpp>
#include <ferry/staging/callback.hpp>
#include <ferry/staging/detail/any_staging.hpp>
#include <ferry/staging/detail/callback_scheduler.hpp>
#include <ferry/staging/detail/cargo.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/detail/link_arbiter.hpp>
#include <ferry/staging/detail/ring_scheduler.hpp>
#include <ferry/staging/detail/staging_area.hpp>
#include <ferry/staging/detail/upload_hint.hpp>
#include <ferry/staging/detail/workers.hpp>
#include <ferry/staging/policy.hpp>
#include <ferry/streams/detail/stream_pool.hpp>

#include <algorithm>
#include <cstddef>

namespace ferry::detail {

/// How a cargo will go, now that the plan has met the budget and the pinning.
struct booking {
  staging::method via = staging::method::driver;
  shipment order;

  [[nodiscard]] route_counter route() const noexcept {
    if (via == staging::method::driver) return &route_stats::driver;
    return via == staging::method::ring ? &route_stats::ring : &route_stats::callback;
  }
};

/// One engine's way through staging, for every kind of cargo.
class stager {
 public:
  stager(const driver_ptr& device, const planner& policy, const options& sizes, workers& crew,
         traffic& uploads, staging_area& area, stream_pool& streams, stats& counts)
      : driver_{device},
        policy_{policy},
        options_{sizes},
        crew_{crew},
        uploads_{uploads},
        area_{area},
        lanes_{streams},
        stats_{counts},
        conveyor_{crew, streams},
        unpinned_{device, pageable_, max_bytes} {}

  [[nodiscard]] bool alone() const noexcept { return crew_.alone(); }

  /// Books a blocking call. Without staging it goes by the driver.
  booking book(cargo& load, staging::request transfer) {
    transfer.alone = alone();
    return book(load, policy_.plan_for(transfer));
  }

  /// The same, by a plan of the caller's.
  booking book(cargo& load, staging::plan plan) {
    if (options_.chunk_bytes != 0) plan.chunk_bytes = options_.chunk_bytes;
    if (options_.threads != 0) load.enough_threads = options_.threads;
    if (plan.chunk_bytes == 0)
      fail(errc::invalid_argument, "the staging policy planned empty chunks");
    if (load.packs && load.units * load.unit_bytes >= middling_upload) uploads_.begin(this);
    if (load.may_pass_the_queue && plan.via == staging::method::ring && uploads_.holds_up(this))
      return {plan.via, in_unpinned_slots(load, plan, conveyor::max_depth)};
    const bool escorted = load.caller.present;
    if (plan.via != staging::method::driver && (load.packs || load.unpacks || escorted)) {
      if (const shipment order = find_slots(load, plan); order.slots.count != 0) {
        crew_.start(order.sizes.most_helpers());
        return {escorted ? staging::method::ring : plan.via, order};
      }
    }
    if (escorted) return {staging::method::driver, in_unpinned_slots(load, plan, 2)};
    return {staging::method::driver, {&load, cut{load, plan.chunk_bytes}, {}, nullptr}};
  }

  /// Books a call that may not block, which only host functions can serve.
  booking book_async(cargo& load, staging::request transfer) {
    transfer.alone = alone();
    staging::plan plan = policy_.plan_for(transfer);
    if (plan.via != staging::method::callback) plan = staging::callback<>::plan_for(transfer);
    const booking booked = book(load, plan);
    if (booked.via == staging::method::driver) {
      fail(errc::out_of_memory, "no staging could be pinned (options::pinned_budget is ",
           std::size_t{options_.pinned_budget}, "); use pinned memory or a blocking call");
    }
    return booked;
  }

  /// Moves a booked cargo, and returns once the host's memory is free or written.
  /// True if it waited for the device.
  bool ship(const booking& booked) {
    if (skips(booked)) return false;
    if (booked.via == staging::method::callback) {
      const finally end{[this] { relay_.end(); }};
      queue(booked, relay_);
      wait_surely([this] { driver_->synchronize(lanes_.own().stream); });
      return true;
    }
    shipment order = booked.order;
    // Another cargo may have been shipped since the booking.
    if (order.area != nullptr)
      order.slots = order.area->ring_of(order.slots.slot_bytes, order.slots.count);
    // A copy of pageable memory that waits in the driver stalls those of other threads.
    if (booked.via == staging::method::driver) driver_->synchronize(lanes_.own().stream);
    bool waited = false;
    across_lanes(order, lane_use::wanted, fork_for::kernels, [&, this] {
      if (order.area != nullptr) {
        waited = conveyor_.run(order, turn_for(*order.load));
        return;
      }
      for (std::size_t index = 0; index < order.sizes.chunks(); ++index) {
        order.load->send(order.sizes.at(index, nullptr), lanes_.of(index));
      }
    });
    return waited;
  }

  /// Moves a cargo on `stream`, from within the `send` of one that got no pinned slots. False, with
  /// nothing queued, if it gets none either.
  bool ship_within(cargo& load, stream_ref stream, const staging::plan& plan) {
    shipment order = find_slots(load, plan);
    if (order.slots.count == 0) return false;
    if (driver_->dry() && !load.shows_when_dry()) return true;
    order.only_on = stream;
    crew_.start(order.sizes.most_helpers());
    conveyor{crew_, lanes_}.run(order, {});
    return true;
  }

  /// Queues a cargo booked for host functions.
  void queue(const booking& booked, relay& carrier) {
    if (skips(booked)) return;
    across_lanes(booked.order, lane_use::allowed, fork_for::host_functions,
                 [&, this] { carrier.queue(booked.order, driver_, crew_, lanes_); });
    drain_on_failure([&, this] { area_.lend_all(lanes_.own().stream); });
  }

  /// Runs `action`. If it throws, nothing that it queued is still running.
  template <class Action>
  void drain_on_failure(Action action) {
    try {
      action();
    } catch (...) {
      lanes_.drain();
      throw;
    }
  }

  /// All that was queued is done.
  void note_idle() noexcept {
    area_.end_leases();
    unpinned_.end_leases();
    uploads_.end(this);
  }

  [[nodiscard]] bool on_lease() const noexcept { return area_.on_lease() || unpinned_.on_lease(); }

  /// Gives back all slots. Nothing may be queued.
  void trim() noexcept {
    area_.clear();
    unpinned_.clear();
  }

  /// Pins what the policy and the async calls will need, and starts the threads.
  void warm_up() {
    const staging::request large{std::size_t{1} << 40, true, true, false, alone()};
    for (const staging::plan& plan :
         {policy_.plan_for(large), staging::callback<>::plan_for(large)}) {
      if (plan.via == staging::method::driver) continue;
      const std::size_t bytes = std::min<std::size_t>(plan.staging_bytes, options_.pinned_budget);
      if (bytes != 0 && !area_.grow(min_pinned_budget, bytes / min_pinned_budget))
        ++stats_.pin_failures;
    }
    crew_.start(crew_.limit());
  }

 private:
  [[nodiscard]] bool skips(const booking& booked) const noexcept {
    return driver_->dry() && !booked.order.load->shows_when_dry();
  }

  /// A user's function, page faults or a user's own number of threads may leave the link half
  /// empty.
  [[nodiscard]] turn turn_for(const cargo& load) const noexcept {
    const std::size_t bytes = load.units * load.unit_bytes;
    if (bytes < long_transfer || load.caller.present || load.fresh_pages || options_.threads != 0)
      return {};
    return {turn::link_of(driver_->device(), load.unpacks), turn::patience_for(bytes)};
  }

  shipment in_unpinned_slots(cargo& load, const staging::plan& plan, std::size_t slots) {
    const cut sizes{load, plan.chunk_bytes};
    if (!unpinned_.grow(sizes.slot_bytes(), std::min(slots, sizes.chunks())))
      fail(errc::out_of_memory, "no host memory for a chunk of ", sizes.slot_bytes(), " bytes");
    crew_.start(sizes.most_helpers());
    return {&load, sizes, unpinned_.ring_of(sizes.slot_bytes(), slots), &unpinned_};
  }

  /// Halves the chunk until the area has two slots for it, or one if that is all it needs.
  shipment find_slots(cargo& load, const staging::plan& plan) {
    const std::size_t budget = options_.pinned_budget;
    bool may_grow = true;
    for (std::size_t bytes = std::min(plan.chunk_bytes, budget / 4); bytes != 0; bytes /= 2) {
      const cut sizes{load, bytes};
      const std::size_t slots =
          std::clamp<std::size_t>(std::min(plan.staging_bytes, budget) / sizes.slot_bytes(), 2,
                                  load.caller.watches ? conveyor::max_depth : max_bytes);
      // Room for the next few calls of this size too, so that they need not wait for this one.
      if (may_grow && !area_.grow(sizes.slot_bytes(), std::min(slots, 4 * sizes.chunks()))) {
        ++stats_.pin_failures;
        may_grow = false;
      }
      const slot_ring ring = area_.ring_of(sizes.slot_bytes(), slots);
      if (ring.count >= std::min<std::size_t>(2, sizes.chunks()))
        return {&load, sizes, ring, &area_};
    }
    return {};
  }

  /// It forks the streams for a cargo that has at least that use for them.
  template <class Action>
  void across_lanes(const shipment& order, lane_use least, fork_for purpose, Action action) {
    drain_on_failure([&, this] {
      const lane_use use = order.load->lanes_are;
      if (use >= least && order.sizes.chunks() > 1)
        lanes_.fork(use == lane_use::pipelined ? fork_for::copies_and_kernels : purpose);
      action();
      lanes_.join();
    });
  }

  const driver_ptr& driver_;
  const planner& policy_;
  const options& options_;
  workers& crew_;
  traffic& uploads_;
  staging_area& area_;
  stream_pool& lanes_;
  stats& stats_;
  conveyor conveyor_;
  relay relay_;
  pageable_supply pageable_;
  staging_area unpinned_;
};

}  // namespace ferry::detail
