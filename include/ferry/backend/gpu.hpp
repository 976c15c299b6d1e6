#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/backend/detail/gpu/driver.hpp>
#include <ferry/backend/detail/gpu/driver_api.hpp>
#include <ferry/backend/detail/gpu/status.hpp>
#include <ferry/backend/detail/gpu/stream_query.hpp>
#include <ferry/backend/policy.hpp>
#include <ferry/core/error.hpp>

#include <cuda_runtime_api.h>

#include <optional>

namespace ferry::backend {

/// Runs the work on an NVIDIA GPU. Without one, making an engine throws `errc::no_device`.
struct gpu {
  using axis = backend::axis;
  static constexpr bool runs_kernels = true;

  /// The GPUs that this process can use: 0 if there is none, or no driver new enough.
  [[nodiscard]] static int device_count() noexcept {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    detail::discard(status);
    return status == cudaSuccess ? count : 0;
  }

  /// Opens the lent stream's GPU, else the one given, else the current one. It throws
  /// `errc::invalid_argument` if the first two disagree.
  [[gnu::cold]] static any_device open(std::optional<int> device,
                                       const std::optional<stream_ref>& lent) {
    const int count = required_devices();
    CUcontext of_stream = lent ? detail::context_of(*lent) : nullptr;
    int chosen = 0;
    if (of_stream != nullptr) {
      chosen = detail::device_of(of_stream);
      if (device && *device != chosen) {
        detail::fail(errc::invalid_argument, "the stream is on device ", chosen, ", not ", *device);
      }
    } else if (device) {
      chosen = *device;
    } else {
      detail::check(cudaGetDevice(&chosen), "cudaGetDevice");
    }
    detail::checked_device(chosen, count);
    const auto usual = detail::gpu_driver::make(chosen, detail::context_for(chosen));
    if (!lent) return usual;
    const detail::driver_scope scope{*usual};
    return usual->accepts(*lent) ? usual : usual->peer_for(*lent);
  }

 private:
  static int required_devices() {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaSuccess) return count;
    detail::discard(status);
    int version = 0;
    detail::discard(cudaDriverGetVersion(&version));
    if (version == 0) {
      detail::fail(errc::no_device, "no NVIDIA driver is installed; backend::host needs none");
    }
    detail::fail(errc::no_device, "no usable GPU: ", cudaGetErrorString(status),
                 " (the driver supports CUDA ", version / 1000, ".", version % 1000 / 10,
                 ", this program uses ", CUDART_VERSION / 1000, ".", CUDART_VERSION % 1000 / 10,
                 ")");
  }
};

static_assert(backend_policy<gpu>);

}  // namespace ferry::backend
