// Exits with 0 if stream 0 is the legacy stream, in a file where it is the per-thread one to CUDA.

#include <ferry/ferry.hpp>

#include <cuda_runtime_api.h>

#include <chrono>
#include <cstdio>
#include <exception>
#include <future>
#include <thread>

int main() try {
  ferry::engine gpu{cudaStream_t{}};
  auto value = gpu.allocate_pinned<int>(1);
  auto there = gpu.zeros<int>(1);
  value[0] = 0;
  // Only the legacy stream follows the per-thread stream of another thread.
  const auto write_late = [](void* target) {
    std::this_thread::sleep_for(std::chrono::milliseconds{200});
    *static_cast<int*>(target) = 42;
  };
  if (cudaLaunchHostFunc(cudaStreamPerThread, write_late, value.data()) != cudaSuccess) return 2;
  const auto round_trip = [&] {
    gpu.upload(value, there);
    return gpu.to_host(there)[0];
  };
  const int seen = std::async(std::launch::async, round_trip).get();
  std::printf("read %d\n", seen);
  return seen == 42 ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
