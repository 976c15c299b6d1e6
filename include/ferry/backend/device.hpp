#pragma once

// What a backend's device must offer, and what it may. Each member has the contract of the member
// of `any_device` with the same name, and is called from any thread.

#include <ferry/backend/handles.hpp>
#include <ferry/core/launch_shape.hpp>
#include <ferry/core/stream_ref.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::backend {

class any_device;

/// Queues that run their work in order. A handle is not reused while its stream has work left.
template <class Device>
concept has_streams =
    requires(Device& d, stream_ref stream, int priority, void (*function)(void*), void* argument) {
      { d.create_stream(priority) } -> std::same_as<stream_ref>;
      { d.destroy_stream(stream) } noexcept;
      d.synchronize(stream);
      d.synchronize_device();
      d.launch_host_function(stream, function, argument);
    };

/// Points in a stream that the host, or another stream, can wait for.
template <class Device>
concept has_events = requires(Device& d, event_handle event, stream_ref stream) {
  { d.create_event() } -> std::same_as<event_handle>;
  { d.destroy_event(event) } noexcept;
  d.record_event(event, stream);
  { d.query_event(event) } -> std::same_as<bool>;
  d.synchronize_event(event);
  d.wait_event(stream, event);
};

/// Device memory, at addresses that no host memory has, and copies to, from and within it.
template <class Device>
concept has_memory = requires(Device& d, stream_ref stream, const void* from, void* to,
                              std::byte value, std::size_t bytes) {
  { d.allocate(bytes) } -> std::same_as<void*>;
  { d.free(to) } noexcept;
  d.copy(stream, from, to, bytes);
  d.memset(stream, to, value, bytes);
};

/// All that an engine needs. It also uses `ordinal`, `properties`, `free_bytes`, `stream_priority`
/// and `copy_2d` if the device has them, and the optional concepts below.
template <class Device>
concept device = has_streams<Device> && has_events<Device> && has_memory<Device>;

/// Optional. Without it, ferry records what is allocated and pinned, and pinning does nothing else.
template <class Device>
concept has_pinning =
    requires(Device& d, void* data, const void* address, std::size_t bytes, bool read_only) {
      d.pin(data, bytes, read_only);
      { d.unpin(data) } noexcept;
      { d.locate(address) } -> std::same_as<location>;
    };

/// Optional. Without it, each buffer comes from `allocate`.
template <class Device>
concept has_pools = requires(Device& d, pool_handle pool, stream_ref stream, void* data,
                             std::size_t bytes, int peer) {
  { d.create_pool() } -> std::same_as<pool_handle>;
  { d.destroy_pool(pool) } noexcept;
  { d.allocate_async(pool, stream, bytes) } -> std::same_as<void*>;
  { d.free_async(pool, stream, data) } noexcept;
  d.trim_pool(pool);
  d.enable_peer_access(pool, peer);
};

/// Optional. Without it, each entry is one `copy`.
template <class Device>
concept has_batched_copies = requires(
    Device& d, stream_ref stream, std::span<const void* const> from, std::span<void* const> to,
    std::span<const std::size_t> bytes) { d.copy_batch(stream, from, to, bytes); };

/// Optional, unless the policy says that it `runs_kernels`. The kernel is a `cudaKernel_t`.
template <class Device>
concept has_kernels =
    requires(Device& d, stream_ref stream, const void* kernel, const launch_shape& shape,
             void** arguments) { d.launch_kernel(stream, kernel, shape, arguments); };

/// Optional. Without it, no stream is ever in a graph capture.
template <class Device>
concept has_capture = requires(Device& d, stream_ref stream) {
  { d.capture_of(stream) } -> std::same_as<capture_id>;
  { d.is_capturing(stream) } -> std::same_as<bool>;
};

/// Replaces some members of another device, and keeps the rest. It derives from `any_device`, or
/// holds one and returns it from `upstream()`. Its streams and events are that device's own.
template <class Device>
concept device_wrapper =
    (std::derived_from<Device, any_device> && device<Device>) || requires(const Device& d) {
      { d.upstream() } -> std::same_as<const any_device&>;
    };

/// A stream of a device that wraps no other. `get()` returns `handle`. All streams that are made
/// with one `Device` form a backend, whose streams, events and buffers other backends refuse.
/// Each shared library that hides its symbols gets a backend of its own.
template <device Device>
[[nodiscard]] stream_ref make_stream_ref(void* handle) noexcept {
  static char identity;
  return {static_cast<CUstream_st*>(handle),
          detail::backend_id{reinterpret_cast<std::uintptr_t>(&identity)}};
}

}  // namespace ferry::backend
