#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/backend/detail/gpu/attributes.hpp>
#include <ferry/backend/detail/gpu/copy_batch.hpp>
#include <ferry/backend/detail/gpu/driver_api.hpp>
#include <ferry/backend/detail/gpu/kernel_library.hpp>
#include <ferry/backend/detail/gpu/locator.hpp>
#include <ferry/backend/detail/gpu/profiler.hpp>
#include <ferry/backend/detail/gpu/status.hpp>
#include <ferry/backend/detail/gpu/stream_query.hpp>
#include <ferry/backend/detail/kernel_abi.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/host_pages.hpp>

#include <cuda_runtime_api.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <mutex>
#include <span>

namespace ferry::detail {

/// The device of `backend::gpu`: one CUDA context. Rare calls are `cold`, which compiles faster.
class gpu_driver : public driver {
 public:
  explicit gpu_driver(int device) : gpu_driver{device, context_for(device)} {}

  [[gnu::cold]] gpu_driver(int device, CUcontext context)
      : driver{backend_id::gpu, device},
        context_{context},
        locate_{device},
        maps_host_pointers_{has_attribute(device, cudaDevAttrCanUseHostPointerForRegisteredMem)} {
    int version = 0;
    check(cudaDriverGetVersion(&version), "cudaDriverGetVersion");
    has_batch_call_ = version >= 12080;
  }

  [[gnu::cold, gnu::noinline]] static std::shared_ptr<driver> make(int device, CUcontext context) {
    return std::make_shared<gpu_driver>(device, context);
  }

  [[gnu::cold, gnu::noinline]] ~gpu_driver() override {
    if (in_forked_child() || spare_count_ == 0) return;
    const context_scope scope{api_, context_};
    for (std::size_t i = 0; i < spare_count_; ++i) discard(cudaEventDestroy(spare_events_[i]));
  }

  // By context, not by device: going back with `cudaSetDevice` would make a thread that had never
  // used CUDA create a context on device 0.
  thread_state enter(const char* call) override {
    CUcontext current = nullptr;
    check(api_.get_context(&current), "cuCtxGetCurrent");
    if (current != context_) check(api_.set_context(context_), "cuCtxSetCurrent");
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    api_.exchange_capture_mode(&mode);
    if (call != nullptr) profiler_.begin(call);
    return {current, static_cast<int>(mode), call};
  }

  void leave(const thread_state& before) noexcept override {
    if (before.call != nullptr) profiler_.end();
    auto mode = static_cast<CUstreamCaptureMode>(before.capture_mode);
    if (mode != CU_STREAM_CAPTURE_MODE_RELAXED) api_.exchange_capture_mode(&mode);
    if (before.context != context_) api_.set_context(static_cast<CUcontext>(before.context));
  }

  device_properties properties() override { return properties_of(device()); }

