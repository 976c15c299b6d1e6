// The rows of pipelines.

#include "arena.hpp"
#include "rows.hpp"
#include "timing.hpp"

#include <ferry/pipeline.cuh>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>

namespace bench {
namespace {

using word = std::uint32_t;
constexpr std::size_t words_a_gib = gib / sizeof(word);
const ferry::pipeline<word> start;

struct mix {
  __host__ __device__ word operator()(word x) const { return (x ^ x >> 15) * 2654435761U + 1; }
};

__host__ __device__ word mixed(word x, int rounds) {
  for (int round = 0; round < rounds; ++round) x = mix{}(x);
  return x;
}

__global__ void mix_all(ferry::device_span<const word> in, ferry::device_span<word> out,
                        int rounds) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < out.size()) out[i] = mixed(in[i], rounds);
}

/// A GiB that goes back and forth between the halves of some host memory.
class round_trip {
 public:
  explicit round_trip(std::span<std::byte> host)
      : in_{ferry::view_as<word>(host.first(gib))}, out_{ferry::view_as<word>(host.last(gib))} {}

  [[nodiscard]] auto through(const auto& stages) {
    return [this, &stages] {
      std::swap(in_, out_);
      gpu_.run(stages, in_, out_);
    };
  }

  /// Both directions at once, from pinned memory.
  [[nodiscard]] auto copies_alone() {
    return [this] {
      memory_.queue(memory_.device.data(), memory_.pinned.data(), gib);
      cuda(cudaMemcpyAsync(&memory_.pinned[gib], memory_.device.data() + gib, gib,
                           cudaMemcpyDefault, other_.stream()));
      memory_.wait();
      cuda(cudaStreamSynchronize(other_.stream()));
    };
  }

  [[nodiscard]] auto kernel_alone(int rounds) {
    return [this, rounds] {
      launch(rounds);
      memory_.wait();
    };
  }

  [[nodiscard]] auto serial() {
    return [this] {
      std::swap(in_, out_);
      memory_.queue(memory_.device.data(), in_.data(), gib);
      launch(1);
      memory_.copy(out_.data(), memory_.device.data(), gib);
    };
  }

  /// Runs once more. Of a slow kernel's results, the CPU checks as many as of a fast one's rounds.
  void check(const auto& stages, int rounds) {
    through(stages)();
    for (std::size_t i = 0; i < in_.size(); i += static_cast<std::size_t>(rounds))
      require(out_[i] == mixed(in_[i], rounds));
  }

 private:
  void launch(int rounds) const {
    const auto data = ferry::view_as<word>(memory_.device.first(gib));
    mix_all<<<words_a_gib / 256, 256, 0, memory_.stream>>>(data, data, rounds);
    cuda(cudaGetLastError());
  }

  arena& memory_ = arena::get();
  ferry::engine gpu_;
  ferry::engine other_ = gpu_.fork();
  std::span<word> in_;
  std::span<word> out_;
};

struct footprint {
  double seconds;
  ferry::stats counts;
};

/// Generates, maps and checks so many words on a new engine, with none of them in host memory.
footprint stream_words(std::size_t count) {
  ferry::engine gpu;
  std::atomic<std::size_t> right = 0;
  const auto numbers = ferry::source<word>(count, [](std::span<word> slot, std::size_t at) {
    for (word& each : slot) each = static_cast<word>(at++);
  });
  const auto checker = ferry::sink<word>([&](std::span<const word> slot, std::size_t at) {
    std::size_t matches = 0;
    for (const word each : slot) matches += each == mix{}(static_cast<word>(at++)) ? 1 : 0;
    right += matches;
  });
  auto work = [&] { gpu.run(start | ferry::map(mix{}), numbers, checker); };
  const double seconds = seconds_of(work);
  require(right == count);
  return {seconds, gpu.stats()};
}

}  // namespace

void pipeline_1g(report& out) {
  round_trip trip{arena::get().pageable};
  const auto one_map = start | ferry::map(mix{});
  const auto one_kernel = start | ferry::kernel(mix_all, 1);
  const auto [map, kernel, copies, serial] =
      race(trip.through(one_map), trip.through(one_kernel), trip.copies_alone(), trip.serial());
  const baseline floor{"floor", copies.fastest};
  trip.check(one_map, 1);
  trip.check(one_kernel, 1);
  for (const baseline& each : {baseline{"one map", map}, baseline{"one kernel", kernel}}) {
    out.add({each.name,
             gib,
             each.seconds,
             {floor, {"serial", serial}},
             time_within(each.seconds, floor, 1.4)});
  }
}

void pipeline_busy(report& out) {
  for (const bool pinned : {true, false}) {
    round_trip trip{pinned ? arena::get().pinned : arena::get().pageable};
    constexpr int trial_rounds = 400;
    const auto [link, trial] = race(trip.copies_alone(), trip.kernel_alone(trial_rounds));
    const int rounds = std::max(1, static_cast<int>(std::lround(trial_rounds * link / trial)));
    const auto stages = start | ferry::kernel(mix_all, rounds);
    const auto [whole, copies, kernel] =
        race(trip.through(stages), trip.copies_alone(), trip.kernel_alone(rounds));
    trip.check(stages, rounds);
    out.add({pinned ? "pinned" : "pageable",
             gib,
             whole,
             {{"copies alone", copies}, {"kernel alone", kernel}},
             time_within(whole, {"the slower", std::max(copies, kernel)}, 1.25)});
  }
}

void pipeline_16g(report& out) {
  const footprint small = stream_words(words_a_gib);
  const footprint large = stream_words(16 * words_a_gib);
  const auto text = [](const ferry::stats& counts) {
    return size_text(counts.peak_pinned_bytes) + " pinned and " +
           size_text(counts.peak_device_bytes) + " on the device";
  };
  const bool met = large.counts.peak_pinned_bytes == small.counts.peak_pinned_bytes &&
                   large.counts.peak_device_bytes == small.counts.peak_device_bytes;
  out.add({"source to sink",
           16 * gib,
           large.seconds,
           {},
           {met, text(large.counts) + ", against " + text(small.counts) + " for 1 GiB"}});
}

}  // namespace bench
