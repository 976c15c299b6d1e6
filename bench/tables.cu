// The rows of tables and video frames.

#include "../examples/lineitem.cuh"
#include "arena.hpp"
#include "rows.hpp"
#include "timing.hpp"
#include "trial.hpp"

#include <ferry/pipeline.cuh>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <span>
#include <thread>
#include <vector>

namespace bench {
namespace {

__global__ void count_special(ferry::device_ragged<char> texts, unsigned long long* count) {
  const std::size_t row = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const int found = __syncthreads_count(row < texts.size() && tpch::is_special(texts[row]) ? 1 : 0);
  if (threadIdx.x == 0) atomicAdd(count, static_cast<unsigned long long>(found));
}

/// Chunks of equal rows from pinned memory, on two streams that each have their own device memory.
void count_by_hand(std::span<const std::int32_t> offsets, std::span<const char> chars,
                   const std::array<ferry::stream_ref, 2>& streams, unsigned long long* count) {
  constexpr std::size_t each = 512 * kib;
  for (std::size_t first = 0, turn = 0; first + 1 < offsets.size(); first += each, turn ^= 1U) {
    const auto starts = offsets.subspan(first, std::min(each + 1, offsets.size() - first));
    const auto text = chars.subspan(static_cast<std::size_t>(starts.front()),
                                    static_cast<std::size_t>(starts.back() - starts.front()));
    const auto room = arena::get().device.subspan(turn * 64 * mib);
    const auto remote_starts = ferry::view_as<std::int32_t>(room.first(starts.size_bytes()));
    const auto remote_text = ferry::view_as<char>(room.subspan(4 * mib, text.size()));
    cuda(cudaMemcpyAsync(remote_starts.data(), starts.data(), starts.size_bytes(),
                         cudaMemcpyDefault, streams[turn]));
    cuda(cudaMemcpyAsync(remote_text.data(), text.data(), text.size(), cudaMemcpyDefault,
                         streams[turn]));
    count_special<<<each / 256, 256, 0, streams[turn]>>>({remote_starts, remote_text}, count);
  }
  for (const ferry::stream_ref stream : streams) cuda(cudaStreamSynchronize(stream));
}

void race_strings(report& out, const tpch::lineitem& table) {
  ferry::engine gpu;
  ferry::engine other = gpu.fork();
  const auto offsets =
      ferry::view_as<std::int32_t>(arena::get().pinned.first(4 * (table.rows + 1)));
  const auto chars = ferry::view_as<char>(arena::get().pinned.subspan(gib, table.comment.size()));
  std::ranges::copy(table.comment_offsets, offsets.begin());
  std::ranges::copy(table.comment, chars.begin());
  unsigned long long wanted = 0;
  for (std::size_t row = 0; row < table.rows; ++row) {
    const std::string_view text{chars.begin() + offsets[row], chars.begin() + offsets[row + 1]};
    wanted += text.find("special") != std::string_view::npos ? 1 : 0;
  }
  auto count = gpu.allocate<unsigned long long>(1);
  const auto counted = [&](const auto& work) {
    return [&, work] {
      gpu.fill(count, 0);
      gpu.synchronize();
      work();
      require(gpu.to_host(count)[0] == wanted);
    };
  };
  const auto by_ferry = [&](const auto& column) {
    return counted([&gpu, &count, column] {
      gpu.for_each_chunk(ferry::inputs(column), ferry::outputs(), [&](auto& chunk) {
        chunk.launch(count_special, {.grid = (chunk.size + 255) / 256, .block = 256},
                     std::get<0>(chunk.in), count);
      });
    });
  };
  const auto [pageable, pinned, by_hand] =
      race(by_ferry(table.comments()), by_ferry(ferry::ragged(offsets, chars)), counted([&] {
             count_by_hand(offsets, chars, {gpu.stream(), other.stream()}, count.data());
           }));
  const baseline loop{"a pinned loop by hand", by_hand};
  for (const baseline& each :
       {baseline{"pageable strings", pageable}, baseline{"pinned strings", pinned}})
    out.add({each.name,
             offsets.size_bytes() + chars.size(),
             each.seconds,
             {loop},
             time_within(each.seconds, loop, 1.2)});
  arena::scramble(arena::get().pinned);
}

constexpr std::size_t frame_width = 3840;
constexpr std::size_t frame_height = 2160;
constexpr std::size_t frame_pitch = 4 * frame_width + 256;
using pixel = std::uint32_t;

struct darken {
  __host__ __device__ pixel operator()(pixel rgba) const { return rgba >> 1 & 0x7F7F7F7F; }
};

struct add_below {
  __host__ __device__ pixel operator()(const ferry::static_window<pixel, 1>& w) const {
    return ferry::at<0, 0>(w) + ferry::at<0, 1>(w);
  }
};

__global__ void darken_all(pixel* pixels) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  pixels[i] = darken{}(pixels[i]);
}

__global__ void add_all_below(const pixel* in, pixel* out) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  out[i] = in[i] + in[i / frame_width + 1 < frame_height ? i + frame_width : i];
}

