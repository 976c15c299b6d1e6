#pragma once

// What CUDA says of a user's stream.

#include <ferry/backend/driver.hpp>
#include <ferry/backend/gpu/status.hpp>
#include <ferry/core/stream_ref.hpp>

#include <cuda_runtime_api.h>

#include <optional>

namespace ferry::detail {

inline capture_id capture_on(cudaStream_t stream) {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  unsigned long long id = 0;
  const cudaError_t status = cudaStreamGetCaptureInfo(stream, &capture, &id);
  // The legacy stream is unusable while any blocking stream captures.
  if (status == cudaErrorStreamCaptureImplicit) {
    discard(status);
    return capture_id::blocked;
  }
  check(status, "cudaStreamGetCaptureInfo");
  return capture == cudaStreamCaptureStatusNone ? capture_id::none : capture_id{id + 1};
}

/// The default streams belong to every device, and a capturing stream may not be asked.
inline std::optional<int> device_of(stream_ref given) {
  cudaStream_t stream = given;
  if (backend_of(given) != backend_id::gpu || stream == nullptr || stream == cudaStreamLegacy ||
      stream == cudaStreamPerThread || capture_on(stream) != capture_id::none) {
    return std::nullopt;
  }
  int device = 0;
  check(cudaStreamGetDevice(stream, &device), "cudaStreamGetDevice");
  return device;
}

}  // namespace ferry::detail
