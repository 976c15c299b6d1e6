#pragma once

#include <ferry/backend/detail/device_adapter.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/backend/device.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/launch_shape.hpp>
#include <ferry/core/stream_ref.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace ferry::backend {

/// An open device of any backend. Copies refer to the same device, and keep it open.
///
/// Each member has the meaning of the CUDA call that its comment names, and any thread may call it,
/// whichever device is current there. A failure throws `ferry::error`. What a member creates,
/// allocates or pins is the caller's to release.
class any_device {
 public:
  /// Takes a device of your own, or a wrapper with the members that it replaces. So a wrapper's own
  /// copy or move constructor must cast its argument to `any_device` before it passes it here.
  template <class Device>
    requires(!std::same_as<std::remove_cvref_t<Device>, any_device> &&
             (device<std::remove_cvref_t<Device>> || device_wrapper<std::remove_cvref_t<Device>>))
  any_device(Device&& own)  // NOLINT(bugprone-forwarding-reference-overload)
      : driver_{std::make_shared<detail::device_adapter<std::remove_cvref_t<Device>>>(
            std::forward<Device>(own))} {}

  /// A wrapper that is no `device` would be sliced. Compare its members with the ones they replace.
  template <class Wrapper>
    requires(!std::same_as<Wrapper, any_device> && std::derived_from<Wrapper, any_device> &&
             !device_wrapper<Wrapper>)
  any_device(Wrapper) = delete;

  /// This constructor and the three functions after it are for ferry's own use.
  any_device(detail::driver_ptr opened) noexcept : driver_{std::move(opened)} {}
  operator detail::driver_ptr() const noexcept { return driver_; }
  detail::driver* operator->() const noexcept { return driver_.get(); }
  friend const detail::driver_ptr& driver_of(const any_device& opened) noexcept {
    return opened.driver_;
  }

  /// The device's number within its backend.
  [[nodiscard]] int ordinal() const noexcept { return driver_->device(); }
  /// Whether it belongs to `backend::dry`, whose device memory cannot be read or written.
  [[nodiscard]] bool is_dry() const noexcept { return driver_->dry(); }
  /// The attributes of `cudaDeviceGetAttribute` that decide where and whether ferry stages.
  [[nodiscard]] device_properties properties() const { return enter()->properties(); }

  /// `cudaStreamCreateWithPriority`, non-blocking. A lower number runs first.
  [[nodiscard]] stream_ref create_stream(int priority = 0) const {
    return enter()->create_stream(priority);
  }
  /// `cudaStreamDestroy`. It does not wait, and the stream's work still runs.
  void destroy_stream(stream_ref stream) const noexcept { destroy(stream); }
  /// `cudaStreamGetPriority`.
  [[nodiscard]] int stream_priority(stream_ref stream) const {
    return enter(stream)->priority_of(stream);
  }
  /// `cudaStreamSynchronize`.
  void synchronize(stream_ref stream) const { enter(stream)->synchronize(stream); }
  /// Waits for every stream, destroyed ones included. It invalidates no graph capture.
  void synchronize_device() const { enter()->synchronize_device(); }
  /// `cudaLaunchHostFunc`. The function must not throw or call the device.
  void launch_host_function(stream_ref stream, void (*function)(void*), void* argument) const {
    enter(stream)->call(stream, function, argument);
  }

  /// `cudaEventCreate`, without timing. Record the event before any other use.
  [[nodiscard]] event_handle create_event() const { return enter()->create_event(); }
  /// `cudaEventDestroy`. Waits that are already queued still hold.
  void destroy_event(event_handle event) const noexcept { destroy(event); }
  /// `cudaEventRecord`.
  void record_event(event_handle event, stream_ref stream) const {
    enter(stream)->record(event, stream);
  }
  /// `cudaEventQuery`: whether the work before the event's latest record is done.
  [[nodiscard]] bool query_event(event_handle event) const { return enter()->ready(event); }
  /// `cudaEventSynchronize`.
  void synchronize_event(event_handle event) const { enter()->synchronize(event); }
  /// `cudaStreamWaitEvent`. Recording the event again does not change what the stream waits for.
  void wait_event(stream_ref stream, event_handle event) const {
    enter(stream)->wait(stream, event);
  }

  /// `cudaMalloc` of at least one byte, aligned to 256. Exhaustion throws `errc::out_of_memory`.
  [[nodiscard]] void* allocate(std::size_t bytes) const { return enter()->allocate(bytes); }
  /// `cudaFree`. No queued work may still use the memory. It may wait for the whole device.
  void free(void* data) const noexcept {
    detail::tear_down(*driver_, [&, this] { driver_->free(data); });
  }
  /// The free bytes of `cudaMemGetInfo`.
  [[nodiscard]] std::size_t free_bytes() const { return enter()->free_bytes(); }

