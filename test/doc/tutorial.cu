// The tutorial's code, step by step, with checks of what it says.

#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <array>

BOOST_AUTO_TEST_SUITE(doc_tutorial)

using test::all_are;

namespace {

__global__ void scale(float factor, ferry::device_span<float> values) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < values.size()) values[i] *= factor;
}

struct square {
  __host__ __device__ float operator()(float x) const { return x * x; }
};

template <ferry::transfer_engine Engine>
std::size_t round_trip(Engine& gpu, std::vector<float>& samples) {
  gpu.download(gpu.to_device(samples), samples);
  return gpu.stats().upload.bytes;
}

}  // namespace

FERRY_GPU_TEST(own_memory_and_kernels) {
  const auto owner = test::foreign_stream<ferry::backend::gpu>();
  cudaStream_t stream = owner.get();
  auto memory = ferry::engine{}.allocate<float>(1000);
  float* const pointer = memory.data();
  std::vector<float> samples(1000, 3.0F);

  ferry::engine gpu{stream};  // make it once, and keep it
  gpu.upload(samples, ferry::device_span{pointer, samples.size()});
  BOOST_TEST(all_are(gpu.to_host(memory), 3.0F));

  auto d = gpu.to_device(samples);
  gpu.launch(scale, {.grid = (d.size() + 255) / 256, .block = 256}, 0.5F, d);
  BOOST_TEST(all_are(gpu.to_host(d), 1.5F));
}

FERRY_TEST(the_other_steps) {
  test::engine<Backend> gpu;
  std::vector<float> samples(1 << 20, 3.0F);

  ferry::device_buffer<float> d = gpu.to_device(samples);
  gpu.fill(d.subspan(0, 10), 0.0F);
  const ferry::host_buffer<float> back = gpu.to_host(d);
  BOOST_TEST((back[9] == 0.0F && back[10] == 3.0F));

  std::string message;
  try {
    gpu.upload(samples, d.subspan(0, 10));
  } catch (const ferry::error& failure) {
    message = failure.what();
  }
  BOOST_TEST(message ==
             "ferry::upload: the destination is shorter than the source: 10 elements for 1048576");

  ferry::pending sent = gpu.upload_async(samples, d);
  const std::vector<float> next(samples.size(), 4.0F);  // the host works meanwhile
  sent.wait();                                          // `samples` may change again
  BOOST_TEST(all_are(gpu.to_host(d), 3.0F));

  const std::array marker{-1.0F, -1.0F};
  ferry::write_batch writes;
  for (std::size_t at = 0; at < d.size(); at += 1024) writes.write(marker, d.subspan(at));
  gpu.submit(writes);
  BOOST_TEST(std::ranges::count(gpu.to_host(d), -1.0F) == 2048);

  const auto image = ferry::device_pitched<float>(d, {.width = 1024, .height = 1024});
  const auto corner = gpu.to_host(image.subview({.x = 1, .y = 8}, {.width = 2, .height = 2}));
  BOOST_TEST(test::same(corner, std::array{-1.0F, 3.0F, -1.0F, 3.0F}));

  const auto squares = ferry::pipeline<float>{} | ferry::map(square{});
  gpu.run(squares, samples, samples);
  BOOST_TEST(all_are(samples, 9.0F));
}

BOOST_AUTO_TEST_CASE(without_a_gpu) {
  std::vector<float> samples(1000, 3.0F);
  ferry::basic_engine<ferry::backend::host> on_cpu;
  const std::size_t sent = round_trip(on_cpu, samples);
  BOOST_TEST(sent == 4000U);
  BOOST_TEST(all_are(samples, 3.0F));
}

BOOST_AUTO_TEST_SUITE_END()
