#include "arena.hpp"
#include "rows.hpp"
#include "timing.hpp"

#include <ferry/pipeline.cuh>

#include <algorithm>
#include <cstdint>

namespace bench {
namespace {

struct mix {
  __host__ __device__ std::uint32_t operator()(std::uint32_t x) const {
    return x * 2654435761U + 1;
  }
};

__global__ void mix_all(std::uint32_t* data) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  data[i] = mix{}(data[i]);
}

}  // namespace

void pipeline_1g(report& out) {
  arena& memory = arena::get();
  ferry::engine gpu;
  const ferry::engine other = gpu.fork();
  auto in = ferry::view_as<std::uint32_t>(memory.pageable.first(gib));
  auto result = ferry::view_as<std::uint32_t>(memory.pageable.last(gib));
  const auto device = ferry::view_as<std::uint32_t>(memory.device);

  const auto overlapped = [&] {
    std::swap(in, result);
    gpu.run(ferry::pipeline<std::uint32_t>{} | ferry::map(mix{}), in, result);
  };
  const auto both_ways = [&] {
    memory.queue(memory.device.data(), memory.pinned.data(), gib);
    cuda(cudaMemcpyAsync(&memory.pinned[gib], memory.device.data() + gib, gib, cudaMemcpyDefault,
                         other.stream()));
    memory.wait();
    cuda(cudaStreamSynchronize(other.stream()));
  };
  const auto one_by_one = [&] {
    std::swap(in, result);
    memory.queue(device.data(), in.data(), gib);
    mix_all<<<static_cast<unsigned>(in.size() / 256), 256, 0, memory.stream>>>(device.data());
    cuda(cudaGetLastError());
    memory.copy(result.data(), device.data(), gib);
  };
  const auto [ferry, floor, serial] = race(overlapped, both_ways, one_by_one);

  overlapped();
  require(std::equal(in.begin(), in.end(), result.begin(),
                     [](std::uint32_t x, std::uint32_t y) { return mix{}(x) == y; }));
  out.add({"one map",
           gib,
           ferry,
           {{"floor", floor}, {"serial", serial}},
           time_within(ferry, {"floor", floor}, 1.5)});
}

}  // namespace bench
