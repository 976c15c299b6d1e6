#include "stage.hpp"

#include <ferry/pipeline.cuh>

namespace {

struct twice {
  __host__ __device__ int operator()(int x) const { return 2 * x; }
};

template <ferry::transfer_engine Engine>
ferry::device_buffer<int> doubled_on(Engine& gpu, std::span<const int> numbers,
                                     std::span<int> copy) {
  auto result = gpu.template allocate<int>(numbers.size());
  gpu.run(ferry::pipeline<int>{} | ferry::map(twice{}), numbers, result);
  gpu.download(result, copy);
  return result;
}

}  // namespace

ferry::device_buffer<int> doubled(host_engine& gpu, std::span<const int> numbers,
                                  std::span<int> copy) {
  return doubled_on(gpu, numbers, copy);
}

ferry::device_buffer<int> doubled(ferry::engine& gpu, std::span<const int> numbers,
                                  std::span<int> copy) {
  return doubled_on(gpu, numbers, copy);
}
