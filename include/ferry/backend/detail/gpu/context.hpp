#pragma once

// CUDA contexts. A runtime call on a thread that has none binds one, and may create it first.

#include <ferry/backend/detail/gpu/driver_api.hpp>
#include <ferry/backend/detail/gpu/status.hpp>

#include <cuda.h>
#include <cuda_runtime_api.h>

namespace ferry::detail {

/// Makes a context current for its scope, then restores the thread's own, or its having none.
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

inline int device_of(CUcontext context) {
  const context_scope scope{driver_api::get(), context};
  int device = 0;
  check(cudaGetDevice(&device), "cudaGetDevice");
  return device;
}

/// The calling thread's, if that is on the device. Else the device's primary one, which is never
/// released, as the runtime's own hold on it is not.
inline CUcontext context_for(int device) {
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
