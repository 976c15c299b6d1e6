#pragma once

#include <ferry/backend/detail/gpu/status.hpp>
#include <ferry/core/error.hpp>

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>

namespace ferry::detail {

/// What only the driver API offers, or offers faster. The entry points come from the runtime, so
/// users link no second library.
class driver_api {
 public:
  static const driver_api& get() {
    static const driver_api found;
    return found;
  }

  decltype(&cuCtxGetCurrent) get_context = nullptr;
  decltype(&cuCtxSetCurrent) set_context = nullptr;
  decltype(&cuDeviceGet) get_device = nullptr;
  decltype(&cuDevicePrimaryCtxRetain) retain_context = nullptr;
  decltype(&cuPointerGetAttributes) pointer_attributes = nullptr;
  decltype(&cuMemGetAddressRange) address_range = nullptr;
  CUresult (*stream_context)(CUstream, CUcontext*) = nullptr;
  decltype(&cuThreadExchangeStreamCaptureMode) exchange_capture_mode = nullptr;

 private:
  [[gnu::cold]] driver_api() {
    find(get_context, "cuCtxGetCurrent");
    find(set_context, "cuCtxSetCurrent");
    find(get_device, "cuDeviceGet");
    find(retain_context, "cuDevicePrimaryCtxRetain");
    find(pointer_attributes, "cuPointerGetAttributes");
    find(address_range, "cuMemGetAddressRange");
    find(stream_context, "cuStreamGetCtx");
    find(exchange_capture_mode, "cuThreadExchangeStreamCaptureMode");
    // Keeps the library loaded, since a global's destructor may run after the runtime closes it.
    ::dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  }

  template <class Function>
  static void find(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(entry_point(name));
  }

  [[gnu::cold, gnu::noinline]] static void* entry_point(const char* name) {
    void* entry = nullptr;
    check(cudaGetDriverEntryPointByVersion(name, &entry, 12000, cudaEnableDefault, nullptr),
          "cudaGetDriverEntryPointByVersion");
    if (entry == nullptr) fail(errc::no_device, "the driver lacks ", name);
    return entry;
  }
};

/// The driver and runtime APIs number their errors alike. A driver call sets no last error.
inline void check(CUresult status, const char* call) {
  if (status != CUDA_SUCCESS) throw_status(static_cast<cudaError_t>(status), call);
}

/// Makes a context current for its scope, then restores the previous one, even if that is null.
/// Without it, a runtime call on a thread with no context would bind one, and might create it
/// first.
class context_scope {
 public:
  context_scope(const driver_api& api, CUcontext context) noexcept : api_{api}, context_{context} {
    api_.get_context(&before_);
    if (before_ != context_) api_.set_context(context_);
  }
  context_scope(const context_scope&) = delete;
  context_scope& operator=(const context_scope&) = delete;
  ~context_scope() {
    if (before_ != context_) api_.set_context(before_);
  }

 private:
  const driver_api& api_;
  CUcontext context_;
  CUcontext before_ = nullptr;
};

[[gnu::cold]] inline int device_of(CUcontext context) {
  const context_scope scope{driver_api::get(), context};
  int device = 0;
  check(cudaGetDevice(&device), "cudaGetDevice");
  return device;
}

/// The calling thread's context, if that is on the device. Else the device's primary context, which
/// is then retained for good, as the runtime retains it.
[[gnu::cold]] inline CUcontext context_for(int device) {
  const driver_api& api = driver_api::get();
  CUcontext context = nullptr;
  check(api.get_context(&context), "cuCtxGetCurrent");
  if (context != nullptr && device_of(context) == device) return context;
  CUdevice handle = 0;
  check(api.get_device(&handle, device), "cuDeviceGet");
  check(api.retain_context(&context, handle), "cuDevicePrimaryCtxRetain");
  return context;
}

}  // namespace ferry::detail