  stream_ref create_stream(int priority) override {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, priority),
          "cudaStreamCreateWithPriority");
    return stream;
  }

  int priority_of(stream_ref stream) override {
    int priority = 0;
    check(cudaStreamGetPriority(native(stream), &priority), "cudaStreamGetPriority");
    return priority;
  }

  void destroy(stream_ref stream) noexcept override {
    const context_scope scope{api_, context_};
    discard(cudaStreamDestroy(stream));
  }

  void synchronize(stream_ref stream) override {
    check(cudaStreamSynchronize(native(stream)), "cudaStreamSynchronize");
  }

  bool idle(stream_ref stream) override {
    return is_done(cudaStreamQuery(native(stream)), "cudaStreamQuery");
  }

  capture_id capture_of(stream_ref stream) override { return capture_on(stream); }
  bool may_be_capturing(stream_ref stream) override { return capturing_or_blocked(stream); }

  std::shared_ptr<driver> peer_for(stream_ref stream) override {
    CUcontext other = context_of(stream);
    if (other == nullptr || other == context_) return nullptr;
    return make(device_of(other), other);
  }

  // A green context has a handle of its own, but takes the events of its primary context.
  bool accepts(stream_ref stream) override {
    CUcontext other = context_of(stream);
    if (other == nullptr || other == context_) return true;
    auto* const probe = create_event();
    const cudaError_t status = cudaEventRecord(probe, stream);
    destroy(probe);
    discard(status);
    return status == cudaSuccess;
  }

  bool per_thread(stream_ref stream) noexcept override {
    return stream.get() == cudaStreamPerThread;
  }

  std::uint64_t id_of(stream_ref stream) override {
    unsigned long long id = 0;
    check(cudaStreamGetId(native(stream), &id), "cudaStreamGetId");
    return id;
  }

  // `cudaDeviceSynchronize` would invalidate every capture in progress. `cudaFree` and
  // `cudaHostUnregister` also wait for the whole device, and invalidate none.
  void synchronize_device() override {
    void* unused = nullptr;
    const cudaError_t status = cudaMalloc(&unused, 1);
    if (status == cudaErrorMemoryAllocation) {
      discard(status);
      const host_pages page{1};
      register_host(page.data(), 1, 0);
      check(cudaHostUnregister(page.data()), "cudaHostUnregister");
    } else {
      check(status, "cudaMalloc");
      check(cudaFree(unused), "cudaFree");
    }
  }

  [[gnu::noinline]] event_handle create_event() override {
    {
      const std::lock_guard lock{mutex_};
      if (spare_count_ != 0) return spare_events_[--spare_count_];
    }
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "cudaEventCreateWithFlags");
    return event;
  }

  [[gnu::noinline]] void destroy(event_handle event) noexcept override {
    {
      const std::lock_guard lock{mutex_};
      if (spare_count_ < spare_events_.size()) {
        spare_events_[spare_count_++] = event;
        return;
      }
    }
    const context_scope scope{api_, context_};
    discard(cudaEventDestroy(event));
  }

  void record(event_handle event, stream_ref stream) override {
    check(cudaEventRecord(event, native(stream)), "cudaEventRecord");
  }

  bool ready(event_handle event) override {
    return is_done(cudaEventQuery(event), "cudaEventQuery");
  }

  void synchronize(event_handle event) override {
    check(cudaEventSynchronize(event), "cudaEventSynchronize");
  }

  void wait(stream_ref stream, event_handle event) override {
    check(cudaStreamWaitEvent(native(stream), event, cudaEventWaitDefault), "cudaStreamWaitEvent");
  }

  std::size_t free_bytes() override {
    std::size_t unused = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&unused, &total), "cudaMemGetInfo");
    return unused;
  }

  void* allocate(std::size_t bytes) override {
    void* data = nullptr;
    check(cudaMalloc(&data, bytes), "cudaMalloc");
    return data;
  }

  void free(void* data) noexcept override { discard(cudaFree(data)); }

  [[gnu::cold]] pool_handle create_pool() override {
    if (!has_attribute(device(), cudaDevAttrMemoryPoolsSupported)) return nullptr;
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, device()};
    cudaMemPool_t pool = nullptr;
    check(cudaMemPoolCreate(&pool, &properties), "cudaMemPoolCreate");
    std::uint64_t keep = std::numeric_limits<std::uint64_t>::max();
    int forbid = 0;
    cudaError_t status = cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep);
    if (status == cudaSuccess) {
      status = cudaMemPoolSetAttribute(pool, cudaMemPoolReuseAllowInternalDependencies, &forbid);
    }
    if (status != cudaSuccess) discard(cudaMemPoolDestroy(pool));
    check(status, "cudaMemPoolSetAttribute");
    return pool;
  }

  void destroy(pool_handle pool) noexcept override {
    const context_scope scope{api_, context_};
    discard(cudaMemPoolDestroy(pool));
  }

  void* allocate(pool_handle pool, stream_ref stream, std::size_t bytes) override {
    void* data = nullptr;
    check(cudaMallocFromPoolAsync(&data, bytes, pool, native(stream)), "cudaMallocFromPoolAsync");
    return data;
  }

  void free(pool_handle, stream_ref stream, void* data) noexcept override {
    discard(cudaFreeAsync(data, native(stream)));
  }

  void trim(pool_handle pool) override { check(cudaMemPoolTrimTo(pool, 0), "cudaMemPoolTrimTo"); }

  [[gnu::cold]] void open(pool_handle pool, int peer) override {
    if (peer == device()) return;
    int reaches = 0;
    check(cudaDeviceCanAccessPeer(&reaches, peer, device()), "cudaDeviceCanAccessPeer");
    if (reaches == 0) return;
    cudaMemAccessDesc access{};
    access.location.type = cudaMemLocationTypeDevice;
    access.location.id = peer;
    access.flags = cudaMemAccessFlagsProtReadWrite;
    // Where it fails, as with too many peers, the driver stages the copies.
    discard(cudaMemPoolSetAccess(pool, &access, 1));
  }

  void pin(void* data, std::size_t bytes) override { register_host(data, bytes, 0); }

  void pin_read_only(void* data, std::size_t bytes) override {
    if (!has_attribute(device(), cudaDevAttrHostRegisterReadOnlySupported)) {
      fail(errc::backend_failure,
           "it cannot be pinned for writing, and this device pins nothing read-only");
    }
    register_host(data, bytes, cudaHostRegisterReadOnly);
  }

  void unpin(void* data) noexcept override { discard(cudaHostUnregister(data)); }

  location locate(const void* address) override { return locate_(address); }

  void copy(stream_ref stream, const void* from, void* to, std::size_t bytes) override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, native(stream)), "cudaMemcpyAsync");
  }

  void copy_between(stream_ref stream, const void* from, int from_device, void* to, int to_device,
                    std::size_t bytes) override {
    check(cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes, native(stream)),
          "cudaMemcpyPeerAsync");
  }

  void copy_rows(stream_ref stream, const void* from, std::size_t from_pitch, void* to,
                 std::size_t to_pitch, std::size_t width, std::size_t rows) override {
    check(cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, rows, cudaMemcpyDefault,
                            native(stream)),
          "cudaMemcpy2DAsync");
  }

  void copy_all(stream_ref stream, std::span<const void* const> from, std::span<void* const> to,
                std::span<const std::size_t> bytes) override {
    // The batch call rejects the legacy stream.
    if (bytes.size() == 1 || !has_batch_call_ || native(stream) == cudaStreamLegacy) {
      for (std::size_t i = 0; i < bytes.size(); ++i) copy(stream, from[i], to[i], bytes[i]);
      return;
    }
    copy_batch(stream, from, to, bytes);
  }

  bool has_kernels() override {
    if (!kernels_tried_) {
      kernels_loaded_ = kernel_library::get().load();
      kernels_tried_ = true;
    }
    return kernels_loaded_;
  }

  bool kernels_reach_pinned_memory() override { return maps_host_pointers_ && has_kernels(); }

  void move(stream_ref stream, const descriptor_table& table, const launch_shape& shape) override {
    descriptor_table parameter = table;
    slot_image image;
    parameter.settled_bytes = std::min(table.settled_bytes, slot_image::capacity);
    const bool few = table.count * sizeof(copy_descriptor) <= parameter.settled_bytes;
    if (few) std::memcpy(image.bytes, table.copies, parameter.settled_bytes);
    std::array<void*, 2> arguments{&parameter, &image};
    const kernel_library& kernels = kernel_library::get();
    launch(stream, few ? kernels.move_few : kernels.move, shape, arguments.data());
  }

  bool load(const builtin_kernel& kernel) override { return ptx_library::load(kernel.on_gpu()); }

  void run(stream_ref stream, const builtin_kernel& kernel, const launch_shape& shape,
           std::span<std::byte> parameter) override {
    void* argument = parameter.data();
    launch(stream, kernel.on_gpu(), shape, &argument);
  }

  void move(stream_ref stream, const box_descriptor& rows) override {
    box_descriptor parameter = rows;
    void* argument = &parameter;
    const std::size_t blocks =
        divide_up(rows.count / rows.step, std::size_t{kernel_block_threads} * box_depth);
    launch(stream, kernel_library::get().move_box,
           {.grid = std::min(blocks, max_blocks), .block = kernel_block_threads}, &argument);
  }

  void fill(stream_ref stream, void* to, std::size_t bytes,
            std::span<const std::byte> pattern) override {
    if (is_uniform(pattern)) {
      check(cudaMemsetAsync(to, std::to_integer<int>(pattern[0]), bytes, native(stream)),
            "cudaMemsetAsync");
      return;
    }
    fill_pattern repeated{{}, static_cast<unsigned>(pattern.size())};
    static_assert(kernel_block_threads >= max_pattern_bytes);
    std::memcpy(repeated.bytes, pattern.data(), pattern.size());
    const std::size_t blocks =
        std::min(divide_up(bytes, std::size_t{kernel_block_threads} * word_bytes), max_blocks);
    std::array<void*, 3> arguments{static_cast<void*>(&to), &bytes, &repeated};
    launch(stream, kernel_library::get().fill, {.grid = blocks, .block = kernel_block_threads},
           arguments.data());
  }

  void call(stream_ref stream, void (*function)(void*), void* argument) override {
    check(cudaLaunchHostFunc(native(stream), function, argument), "cudaLaunchHostFunc");
  }

  [[gnu::noinline]] void launch(stream_ref stream, const void* kernel, const launch_shape& shape,
                                void** arguments) override {
    check(cudaLaunchKernel(kernel, native(shape.grid), native(shape.block), arguments,
                           shape.shared_bytes, native(stream)),
          "cudaLaunchKernel");
  }

 private:
  static constexpr std::size_t max_blocks = 4096;

  static void register_host(void* data, std::size_t bytes, unsigned flags) {
    check(cudaHostRegister(data, bytes, cudaHostRegisterPortable | cudaHostRegisterMapped | flags),
          "cudaHostRegister");
  }

  static cudaStream_t native(stream_ref stream) { return detail::native(stream); }
  static dim3 native(const launch_extent& extent) {
    return {static_cast<unsigned>(extent.x), static_cast<unsigned>(extent.y),
            static_cast<unsigned>(extent.z)};
  }

  const driver_api& api_ = driver_api::get();
  CUcontext context_;
  profiler profiler_;
  gpu_locator locate_;
  bool maps_host_pointers_;
  bool has_batch_call_ = false;
  std::atomic<bool> kernels_tried_{false};
  std::atomic<bool> kernels_loaded_{false};
  std::mutex mutex_;
  std::array<cudaEvent_t, 512> spare_events_{};
  std::size_t spare_count_ = 0;
};

}  // namespace ferry::detail
