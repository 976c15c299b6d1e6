#pragma once

// `execute`: a transfer that a user wrote.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/finally.hpp>
#include <ferry/engine/detail/execute.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/memory/transferable.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

namespace ferry {
namespace detail {

template <class Work, class... Memory>
using why_no_execute = decltype(first_of(
    unless<std::is_convertible_v<std::remove_reference_t<Work>*, staging::transfer*>,
           because::not_a_writable_staging_transfer_derive_one_and_drop_const<Work>>{},
    why_no_source<side::either, Memory>{}..., why_not_flat<Memory>{}...));

/// One range that a user's transfer works on. The other side is empty.
struct used_memory {
  used_memory(const host_bytes& range, bool is_const) noexcept : host{range}, read_only{is_const} {}
  used_memory(const device_bytes& range, bool) noexcept : remote{range} {}

  host_bytes host;
  device_bytes remote;
  bool read_only = false;
};

/// Checks a user's transfer and its memory, and passes each step on to it.
template <class Lazy = void>
class user_transfer final : public engine_transfer {
 public:
  user_transfer(engine_state& owner, transfer& work, std::span<const used_memory> memory) noexcept
      : engine_transfer{owner}, work_{work}, memory_{memory} {}

  void validate() override {
    staging::transfer_traits& own = edit_traits() = work_.traits();
    own.needs_caller = staged = pageable = true;
    if (own.looks_ahead && own.follow_ups < 2)
      fail(errc::invalid_argument, "a transfer that looks ahead needs follow_ups of 2 or more");
    if (own.extra_slot_bytes > max_bytes - own.units * own.unit_bytes)
      fail(errc::size_overflow, "its extra_slot_bytes overflow a size");
    hints.request = {own.units * own.unit_bytes, own.packs || !own.unpacks, own.unpacks, true};
    for (const used_memory& each : memory_) {
      track_kernel_use(engine, each.remote);
      each.remote.from.escape();
      if (each.host.size == 0) continue;
      // The transfer may let the device use pinned memory in place, or let the CPU read it.
      const residence where = residence_of(engine.device, each.host);
      reads_pinned = reads_pinned || may_be_written(engine, each.host, where);
      waits_at_end = waits_at_end || where != residence::pageable;
    }
  }

  void observe(host_use use) const noexcept override {
    for (const used_memory& each : memory_) {
      const bool written = traits().unpacks && !each.read_only;
      observe_range(engine, use, written ? direction::down : direction::up, each.host.data,
                    each.host.size);
    }
  }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept override {
    return work_.pack(part, first, count);
  }

  void follow_up(const staging::chunk& part, const streams::chunk_streams& on) override {
    as_users_code([&, this] { work_.follow_up(part, on); });
    keep_slot(on, true);
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept override {
    work_.unpack(part, first, count);
  }

  void queue_unstaged() override { run_in_pageable_slots(*this); }

  void count() override {
    const std::size_t bytes = hints.request.bytes;
    if (traits().unpacks) count_request(engine.counts.download, route(), bytes);
    if (!traits().packs) return;
    count_request(engine.counts.upload, route(), bytes);
    if (!engine.device.dry()) engine.counts.upload.bytes += packed_bytes_ - bytes;
  }

 private:
  void on_begin(std::size_t chunk_units) override {
    if (!engine.device.dry())
      as_users_code([&, this] { work_.begin(engine.staging.device, chunk_units); });
  }

  void on_complete(const staging::chunk& part) override {
    as_users_code([&, this] { work_.complete(part); });
  }

  void on_queue(const staging::chunk& part, const streams::chunk_streams& on) override {
    packed_bytes_ += part.packed_bytes;
    as_users_code([&, this] { work_.queue(part, on); });
    keep_slot(on, traits().follow_ups == 0);
  }

  /// A strategy waits for one stream of a chunk, and the user may have queued on the others.
  void keep_slot(const streams::chunk_streams& on, bool last_step) const {
    engine.streams.order(on.upload, on.stream);
    if (last_step) engine.streams.order(on.stream, on.download);
  }

  transfer& work_;
  std::span<const used_memory> memory_;
  std::size_t packed_bytes_ = 0;
};

template <flat_range... Memory>
void execute_users(engine_state& engine, staging::transfer& work, Memory&... memory) {
  const std::array<used_memory, sizeof...(Memory)> used{
      used_memory{bytes_of("execute", memory), std::is_const_v<element_t<Memory>>}...};
  if (work.traits().unit_bytes == 0)
    fail(errc::invalid_argument, "ferry::execute: the transfer's unit_bytes is 0");
  const std::size_t bytes = checked_bytes("execute", work.traits().units, work.traits().unit_bytes);
  if (bytes == 0) return;
  engine.perform("execute", bytes, under_capture::refused, [&] {
    user_transfer<> checked{engine, work, used};
    engine.lending_streams([&] { execute(checked); });
  });
}

}  // namespace detail

/// A `staging::transfer`, and flat host or device memory for it to work on.
template <class Work, class... Memory>
concept executable_on = detail::accepted<detail::why_no_execute<Work, Memory...>>;

}  // namespace ferry
