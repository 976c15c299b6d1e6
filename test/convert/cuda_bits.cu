// Conversions against what CUDA's own give in a kernel, and views of mdspans.

#include "strided/strided_support.hpp"

#include <cuda/std/mdspan>

BOOST_AUTO_TEST_SUITE(convert_cuda_bits)

using namespace test;
using ferry::convert;

namespace {

/// Value `i` has the bits `(first + i) * spread`.
template <class From>
__global__ void enumerate(ferry::device_span<From> values, std::uint64_t first,
                          std::uint64_t spread) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::uint64_t bits = (first + i) * spread;
  memcpy(static_cast<void*>(&values[i]), &bits, sizeof(From));
}

template <class To, class From>
__global__ void count_differences(ferry::device_span<const From> values,
                                  ferry::device_span<const To> got,
                                  unsigned long long* differences) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  using through = std::conditional_t<sizeof(From) == 2, float, From>;
  const auto wanted = static_cast<To>(static_cast<through>(values[i]));
  std::uint64_t one = 0;
  std::uint64_t other = 0;
  memcpy(&one, &wanted, sizeof(To));
  // Here CUDA's device code depends on the GPU, so ferry follows its host code.
  if constexpr (std::is_same_v<From, double> && sizeof(To) == 2)
    one = isnan(values[i]) ? 0x7FFF : one;
  memcpy(&other, &got[i], sizeof(To));
  if (one != other && atomicAdd(differences, 1) == 0)
    memcpy(&differences[1], &values[i], sizeof(From));
}

/// Checks so many values, converted by the kernel and by the host.
template <class To, class From>
void check_values(std::uint64_t count, std::uint64_t spread = 1) {
  ferry::engine gpu;
  const std::size_t step = std::min<std::size_t>(count, std::size_t{1} << 26);
  const ferry::launch_shape shape{.grid = step / 256, .block = 256};
  auto values = gpu.allocate<From>(step);
  auto got = gpu.allocate<To>(step);
  auto given = gpu.allocate_pinned<From>(step);
  auto widened = gpu.allocate_pinned<To>(step);
  auto differences = gpu.zeros<unsigned long long>(2);
  for (std::uint64_t first = 0; first < count; first += step) {
    gpu.launch(enumerate<From>, shape, values, first, spread);
    gpu.copy(convert<To>(values), got);
    gpu.launch(count_differences<To, From>, shape, values, got, differences);
    if constexpr (sizeof(To) < sizeof(From)) {
      gpu.download(values, given);
      gpu.upload(convert<To>(given), got);
    } else {
      gpu.download(convert<To>(values), widened);
      gpu.upload(widened, got);
    }
    gpu.launch(count_differences<To, From>, shape, values, got, differences);
  }
  const auto found = gpu.to_host(differences);
  BOOST_TEST(found[0] == 0U, typeid(From).name() << " to " << typeid(To).name() << ": " << found[0]
                                                 << " differ, such as " << std::hex << found[1]);
}

constexpr std::uint64_t shorts = std::uint64_t{1} << 16;
constexpr std::uint64_t floats = std::uint64_t{1} << 32;

}  // namespace

FERRY_GPU_TEST(every_16_bit_value) {
  check_values<float, __half>(shorts);
  check_values<double, __half>(shorts);
  check_values<__nv_bfloat16, __half>(shorts);
  check_values<float, __nv_bfloat16>(shorts);
  check_values<double, __nv_bfloat16>(shorts);
  check_values<__half, __nv_bfloat16>(shorts);
}

FERRY_GPU_TEST(every_float) {
  check_values<__half, float>(floats);
  check_values<__nv_bfloat16, float>(floats);
  check_values<double, float>(floats);
}

FERRY_GPU_TEST(doubles_and_wide_integers) {
  // The first spread gives random bits. The second gives all the ties of the high bits.
  for (const std::uint64_t spread : {std::uint64_t{0x9E3779B97F4A7C15}, std::uint64_t{1} << 40}) {
    check_values<float, double>(1 << 24, spread);
    check_values<__half, double>(1 << 24, spread);
    check_values<__nv_bfloat16, double>(1 << 24, spread);
    check_values<__nv_bfloat16, long long>(1 << 24, spread);
    check_values<float, unsigned long long>(1 << 24, spread);
  }
}

FERRY_TEST(an_mdspan_of_any_layout_is_a_view) {
  namespace md = cuda::std;
  engine<Backend> gpu;
  std::vector<int> host = counting_from<int>(0, 6);
  auto device = gpu.template allocate<int>(6);
  using extents = md::dextents<int, 2>;
  const md::mdspan<int, extents, md::layout_left> columns{host.data(), 2, 3};
  gpu.upload(ferry::host_strided(columns),
             ferry::device_strided<int>(md::mdspan<int, extents>{device.data(), 2, 3}));
  BOOST_TEST(same(gpu.to_host(device), std::vector{0, 2, 4, 1, 3, 5}));
  const md::mdspan<const int, md::extents<int>> scalar{device.data() + 2};
  BOOST_TEST(same(gpu.to_host(ferry::device_strided(scalar)), std::vector{4}));
}

BOOST_AUTO_TEST_SUITE_END()
