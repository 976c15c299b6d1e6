#pragma once

#include <ferry/backend/detail/gpu/kernels_ptx.hpp>
#include <ferry/backend/detail/gpu/status.hpp>

#include <cuda_runtime_api.h>

#include <initializer_list>

namespace ferry::detail {

/// ferry's own kernels, compiled by the driver from PTX. A library belongs to no context, so one
/// serves every device for the life of the process.
class kernel_library {
 public:
  static const kernel_library& get() {
    static const kernel_library loaded;
    return loaded;
  }

  /// Loads each kernel into the current context. False if the driver cannot compile them for it.
  [[nodiscard, gnu::cold, gnu::noinline]] bool load() const {
    for (const void* kernel : {fill, move, move_few, move_box}) {
      cudaFuncAttributes unused{};
      if (kernel == nullptr ||
          !supported(cudaFuncGetAttributes(&unused, kernel), "cudaFuncGetAttributes"))
        return false;
    }
    return true;
  }

  const void* fill = nullptr;
  const void* move = nullptr;
  const void* move_few = nullptr;
  const void* move_box = nullptr;

 private:
  [[gnu::cold, gnu::noinline]] kernel_library() {
    cudaLibrary_t library = nullptr;
    if (!supported(
            cudaLibraryLoadData(&library, kernels_ptx, nullptr, nullptr, 0, nullptr, nullptr, 0),
            "cudaLibraryLoadData"))
      return;
    fill = find(library, "ferry_fill");
    move = find(library, "ferry_move");
    move_few = find(library, "ferry_move_few");
    move_box = find(library, "ferry_move_box");
  }

  /// It throws for a lost device or a lack of memory. Any other failure is permanent, and means
  /// that ferry does without its kernels.
  [[gnu::cold, gnu::noinline]] static bool supported(cudaError_t status, const char* call) {
    if (classify(status) == errc::device_fault || status == cudaErrorMemoryAllocation)
      check(status, call);
    discard(status);
    return status == cudaSuccess;
  }

  static const void* find(cudaLibrary_t library, const char* name) {
    cudaKernel_t kernel = nullptr;
    return supported(cudaLibraryGetKernel(&kernel, library, name), "cudaLibraryGetKernel")
               ? kernel
               : nullptr;
  }
};

}  // namespace ferry::detail
