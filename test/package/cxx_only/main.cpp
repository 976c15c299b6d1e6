// The main job in a project that has no CUDA compiler: up, through a pipeline, and back.

#include <ferry/pipeline.cuh>
#include <ferry/version.hpp>

#include <cuda/std/version>

#include <array>
#include <cstdio>
#include <numeric>
#include <vector>

static_assert(std::array{ferry::version_major, ferry::version_minor, ferry::version_patch} ==
              std::array{PACKAGE_VERSION});

#ifdef NVTX_DISABLE
#error "the ranges are on by default"
#endif

int main() {  // NOLINT(bugprone-exception-escape)
  std::vector<int> numbers(1 << 20);
  std::iota(numbers.begin(), numbers.end(), 0);

  ferry::basic_engine<ferry::backend::host> gpu;
  auto device = gpu.to_device(numbers);
  gpu.run(ferry::pipeline<int>{} | ferry::map([](int x) { return 2 * x; }), numbers, device);
  if (!std::ranges::equal(gpu.to_host(device), numbers, {}, {}, [](int x) { return 2 * x; }))
    return 1;
  std::puts("the job is right");
}
