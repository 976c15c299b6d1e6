// The manual's code, with checks of what the manual says it does.

#include "support/support.hpp"

#include <ferry/pipeline.cuh>

using test::all_are;

union bits {
  int whole;
  float real;
};

template <>
inline constexpr bool ferry::enable_device_representable<bits> = true;
template <>
inline constexpr bool ferry::enable_zero_representable<bits> = true;

static_assert(ferry::zero_representable<bits>);

namespace {

__global__ void saxpy(float a, const float* x, ferry::device_span<float> y) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < y.size()) y[i] += a * x[i];
}

struct rgb8 {
  std::uint8_t r, g, b;
};

struct luma {
  __host__ __device__ float operator()(rgb8 p) const {
    return static_cast<float>(p.r + 2 * p.g + p.b) / 1020;
  }
};

struct gain {
  float factor;
  __host__ __device__ float operator()(float x) const { return x * factor; }
};

struct counting_allocator {
  using axis = ferry::allocator::axis;

  void* allocate(ferry::stream_ref stream, std::size_t bytes, std::size_t /*alignment*/) const {
    void* data = nullptr;
    if (cudaMallocAsync(&data, bytes, stream) != cudaSuccess) throw std::bad_alloc{};
    ++*allocations;
    return data;
  }

  static void deallocate(ferry::stream_ref stream, void* data, std::size_t, std::size_t) noexcept {
    cudaFreeAsync(data, stream);
  }

  int* allocations;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(doc_manual)

FERRY_GPU_TEST(transfers) {
  ferry::engine gpu;
  std::vector<float> host(1000, 1.0F);

  ferry::device_buffer<float> d = gpu.to_device(host);
  gpu.upload(host, d);
  gpu.fill(d.subspan(8, 100), 2.0F);
  gpu.download(d.subspan(8, 100), host);  // the other 900 keep their values

  ferry::device_buffer<float> other = gpu.zeros<float>(d.size());
  gpu.copy(d, other);
  ferry::host_buffer<float> back = gpu.to_host(other);
  BOOST_TEST(all_are(std::span{host}.first(100), 2.0F));
  BOOST_TEST(all_are(std::span{host}.subspan(100), 1.0F));
  BOOST_TEST((back[7] == 1.0F && back[8] == 2.0F));

  ferry::pending sent = gpu.upload_async(host, d);  // borrows `host`
  ferry::pending read = gpu.download_async(d, back);
  // ... other work, which leaves `host` and `back` alone ...
  read.wait();
  BOOST_TEST(test::same(back, host));

  gpu.launch(saxpy, {.grid = (d.size() + 255) / 256, .block = 256}, 2.0F, d, other);
  BOOST_TEST(gpu.to_host(other)[0] == 5.0F);

  host.back() = 9.0F;
  ferry::engine side = gpu.fork();  // a new stream; it shares the allocator and the threads
  side.wait(gpu.stream());          // follow what `gpu` has queued so far
  side.upload(host, d);
  const ferry::event landed = side.record();
  gpu.wait(landed);  // the stream waits, not the host
  gpu.synchronize();
  BOOST_TEST(test::same(gpu.to_host(d), host));

  auto pinned = gpu.allocate_pinned<float>(10);
  cudaStream_t stream = side.stream();
  float* device_pointer = other.data();
  float* pinned_pointer = pinned.data();
  ferry::engine lent{stream};  // also gpu.fork(stream)
  lent.upload(host, ferry::device_span<float>{device_pointer, host.size()});
  lent.download(ferry::device_span<float>{device_pointer, 10},
                ferry::pinned_span<float>{pinned_pointer, 10});
  BOOST_TEST(all_are(pinned, 2.0F));
}

FERRY_TEST(pipelines) {
  test::engine<Backend> gpu;
  const auto tone = ferry::pipeline<rgb8>{} | ferry::map(luma{}) | ferry::map(gain{2.0F});

  const std::vector<rgb8> pixels(1 << 20, {255, 255, 255});
  std::vector<float> result(pixels.size());
  gpu.run(tone, pixels, result);
  BOOST_TEST(all_are(result, 2.0F));
}

FERRY_GPU_TEST(policies) {
  using frugal = ferry::basic_engine<ferry::allocator::plain, ferry::streams::single>;
  frugal gpu{ferry::options{.device = 0, .threads = 4, .pinned_budget = 16 << 20}};
  BOOST_TEST(all_are(gpu.to_host(gpu.zeros<int>(1 << 24)), 0));
  BOOST_TEST(gpu.stats().peak_pinned_bytes <= 16U << 20);
}

FERRY_GPU_TEST(own_allocator) {
  int allocations = 0;
  ferry::basic_engine<counting_allocator> gpu{ferry::options{}, counting_allocator{&allocations}};
  BOOST_TEST(all_are(gpu.to_host(gpu.zeros<int>(10)), 0));
  BOOST_TEST(allocations == 1);
}

BOOST_AUTO_TEST_CASE(without_a_gpu) {
  using host = ferry::backend::host;
  ferry::basic_engine<host> gpu;
  auto d = gpu.zeros<int>(1);
  std::vector<int> back(1);

  host::hold held{gpu.stream()};
  host::enqueue(gpu.stream(), [value = d.data()] { *value = 7; });  // where a kernel would stand
  ferry::pending read = gpu.download_async(d, back);
  const bool early = read.ready();  // false
  held.release();
  read.wait();  // back[0] is 7
  BOOST_TEST(!early);
  BOOST_TEST(back[0] == 7);
}

BOOST_AUTO_TEST_SUITE_END()
