#pragma once

// The calls that take in a user's own memory: adopting device memory and pinning host memory.

#include <ferry/core/because.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/engine/buffers.hpp>
#include <ferry/engine/context.hpp>
#include <ferry/memory/pinned_guard.hpp>
#include <ferry/memory/transferable.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

namespace ferry {
namespace detail {

/// Without a deleter, it is freed as `cudaFree` would.
template <class T>
device_buffer<T> adopt(context& engine, T* data, std::size_t count,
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
      deleter = [device = engine.kin->device](void* finished) {
        tear_down(*device, [&] { device->free(finished); });
      };
    }
    // First, because nothing may fail once the memory is ferry's.
    fence stamp{engine.kin->device, engine.stream};
    block& made = engine.kin->making_room(
        [&]() -> block& { return engine.kin->memory->adopt(engine.line, data, bytes, deleter); });
    made.allocated = std::move(stamp);
    return buffer_of<T>(made, count);
  });
}

/// One registration of host memory.
class registration {
 public:
  registration(const context& engine, const host_bytes& range, bool read_only)
      : driver_{engine.kin->device}, store_{engine.kin->pinned}, range_{range} {
    for (const std::byte* end : {range.data, range.data + range.size - 1}) {
      if (driver_->locate(end).kind != space::pageable)
        fail(errc::invalid_argument, "some of it is pinned already, or is device memory");
    }
    try {
      driver_->pin(range.data, range.size);
    } catch (const error& failure) {
      // Read-only comes second, since others may write what is const here, through the device too.
      if (!read_only || !failure.recoverable()) throw;
      driver_->pin_read_only(range.data, range.size);
    }
    store_->usage.add(range.size);
  }

  registration(const registration&) = delete;
  registration& operator=(const registration&) = delete;

  ~registration() {
    store_->usage.subtract(range_.size);
    tear_down(*driver_, [this] { driver_->unpin(range_.data); });
  }

 private:
  driver_ptr driver_;
  std::shared_ptr<pinned_store> store_;
  host_bytes range_;
};

template <class X>
using why_no_pin =
    decltype(first_of(why_no_source<side::host, X>{}, why_not_flat<X>{}, why_no_borrow<X>{}));

template <host_range X>
pinned_guard<element_t<X>> pin(context& engine, X& range) {
  const host_bytes bytes = bytes_of("pin", range);
  if (bytes.size == 0) return {};
  return engine.perform("pin", bytes.size, under_capture::works, [&] {
    return pinned_guard<element_t<X>>{
        trusted_t{},
        {std::ranges::data(range), size_of(range)},
        std::make_shared<registration>(engine, bytes, std::is_const_v<element_t<X>>)};
  });
}

}  // namespace detail

/// Flat host memory with `device_representable` elements, that is still there after the call.
template <class X>
concept pinnable = detail::accepted<detail::why_no_pin<X>>;

}  // namespace ferry
