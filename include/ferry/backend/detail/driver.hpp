#pragma once

#include <ferry/backend/detail/builtin_kernel.hpp>
#include <ferry/backend/detail/kernel_abi.hpp>
#include <ferry/backend/detail/observer.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/core/detail/fork_guard.hpp>
#include <ferry/core/launch_shape.hpp>
#include <ferry/core/stream_ref.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace ferry::detail {

using backend::capture_id;
using backend::device_properties;
using backend::event_handle;
using backend::location;
using backend::pool_handle;
using space = backend::memory_type;

/// A class or a function that most programs include and few use is a template on `Lazy`, which is
/// always `void`, so that it is compiled only when used. This makes `T` depend on that parameter.
template <class Lazy, class T = void>
using lazily = std::conditional_t<std::is_void_v<Lazy>, T, T>;

/// Whether all bytes of a fill pattern are equal, so that a memset can write it.
inline bool is_uniform(std::span<const std::byte> pattern) noexcept {
  return std::memcmp(pattern.data(), pattern.data() + 1, pattern.size() - 1) == 0;
}

/// Every buffer is aligned to at least this, as CUDA's own allocations are.
inline constexpr std::size_t device_alignment = 256;

/// The private interface to one device. Everything above it is the same code on every backend.
/// `backend::any_device` is its public form, and gives the contract of the calls that they share.
///
/// Each call is thread-safe, and throws `ferry::error`. A virtual call costs little beside a CUDA
/// call, and it keeps the backend out of the types of buffers and events.
class driver {
 public:
  /// The calling thread's state that `enter` changed.
  struct thread_state {
    void* context = nullptr;
    int capture_mode = 0;
    const char* call = nullptr;
  };

  driver(backend_id backend, int device, std::shared_ptr<observer> checker = nullptr) noexcept
      : backend_{backend}, device_{device}, checker_{std::move(checker)} {}
  driver(const driver&) = delete;
  driver& operator=(const driver&) = delete;
  virtual ~driver() = default;

  [[nodiscard]] backend_id backend() const noexcept { return backend_; }
  [[nodiscard]] int device() const noexcept { return device_; }
  [[nodiscard]] bool dry() const noexcept { return backend_ == backend_id::dry; }
  /// Whether this is a forked child's copy, which must be neither used nor torn down.
  [[nodiscard]] bool in_forked_child() const noexcept { return process_.in_forked_child(); }
  /// Null unless the race checker watches this device.
  [[nodiscard]] observer* checker() const noexcept { return checker_.get(); }
  [[nodiscard]] const std::shared_ptr<observer>& shared_checker() const noexcept {
    return checker_;
  }
  void notify(const observation& seen) const noexcept {
    if (checker_) checker_->observe(seen);
  }

  /// Makes the device's context current, and sets the relaxed capture mode, so that a capture on
  /// another thread forbids no call on this one. Every call except `destroy` comes between `enter`
  /// and `leave`. `call` is the public function's name, for profilers and the checker, or null.
  virtual thread_state enter(const char* call) = 0;
  virtual void leave(const thread_state& before) noexcept = 0;

  virtual device_properties properties() { return {}; }

  virtual stream_ref create_stream(int priority) = 0;
  virtual int priority_of(stream_ref) { return 0; }
  virtual void destroy(stream_ref stream) noexcept = 0;
  virtual void synchronize(stream_ref stream) = 0;
  /// True only if all work of a stream that is not capturing is done. It does not wait.
  virtual bool idle(stream_ref) { return false; }
  virtual capture_id capture_of(stream_ref stream) = 0;
  bool capturing(stream_ref stream) { return capture_of(stream) != capture_id::none; }
  /// Like `capturing`, but safe while another thread begins or ends a capture on the stream.
  virtual bool may_be_capturing(stream_ref stream) = 0;
  /// A driver for the stream's device and context, or null if those are this driver's. An event
  /// can be recorded only on a stream of its own context.
  virtual std::shared_ptr<driver> peer_for(stream_ref) { return nullptr; }
  /// Whether this driver's work can go on a user's stream.
  virtual bool accepts(stream_ref) { return true; }
  /// Whether the handle names another stream in each thread.
  virtual bool per_thread(stream_ref stream) noexcept = 0;
  /// A unique id. A handle is not one, since it may be reused once its stream is destroyed.
  virtual std::uint64_t id_of(stream_ref stream) = 0;
  /// Waits for all streams, in a way that invalidates no graph capture.
  virtual void synchronize_device() = 0;

