#pragma once

// `upload` and `to_device` from a source, and `download` to a sink. The engine finds these by
// argument-dependent lookup, beside its own for flat and pitched memory.

#include <ferry/core/stats.hpp>
#include <ferry/engine/detail/buffers.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/transfer.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>
#include <ferry/pipeline/detail/host_function.hpp>
#include <ferry/pipeline/detail/storage.hpp>
#include <ferry/pipeline/source.hpp>
#include <ferry/staging/detail/cargo.hpp>
#include <ferry/staging/detail/in_place.hpp>

#include <cstddef>

namespace ferry::detail {

struct function_transfer {
  direction way;
  host_function host;
  device_bytes remote;
  std::size_t element_bytes;
  const storage_layout* storage = nullptr;  ///< Where `host` reads or writes, if known.
};

/// A unit is an element.
class function_cargo final : public cargo {
 public:
  function_cargo(driver& device, const function_transfer& what) noexcept
      : driver_{device}, what_{what} {
    unit_bytes = what.element_bytes;
    units = what.remote.size / unit_bytes;
    packs = what.way == direction::up;
    unpacks = !packs;
    caller = {.present = true,
              .watches = unpacks,
              .packs_in_turn = what.host.in_turn,
              .unpacks_in_turn = what.host.in_turn};
  }

  [[nodiscard]] staging::request request() const noexcept {
    return {what_.remote.size, packs, unpacks, true};
  }

  void pack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    failure_.call(what_.host, part.slot + (first - part.first) * unit_bytes, first, count);
  }

  void send(const chunk& part, lane on) override {
    failure_.rethrow();
    copy_across(driver_, on.stream, what_.way, part.slot,
                what_.remote.data + part.first * unit_bytes, part.count * unit_bytes);
  }

  void unpack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    pack(part, first, count);
  }

  void close(const chunk&) override { failure_.rethrow(); }
  [[nodiscard]] bool shows_when_dry() const noexcept override { return false; }

 private:
  driver& driver_;
  function_transfer what_;
  mutable failure_latch failure_;
};

/// A host tensor and a device view may be the same managed memory.
inline void refuse_overlap(const function_transfer& what) {
  const std::size_t count = what.remote.size / what.element_bytes;
  const endpoint host{.size = count,
                      .element_bytes = what.element_bytes,
                      .function = what.host,
                      .storage = what.storage};
  const endpoint remote{.size = count,
                        .element_bytes = what.element_bytes,
                        .data = what.remote.data,
                        .device = what.remote.from};
  const bool up = what.way == direction::up;
  writes_over(up ? host : remote, up ? remote : host);
}

/// Call it within `perform`.
inline void move_blocking(engine_state& engine, const function_transfer& what) {
  refuse_overlap(what);
  engine.admit(what.remote);
  if (what.way == direction::up) finish_writes_to(engine, what.storage);
  function_cargo load{engine.device, what};
  const booking booked = engine.staging.book(load, load.request());
  if (engine.calling_back([&] { return engine.staging.ship(booked); }) || load.unpacks)
    ++engine.counts.waits;
  count_request(side_of(engine.counts, what.way), booked.route(), what.remote.size);
}

inline void transfer(engine_state& engine, const char* call, const function_transfer& what) {
  if (what.remote.size == 0) return;
  engine.perform(call, what.remote.size, under_capture::refused,
                 [&] { move_blocking(engine, what); });
}

template <class T, class Function, device_range Destination>
function_transfer upward(const char* call, const source_of<T, Function>& source,
                         Destination& destination) {
  check_fits(call, source.size(), size_of(destination));
  return {direction::up, erased(source), bytes_of(call, destination, source.size()), sizeof(T),
          storage_of(source)};
}

template <device_range Source, class T, class Function>
function_transfer downward(const char* call, Source& source, const sink_of<T, Function>& sink) {
  return {direction::down, erased(sink), bytes_of(call, source), sizeof(T), storage_of(sink)};
}

template <class T, class Function>
device_buffer<T> uploaded(engine_state& engine, const source_of<T, Function>& source) {
  return make_buffer<T>(engine, "to_device", source.size(), [&](const device_bytes& to) {
    move_blocking(engine, function_transfer{direction::up, erased(source), to, sizeof(T),
                                            storage_of(source)});
  });
}

}  // namespace ferry::detail
