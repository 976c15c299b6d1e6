// Exits with 0 if stream 0 is the legacy stream, in a file where it is the per-thread one to CUDA.

#include <ferry/ferry.hpp>

#include <cuda_runtime_api.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <exception>
#include <future>
#include <thread>

int main() try {
  ferry::engine gpu{cudaStream_t{}};
  std::atomic<int> value{0};
  // Only a wait for the legacy stream includes the per-thread stream of another thread.
  const auto write_late = [](void* target) {
    std::this_thread::sleep_for(std::chrono::milliseconds{200});
    *static_cast<std::atomic<int>*>(target) = 42;
  };
  if (cudaLaunchHostFunc(cudaStreamPerThread, write_late, &value) != cudaSuccess) return 2;
  const auto wait_and_read = [&] {
    gpu.synchronize();
    return value.load();
  };
  const int seen = std::async(std::launch::async, wait_and_read).get();
  std::printf("read %d\n", seen);
  return seen == 42 ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
