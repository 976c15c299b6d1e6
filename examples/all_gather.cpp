// One engine a rank, on every GPU: each rank uploads its shard from ordinary memory, and NCCL
// gathers all shards on all ranks. Ranks are threads here. Across machines they are processes,
// and only the way that they learn the communicator's id differs.

#include <ferry/ferry.hpp>

#include <nccl.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <vector>

namespace {

constexpr std::size_t shard_length = std::size_t{16} << 20;

void check(ncclResult_t result) {
  if (result != ncclSuccess) throw std::runtime_error{ncclGetErrorString(result)};
}

// Before 2.24, a rank may read the buffers of another rank of its process directly. ferry's memory
// pools give other devices no access.
void check_version() {
  int version = 0;
  check(ncclGetVersion(&version));
  if (version < NCCL_VERSION(2, 24, 0))
    throw std::runtime_error{"several ranks need NCCL 2.24 or later"};
}

// The other ranks would wait for a failed one for ever.
[[noreturn]] void end_all_ranks(const std::exception& failure) {
  std::fprintf(stderr, "all_gather: %s\n", failure.what());
  std::_Exit(1);
}

void run_rank(const ncclUniqueId& id, int rank, int ranks) try {
  ferry::engine gpu{ferry::options{.device = rank}};
  // NCCL takes the current device, which ferry leaves alone.
  if (cudaSetDevice(rank) != cudaSuccess) throw std::runtime_error{"cannot use the device"};
  ncclComm_t communicator = nullptr;
  check(ncclCommInitRank(&communicator, ranks, id, rank));

  const std::size_t first = static_cast<std::size_t>(rank) * shard_length;
  std::vector<std::uint32_t> shard(shard_length);
  std::iota(shard.begin(), shard.end(), static_cast<std::uint32_t>(first));

  const auto mine = gpu.to_device(shard);
  auto all = gpu.allocate<std::uint32_t>(mine.size() * static_cast<std::size_t>(ranks));
  check(
      ncclAllGather(mine.data(), all.data(), mine.size(), ncclUint32, communicator, gpu.stream()));
  const ferry::host_buffer<std::uint32_t> gathered = gpu.to_host(all);

  check(ncclCommDestroy(communicator));
  if (!std::ranges::equal(gathered, std::views::iota(std::size_t{0}, all.size()))) {
    throw std::runtime_error{"a rank gathered wrong values"};
  }
} catch (const std::exception& failure) {
  end_all_ranks(failure);
}

}  // namespace

int main() try {
  const int ranks = ferry::backend::gpu::device_count();
  if (ranks == 0) throw std::runtime_error{"there is no GPU"};
  if (ranks > 1) check_version();
  ncclUniqueId id;
  check(ncclGetUniqueId(&id));
  std::vector<std::jthread> threads;
  threads.reserve(static_cast<std::size_t>(ranks));
  for (int rank = 0; rank < ranks; ++rank) threads.emplace_back(run_rank, id, rank, ranks);
  threads.clear();
  std::printf("%d rank(s) each gathered every shard of %zu MiB\n", ranks,
              shard_length * sizeof(std::uint32_t) >> 20);
  return 0;
} catch (const std::exception& failure) {
  end_all_ranks(failure);
}
