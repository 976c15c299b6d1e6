#pragma once

#include <ferry/backend/detail/gpu/status.hpp>

#include <cuda_runtime_api.h>

namespace ferry::detail {

/// A name for a `__global__` function that every copy of the runtime knows. Its address is known
/// only to the copy in its own library, which need not be the library that made the engine.
[[gnu::visibility("hidden")]] inline const void* kernel_handle(const void* function) {
  cudaKernel_t kernel = nullptr;
  check(cudaGetKernel(&kernel, function), "cudaGetKernel");
  return kernel;
}

}  // namespace ferry::detail
