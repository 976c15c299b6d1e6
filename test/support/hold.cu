#include "hold.hpp"

#include <ferry/backend/detail/gpu/status.hpp>

namespace test {
namespace {

__device__ long long nanoseconds() {
  long long now = 0;  // NOLINT(misc-const-correctness): the assembly writes it
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

__global__ void spin(volatile hold::flags* flags, long long limit) {
  const long long until = nanoseconds() + limit;
  while (flags->released == 0 && nanoseconds() < until) __nanosleep(20'000);
  flags->ended = 1;
}

__global__ void crash(int* nowhere) { *nowhere = 1; }

__global__ void wait_for(volatile int* flag) {
  const long long until = nanoseconds() + 5'000'000'000;
  while (*flag != 1 && nanoseconds() < until) __nanosleep(20'000);
  if (*flag == 1) *flag = 2;
}

}  // namespace

void queue_crash(ferry::stream_ref stream) { crash<<<1, 1, 0, stream>>>(nullptr); }

void queue_wait_for(ferry::stream_ref stream, int* flag) { wait_for<<<1, 1, 0, stream>>>(flag); }

void hold::queue_spin(ferry::stream_ref stream, std::chrono::nanoseconds limit) const {
  static const cudaError_t status =
      cudaHostRegister(all_flags.data(), sizeof all_flags, cudaHostRegisterMapped);
  ferry::detail::check(status, "cudaHostRegister");
  // A kernel's first launch would otherwise wait for the hold to end.
  cudaFuncAttributes unused{};
  ferry::detail::check(cudaFuncGetAttributes(&unused, crash), "cudaFuncGetAttributes");
  spin<<<1, 1, 0, stream>>>(flags_, limit.count());
  ferry::detail::check(cudaGetLastError(), "spin");
}

}  // namespace test
