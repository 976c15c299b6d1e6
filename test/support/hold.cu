#include "hold.hpp"

#include <ferry/backend/gpu/status.hpp>
#include <ferry/backend/host.hpp>

#include <array>
#include <atomic>
#include <cstddef>
#include <thread>

namespace test {

struct hold::flags {
  int released;
  int ended;
};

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

// Flags are never reused or unpinned: a hold may be destroyed before its stream has reached it.
hold::flags* new_flags(bool pinned) {
  static std::array<hold::flags, 65536> all{};
  static std::atomic<std::size_t> used{0};
  if (pinned) {
    static const cudaError_t status =
        cudaHostRegister(all.data(), sizeof all, cudaHostRegisterMapped);
    ferry::detail::check(status, "cudaHostRegister");
    // A kernel's first launch would otherwise wait for the hold to end.
    cudaFuncAttributes unused{};
    ferry::detail::check(cudaFuncGetAttributes(&unused, crash), "cudaFuncGetAttributes");
  }
  return &all.at(used++);
}

}  // namespace

void queue_crash(ferry::stream_ref stream) { crash<<<1, 1, 0, stream>>>(nullptr); }

void queue_wait_for(ferry::stream_ref stream, int* flag) { wait_for<<<1, 1, 0, stream>>>(flag); }

hold::hold(ferry::stream_ref stream, std::chrono::milliseconds limit)
    : flags_{new_flags(backend_of(stream) == ferry::detail::backend_id::gpu)} {
  if (backend_of(stream) == ferry::detail::backend_id::gpu) {
    spin<<<1, 1, 0, stream>>>(flags_, std::chrono::nanoseconds{limit}.count());
    ferry::detail::check(cudaGetLastError(), "spin");
    return;
  }
  ferry::backend::host::enqueue(stream, [own = flags_, limit] {
    const auto until = std::chrono::steady_clock::now() + limit;
    while (std::atomic_ref{own->released} == 0 && std::chrono::steady_clock::now() < until) {
      std::this_thread::sleep_for(std::chrono::microseconds{200});
    }
    std::atomic_ref{own->ended} = 1;
  });
}

void hold::release() noexcept { std::atomic_ref{flags_->released} = 1; }

bool hold::active() const noexcept { return std::atomic_ref{flags_->ended} == 0; }

}  // namespace test