  /// The event must be recorded before it is queried or waited for.
  virtual event_handle create_event() = 0;
  virtual void destroy(event_handle event) noexcept = 0;
  virtual void record(event_handle event, stream_ref stream) = 0;
  virtual bool ready(event_handle event) = 0;
  virtual void synchronize(event_handle event) = 0;
  virtual void wait(stream_ref stream, event_handle event) = 0;

  virtual std::size_t free_bytes() = 0;
  virtual void* allocate(std::size_t bytes) = 0;
  /// It may wait for the whole device, but callers must not rely on that.
  virtual void free(void* data) noexcept = 0;

  /// A stream-ordered pool that keeps freed memory, and never makes one stream wait for
  /// another. Null if the device has no pools.
  virtual pool_handle create_pool() = 0;
  virtual void destroy(pool_handle pool) noexcept = 0;
  virtual void* allocate(pool_handle pool, stream_ref stream, std::size_t bytes) = 0;
  virtual void free(pool_handle pool, stream_ref stream, void* data) noexcept = 0;
  virtual void trim(pool_handle pool) = 0;
  /// Lets another device reach the pool's memory, if the hardware can.
  virtual void open(pool_handle pool, int peer) = 0;

  virtual void pin(void* data, std::size_t bytes) = 0;
  virtual void pin_read_only(void* data, std::size_t bytes) = 0;
  /// Waits for the whole device.
  virtual void unpin(void* data) noexcept = 0;
  virtual location locate(const void* address) = 0;

  /// Each side lies within one `location`. With pageable memory it may block.
  virtual void copy(stream_ref stream, const void* from, void* to, std::size_t bytes) = 0;
  virtual void copy_between(stream_ref stream, const void* from, int from_device, void* to,
                            int to_device, std::size_t bytes) = 0;
  /// A 2D copy. Both pitches are at least `width`, and at most `max_pitch`.
  virtual void copy_rows(stream_ref stream, const void* from, std::size_t from_pitch, void* to,
                         std::size_t to_pitch, std::size_t width, std::size_t rows) = 0;
  /// Copies between pinned and device memory, in no order among themselves. Not under capture.
  virtual void copy_all(stream_ref stream, std::span<const void* const> from,
                        std::span<void* const> to, std::span<const std::size_t> bytes) = 0;
  /// Whether the device can run ferry's own kernels. It loads them, since a first launch could
  /// otherwise wait for the whole device. The first call may take a tenth of a second.
  virtual bool has_kernels() = 0;
  /// The same, and whether they can use pinned memory at its host address.
  virtual bool kernels_reach_pinned_memory() = 0;
  /// Each of these runs all the copies that it describes in one kernel launch.
  virtual void move(stream_ref stream, const descriptor_table& table,
                    const launch_shape& shape) = 0;
  virtual void move(stream_ref stream, const box_descriptor& rows) = 0;
  /// Loads a kernel, as `has_kernels` does. False if the device cannot run it.
  virtual bool load(const builtin_kernel&) = 0;
  /// Launches a kernel that is loaded. The parameter is read before the call returns.
  virtual void run(stream_ref stream, const builtin_kernel& kernel, const launch_shape& shape,
                   std::span<std::byte> parameter) = 0;
  /// Repeats up to `max_pattern_bytes` over `bytes`. The pattern is read before the call returns.
  /// Unless it `is_uniform`, this needs `has_kernels()`.
  virtual void fill(stream_ref stream, void* to, std::size_t bytes,
                    std::span<const std::byte> pattern) = 0;
  /// Queues a host function. It must not call the driver, and is skipped after a device fault.
  virtual void call(stream_ref stream, void (*function)(void*), void* argument) = 0;
  virtual void launch(stream_ref stream, const void* kernel, const launch_shape& shape,
                      void** arguments) = 0;

 private:
  backend_id backend_;
  int device_;
  fork_guard process_;
  std::shared_ptr<observer> checker_;
};

}  // namespace ferry::detail
