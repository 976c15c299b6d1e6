#pragma once

// Queues fused maps over one chunk, on either backend.

#include <ferry/backend/driver.hpp>
#include <ferry/core/size.hpp>
#include <ferry/pipeline/fuse.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

namespace ferry::detail {

#ifdef __CUDACC__

template <class Backend>
concept can_map = true;

template <class Maps, class In, class Out>
__global__ void map_kernel(const Maps maps, const In* in, Out* out, std::size_t count) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < count; i += stride) {
    out[i] = apply_on_device(maps, in[i]);
  }
}

template <class Backend, class Maps, class In, class Out>
  requires Backend::runs_kernels
void queue_maps(driver& device, stream_ref stream, Maps& maps, const In* in, Out* out,
                std::size_t count) {
  constexpr std::size_t threads = 256;
  const std::size_t blocks = std::min<std::size_t>(divide_up(count, threads), 4096);
  std::array<void*, 4> arguments{&maps, &in, &out, &count};
  device.launch(stream, reinterpret_cast<const void*>(map_kernel<Maps, In, Out>),
                {.grid = blocks, .block = threads}, arguments.data());
}

#else

template <class Backend>
concept can_map = !Backend::runs_kernels;

#endif

/// `maps` must live until the stream has run them.
template <class Backend, class Maps, class In, class Out>
  requires(!Backend::runs_kernels)
void queue_maps(driver&, stream_ref stream, Maps& maps, const In* in, Out* out, std::size_t count) {
  Backend::enqueue(stream, [&maps, in, out, count] {
    for (std::size_t i = 0; i < count; ++i) {
      // In place, `in` and `out` are one range under two types.
      const Out result = apply_on_host(maps, in[i]);
      std::memcpy(static_cast<void*>(out + i), &result, sizeof(Out));
    }
  });
}

}  // namespace ferry::detail
