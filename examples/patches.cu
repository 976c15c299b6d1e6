// Each step patches resident state in many small places, runs a kernel over it, and reads a few
// results back: two submits and one wait, however many places there are.

#include <ferry/ferry.hpp>

#include <array>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

namespace {

constexpr std::size_t accounts = 100'000;
constexpr std::size_t fields = 16;

__global__ void total(ferry::device_span<const int> state, ferry::device_span<int> totals) {
  const std::size_t account = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (account >= totals.size()) return;
  int sum = 0;
  for (const int field : state.subspan(account * fields, fields)) sum += field;
  totals[account] = sum;
}

}  // namespace

int main() try {
  ferry::engine gpu;
  auto state = gpu.zeros<int>(accounts * fields);
  auto totals = gpu.allocate<int>(accounts);
  std::vector<int> mirror(state.size());  // what the state should be

  std::minstd_rand random{std::random_device{}()};
  ferry::write_batch writes;
  ferry::read_batch reads;
  std::array<std::size_t, 32> watched{};
  std::array<int, 32> seen{};

  for (int step = 1; step <= 100; ++step) {
    writes.clear();
    reads.clear();
    for (std::size_t i = 0; i < 1000; ++i) {
      const std::array patch{step, static_cast<int>(i), 1};
      const std::size_t at = random() % (state.size() - patch.size());
      writes.write(patch, state.subspan(at));
      std::ranges::copy(patch, &mirror[at]);
      watched[i % watched.size()] = at / fields;
    }
    for (std::size_t i = 0; i < watched.size(); ++i) {
      reads.read(totals.subspan(watched[i], 1), std::span{seen}.subspan(i));
    }

    gpu.submit(writes);
    gpu.launch(total, {.grid = (accounts + 255) / 256, .block = 256}, state, totals);
    gpu.submit(reads);

    for (std::size_t i = 0; i < watched.size(); ++i) {
      const int* const row = &mirror[watched[i] * fields];
      if (seen[i] != std::accumulate(row, row + fields, 0))
        throw std::runtime_error{"a wrong total"};
    }
  }
  const ferry::stats counts = gpu.stats();
  std::printf("%zu writes and %zu reads took %zu waits\n", counts.upload.requests,
              counts.download.requests, counts.waits);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "patches: %s\n", failure.what());
  return 1;
}
