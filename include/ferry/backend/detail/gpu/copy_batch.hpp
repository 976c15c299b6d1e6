#pragma once

#include <ferry/backend/detail/gpu/status.hpp>

#include <cuda_runtime_api.h>

#include <cstddef>
#include <span>

namespace ferry::detail {

/// `cudaMemcpyBatchAsync` in stream order. Its parameters differ between CUDA 12 and 13.
inline void copy_batch(cudaStream_t stream, std::span<const void* const> from,
                       std::span<void* const> to, std::span<const std::size_t> bytes) {
  cudaMemcpyAttributes in_stream_order{};
  in_stream_order.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  std::size_t from_entry = 0;
#if CUDART_VERSION >= 13000
  const cudaError_t status = cudaMemcpyBatchAsync(
      to.data(), from.data(), bytes.data(), bytes.size(), &in_stream_order, &from_entry, 1, stream);
#else
  std::size_t failed_entry = 0;
  const cudaError_t status =
      cudaMemcpyBatchAsync(const_cast<void**>(to.data()), const_cast<void**>(from.data()),
                           const_cast<std::size_t*>(bytes.data()), bytes.size(), &in_stream_order,
                           &from_entry, 1, &failed_entry, stream);
#endif
  check(status, "cudaMemcpyBatchAsync");
}

}  // namespace ferry::detail
