// Kernels, pipelines, and the types of CUDA's own libraries.

#include "program.hpp"

#include <ferry/interop/cccl.hpp>
#include <ferry/interop/mdspan.hpp>
#include <ferry/interop/memory_resource.hpp>
#include <ferry/interop/pitched_ptr.hpp>
#include <ferry/interop/thrust.hpp>
#include <ferry/pipeline.cuh>

#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

#include <cstddef>
#include <stop_token>
#include <tuple>
#include <vector>

namespace {

using ints = std::vector<int>;
using device = ferry::backend::gpu;

struct twice {
  __host__ __device__ int operator()(int x) const { return 2 * x; }
};

struct above_two {
  __host__ __device__ bool operator()(int x) const { return x > 2; }
};

struct neighbours {
  __host__ __device__ int operator()(const ferry::window<int>& near) const {
    return near[-1] + near(0, 1) + static_cast<int>(near.x() + near.y());
  }
};

__global__ void add(ferry::device_span<int> values, ferry::device_ptr<const int> more) {
  for (int& each : values) each += *more;
}

__global__ void place(ferry::device_span<const int> in, ferry::device_span<int> out,
                      ferry::chunk_place at, int scale) {
  if (const std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < out.size())
    out[i] = scale * in[at.before + i] + static_cast<int>(at.total - at.offset - i);
}

__global__ void keep_first(const int* in, int* out) { *out = *in; }

using doubling = decltype(ferry::pipeline<int>{} | ferry::map(twice{}));
using summing = decltype(ferry::pipeline<int>{} | ferry::reduce(0));

static_assert(ferry::stage_function<twice> && ferry::stage_kernel<decltype(place), int>);
static_assert(ferry::stage_after<summing, doubling> && ferry::reducible_on<summing, device, ints>);
static_assert(ferry::runnable_on<doubling, device, ints, ints&>);
static_assert(ferry::pipeline_policy_list<ferry::streams::single>);
static_assert(ferry::launchable_on<decltype(&keep_first), device, ferry::device_span<int>,
                                   ferry::device_span<int>>);
static_assert(ferry::chunk_input<ints> && ferry::chunk_output<ints&>);
static_assert(ferry::memory_resource<ferry::shared_resource>);

template <class Backend>
void stages() {
  ferry::basic_engine<Backend> gpu;
  const ints in{1, 2, 3};
  ints out(3);
  std::size_t reached = 0;
  const ferry::progress_function note = [&](std::size_t done, std::size_t) { reached = done; };
  const ferry::run_options how{.on_progress = note, .stop = std::stop_token{}};
  const auto large =
      doubling{ferry::pipeline<int>{} | ferry::map(twice{})} | ferry::filter(above_two{});
  expect(gpu.run(large, in, out, how) == 2 && holds(out, {4, 6, 0}) && reached == 3);
  expect(gpu.run(large | ferry::reduce(1), in) == 11);

  const ferry::stage_shape shape{.halo = 1, .multiple_of = 1};
  gpu.run(ferry::pipeline<int, ferry::streams::single>{} | ferry::stencil(shape, neighbours{}), in,
          out);
  expect(holds(out, {3, 5, 7}));
}

void kernels(ferry::engine& gpu) {
  ferry::device_buffer<int> d = gpu.to_device(ints{1, 2});
  const ferry::launch_shape one{
      .grid = ferry::launch_extent{1, 1}, .block = dim3{1}, .shared_bytes = 0};
  gpu.launch(add, one, d.first(1), d.subspan(1));
  expect(holds(gpu.to_host(d), {3, 2}));

  ints out(2);
  const ferry::kernel_options cut{.halo = 1, .multiple_of = 1, .block = 32, .shared_bytes = 0};
  gpu.run(ferry::pipeline<int>{} | ferry::kernel(cut, place, 10) | ferry::kernel(place, 1), d, out);
  expect(holds(out, {34, 22}));

  const auto work = [&](auto& chunk) {
    expect(chunk.offset == 0 && chunk.size == 2 && chunk.before == 0 && chunk.kept);
    expect(chunk.scratch(8).size() == 8 && chunk.stream.get() != nullptr);
    chunk.launch(keep_first, one, std::get<0>(chunk.in), std::get<0>(chunk.out));
    chunk.keep(1);
  };
  const auto from = ferry::inputs(d);
  const auto to = ferry::outputs(out);
  static_assert(ferry::chunkable_on<decltype(work), device, std::remove_const_t<decltype(from)>,
                                    std::remove_const_t<decltype(to)>>);
  const ferry::chunk_options how{.halo = 0,
                                 .multiple_of = 2,
                                 .varying = true,
                                 .expansion = 1,
                                 .in_order = true,
                                 .on_progress = nullptr,
                                 .stop = {}};
  expect(gpu.for_each_chunk(from, to, how, work) == 1 && out[0] == 3);
}

template <class Engine>
void cudas_types(Engine& gpu) {
  const thrust::host_vector<int> host(4, 3);
  ferry::device_buffer<int> d = gpu.to_device(ferry::host_view(host));
  expect(ferry::device_view(ferry::to_cuda_span(d)).data() == ferry::to_thrust(d).first.get());

  const auto square = ferry::device_pitched<int>(d, {2, 2});
  const auto grid = ferry::to_mdspan(square);
  static_assert(ferry::pitched_mdspan<std::remove_const_t<decltype(grid)>>);
  gpu.fill(ferry::device_pitched(grid).row(0), 1);
  ints back(4);
  gpu.download(ferry::device_pitched<int>(ferry::to_pitched_ptr(square), {2, 2}),
               ferry::host_pitched(ferry::to_mdspan(ferry::host_pitched<int>(back, {2, 2}))));
  expect(holds(back, {1, 1, 3, 3}));
}

void resources() {
  const ferry::shared_resource memory{ferry::allocator::pooled{}, 0};
  using shared = ferry::allocator::resource<ferry::shared_resource>;
  ferry::basic_engine<shared> gpu{cudaStreamLegacy, ferry::options{}, shared{memory}};
  const ferry::thrust_allocator<int> for_thrust{memory, cudaStreamLegacy};
  thrust::device_vector<int, ferry::thrust_allocator<int>> numbers(2, 5, for_thrust);
  expect(holds(gpu.to_host(gpu.clone(ferry::device_view(numbers))), {5, 5}));
  memory.deallocate(gpu.stream(), memory.allocate(gpu.stream(), 8, 8), 8, 8);
  memory.deallocate_async(memory.allocate_async(8, 8, gpu.stream()), 8, 8, gpu.stream());
  memory.deallocate_sync(memory.allocate_sync(8, 8), 8, 8);
  memory.deallocate(memory.allocate(8, 8), 8, 8);
  memory.trim();
  expect(for_thrust.resource() == memory);
}

void on_host() {
  stages<ferry::backend::host>();
  ferry::basic_engine<ferry::backend::host> gpu;
  cudas_types(gpu);
}

void on_gpu() {
  stages<device>();
  ferry::engine gpu;
  kernels(gpu);
  cudas_types(gpu);
  resources();
}

}  // namespace

int main(int argc, char**) { return run_program(argc, on_host, on_gpu); }
