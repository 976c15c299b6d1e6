#pragma once

#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/staging/detail/any_staging.hpp>
#include <ferry/staging/detail/residence.hpp>
#include <ferry/staging/detail/staging_state.hpp>
#include <ferry/staging/transfer.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace ferry::detail {

/// A blocking call uses host memory now. An async call borrows it until its `pending` is done.
enum class host_use : bool { now, borrowed };

/// Tells the race checker of host memory that a call uses.
inline void observe_range(const engine_state& engine, host_use use, direction way, const void* data,
                          std::size_t bytes) noexcept {
  engine.device.notify({use == host_use::now ? observation::kind::touch : observation::kind::borrow,
                        engine.stream, data, bytes,
                        way == direction::up ? access::read : access::write});
}

/// A staging transfer, with the rest of what `execute` needs from a call.
class engine_transfer : public staging::transfer {
 public:
  /// Checks the call's memory, and sets the traits and the members below. It queues no copy.
  virtual void validate() = 0;
  /// Tells the race checker which host memory the call uses.
  virtual void observe(host_use) const noexcept {}
  /// The host range and the device address, if the transfer is one plain copy between them.
  [[nodiscard]] virtual std::optional<flat_ends> ends() const noexcept { return std::nullopt; }
  /// The strategy has declined the transfer. It may throw, and it queues nothing.
  virtual void plan_unstaged() {}
  /// Queues all of the transfer with no pinned slots.
  virtual void queue_unstaged() = 0;
  /// What the work of `queue_unstaged` uses after an async call has returned.
  [[nodiscard]] virtual std::shared_ptr<const void> kept_until_done() const noexcept { return {}; }
  /// Queues what must follow all chunks, on the engine's stream.
  virtual void after_chunks() {}
  /// Adds the transfer to the engine's statistics, or throws a failure that it found late.
  virtual void count() = 0;

  // A strategy may be a user's, so these two refuse steps that are out of order.

  void begin(const backend::any_device&, std::size_t chunk_units) final {
    if (std::exchange(begun_, true)) refuse_strategy("began a transfer twice");
    on_begin(chunk_units);
  }

  void queue(const staging::chunk& part, const streams::chunk_streams& on) final {
    if (!begun_ || part.first != queued_units_ || part.count > traits().units - part.first)
      refuse_strategy("queued a chunk out of order");
    if (engine.staging.monitor && !async) {
      traits().completes ? engine.staging.monitor->check()
                         : engine.staging.monitor->advance(part.first, traits().units);
    }
    queued_units_ += part.count;
    on_queue(part, on);
  }

  void complete(const staging::chunk& part) final {
    on_complete(part);
    if (engine.staging.monitor && part.first + part.count != traits().units)
      engine.staging.monitor->advance(part.first + part.count, traits().units);
  }

  /// Refuses the answer of a strategy that has lost data.
  void check_strategy() const {
    if (via == staging::method::driver) {
      if (begun_) refuse_strategy("returned method::driver after it had reserved slots");
    } else if (queued_units_ != traits().units && !(begun_ && engine.device.dry())) {
      refuse_strategy("did not queue every chunk");
    }
  }

  [[nodiscard]] bool begun() const noexcept { return begun_; }

  engine_state& engine;
  const any_staging* strategy = engine.shared->policies.staging.get();
  transfer_hints hints;
  bool async = false;
  bool staged = false;         ///< It asks the strategy for slots.
  bool pageable = false;       ///< Without slots, it gives pageable memory to the driver.
  bool reads_pinned = false;   ///< The CPU reads memory that earlier device work may still write.
  bool packs_borrowed = true;  ///< Packing reads the user's memory, and not only ferry's own.
  bool waits_at_end = false;   ///< A blocking call must wait for the stream.
  staging::method via = staging::method::driver;

 protected:
  explicit engine_transfer(engine_state& owner) noexcept
      : transfer{{.streams = staging::stream_use::any_order, .needs_caller = false}},
        engine{owner} {}

  /// For a transfer in one direction, of which the host packs or unpacks every unit.
  void describe(direction way, std::size_t units, std::size_t unit_bytes) noexcept {
    const bool up = way == direction::up;
    staging::transfer_traits& own = edit_traits();
    own.units = units;
    own.unit_bytes = unit_bytes;
    own.packs = up;
    own.unpacks = !up;
    hints.request = {units * unit_bytes, up, !up, true, engine.staging.executor.alone()};
    hints.runs_when_dry = !up && !hints.fresh_pages;
  }

  /// The routine that packs a transfer in one direction, or unpacks it.
  [[nodiscard]] copy_routine one_way_copy() const noexcept {
    const staging::request& whole = hints.request;
    if (hints.fresh_pages) return faulting_copy();
    return whole.uploads ? packing_copy(whole.bytes, engine.staging.executor.threads())
                         : unpacking_copy(whole.bytes);
  }

  /// Sets the hints for one contiguous range, and returns the routine that should copy it.
  copy_routine hint_contiguous() noexcept {
    staging::request& whole = hints.request;
    whole.scattered = false;
    hints.embeddable = whole.uploads && whole.bytes <= max_embedded_upload;
    // Page faults need every thread, and a short upload has no time to find out how many it needs.
    if (whole.downloads ? !hints.fresh_pages : whole.bytes >= 256 * mib)
      hints.enough_threads = link_threads;
    if (whole.downloads || whole.bytes < medium_upload || whole.bytes >= long_transfer ||
        engine.staging.executor.threads() <= link_threads)
      return one_way_copy();
    // The pieces are short, because the call cannot return before the slowest thread's last one.
    hints.max_piece_bytes = 32 * kib;
    return streaming_copy(true);
  }

  /// Sets the hints for a file, which is read in long pieces.
  void hint_file(bool one_writer) noexcept {
    hints.max_piece_bytes = mib;
    hints.one_thread = one_writer && hints.request.downloads;
  }

  /// The route that the host memory took.
  [[nodiscard]] route_counter route() const noexcept {
    if (via == staging::method::driver)
      return pageable ? &route_stats::driver : &route_stats::direct;
    return via == staging::method::ring ? &route_stats::ring : &route_stats::callback;
  }

  [[nodiscard]] transfer_stats& counts_for(direction way) const noexcept {
    return way == direction::up ? engine.counts.upload : engine.counts.download;
  }

 private:
  virtual void on_begin(std::size_t /*chunk_units*/) {}
  virtual void on_complete(const staging::chunk&) {}
  virtual void on_queue(const staging::chunk& part, const streams::chunk_streams& on) = 0;

  bool begun_ = false;
  std::size_t queued_units_ = 0;
};

/// Whether earlier work on the engine's stream could still be writing some of a host range.
inline bool may_be_written(engine_state& engine, const host_bytes& range, residence where) {
  return !engine.began_idle() && (where != residence::pageable ||
                                  engine.device.locate(range.data + range.size - 1).in_place());
}

/// Where a host range is, with no question to the driver if `unasked_bytes` allows that.
inline residence quick_residence_of(engine_state& engine, direction way, const host_bytes& range) {
  const std::uintptr_t region = address_of(range.data) / huge_page_bytes;
  if (region == engine.last_pageable_region && range.size <= unasked_bytes && !range.said_pinned &&
      (way == direction::down || engine.began_idle()))
    return residence::partly_pinned;  // the answer that assumes least
  const residence where = residence_of(engine.device, range);
  if (where == residence::pageable) engine.last_pageable_region = region;
  return where;
}

}  // namespace ferry::detail
