// The rows of block pools: a paged cache is swapped alone, and beside matrix products.

#include "affinity.hpp"
#include "baselines.hpp"
#include "gemm.hpp"
#include "paged_cache.hpp"
#include "rows.hpp"
#include "timing.hpp"
#include "trial.hpp"

#include <ferry/backend/detail/gpu/copy_batch.hpp>

#include <array>
#include <chrono>
#include <functional>
#include <string>
#include <thread>
#include <vector>

namespace bench {
namespace {

/// What a CUDA engineer would write for blocks of whole 4 KiB pieces: a warp moves one piece.
__global__ void __launch_bounds__(1024)
    swap_by_hand(const uint4* from, const int* from_ids, uint4* to, const int* to_ids,
                 unsigned pairs, unsigned pieces) {
  constexpr unsigned depth = 8;
  constexpr unsigned piece_words = 32 * depth;
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  for (unsigned piece = thread / 32; piece < paged_cache::planes * pairs * pieces;
       piece += gridDim.x * blockDim.x / 32) {
    const unsigned pair = piece / pieces % pairs;
    const std::size_t within = piece / pieces / pairs * (paged_cache::plane_bytes / sizeof(uint4)) +
                               piece % pieces * piece_words + thread % 32;
    const uint4* const source =
        from + within + std::size_t{pieces} * piece_words * static_cast<unsigned>(from_ids[pair]);
    uint4* const target =
        to + within + std::size_t{pieces} * piece_words * static_cast<unsigned>(to_ids[pair]);
    uint4 held[depth];  // NOLINT(modernize-avoid-c-arrays)
    for (unsigned i = 0; i < depth; ++i) held[i] = __ldcs(source + std::size_t{32} * i);
    for (unsigned i = 0; i < depth; ++i) __stcs(target + std::size_t{32} * i, held[i]);
  }
}

/// Each of these queues a swap on the engine's stream.
using queuing = std::function<void()>;

queuing by_hand(const paged_cache& work) {
  return [&work, stream = cudaStream_t{work.gpu.stream()}] {
    std::array sides{reinterpret_cast<uint4*>(work.host.data()),
                     reinterpret_cast<uint4*>(work.memory.device.data())};
    std::array ids{work.host_ids_on_device.data(), work.device_ids_on_device.data()};
    const std::size_t to = work.direction == way::up ? 1 : 0;
    swap_by_hand<<<work.direction == way::up ? 4 : 2, 1024, 0, stream>>>(
        sides[1 - to], ids[1 - to], sides[to], ids[to], static_cast<unsigned>(work.host_ids.size()),
        static_cast<unsigned>(work.block / (4 * kib)));
    cuda(cudaGetLastError());
  };
}

queuing by_batch_call(const paged_cache& work) {
  std::vector<const void*> from;
  std::vector<void*> to;
  work.for_each_block([&](std::span<std::byte> near, ferry::device_span<std::byte> far) {
    from.push_back(work.direction == way::up ? near.data() : far.data());
    to.push_back(work.direction == way::up ? far.data() : near.data());
  });
  return [from, to, sizes = std::vector(from.size(), work.block),
          stream = cudaStream_t{work.gpu.stream()}] {
    ferry::detail::copy_batch(stream, from, to, sizes);
  };
}

/// Times the work of one stream by the device's clock.
class stopwatch {
 public:
  explicit stopwatch(cudaStream_t stream) : stream_{stream} {
    for (cudaEvent_t& each : events_) cuda(cudaEventCreate(&each));
  }
  stopwatch(const stopwatch&) = delete;
  stopwatch& operator=(const stopwatch&) = delete;
  ~stopwatch() {
    for (cudaEvent_t each : events_) cudaEventDestroy(each);
  }

  void start() const { cuda(cudaEventRecord(events_[0], stream_)); }
  void stop() const { cuda(cudaEventRecord(events_[1], stream_)); }
  [[nodiscard]] double seconds() const {
    float milliseconds = 0;
    cuda(cudaEventSynchronize(events_[1]));
    cuda(cudaEventElapsedTime(&milliseconds, events_[0], events_[1]));
    return 1e-3 * milliseconds;
  }

