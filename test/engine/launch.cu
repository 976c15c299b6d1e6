#include "core/representable_cases.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

BOOST_AUTO_TEST_SUITE(engine_launch)

using namespace test;

namespace {

__global__ void saxpy(float a, const float* x, ferry::device_span<float> y) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < y.size()) y[i] += a * x[i];
}

__global__ void describe(ferry::device_ptr<unsigned> out, const void* nothing, std::uint8_t small) {
  extern __shared__ unsigned shared[];  // NOLINT(modernize-avoid-c-arrays)
  if (threadIdx.x + threadIdx.y + blockIdx.x + blockIdx.y + blockIdx.z != 0) return;
  shared[255] = small;
  out[0] = gridDim.x * 100 + gridDim.y * 10 + gridDim.z;
  out[1] = blockDim.x * 100 + blockDim.y * 10 + blockDim.z;
  out[2] = nothing == nullptr ? shared[255] : 0;
}

__global__ void sum_tails(ferry::device_span<const ferry::device_span<const int>> rows,
                          int* total) {
  for (const auto& row : rows) {
    for (const int value : row.subspan(1)) *total += value;
  }
}

template <class Backend, class... Arguments>
concept launches_saxpy =
    requires(engine<Backend> gpu, Arguments&... arguments) { gpu.launch(saxpy, {}, arguments...); };

using floats = ferry::device_buffer<float>;
static_assert(launches_saxpy<ferry::backend::gpu, float, const floats, floats>);
static_assert(!launches_saxpy<ferry::backend::host, float, const floats, floats>);
static_assert(!launches_saxpy<ferry::backend::gpu, float, floats, const floats>);
static_assert(!launches_saxpy<ferry::backend::gpu, float, float*, floats>);
static_assert(!launches_saxpy<ferry::backend::gpu, double, floats, floats>);

}  // namespace

FERRY_GPU_TEST(buffers_bind_to_pointers_and_spans) {
  ferry::engine gpu;
  const auto x = gpu.to_device(std::vector(1000, 3.0F));
  auto y = gpu.to_device(std::vector(1000, 1.0F));
  gpu.launch(saxpy, {.grid = (y.size() + 255) / 256, .block = 256}, 2.0F, x, y);
  gpu.launch(saxpy, {.grid = 0, .block = 256}, 2.0F, x, y);
  saxpy<<<4, 256, 0, gpu.stream()>>>(1.0F, x.data(), y);
  BOOST_TEST(all_are(gpu.to_host(y), 10.0F));
}

FERRY_GPU_TEST(shapes_and_integers_take_any_type) {
  ferry::engine gpu;
  auto out = gpu.zeros<unsigned>(3);
  gpu.launch(describe, {.grid = dim3{2, 3, 4}, .block = {5L, short{6}}, .shared_bytes = 1024}, out,
             nullptr, std::size_t{200});
  BOOST_TEST(same(gpu.to_host(out), std::vector{234U, 561U, 200U}));
}

FERRY_GPU_TEST(spans_travel_as_data) {
  ferry::engine gpu;
  const auto values = gpu.to_device(std::vector{1, 2, 3, 40, 50});
  auto total = gpu.zeros<int>(1);
  gpu.launch(sum_tails, {}, gpu.to_device(std::vector{values.subspan(0, 3), values.subspan(3)}),
             total);
  BOOST_TEST(gpu.to_host(total)[0] == 55);
}

FERRY_GPU_TEST(bad_launches_are_refused) {
  ferry::engine gpu;
  auto out = gpu.zeros<unsigned>(3);
  const auto launch = [&](const ferry::launch_shape& shape, int small = 1) {
    gpu.launch(describe, shape, out, nullptr, small);
  };
  FERRY_CHECK_ERROR(launch({.block = 1025}), invalid_argument, "launch", "1025 x 1 x 1");
  FERRY_CHECK_ERROR(launch({.block = {32, 0}}), invalid_argument, "32 x 0 x 1");
  FERRY_CHECK_ERROR(launch({.grid = (1LL << 32) + 1}), invalid_argument, "4294967297");
  FERRY_CHECK_ERROR(launch({.grid = -1}), invalid_argument, "negative");
  FERRY_CHECK_ERROR(launch({.shared_bytes = 1LL << 32}), invalid_argument, "shared");
  FERRY_CHECK_ERROR(launch({}, 256), out_of_range, "256");
  FERRY_CHECK_ERROR(launch({}, -1), out_of_range, "-1");
  std::vector<unsigned> host(3);
  FERRY_CHECK_ERROR(gpu.launch(describe, {}, ferry::device_span(host.data(), 3), nullptr, 1),
                    wrong_memory_space, "not device memory");
  BOOST_TEST(all_are(gpu.to_host(out), 0U));
}

BOOST_AUTO_TEST_SUITE_END()
