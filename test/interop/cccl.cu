#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/interop/cccl.hpp>

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <cub/device/device_reduce.cuh>
#include <cuda/stream_ref>

#include <numeric>

BOOST_AUTO_TEST_SUITE(interop_cccl)

using namespace test;

namespace {

template <class X>
concept has_device_view = requires { ferry::device_view(std::declval<X>()); };
template <class X>
concept has_host_view = requires { ferry::host_view(std::declval<X>()); };
template <class X>
concept has_iterators = requires { ferry::to_thrust(std::declval<X>()); };

template <class X>
using view_of = decltype(ferry::device_view(std::declval<X>()));

static_assert(
    std::is_same_v<view_of<const thrust::device_vector<int>&>, ferry::device_span<const int>>);
static_assert(std::is_same_v<view_of<cuda::std::span<int, 4>>, ferry::device_span<int, 4>>);
static_assert(!has_device_view<thrust::device_vector<int>> &&
              !has_device_view<const thrust::device_vector<int>>);
static_assert(!has_device_view<thrust::host_vector<int>&> && !has_device_view<std::vector<int>&>);
static_assert(!has_host_view<thrust::host_vector<int>> &&
              !has_host_view<thrust::device_vector<int>&>);
static_assert(has_iterators<ferry::device_span<int>> && !has_iterators<ferry::device_buffer<int>>);

__global__ void negate(cuda::std::span<int> values) {
  if (threadIdx.x < values.size()) values[threadIdx.x] = -values[threadIdx.x];
}

}  // namespace

FERRY_TEST(spans_and_host_vectors_are_operands) {
  engine<Backend> gpu;
  const thrust::host_vector<int> host(4, 3);
  auto device = gpu.to_device(ferry::host_view(host));
  const cuda::std::span<int> span = ferry::to_cuda_span(device);
  BOOST_TEST((span.data() == device.data() && span.size() == 4U));

  std::vector<int> back(4);
  const cuda::std::span<int> on_host{back.data(), back.size()};
  gpu.download(ferry::device_view(span), on_host);
  gpu.download(device.subspan(2), ferry::host_view(on_host.first(2)));
  BOOST_TEST(all_are(back, 3));
  FERRY_CHECK_ERROR(gpu.upload(span, device), wrong_memory_space,
                    "the host range is device memory");
}

FERRY_GPU_TEST(a_thrust_vector_keeps_its_owner) {
  std::vector<int> host(1 << 22, 2);
  thrust::device_vector<int> numbers(host.size());
  const hold busy{cudaStreamLegacy, hold::briefly};

  ferry::engine gpu{cudaStreamLegacy};  // the stream that Thrust works on
  gpu.upload(host, ferry::device_view(numbers));
  BOOST_TEST(thrust::reduce(numbers.begin(), numbers.end()) == 2 << 22);

  numbers[5] = 9;
  thrust::host_vector<int> back(host.size());
  gpu.download(ferry::device_view(std::as_const(numbers)), ferry::host_view(back));
  BOOST_TEST((back[5] == 9 && back.back() == 2));
}

FERRY_GPU_TEST(buffers_go_into_thrust_and_cub) {
  ferry::engine gpu;
  std::vector<int> host(1000);
  std::iota(host.begin(), host.end(), 0);
  const hold busy{gpu.stream(), hold::briefly};
  auto d = gpu.to_device(host);

  const auto [first, last] = ferry::to_thrust(d);
  const int sum = thrust::reduce(thrust::cuda::par.on(gpu.stream()), first, last);
  BOOST_TEST(sum == 499'500);

  auto total = gpu.allocate<int>(1);
  std::size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, d.data(), total.data(), d.size(), gpu.stream());
  auto scratch = gpu.allocate<std::byte>(bytes);
  cub::DeviceReduce::Sum(scratch.data(), bytes, d.data(), total.data(), d.size(), gpu.stream());
  BOOST_TEST(gpu.to_host(total)[0] == 499'500);
}

FERRY_GPU_TEST(stream_refs_go_both_ways) {
  const auto owner = foreign_stream<ferry::backend::gpu>();
  const cuda::stream_ref theirs{owner.get().get()};
  ferry::engine gpu{theirs};
  const cuda::stream_ref ours{gpu.stream().get()};
  BOOST_TEST((ours.get() == theirs.get() && gpu.fork(theirs).stream().get() == theirs.get()));

  auto d = gpu.to_device(std::vector{1, 2, 3});
  const hold busy{theirs, hold::briefly};
  negate<<<1, 32, 0, ours.get()>>>(ferry::to_cuda_span(d));
  d.used_on(theirs);
  ferry::engine side = gpu.fork();
  side.wait(theirs);
  BOOST_TEST(same(side.to_host(d), std::vector{-1, -2, -3}));
}

BOOST_AUTO_TEST_SUITE_END()