  /// `cudaMemcpyAsync`. Each side lies within one `location`. With pageable memory it may block.
  /// An empty copy or memset does nothing, and does not reach the device.
  void copy(stream_ref stream, const void* from, void* to, std::size_t bytes) const {
    if (bytes != 0) enter(stream)->copy(stream, from, to, bytes);
  }
  /// `cudaMemcpy2DAsync`. Both pitches are at least `width` bytes.
  void copy_2d(stream_ref stream, const void* from, std::size_t from_pitch, void* to,
               std::size_t to_pitch, std::size_t width, std::size_t rows) const {
    if (width != 0 && rows != 0)
      enter(stream)->copy_rows(stream, from, from_pitch, to, to_pitch, width, rows);
  }
  /// `cudaMemcpyBatchAsync`, between pinned and device memory. The copies run in any order, none is
  /// empty, and the three lists are read before the call returns. It cannot be captured.
  void copy_batch(stream_ref stream, std::span<const void* const> from, std::span<void* const> to,
                  std::span<const std::size_t> bytes) const {
    if (from.size() != bytes.size() || to.size() != bytes.size())
      detail::fail(errc::invalid_argument, "the lists of a batched copy differ in length");
    if (!bytes.empty()) enter(stream)->copy_all(stream, from, to, bytes);
  }
  /// `cudaMemsetAsync`.
  void memset(stream_ref stream, void* to, std::byte value, std::size_t bytes) const {
    if (bytes != 0) enter(stream)->fill(stream, to, bytes, std::span{&value, 1});
  }

  /// `cudaHostRegister`, for every device of the backend. No byte may be pinned already.
  void pin(void* data, std::size_t bytes, bool read_only = false) const {
    read_only ? enter()->pin_read_only(data, bytes) : enter()->pin(data, bytes);
  }
  /// `cudaHostUnregister`. It waits for the whole device.
  void unpin(void* data) const noexcept {
    detail::tear_down(*driver_, [&, this] { driver_->unpin(data); });
  }
  /// `cudaPointerGetAttributes`, with the bounds of the allocation.
  [[nodiscard]] location locate(const void* address) const { return enter()->locate(address); }

  /// `cudaMemPoolCreate`, or null if the device has no pools. The pool keeps freed memory until it
  /// is trimmed, and never makes one stream wait for another.
  [[nodiscard]] pool_handle create_pool() const { return enter()->create_pool(); }
  /// `cudaMemPoolDestroy`, once all its blocks have been given to `free_async`.
  void destroy_pool(pool_handle pool) const noexcept { destroy(pool); }
  /// `cudaMallocFromPoolAsync`. When an engine calls an allocator, this and `free_async` rely on
  /// the engine having made the device current, which saves a tenth of their time.
  [[nodiscard]] void* allocate_async(pool_handle pool, stream_ref stream, std::size_t bytes) const {
    detail::check_stream(*driver_, stream);
    return detail::driver_scope::is_on(*driver_) ? driver_->allocate(pool, stream, bytes)
                                                 : enter()->allocate(pool, stream, bytes);
  }
  /// `cudaFreeAsync`.
  void free_async(pool_handle pool, stream_ref stream, void* data) const noexcept {
    const auto free_it = [&, this] { driver_->free(pool, stream, data); };
    detail::driver_scope::is_on(*driver_) ? free_it() : detail::tear_down(*driver_, free_it);
  }
  /// `cudaMemPoolTrimTo` zero bytes.
  void trim_pool(pool_handle pool) const { enter()->trim(pool); }
  /// `cudaMemPoolSetAccess` for the device `peer`. It does nothing if the hardware cannot.
  void enable_peer_access(pool_handle pool, int peer) const { enter()->open(pool, peer); }

  /// `cudaLaunchKernel`. `backend::host` throws `errc::backend_failure`.
  void launch_kernel(stream_ref stream, const void* kernel, const launch_shape& shape,
                     void** arguments) const {
    enter(stream)->launch(stream, kernel, shape, arguments);
  }

  /// `cudaStreamGetCaptureInfo`: the graph capture that the stream is in.
  [[nodiscard]] capture_id capture_of(stream_ref stream) const {
    return enter(stream)->capture_of(stream);
  }
  /// `cudaStreamIsCapturing`: whether `capture_of` is other than `none`. No other member is safe on
  /// a stream where another thread may be beginning or ending a capture.
  [[nodiscard]] bool is_capturing(stream_ref stream) const {
    return enter(stream)->may_be_capturing(stream);
  }

 private:
  [[nodiscard]] detail::driver_scope enter() const { return detail::driver_scope{*driver_}; }
  [[nodiscard]] detail::driver_scope enter(stream_ref stream) const {
    detail::check_stream(*driver_, stream);
    return enter();
  }

  template <class Handle>
  void destroy(Handle handle) const noexcept {
    if (!driver_->in_forked_child()) driver_->destroy(handle);
  }

  detail::driver_ptr driver_;
};

static_assert(device<any_device> && has_pinning<any_device> && has_pools<any_device> &&
              has_batched_copies<any_device> && has_kernels<any_device> && has_capture<any_device>);

}  // namespace ferry::backend
