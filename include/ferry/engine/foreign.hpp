#pragma once

// The calls that take in a user's own memory: adopting device memory and pinning host memory.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/engine/detail/buffers.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/memory/pinned_guard.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/pinned/detail/registrations.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

namespace ferry {
namespace detail {

/// Without a deleter, it is freed as `cudaFree` would.
template <class T>
device_buffer<T> adopt(engine_state& engine, T* data, std::size_t count,
                       std::function<void(void*)> deleter) {
  const std::size_t bytes = checked_range("adopt", data, count, sizeof(T));
  if (data == nullptr) return {};
  check_aligned("adopt", data, alignof(T));
  return engine.perform("adopt", bytes, under_capture::refused, [&] {
    if (bytes == 0) fail(errc::invalid_argument, "an allocation has at least one element");
    if (const int device = engine.locate_foreign({untyped(data), bytes, {}}).device;
        device != engine.device.device()) {
      fail(errc::wrong_memory_space, "the memory is on device ", device, ", the engine on ",
           engine.device.device());
    }
    if (!deleter) {
      deleter = [device = engine.shared->device](void* finished) {
        tear_down(*device, [&] { device->free(finished); });
      };
    }
    // First, because nothing may fail once the memory is ferry's.
    recorded_event stamp{engine.shared->device, engine.stream};
    block& made = engine.shared->making_room([&]() -> block& {
      return engine.shared->memory->adopt(engine.stream_info, data, bytes, deleter);
    });
    made.allocated = std::move(stamp);
    return buffer_of<T>(made, count);
  });
}

template <class X>
using why_no_pin =
    decltype(first_of(why_no_source<side::host, X>{}, why_not_flat<X>{}, why_no_borrow<X>{}));

template <host_range X>
pinned_guard<element_t<X>> pin(engine_state& engine, X& range) {
  const host_bytes bytes = bytes_of("pin", range);
  if (bytes.size == 0) return {};
  return engine.perform("pin", bytes.size, under_capture::works, [&] {
    return pinned_guard<element_t<X>>{
        trusted_t{},
        {std::ranges::data(range), size_of(range)},
        std::make_shared<pinned_range<>>(engine.shared->device, engine.shared->pinned, bytes.data,
                                         bytes.size, std::is_const_v<element_t<X>>)};
  });
}

}  // namespace detail

/// Flat host memory with `device_representable` elements, that is still there after the call.
template <class X>
concept pinnable = detail::accepted<detail::why_no_pin<X>>;

}  // namespace ferry
