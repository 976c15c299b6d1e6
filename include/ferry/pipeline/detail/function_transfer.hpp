#pragma once

// `upload` and `to_device` from a source, and `download` to a sink. The engine finds these by
// argument-dependent lookup, beside its own overloads for flat and pitched memory.

#include <ferry/backend/detail/box_copy.hpp>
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
  device_box remote;
  std::size_t element_bytes;
  const storage_layout* storage = nullptr;  ///< Where `host` reads or writes, if known.
};

/// A user's function fills or empties the slots. A unit is an element.
class function_transfer final : public engine_transfer {
 public:
  function_transfer(engine_state& owner, const function_operands& what) noexcept
      : engine_transfer{owner}, what_{what} {
    const box_pair rows = simplified({what.remote.shape, what.remote.steps, what.remote.steps});
    what_.remote = {what.remote.reach, rows.shape, rows.first};
    describe(what.way, rows.shape.bytes() / what.element_bytes, what.element_bytes);
    hints.runs_when_dry = false;
    staging::transfer_traits& own = edit_traits();
    own.completes = own.unpacks;
    own.needs_caller = staged = pageable = true;
    if (what.host.in_turn) own.pack_order = own.unpack_order = staging::host_order::in_order;
    if (what.storage != nullptr && what.storage->id.kind != storage_id::medium::memory)
      hint_file(what.host.in_turn);
  }

  void validate() override {
    if (what_.storage != nullptr) check_overlap();
    if (flat()) {
      engine.track_use(what_.remote.reach);
    } else {
      track_kernel_use(engine, what_.remote.reach);
    }
    if (traits().packs) finish_writes_to(engine, what_.storage);
  }

  [[nodiscard]] std::optional<flat_ends> ends() const noexcept override {
    const storage_layout* const file = what_.storage;
    if (!traits().packs || !flat() || file == nullptr || file->id.kind != storage_id::medium::file)
      return std::nullopt;
    return flat_ends{{{}, file->id.descriptor, file->first}, what_.remote.reach.data};
  }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept override {
    failure_.call(what_.host, part.slot + (first - part.first) * what_.element_bytes, first, count);
    return count * what_.element_bytes;
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept override {
    pack(part, first, count);
  }

  void queue_unstaged() override {
    waits_at_end = traits().unpacks;
    run_in_pageable_slots(*this);
  }

  void count() override {
    failure_.rethrow();
    count_request(counts_for(what_.way), route(), what_.remote.shape.bytes());
  }

 private:
  [[nodiscard]] bool flat() const noexcept { return what_.remote.shape.all_rows() == 1; }

  /// A host tensor and a device view may be the same managed memory.
  void check_overlap() const {
    const auto& [reach, shape, steps] = what_.remote;
    const endpoint host{.size = traits().units,
                        .element_bytes = what_.element_bytes,
                        .function = what_.host,
                        .storage = what_.storage};
    if (flat()) {
      const endpoint remote{.size = host.size,
                            .element_bytes = host.element_bytes,
                            .data = reach.data,
                            .device = reach.from};
      writes_over(traits().packs ? host : remote, traits().packs ? remote : host);
      return;
    }
    const storage_layout rows{{},
                              address_of(reach.data),
                              shape.row_bytes,
                              {{shape.rows, static_cast<std::ptrdiff_t>(steps.pitch)},
                               {shape.slices, static_cast<std::ptrdiff_t>(steps.slice)}}};
    if (share_bytes({*host.storage, host.size, host.element_bytes},
                    {rows, host.size, host.element_bytes}))
      fail(errc::overlap, "the source and the destination overlap");
  }

  void on_complete(const staging::chunk&) override { failure_.rethrow(); }

  void on_queue(const staging::chunk& part, const streams::chunk_streams& on) override {
    failure_.rethrow();
    const auto& [reach, shape, steps] = what_.remote;
    const std::size_t first = part.first * what_.element_bytes;
    const box_side slot{address_of(part.slot) - first, packed_strides(shape)};
    const box_side remote{address_of(reach.data), steps};
    const bool by_kernel = wants_kernel(shape, narrow_when_staged) && !hints.pageable_slots &&
                           engine.device.kernels_reach_pinned_memory();
    copy_box(engine.device, on.stream, by_kernel, shape, traits().packs ? slot : remote,
             traits().packs ? remote : slot, first, part.count * what_.element_bytes);
  }

  function_operands what_;
  failure_latch failure_;
};

inline std::size_t bytes_in(const function_operands& what) noexcept {
  return what.remote.shape.bytes();
}

template <class Execute>
auto with_transfer(engine_state& engine, const function_operands& what, Execute execute) {
  return execute(function_transfer{engine, what});
}

/// Flat memory is a box of one row.
inline device_box as_rows(const device_bytes& range) noexcept {
  return {range, {range.size, 1, 1}, {range.size, range.size}};
}
inline device_box as_rows(const device_box& rows) noexcept { return rows; }

template <class T, class Function, on_device Destination>
function_operands upload_operands(const char* call, const source_of<T, Function>& source,
                                  Destination& destination) {
  function_operands what{direction::up, erased(source), {}, sizeof(T), storage_of(source)};
  if constexpr (pitched_range<Destination>) {
    what.remote = bytes_of(call, destination);
    if (what.remote.shape.bytes() != source.size() * sizeof(T)) {
      fail(errc::out_of_range, "ferry::", call, ": the source has ", source.size(),
           " elements, and the destination ", extent_of(destination));
    }
  } else {
    check_fits(call, source.size(), size_of(destination));
    what.remote = as_rows(bytes_of(call, destination, source.size()));
  }
  return what;
}

template <on_device Source, class T, class Function>
function_operands download_operands(const char* call, Source& source,
                                    const sink_of<T, Function>& sink) {
  return {direction::down, erased(sink), as_rows(bytes_of(call, source)), sizeof(T),
          storage_of(sink)};
}

template <class T, class Function>
device_buffer<T> uploaded(engine_state& engine, const source_of<T, Function>& source) {
  return make_buffer<T>(engine, "to_device", source.size(), [&](const device_bytes& to) {
    execute(engine, function_operands{direction::up, erased(source), as_rows(to), sizeof(T),
                                      storage_of(source)});
  });
}

}  // namespace ferry::detail
