// Columns, frames, calls, further arguments, static halos and sources with no length.

#include "../0.1/program.hpp"

#include <ferry/pipeline.cuh>

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace {

struct look_up {
  __host__ __device__ int operator()(int x, const int* table) const { return table[x]; }
};

struct above {
  __host__ __device__ bool operator()(int x, int limit) const { return x > limit; }
};

struct add_below {
  __host__ __device__ int operator()(const ferry::static_window<int, 1>& w) const {
    return ferry::at<0, 1>(w) + static_cast<int>(w.x() + w.y());
  }
};

__global__ void add_pairs(ferry::device_span<const int> in, ferry::device_span<int> out) {
  if (threadIdx.x < out.size()) out[threadIdx.x] = in[2 * threadIdx.x] + in[2 * threadIdx.x + 1];
}

__host__ __device__ int first_if_valid(ferry::device_bits valid, ferry::device_ragged<int> lists,
                                       std::size_t row) {
  return valid[row] && !lists[row].empty() ? *lists[row].data() : -1;
}

__global__ void take_firsts(ferry::device_bits valid, ferry::device_ragged<int> lists, int* out) {
  out[threadIdx.x] = first_if_valid(valid, lists, threadIdx.x);
}

static_assert(ferry::stage_function_with<above, int> && !ferry::stage_function_with<above, double>);
static_assert(ferry::static_stencil_function<add_below> && ferry::within_halo<-1, 1> &&
              !ferry::within_halo<2, 1>);
static_assert(ferry::bitmap_range<std::span<std::byte>> && !ferry::bitmap_range<std::span<float>> &&
              ferry::ragged_offset<long> && ferry::ragged_layout<std::span<int>, std::span<char>>);
static_assert(ferry::chunk_inputs<std::span<int>, ferry::host_pitched_view<int>> &&
              ferry::call_function<above, int, int> && !ferry::read_function<above, int>);

template <class Backend>
void all() {
  ferry::basic_engine<Backend> gpu;
  const ferry::pipeline<int> start;
  const auto table = gpu.to_device(std::array{10, 20, 30, 40});
  std::vector<int> frame{0, 1, 9, 2, 3, 9};
  std::vector<int> out(4);
  gpu.run(start | ferry::map(look_up{}, table) |
              ferry::stencil<1>(ferry::stencil_options{.multiple_of = 2}, add_below{}),
          ferry::host_pitched<int>(frame, {2, 2}, ferry::pitch_bytes{12}), out);
  expect(holds(out, {30, 41, 31, 42}));

  const auto counting = ferry::source<int>([next = 0](std::span<int> slot) mutable {
    slot[0] = next;
    return ++next <= 5 ? 1 : 0;
  });
  expect(gpu.run(start | ferry::filter(above{}, 2) | ferry::reduce(0), counting) == 7);

  const ferry::call_options twice{.halo = 0, .multiple_of = 2, .takes = 1, .gives = 2};
  expect(gpu.run(start | ferry::call<int, int>(twice,
                                               [](auto& chunk) {
                                                 expect(chunk.max_size == 2 &&
                                                        chunk.stream_index < chunk.stream_count &&
                                                        std::get<0>(chunk.out).size() == 4);
                                               }),
                 table.first(2), out) == 4);

  const std::array<std::uint8_t, 1> bitmap{0b1010};
  const std::array offsets{1, 2, 3, 6};
  gpu.for_each_chunk(
      ferry::inputs(ferry::bits(bitmap, 3, 1), ferry::ragged(offsets, frame)), ferry::outputs(out),
      [](auto& chunk) {
        const ferry::device_bits valid = std::get<0>(chunk.in);
        const ferry::device_ragged<int> lists = std::get<1>(chunk.in);
        expect(valid.size() == 3 && valid.rows == 3 && valid.first_bit == 1 &&
               valid.bytes.size() == 1);
        expect(lists.size() == 3 && lists.offsets.size() == 4 && lists.values.size() == 5);
        if constexpr (Backend::runs_kernels) {
          chunk.launch(take_firsts, {.grid = 1, .block = 3}, valid, lists, std::get<0>(chunk.out));
        } else {
          Backend::enqueue(chunk.stream, [=, to = std::get<0>(chunk.out).data()] {
            for (std::size_t row = 0; row < 3; ++row) to[row] = first_if_valid(valid, lists, row);
          });
        }
      });
  expect(holds(std::span{out}.first(3), {1, -1, 2}));

  if constexpr (Backend::runs_kernels) {
    gpu.run(start | ferry::kernel({.takes = 2, .gives = 1}, add_pairs), frame, out);
    expect(holds(std::span{out}.first(3), {1, 11, 12}));
  }
}

}  // namespace

int main(int argc, char**) {
  return run_program(argc, all<ferry::backend::host>, all<ferry::backend::gpu>);
}
