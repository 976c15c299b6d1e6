#pragma once

// The calls that return a new buffer.

#include <ferry/allocator/block.hpp>
#include <ferry/backend/pinned_pages.hpp>
#include <ferry/core/size.hpp>
#include <ferry/engine/context.hpp>
#include <ferry/engine/on_device.hpp>
#include <ferry/engine/transfer.hpp>
#include <ferry/memory/device_buffer.hpp>
#include <ferry/memory/host_buffer.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/memory/pinned_buffer.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>

namespace ferry::detail {

/// Call it within `perform`, with a count that is checked and not 0.
template <class T>
device_buffer<T> new_buffer(context& engine, std::size_t count) {
  block& made = engine.kin->memory->allocate(engine.line, engine.stream, count * sizeof(T),
                                             std::max(alignof(T), device_alignment));
  return {trusted_t{}, {trusted_t{}, static_cast<T*>(made.data), count, {&made, made.generation}}};
}

/// A buffer of `count` elements, whose bytes `initialise` is given.
template <class T, class Initialise>
device_buffer<T> make_buffer(context& engine, const char* call, std::size_t count,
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
device_buffer<T> allocate(context& engine, std::size_t count) {
  return make_buffer<T>(engine, "allocate", count, [](const device_bytes&) {});
}

template <class T>
device_buffer<T> zeros(context& engine, std::size_t count) {
  return make_buffer<T>(engine, "zeros", count, [&](const device_bytes& to) {
    queue_fill(engine, to, std::array{std::byte{0}});
  });
}

template <class T>
device_buffer<T> to_device(context& engine, const host_bytes& from) {
  return make_buffer<T>(engine, "to_device", from.size / sizeof(T), [&](const device_bytes& to) {
    move_blocking(engine, {direction::up, from, to});
  });
}

template <class T>
device_buffer<T> clone(context& engine, const device_bytes& from) {
  return make_buffer<T>(engine, "clone", from.size / sizeof(T),
                        [&](const device_bytes& to) { queue_copy(engine, from, to); });
}

template <class T>
host_buffer<T> to_host(context& engine, const device_bytes& from) {
  host_buffer<T> result{from.size / sizeof(T)};
  transfer(engine, "to_host",
           {direction::down, bytes_of("to_host", result), from, from.size >= huge_page_bytes});
  return result;
}

template <class T>
pinned_buffer<T> allocate_pinned(context& engine, std::size_t count) {
  const std::size_t bytes = checked_bytes("allocate_pinned", count, sizeof(T));
  if (bytes == 0) return {};
  return engine.perform("allocate_pinned", bytes, under_capture::works, [&] {
    const auto pages =
        std::make_shared<pinned_pages>(engine.kin->device, engine.kin->pinned, bytes);
    return pinned_buffer<T>{trusted_t{}, {pages, pages->data()}, count};
  });
}

}  // namespace ferry::detail
