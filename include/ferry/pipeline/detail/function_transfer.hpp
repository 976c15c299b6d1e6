#pragma once

// `upload` and `to_device` from a source, and `download` to a sink. The engine finds these by
// argument-dependent lookup, beside its own for flat and pitched memory.

#include <ferry/engine/detail/buffers.hpp>
#include <ferry/engine/detail/execute.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>
#include <ferry/pipeline/detail/host_function.hpp>
#include <ferry/pipeline/source.hpp>

#include <cstddef>
#include <optional>

namespace ferry::detail {

struct function_operands {
  direction way;
  host_function host;
  device_bytes remote;
  std::size_t element_bytes;
  const storage_layout* storage = nullptr;  ///< Where `host` reads or writes, if known.
};

/// A user's function fills or empties the slots. A unit is an element.
class function_transfer final : public engine_transfer {
 public:
  function_transfer(engine_state& owner, const function_operands& what) noexcept
      : engine_transfer{owner}, what_{what} {
    describe(what.way, what.remote.size / what.element_bytes, what.element_bytes);
    hints.runs_when_dry = false;
    staging::transfer_traits& own = edit_traits();
    own.completes = own.unpacks;
    own.needs_caller = staged = pageable = true;
    if (what.host.in_turn) own.pack_order = own.unpack_order = staging::host_order::in_order;
  }

  void validate() override {
    // A host tensor and a device view may be the same managed memory, which this refuses.
    const endpoint host{.size = traits().units,
                        .element_bytes = what_.element_bytes,
                        .function = what_.host,
                        .storage = what_.storage};
    const endpoint remote{.size = traits().units,
                          .element_bytes = what_.element_bytes,
                          .data = what_.remote.data,
                          .device = what_.remote.from};
    writes_over(traits().packs ? host : remote, traits().packs ? remote : host);
    engine.track_use(what_.remote);
    if (traits().packs) finish_writes_to(engine, what_.storage);
  }

  [[nodiscard]] std::optional<flat_ends> ends() const noexcept override {
    const storage_layout* const file = what_.storage;
    if (!traits().packs || file == nullptr || file->id.kind != storage_id::medium::file)
      return std::nullopt;
    return flat_ends{{{}, file->id.descriptor, file->first}, what_.remote.data};
  }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept override {
    failure_.call(what_.host, part.slot + (first - part.first) * what_.element_bytes, first, count);
    return count * what_.element_bytes;
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept override {
    pack(part, first, count);
  }

  void complete(const staging::chunk&) override { failure_.rethrow(); }

  void queue_unstaged() override {
    waits_at_end = traits().unpacks;
    run_in_pageable_slots(*this);
  }

  void count() override {
    failure_.rethrow();
    count_request(counts_for(what_.way), route(), what_.remote.size);
  }

 private:
  void on_queue(const staging::chunk& part, const streams::chunk_streams& on) override {
    failure_.rethrow();
    copy_across(engine.device, on.stream, what_.way, part.slot,
                what_.remote.data + part.first * what_.element_bytes,
                part.count * what_.element_bytes);
  }

  function_operands what_;
  failure_latch failure_;
};

inline std::size_t bytes_in(const function_operands& what) noexcept { return what.remote.size; }

template <class Execute>
auto with_transfer(engine_state& engine, const function_operands& what, Execute execute) {
  return execute(function_transfer{engine, what});
}

template <class T, class Function, device_range Destination>
function_operands upload_operands(const char* call, const source_of<T, Function>& source,
                                  Destination& destination) {
  check_fits(call, source.size(), size_of(destination));
  return {direction::up, erased(source), bytes_of(call, destination, source.size()), sizeof(T),
          storage_of(source)};
}

template <device_range Source, class T, class Function>
function_operands download_operands(const char* call, Source& source,
                                    const sink_of<T, Function>& sink) {
  return {direction::down, erased(sink), bytes_of(call, source), sizeof(T), storage_of(sink)};
}

template <class T, class Function>
device_buffer<T> uploaded(engine_state& engine, const source_of<T, Function>& source) {
  return make_buffer<T>(engine, "to_device", source.size(), [&](const device_bytes& to) {
    execute(engine,
            function_operands{direction::up, erased(source), to, sizeof(T), storage_of(source)});
  });
}

}  // namespace ferry::detail
