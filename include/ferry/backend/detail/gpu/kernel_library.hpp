#pragma once

#include <ferry/backend/detail/gpu/kernels_ptx.hpp>
#include <ferry/backend/detail/gpu/status.hpp>

#include <cuda_runtime_api.h>

namespace ferry::detail {

/// Kernels that the driver compiles from PTX. A library belongs to no context, so one serves every
/// device, and it is never unloaded.
class ptx_library {
 public:
  [[gnu::cold, gnu::noinline]] explicit ptx_library(const char* ptx) {
    if (!supported(cudaLibraryLoadData(&library_, ptx, nullptr, nullptr, 0, nullptr, nullptr, 0),
                   "cudaLibraryLoadData"))
      library_ = nullptr;
  }

  /// Null if the driver cannot compile the library.
  [[nodiscard, gnu::cold, gnu::noinline]] const void* find(const char* name) const {
    cudaKernel_t kernel = nullptr;
    return library_ != nullptr &&
                   supported(cudaLibraryGetKernel(&kernel, library_, name), "cudaLibraryGetKernel")
               ? kernel
               : nullptr;
  }

  /// Loads a kernel into the current context. False if the driver cannot compile it for that.
  [[nodiscard, gnu::cold, gnu::noinline]] static bool load(const void* kernel) {
    cudaFuncAttributes unused{};
    return kernel != nullptr &&
           supported(cudaFuncGetAttributes(&unused, kernel), "cudaFuncGetAttributes");
  }

 private:
  /// It throws for a lost device or a lack of memory. Any other failure is permanent, and means
  /// that ferry does without its kernels.
  [[gnu::cold, gnu::noinline]] static bool supported(cudaError_t status, const char* call) {
    if (classify(status) == errc::device_fault || status == cudaErrorMemoryAllocation)
      check(status, call);
    discard(status);
    return status == cudaSuccess;
  }

  cudaLibrary_t library_ = nullptr;
};

/// The kernels that every engine may use.
struct kernel_library {
  [[gnu::noinline]] static const kernel_library& get() {
    static const kernel_library loaded{};
    return loaded;
  }

  [[nodiscard, gnu::cold]] bool load() const {
    return ptx_library::load(fill) && ptx_library::load(move) && ptx_library::load(move_few) &&
           ptx_library::load(move_box);
  }

  ptx_library library{kernels_ptx};
  const void* fill = library.find("ferry_fill");
  const void* move = library.find("ferry_move");
  const void* move_few = library.find("ferry_move_few");
  const void* move_box = library.find("ferry_move_box");
};

}  // namespace ferry::detail