auto frame_at(std::size_t offset) {
  return ferry::host_pitched<pixel>(arena::get().pageable.subspan(offset),
                                    {frame_width, frame_height}, ferry::pitch_bytes{frame_pitch});
}

struct stream_cost {
  double p99;
  double cpu_seconds;  ///< For each frame, with the pause after it.
};

/// Five seconds of frames, of which the last is checked.
stream_cost play(auto process) {
  constexpr std::size_t count = 300;
  const auto place = [](std::size_t number) { return number % 16 * 64 * mib; };
  process(frame_at(0), frame_at(gib));
  std::vector<double> seconds(count);
  const double cpu = cpu_seconds_of([&] {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t number = 0; number < count; ++number) {
      auto one = [&] { process(frame_at(place(number)), frame_at(gib + place(number))); };
      seconds[number] = seconds_of(one);
      std::this_thread::sleep_until(start + (number + 1) * std::chrono::microseconds{16'667});
    }
  });
  const auto in = frame_at(place(count - 1));
  const auto result = frame_at(gib + place(count - 1));
  for (std::size_t y = 0; y < frame_height; ++y) {
    for (std::size_t x = 0; x < frame_width; ++x)
      require(result.row(y)[x] ==
              darken{}(in.row(y)[x]) + darken{}(in.row(std::min(y + 1, frame_height - 1))[x]));
  }
  arena::scramble(arena::get().pageable.last(gib));
  std::ranges::sort(seconds);
  return {seconds[count * 99 / 100 - 1], cpu / count};
}

}  // namespace

void q1(report& out) {
  const tpch::lineitem table{16'000'000};
  const std::size_t bytes =
      table.rows * (4 * 8 + 4 + 2 + 4) + table.rows / 4 + table.comment.size();
  ferry::basic_engine<ferry::backend::host> cpu;
  const tpch::answer wanted = tpch::q1(cpu, table, table.comments());
  ferry::engine gpu{ferry::options{.device_budget = 256 * mib}};
  const trial flat{way::up, bytes};
  const auto [query, link] =
      race([&] { require(tpch::q1(gpu, table, table.comments()) == wanted); }, flat.link());
  out.add({"16 million rows",
           bytes,
           query,
           {flat.link_from(link)},
           share_of(query, flat.link_from(link), 75)});
  race_strings(out, table);
}

void frames(report& out) {
  arena& memory = arena::get();
  ferry::engine gpu;
  const auto stages =
      ferry::pipeline<pixel>{} | ferry::map(darken{}) | ferry::stencil<1>({}, add_below{});
  const stream_cost ours =
      play([&](const auto& in, const auto& result) { gpu.run(stages, in, result); });
  const stream_cost plain = play([&](const auto& in, const auto& result) {
    constexpr std::size_t row = frame_width * sizeof(pixel);
    constexpr unsigned blocks = frame_width * frame_height / 256;
    pixel* const first = ferry::view_as<pixel>(memory.device).data();
    pixel* const second = first + frame_width * frame_height;
    cuda(cudaMemcpy2DAsync(first, row, in.data(), frame_pitch, row, frame_height, cudaMemcpyDefault,
                           memory.stream));
    darken_all<<<blocks, 256, 0, memory.stream>>>(first);
    add_all_below<<<blocks, 256, 0, memory.stream>>>(first, second);
    cuda(cudaMemcpy2DAsync(result.data(), frame_pitch, second, row, row, frame_height,
                           cudaMemcpyDefault, memory.stream));
    memory.wait();
  });
  const double cpu = ours.cpu_seconds / plain.cpu_seconds;
  out.add({"p99",
           0,
           ours.p99,
           {{"plain", plain.p99}},
           time_within(ours.p99, {"plain", plain.p99}, 0.4) &&
               outcome{cpu <= 2, fixed(1e3 * ours.cpu_seconds, 1) + " ms of CPU, " + fixed(cpu, 2) +
                                     "x that of plain, at most 2x"}});
}

}  // namespace bench
