#pragma once

// Queries about a stream: its capture state and its context.

#include <ferry/backend/detail/driver.hpp>
#include <ferry/backend/detail/gpu/driver_api.hpp>
#include <ferry/backend/detail/gpu/status.hpp>
#include <ferry/core/stream_ref.hpp>

#include <cuda_runtime_api.h>

namespace ferry::detail {

/// Stream 0 always means the legacy stream. To the runtime it means what a compiler flag says, and
/// the linker may take this code from a file with either flag.
inline cudaStream_t native(stream_ref stream) noexcept {
  return stream.get() == nullptr ? cudaStreamLegacy : stream.get();
}

inline capture_id capture_on(stream_ref stream) {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  unsigned long long id = 0;
  const cudaError_t status = cudaStreamGetCaptureInfo(native(stream), &capture, &id);
  // The legacy stream is unusable while any blocking stream captures.
  if (status == cudaErrorStreamCaptureImplicit) {
    discard(status);
    return capture_id::blocked;
  }
  check(status, "cudaStreamGetCaptureInfo");
  return capture == cudaStreamCaptureStatusNone ? capture_id::none : capture_id{id + 1};
}

/// The only query that is safe while another thread begins or ends a capture on the stream.
inline bool capturing_or_blocked(stream_ref stream) {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  const cudaError_t status = cudaStreamIsCapturing(native(stream), &capture);
  if (status == cudaErrorStreamCaptureImplicit) {
    discard(status);
    return true;
  }
  check(status, "cudaStreamIsCapturing");
  return capture != cudaStreamCaptureStatusNone;
}

/// Null for a default stream, which belongs to whichever context is current.
inline CUcontext context_of(stream_ref given) {
  cudaStream_t stream = native(given);
  if (backend_of(given) != backend_id::gpu || stream == cudaStreamLegacy ||
      stream == cudaStreamPerThread) {
    return nullptr;
  }
  CUcontext context = nullptr;
  check(driver_api::get().stream_context(stream, &context), "cuStreamGetCtx");
  return context;
}

}  // namespace ferry::detail
