#pragma once

#include <ferry/backend/detail/gpu/status.hpp>

#include <cuda_runtime_api.h>

namespace ferry::detail {

/// The `cudaKernel_t` of a `__global__` function. Each shared library may have its own copy of the
/// CUDA runtime. Only one copy knows the function's address, but all can launch this handle.
[[gnu::visibility("hidden")]] inline const void* kernel_handle(const void* function) {
  cudaKernel_t kernel = nullptr;
  check(cudaGetKernel(&kernel, function), "cudaGetKernel");
  return kernel;
}

}  // namespace ferry::detail
