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
  driver_api() {
    find(get_context, "cuCtxGetCurrent");
    find(set_context, "cuCtxSetCurrent");
    find(get_device, "cuDeviceGet");
    find(retain_context, "cuDevicePrimaryCtxRetain");
    find(pointer_attributes, "cuPointerGetAttributes");
    find(address_range, "cuMemGetAddressRange");
    find(stream_context, "cuStreamGetCtx");
    find(exchange_capture_mode, "cuThreadExchangeStreamCaptureMode");
    // A global's destructor may call these after the runtime has let go of the library.
    ::dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  }

  template <class Function>
  static void find(Function*& function, const char* name) {
    void* entry = nullptr;
    check(cudaGetDriverEntryPointByVersion(name, &entry, 12000, cudaEnableDefault, nullptr),
          "cudaGetDriverEntryPointByVersion");
    if (entry == nullptr) fail(errc::no_device, "the driver lacks ", name);
    function = reinterpret_cast<Function*>(entry);
  }
};

/// The two APIs give a shared error the same number. This one leaves no last error to clear.
inline void check(CUresult status, const char* call) {
  if (status != CUDA_SUCCESS) throw_status(static_cast<cudaError_t>(status), call);
}

}  // namespace ferry::detail
