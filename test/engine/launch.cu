#include "core/representable_cases.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <cuda/std/array>
#include <cuda/std/complex>

#include <array>
#include <utility>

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

struct lookup {
  int index;
  ferry::device_span<const int> table;
};

struct layers {
  float weights[100];  // NOLINT(modernize-avoid-c-arrays)
  std::array<lookup, 3> tables;
  ferry::device_pitched_view<int> image;
};

__global__ void look_up(lookup in, int* out) {
  *out = in.table[static_cast<std::size_t>(in.index)];
}

template <class T>
__global__ void ignore(T) {}

__global__ void square(cuda::std::complex<float>* number, cuda::std::pair<int, float> scale) {
  *number *= *number * scale.second;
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

BOOST_AUTO_TEST_CASE(whatever_converts_to_an_integer_must_fit_its_parameter) {
  enum wide : std::int64_t { fits = 32767, too_low = -32769 };
  engine<ferry::backend::dry> gpu;
  const auto launch = [&](const auto& argument) { gpu.launch(ignore<short>, {}, argument); };
  launch(ferry::extent2{32767, 1}.width);
  launch(fits);
  FERRY_CHECK_ERROR(launch(ferry::extent2{70000, 1}.width), out_of_range, "70000");
  FERRY_CHECK_ERROR(launch(too_low), out_of_range, "-32769");
  FERRY_CHECK_ERROR(launch(std::integral_constant<int, 32768>{}), out_of_range, "32768");
}

BOOST_AUTO_TEST_CASE(a_dead_view_inside_an_argument_is_refused) {
  engine<ferry::backend::dry> gpu;
  auto table = gpu.zeros<int>(4);
  auto image = gpu.allocate_pitched<int>(ferry::extent2{2, 2});
  layers nested{};
  nested.tables[2].table = table;
  nested.image = image.view();
  const cuda::std::array<lookup, 2> several{{{}, {0, table}}};
  const cuda::std::pair<int, lookup> paired{0, several[1]};
  const auto launch = [&]<class T>(const T& argument) { gpu.launch(ignore<T>, {}, argument); };
  launch(nested);
  launch(several);
  launch(paired);

  table = {};
  FERRY_CHECK_ERROR(launch(nested), dangling_view, "ferry::launch", "destroyed");
  FERRY_CHECK_ERROR(launch(several), dangling_view, "destroyed");
  FERRY_CHECK_ERROR(launch(paired), dangling_view, "destroyed");
  nested.tables = {};
  launch(nested);
  image = {};
  FERRY_CHECK_ERROR(launch(nested), dangling_view, "destroyed");
}

FERRY_GPU_TEST(a_view_inside_an_argument_keeps_its_memory) {
  ferry::engine owner;
  ferry::engine gpu;
  auto table = owner.to_device(std::vector{5, 6, 7});
  auto out = gpu.zeros<int>(1);
  gpu.launch(look_up, {}, lookup{0, out}, out);  // a kernel's first launch may wait for the device
  gpu.synchronize();
  owner.synchronize();

  const hold late_reader{gpu.stream(), hold::briefly};
  gpu.launch(look_up, {}, lookup{2, table}, out);
  table = {};
  const auto next = owner.zeros<int>(3);
  BOOST_TEST(gpu.to_host(out)[0] == 7);
}

FERRY_GPU_TEST(kernels_take_complex_numbers_and_pairs) {
  ferry::engine gpu;
  auto number = gpu.to_device(std::vector<cuda::std::complex<float>>{{1.0F, 2.0F}});
  gpu.launch(square, {}, number, cuda::std::pair<int, float>{0, 2.0F});
  const auto result = gpu.to_host(number);
  BOOST_TEST((result[0].real() == -6.0F && result[0].imag() == 8.0F));
}

FERRY_TEST(numbers_of_any_type_are_copied) {
  engine<Backend> gpu;
  const auto round_trip = [&]<class T>(const T& value) {
    auto device = gpu.to_device(std::vector<T>(5, value));
    BOOST_TEST(all_are(gpu.to_host(gpu.clone(device)), value));
    auto filled = gpu.template zeros<T>(5);
    BOOST_TEST(all_are(gpu.to_host(filled), T{}));
    gpu.fill(filled, value);
    BOOST_TEST(all_are(gpu.to_host(filled), value));
  };
  round_trip(1.0L / 3);
  round_trip(__int128_t{3} << 100);
  round_trip(std::complex<float>{1, -2});
  round_trip(std::pair<int, std::complex<double>>{7, {1, -2}});
}

BOOST_AUTO_TEST_SUITE_END()
