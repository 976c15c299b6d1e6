// Pitched views in kernels, and as CUDA's own types.

#include "support/support.hpp"

#include <ferry/interop/mdspan.hpp>
#include <ferry/interop/pitched_ptr.hpp>

#include <array>
#include <numeric>

BOOST_AUTO_TEST_SUITE(interop_pitched)

using namespace test;
using ferry::extent3;
using ferry::pitch_bytes;

namespace {

template <std::size_t Rank>
using dims = cuda::std::dextents<int, Rank>;

__global__ void number(ferry::device_pitched_view<int, extent3> volume) {
  volume(threadIdx.x, threadIdx.y, threadIdx.z) =
      static_cast<int>(threadIdx.z * 100 + threadIdx.y * 10 + threadIdx.x);
}

template <ferry::rows_aligned_to<16> View>
__global__ void sum_rows(View image, int* sums) {
  const int4 four = *reinterpret_cast<const int4*>(image.row(threadIdx.x).data());
  sums[threadIdx.x] =
      four.x + four.y + four.z + four.w + image.subview({1, threadIdx.x}, {1, 1})(0, 0);
}

template <class Mdspan>
__global__ void negate(Mdspan volume) {
  volume(threadIdx.z, threadIdx.y, threadIdx.x) *= -1;
}

}  // namespace

FERRY_GPU_TEST(kernels_index_views) {
  ferry::engine gpu;
  auto volume = gpu.allocate_pitched<int>(extent3{4, 2, 2});
  auto sums = gpu.allocate<int>(2);
  gpu.launch(number, {.block = {4, 2, 2}}, volume);
  const auto top = volume.view().slice(1);
  gpu.launch(sum_rows<std::remove_const_t<decltype(top)>>, {.block = 2}, top, sums);
  BOOST_TEST(same(gpu.to_host(sums), std::array{406 + 101, 446 + 111}));

  const auto corner = volume.subview({2, 1, 0}, {1, 1, 2});
  const auto span = ferry::to_mdspan(corner);
  negate<<<1, dim3{1, 1, 2}, 0, gpu.stream()>>>(span);
  BOOST_TEST(same(gpu.to_host(ferry::device_pitched(span)), std::array{-12, -112}));
}

BOOST_AUTO_TEST_CASE(mdspans_convert_both_ways) {
  std::vector<int> storage(120);
  std::iota(storage.begin(), storage.end(), 0);
  const cuda::std::mdspan whole{storage.data(), dims<3>{4, 5, 6}};
  BOOST_TEST(ferry::host_pitched(whole)(5, 4, 3) == 119);

  const auto strided = [&](dims<3> size, cuda::std::array<int, 3> strides) {
    return cuda::std::mdspan{&storage[7], cuda::std::layout_stride::mapping{size, strides}};
  };
  const auto view = ferry::host_pitched(strided(dims<3>{2, 2, 3}, {60, 12, 1}));
  BOOST_TEST((view.extent() == extent3{3, 2, 2} && view.pitch() == pitch_bytes{48}));
  BOOST_TEST(view(2, 1, 1) == 81);
  BOOST_TEST(ferry::to_mdspan(view)(1, 1, 2) == 81);
  BOOST_TEST(ferry::to_mdspan(view.slice(1)).stride(0) == 12U);
  BOOST_TEST(ferry::host_pitched(strided(dims<3>{2, 2, 1}, {60, 12, 5}))(0, 1, 1) == 79);

  FERRY_CHECK_ERROR(ferry::host_pitched(strided(dims<3>{2, 2, 3}, {60, 12, 2})), invalid_argument,
                    "not adjacent", "stride is 2");
  FERRY_CHECK_ERROR(ferry::host_pitched(strided(dims<3>{2, 2, 3}, {12, 60, 1})), invalid_argument,
                    "the slice pitch is below the slice");
  const cuda::std::mdspan<int, dims<2>, cuda::std::layout_left> columns{storage.data(), 3, 4};
  FERRY_CHECK_ERROR(ferry::host_pitched(columns), invalid_argument, "not adjacent");
  FERRY_CHECK_ERROR((ferry::to_mdspan(ferry::host_pitched<std::array<int, 3>>(
                        ferry::as_bytes(storage), {1, 2}, pitch_bytes{16}))),
                    invalid_argument, "16 bytes", "elements of 12");
  FERRY_CHECK_ERROR(ferry::to_pitched_ptr(ferry::host_pitched<int>(
                        storage, extent3{2, 2, 2}, pitch_bytes{8}, ferry::slice_bytes{20})),
                    invalid_argument, "no whole number of rows");
}

FERRY_GPU_TEST(cudas_pitched_pointers_convert_both_ways) {
  ferry::engine gpu;
  cudaPitchedPtr memory{};
  BOOST_TEST_REQUIRE(cudaMalloc3D(&memory, {40, 4, 3}) == cudaSuccess);
  const auto volume = ferry::device_pitched<int>(memory, extent3{10, 4, 3});
  FERRY_CHECK_ERROR(ferry::device_pitched<int>(memory, extent3{10, 5, 2}), invalid_argument,
                    "below the slice");
  gpu.launch(number, {.block = {10, 4, 3}}, volume);

  std::array<int, 4> back{};
  cudaMemcpy3DParms copy{};
  copy.srcPtr = ferry::to_pitched_ptr(volume.subview({7, 2, 1}, {1, 2, 2}));
  copy.dstPtr = ferry::to_pitched_ptr(ferry::host_pitched<int>(back, extent3{1, 2, 2}));
  copy.extent = {sizeof(int), 2, 2};
  copy.kind = cudaMemcpyDeviceToHost;
  BOOST_TEST(cudaMemcpy3DAsync(&copy, gpu.stream()) == cudaSuccess);
  gpu.synchronize();
  BOOST_TEST(same(back, std::array{127, 137, 227, 237}));
  BOOST_TEST(cudaFree(memory.ptr) == cudaSuccess);
}

BOOST_AUTO_TEST_SUITE_END()
