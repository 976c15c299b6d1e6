#pragma once

#include "support/support.hpp"

#include <cstddef>

namespace test {

template <class Body>
__global__ void each_kernel(std::size_t count, Body body) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) body(i);
}

/// Queues `body(0)`, `body(1)`... on a stream of either backend.
template <class Backend, class Body>
void each(ferry::stream_ref stream, std::size_t count, Body body) {
  if constexpr (is_gpu<Backend>) {
    each_kernel<<<static_cast<unsigned>(count / 128 + 1), 128, 0, stream>>>(count, body);
  } else {
    Backend::enqueue(stream, [count, body] {
      for (std::size_t i = 0; i < count; ++i) body(i);
    });
  }
}

}  // namespace test
