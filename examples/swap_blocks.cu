// Swaps blocks of a device cache with a pinned pool, on a fork, while the main stream computes on
// the other blocks. The swap's kernel is capped, so that it leaves the GPU to that work.

#include <ferry/ferry.hpp>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

namespace {

constexpr std::size_t block_length = 1024;
constexpr std::size_t cache_blocks = 8192;
constexpr std::size_t swapped = cache_blocks / 2;
constexpr int steps = 50;

__global__ void advance(ferry::device_span<int> values) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < values.size()) ++values[i];
}

bool block_is(std::span<const int> memory, std::size_t block, std::size_t value) {
  return std::ranges::all_of(memory.subspan(block * block_length, block_length),
                             [&](int found) { return std::cmp_equal(found, value); });
}

}  // namespace

int main() try {
  ferry::engine gpu;
  ferry::engine mover = gpu.fork();
  auto cache = gpu.zeros<int>(cache_blocks * block_length);
  auto pool = gpu.allocate_pinned<int>(2 * swapped * block_length);
  for (std::size_t i = 0; i < pool.size(); ++i) pool[i] = static_cast<int>(i / block_length);

  // The lower half of the cache leaves for some blocks of the pool, and the others take its place.
  std::vector<std::size_t> pool_ids(2 * swapped);
  std::iota(pool_ids.begin(), pool_ids.end(), 0);
  std::ranges::shuffle(pool_ids, std::minstd_rand{std::random_device{}()});
  const auto leaving = std::span{pool_ids}.first(swapped);
  const auto arriving = std::span{pool_ids}.last(swapped);
  const auto cache_ids = std::views::iota(std::size_t{0}, swapped);

  ferry::read_batch out{ferry::disjoint};
  ferry::write_batch in{ferry::disjoint};
  out.read_blocks(cache, cache_ids, pool, leaving, block_length);
  in.write_blocks(pool, arriving, cache, cache_ids, block_length);

  mover.wait(gpu.stream());
  ferry::pending saved = mover.submit_async(out, {.route = ferry::route::kernel, .max_blocks = 8});
  ferry::pending loaded = mover.submit_async(in, {.route = ferry::route::kernel, .max_blocks = 8});

  const auto busy = cache.subspan(swapped * block_length);
  for (int step = 0; step < steps; ++step) {
    gpu.launch(advance, {.grid = busy.size() / 256, .block = 256}, busy);
  }

  gpu.wait(mover.record());  // from here on, the new blocks are there
  const ferry::host_buffer<int> result = gpu.to_host(cache);
  saved.wait();
  loaded.wait();

  for (const std::size_t i : cache_ids) {
    if (!block_is(result, i, arriving[i]) || !block_is(pool, leaving[i], 0) ||
        !block_is(result, swapped + i, steps)) {
      throw std::runtime_error{"a wrong block"};
    }
  }
  std::printf("swapped %zu blocks each way beside %d kernels\n", swapped, steps);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "swap_blocks: %s\n", failure.what());
  return 1;
}
