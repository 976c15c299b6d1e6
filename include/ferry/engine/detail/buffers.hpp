#pragma once

// The calls that return a new buffer.

#include <ferry/allocator/detail/block.hpp>
#include <ferry/core/size.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/flat_transfer.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/engine/detail/pitched_transfer.hpp>
#include <ferry/memory/device_buffer.hpp>
#include <ferry/memory/host_buffer.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/memory/pinned_buffer.hpp>
#include <ferry/memory/pitched_buffer.hpp>
#include <ferry/memory/transferable.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

namespace ferry::detail {

template <class T>
device_buffer<T> buffer_of(block& made, std::size_t count) noexcept {
  return {trusted_t{}, {trusted_t{}, static_cast<T*>(made.data), count, {&made, made.generation}}};
}

/// Call it within `perform`, with a count that is checked and not 0.
template <class T>
device_buffer<T> new_buffer(engine_state& engine, std::size_t count,
                            std::size_t alignment = alignof(T)) {
  return engine.shared->making_room([&] {
    block& made =
        engine.shared->memory->allocate(engine.stream_info, engine.stream, count * sizeof(T),
                                        std::max(alignment, device_alignment));
    device_buffer<T> buffer = buffer_of<T>(made, count);
    made.allocated = engine.stream_info->stamp();
    return buffer;
  });
}

/// A buffer of `count` elements, whose bytes `initialise` is given.
template <class T, class Initialise>
device_buffer<T> make_buffer(engine_state& engine, const char* call, std::size_t count,
                             Initialise initialise) {
  const std::size_t bytes = checked_bytes(call, count, sizeof(T));
  if (bytes == 0) return {};
  return engine.perform(call, bytes, under_capture::refused, [&] {
    device_buffer<T> buffer = new_buffer<T>(engine, count);
    initialise(bytes_of(call, buffer));
    return buffer;
  });
}

template <class T>
device_buffer<T> allocate(engine_state& engine, std::size_t count) {
  return make_buffer<T>(engine, "allocate", count, [](const device_bytes&) {});
}

template <class T>
device_buffer<T> zeros(engine_state& engine, std::size_t count) {
  return make_buffer<T>(engine, "zeros", count, [&](const device_bytes& to) {
    queue_fill(engine, to, std::array{std::byte{0}});
  });
}

/// As `make_buffer`, for pitched memory.
template <class T, class Extent, class Initialise>
pitched_buffer<T, Extent> make_pitched_buffer(engine_state& engine, const char* call,
                                              const triple& size, Initialise initialise) {
  const layout shape = buffer_layout<T>(size);
  check_layout<T>(call, shape, SIZE_MAX);
  if (shape.reach(sizeof(T)) == 0) return {trusted_t{}, {}, shape};
  // The last row has its padding too, as other libraries expect.
  const std::size_t bytes = checked_bytes(call, size.z, shape.slice);
  return engine.perform(call, bytes, under_capture::refused, [&] {
    pitched_buffer<T, Extent> buffer{trusted_t{}, new_buffer<std::byte>(engine, bytes, alignof(T)),
                                     shape};
    initialise(bytes_of(call, buffer));
    return buffer;
  });
}

template <class T, class Extent>
using why_no_pitched_buffer = decltype(first_of(
    why_no_buffer<T>{}, diagnose_layout<T, Extent, no_padding, no_padding, SIZE_MAX>()));

template <class T, class Extent>
pitched_buffer<T, Extent> allocate_pitched(engine_state& engine, const Extent& extent) {
  return make_pitched_buffer<T, Extent>(engine, "allocate_pitched", triple_of(extent),
                                        [](const device_box&) {});
}

/// A buffer of the kind and size of `source`.
template <operand Source, class Initialise>
auto make_buffer_like(engine_state& engine, const char* call, Source& source,
                      Initialise initialise) {
  if constexpr (pitched_range<Source>) {
    return make_pitched_buffer<value_t<Source>, typename view_t<Source>::extent_type>(
        engine, call, extent_of(source), initialise);
  } else {
    return make_buffer<value_t<Source>>(engine, call, size_of(source), initialise);
  }
}

template <operand Source>
auto uploaded(engine_state& engine, Source& source) {
  const auto from = bytes_of("to_device", source);
  return make_buffer_like(engine, "to_device", source, [&](const auto& to) {
    execute(engine, operands_for<Source>{direction::up, from, to});
  });
}

template <operand Source>
auto cloned(engine_state& engine, Source& source) {
  const auto from = bytes_of("clone", source);
  return make_buffer_like(engine, "clone", source,
                          [&](const auto& to) { queue_copy(engine, from, to); });
}

template <operand Source>
host_buffer<value_t<Source>> downloaded(engine_state& engine, Source& source) {
  const auto from = bytes_of("to_host", source);
  host_buffer<value_t<Source>> result{trusted_t{}, tracked_view_of(source).size(),
                                      engine.device.dry()};
  const host_bytes to = bytes_of("to_host", result);
  const bool untouched = to.size >= huge_page_bytes;
  if constexpr (pitched_range<Source>) {
    blocking_call(
        engine, "to_host",
        pitched_operands{
            direction::down, {to, from.shape, packed_strides(from.shape)}, from, untouched});
  } else {
    blocking_call(engine, "to_host", flat_operands{direction::down, to, from, untouched});
  }
  return result;
}

/// Call it within `perform`, with a count that is checked and not 0.
template <class T>
pinned_buffer<T> new_pinned_buffer(engine_state& engine, std::size_t count) {
  block& made = engine.shared->pinned_buffers().allocate(engine.stream_info, engine.stream,
                                                         count * sizeof(T), device_alignment);
  return pinned_buffer<T>{trusted_t{}, made, made.data, count};
}

template <class T>
pinned_buffer<T> allocate_pinned(engine_state& engine, std::size_t count) {
  const std::size_t bytes = checked_bytes("allocate_pinned", count, sizeof(T));
  if (bytes == 0) return {};
  return engine.perform("allocate_pinned", bytes, under_capture::works,
                        [&] { return new_pinned_buffer<T>(engine, count); });
}

}  // namespace ferry::detail