 private:
  cudaStream_t stream_;
  std::array<cudaEvent_t, 2> events_{};
};

struct shared_run {
  timing swap;
  double slowdown;  ///< Of the products, as a fraction.
};

/// Four products in a row, and the swap queued just after them, so that it finds the device full.
shared_run beside_products(const paged_cache& work, const queuing& gemm,
                           const queuing& queue_swap) {
  const stopwatch computing{work.memory.stream};
  const stopwatch swapping{work.gpu.stream()};
  std::array<std::vector<double>, 3> samples;
  for (int round = 0; round < 2 * 11; ++round) {
    const bool swaps = round % 2 == 1;
    computing.start();
    for (int i = 0; i < 4; ++i) gemm();
    computing.stop();
    if (swaps) {
      swapping.start();
      queue_swap();
      swapping.stop();
      samples[2].push_back(swapping.seconds());
    }
    samples[swaps ? 1 : 0].push_back(computing.seconds());
    // Without a pause the card reaches its power limit, and its clock drifts.
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  return {timing{samples[2]}, timing{samples[1]} / timing{samples[0]} - 1};
}

std::string percent(double fraction) { return fixed(100 * fraction, 1) + "%"; }

void swap_blocks(report& out, const queuing& gemm, way direction, std::size_t block) {
  arena& memory = arena::get();
  ferry::engine gpu{ferry::options{.priority = -1}};
  const paged_cache work{gpu, direction, block, memory.pinned};
  const std::string name = size_text(block) + " " + name_of(direction);
  auto pinned_ids = gpu.allocate_pinned<int>(work.host_ids.size());
  std::ranges::copy(work.host_ids, pinned_ids.begin());
  ferry::pending last;
  const queuing by_ferry = [&] { last = work.queue(); };
  const queuing with_host_ids = [&] { last = work.queue(work.host_ids, work.device_ids); };
  const queuing with_pinned_ids = [&] { last = work.queue(pinned_ids, work.device_ids_on_device); };
  const queuing kernel = by_hand(work);
  const queuing batch_call = by_batch_call(work);
  const auto waiting = [&](const queuing& queue) {
    return [&] {
      queue();
      gpu.synchronize();
    };
  };
  const auto [ferry, pinned, host_ids, of_pinned_ids, hand, call] = race_for(
      0.03, waiting(by_ferry), [&] { memory.cross(direction, memory.pinned, paged_cache::bytes); },
      waiting(with_host_ids), waiting(with_pinned_ids), waiting(kernel), waiting(batch_call));
  for (const queuing* each : {&by_ferry, &with_host_ids, &with_pinned_ids, &kernel})
    work.check(waiting(*each));
  const baseline link = link_of(direction, paged_cache::bytes, pinned);
  out.add({name + ", alone",
           paged_cache::bytes,
           ferry,
           {link,
            {"host ids", host_ids},
            {"pinned ids", of_pinned_ids},
            {"by hand", hand},
            {"batch call", call}},
           share_of(ferry, link, 90)});

  const auto host_time = [&](const queuing& queue, int runs) {
    std::vector<double> samples;
    for (int run = 0; run < runs; ++run, last.wait(), gpu.synchronize())
      samples.push_back(seconds_of(queue));
    return timing{samples};
  };
  const timing of_a_call = host_time(by_ferry, 31);
  out.add({name + ", host time",
           0,
           of_a_call,
           {{"host ids", host_time(with_host_ids, 11)},
            {"by hand", host_time(kernel, 31)},
            {"batch call", host_time(batch_call, 3)}},
           at_most(of_a_call, 20e-6)});

  const shared_run own = beside_products(work, gemm, by_ferry);
  const shared_run of_kernel = beside_products(work, gemm, kernel);
  const shared_run of_call = beside_products(work, gemm, batch_call);
  out.add(
      {name + ", beside GEMMs",
       paged_cache::bytes,
       own.swap,
       {link, {"by hand", of_kernel.swap}, {"batch call", of_call.swap}},
       share_of(own.swap, link, 50) &&
           outcome{own.slowdown <= 0.1,
                   "slows them " + percent(own.slowdown) + ", at most 10%; by hand " +
                       percent(of_kernel.slowdown) + ", batch call " + percent(of_call.slowdown)}});
}

}  // namespace

void swap_cache(report& out) {
  const queuing gemm = make_gemm(arena::get().stream);
  for (const std::size_t block : {4 * kib, 32 * kib}) {
    for (const way direction : {way::up, way::down}) swap_blocks(out, gemm, direction, block);
  }
}

void pageable_pool(report& out) {
  const std::size_t available = ferry::detail::usable_cpus();
  for (const std::size_t cores : {2U, 4U, 16U}) {
    if (cores > available) break;
    const on_cores few{cores};
    ferry::engine gpu;
    for (const std::size_t block : {4 * kib, 32 * kib}) {
      for (const way direction : {way::up, way::down}) {
        const paged_cache work{gpu, direction, block, arena::get().pageable};
        const auto move = [&] {
          const auto on_host = work.spill.select(work.host_ids);
          const auto on_device = work.cache.select(work.device_ids);
          direction == way::up ? gpu.upload(on_host, on_device) : gpu.download(on_device, on_host);
          gpu.synchronize();
        };
        const trial flat{direction, paged_cache::bytes};
        const auto [ferry, of_flat] = race(move, flat.ferry(gpu));
        work.check(move);
        const baseline reference{"flat", of_flat};
        out.add({size_text(block) + " " + name_of(direction) + " on " + std::to_string(cores) +
                     " cores",
                 paged_cache::bytes,
                 ferry,
                 {reference},
                 share_of(ferry, reference, 80)});
      }
    }
  }
}

}  // namespace bench
