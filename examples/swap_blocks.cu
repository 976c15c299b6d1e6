// The decoding loop of a server with a paged cache. One graph holds a whole step: it saves some
// blocks to a pinned pool, loads others from there, sends the step's inputs, and runs the model.
// The graph is replayed with new ids at each step, and the result is checked against the CPU.

#include <ferry/blocks.hpp>
#include <ferry/prepared.hpp>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

namespace {

constexpr std::size_t layers = 8;
constexpr std::size_t block_length = 1024;
constexpr std::size_t cache_blocks = 64;
constexpr std::size_t pool_blocks = 256;
constexpr std::size_t most_swaps = 16;
constexpr int steps = 100;

__host__ __device__ unsigned mixed(unsigned value, unsigned token) { return value * 31 + token; }

/// It stands for a layer of the model: each block takes in the token of its sequence.
__global__ void attend(ferry::device_span<unsigned> layer,
                       ferry::device_span<const unsigned> tokens) {
  unsigned& value = layer[std::size_t{blockIdx.x} * block_length + threadIdx.x];
  value = mixed(value, tokens[blockIdx.x]);
}

void cuda(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error{cudaGetErrorString(status)};
}

/// The same step on the CPU, for one layer.
void step_on_cpu(std::span<unsigned> cache, std::span<unsigned> pool, std::span<const int> slots,
                 std::span<const int> saved_to, std::span<const int> loaded_from,
                 std::span<const unsigned> tokens) {
  const auto block = [](std::span<unsigned> all, int id) {
    return all.subspan(static_cast<std::size_t>(id) * block_length, block_length);
  };
  for (std::size_t i = 0; i < most_swaps && slots[i] >= 0; ++i) {
    std::ranges::copy(block(cache, slots[i]), block(pool, saved_to[i]).begin());
    std::ranges::copy(block(pool, loaded_from[i]), block(cache, slots[i]).begin());
  }
  for (std::size_t i = 0; i < cache.size(); ++i)
    cache[i] = mixed(cache[i], tokens[i / block_length]);
}

}  // namespace

int main() try {
  ferry::engine gpu;
  std::vector<ferry::device_buffer<unsigned>> on_device;
  std::vector<ferry::pinned_buffer<unsigned>> on_host;
  std::vector<std::vector<unsigned>> wanted_cache;
  std::vector<std::vector<unsigned>> wanted_pool;
  std::minstd_rand random{std::random_device{}()};
  for (std::size_t layer = 0; layer < layers; ++layer) {
    on_device.push_back(gpu.zeros<unsigned>(cache_blocks * block_length));
    on_host.push_back(gpu.allocate_pinned<unsigned>(pool_blocks * block_length));
    std::ranges::generate(on_host.back(), std::ref(random));
    wanted_cache.emplace_back(cache_blocks * block_length);
    wanted_pool.emplace_back(on_host.back().begin(), on_host.back().end());
  }
  const auto cache = ferry::blocks(gpu, on_device, {.length = block_length});
  const auto pool = ferry::blocks(gpu, on_host, {.length = block_length});

  // A step's inputs are ordinary arrays. The prepared batch reads them at each replay.
  std::vector<int> slots(cache_blocks);
  std::vector<int> places(pool_blocks);
  std::vector<unsigned> tokens(cache_blocks);
  const auto saved_to = std::span{places}.first(most_swaps);
  const auto loaded_from = std::span{places}.last(most_swaps);
  auto ids = gpu.allocate<int>(3 * most_swaps);
  const auto slot_ids = ids.subspan(0, most_swaps);
  const auto saved_ids = ids.subspan(most_swaps, most_swaps);
  const auto loaded_ids = ids.subspan(2 * most_swaps);
  auto device_tokens = gpu.allocate<unsigned>(tokens.size());
  ferry::write_batch writes;
  writes.write(ferry::borrow(std::span{slots}.first(most_swaps)), slot_ids);
  writes.write(ferry::borrow(saved_to), saved_ids);
  writes.write(ferry::borrow(loaded_from), loaded_ids);
  writes.write(ferry::borrow(tokens), device_tokens);
  const ferry::prepared_batch inputs = ferry::prepare(gpu, writes);

  // Under capture a `pending` is done at once, so these waits cost nothing.
  cuda(cudaStreamBeginCapture(gpu.stream(), cudaStreamCaptureModeGlobal));
  gpu.submit_async(inputs).wait();
  gpu.download_async(cache.select(slot_ids), pool.select(saved_ids)).wait();
  gpu.upload_async(pool.select(loaded_ids), cache.select(slot_ids)).wait();
  for (auto& layer : on_device)
    gpu.launch(attend, {.grid = cache_blocks, .block = block_length}, layer, device_tokens);
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t step = nullptr;
  cuda(cudaStreamEndCapture(gpu.stream(), &graph));
  cuda(cudaGraphInstantiate(&step, graph, 0));

  std::size_t swapped = 0;
  for (int i = 0; i < steps; ++i) {
    for (std::vector<int>* list : {&slots, &places}) {
      std::iota(list->begin(), list->end(), 0);
      std::ranges::shuffle(*list, random);
    }
    // The lists have a fixed length, and a negative id skips its pair.
    const std::size_t count = random() % (most_swaps + 1);
    std::ranges::fill(std::span{slots}.subspan(count), -1);
    std::ranges::generate(tokens, std::ref(random));
    cuda(cudaGraphLaunch(step, gpu.stream()));
    for (std::size_t layer = 0; layer < layers; ++layer)
      step_on_cpu(wanted_cache[layer], wanted_pool[layer], slots, saved_to, loaded_from, tokens);
    gpu.synchronize();  // it would throw for an id out of range
    swapped += count;
  }
  cuda(cudaGraphExecDestroy(step));
  cuda(cudaGraphDestroy(graph));

  for (std::size_t layer = 0; layer < layers; ++layer) {
    if (!std::ranges::equal(gpu.to_host(on_device[layer]), wanted_cache[layer]) ||
        !std::ranges::equal(on_host[layer], wanted_pool[layer]))
      throw std::runtime_error{"a wrong block"};
  }
  std::printf("%d replays of one graph swapped %zu blocks in each of %zu layers\n", steps, swapped,
              layers);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "swap_blocks: %s\n", failure.what());
  return 1;
}
