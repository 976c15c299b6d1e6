// The rows of allocators and dry runs.

#include "arena.hpp"
#include "rows.hpp"
#include "timing.hpp"

#include <ferry/ferry.hpp>

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <limits>
#include <random>
#include <string>
#include <vector>

namespace bench {
namespace {

constexpr std::size_t pairs_a_run = 1000;

/// The same sizes for every contender, from 256 B to 16 KiB.
class sizes {
 public:
  std::size_t next() { return 256 * (1 + random_() % 64); }
  std::size_t below(std::size_t bound) { return random_() % bound; }

 private:
  std::minstd_rand random_{1};
};

/// Each pair frees one of `live` blocks, chosen at random, and allocates another in its place.
template <class Block, class Replace>
auto churn(std::vector<Block>& live, Replace replace) {
  sizes drawn;
  for (Block& each : live) replace(each, drawn.next());
  return [&live, replace, drawn]() mutable {
    for (std::size_t i = 0; i < pairs_a_run; ++i) {
      Block& chosen = live[drawn.below(live.size())];
      replace(chosen, drawn.next());
    }
  };
}

template <class Engine>
auto churn(Engine& gpu, std::vector<ferry::device_buffer<std::byte>>& live) {
  return
      [&gpu, run = churn(live, [&gpu](ferry::device_buffer<std::byte>& block, std::size_t bytes) {
               block = {};
               block = gpu.template allocate<std::byte>(bytes);
             })]() mutable {
        run();
        gpu.synchronize();
      };
}

void require_disjoint(std::vector<ferry::device_buffer<std::byte>>& live) {
  std::ranges::sort(live, {}, [](const auto& block) { return block.data(); });
  for (std::size_t i = 0; i < live.size(); ++i) {
    require(!live[i].empty());
    require(i == 0 || live[i - 1].data() + live[i - 1].size() <= live[i].data());
  }
}

void allocate_among(report& out, std::size_t count) {
  const arena& memory = arena::get();
  std::vector<void*> raw_blocks(count);
  auto raw_pairs = churn(raw_blocks, [&](void*& block, std::size_t bytes) {
    if (block != nullptr) cuda(cudaFreeAsync(block, memory.stream));
    cuda(cudaMallocAsync(&block, bytes, memory.stream));
  });
  ferry::engine pooled;
  ferry::basic_engine<ferry::allocator::arena> reserved{ferry::options{.device_budget = 2 * gib}};
  std::vector<ferry::device_buffer<std::byte>> pooled_blocks(count);
  std::vector<ferry::device_buffer<std::byte>> arena_blocks(count);
  const auto [from_pool, from_arena, raw] =
      race(churn(pooled, pooled_blocks), churn(reserved, arena_blocks), [&] {
        raw_pairs();
        memory.wait();
      });
  for (void* block : raw_blocks) cuda(cudaFreeAsync(block, memory.stream));
  memory.wait();

  require_disjoint(pooled_blocks);
  require_disjoint(arena_blocks);

  constexpr double one_pair = 1.0 / pairs_a_run;
  const baseline reference{"raw", raw.times(one_pair)};
  const std::string among = ", " + std::to_string(count) + " live";
  out.add({"pooled" + among,
           0,
           from_pool.times(one_pair),
           {reference},
           time_within(from_pool.times(one_pair), reference, 1.5)});
  out.add({"arena" + among,
           0,
           from_arena.times(one_pair),
           {reference},
           faster_than(from_arena.times(one_pair), reference, 1)});
}

std::size_t resident_bytes() {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  require(static_cast<bool>(std::ifstream{"/proc/self/statm"} >> mapped >> resident));
  return resident * static_cast<std::size_t>(::getpagesize());
}

}  // namespace

void allocate(report& out) {
  // As ferry's own pool does, the default one keeps its memory across waits.
  cudaMemPool_t pool = nullptr;
  cuda(cudaDeviceGetDefaultMemPool(&pool, ferry::engine{}.device()));
  std::uint64_t keep = std::numeric_limits<std::uint64_t>::max();
  cuda(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep));
  allocate_among(out, 1);
  allocate_among(out, 100'000);
}

void dry_1t(report& out) {
  constexpr std::size_t operations = 100'000;
  const ferry::host_buffer<std::byte> untouched{gib};
  std::vector<std::byte> result(4 * kib);
  const std::size_t before = resident_bytes();
  std::size_t most = before;
  const auto [seconds] = race([&] {
    ferry::basic_engine<ferry::backend::dry, ferry::allocator::arena> gpu;
    std::vector<ferry::device_buffer<std::byte>> buffers(1024);
    for (std::size_t i = 0; i < operations / 5; ++i) {
      auto& next = buffers[i % buffers.size()] = gpu.allocate<std::byte>(gib);
      gpu.fill(next, std::byte{1});
      gpu.upload(untouched, next);
      gpu.copy(next.subspan(0, gib / 2), next.subspan(gib / 2));
      gpu.download(next.subspan(0, result.size()), result);
    }
    require(gpu.stats().peak_device_bytes >= kib * gib);
    most = std::max(most, resident_bytes());
  });
  outcome verdict = at_most(seconds, 1);
  verdict.met = verdict.met && most - before < 100'000'000;
  verdict.figure += "; " + std::to_string((most - before) / 1000) + " kB of host memory";
  out.add({"100,000 operations", 0, seconds, {}, verdict});
}

}  // namespace bench
