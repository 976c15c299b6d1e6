// The manual's code, with checks of what the manual says it does.

#include "support/folder.hpp"
#include "support/support.hpp"

#include <ferry/interop/file.hpp>
#include <ferry/pipeline.cuh>
#include <ferry/testing/fusion_laws.hpp>

#include <thrust/execution_policy.h>
#include <thrust/transform.h>
#include <cuda/std/functional>

#include <numeric>
#include <sstream>

// NOLINTNEXTLINE(misc-use-internal-linkage)
union bits {
  int whole;
  float real;
};

template <>
inline constexpr bool ferry::enable_device_representable<bits> = true;
template <>
inline constexpr bool ferry::enable_zero_representable<bits> = true;

static_assert(ferry::zero_representable<bits>);

BOOST_AUTO_TEST_SUITE(doc_manual)

using test::all_are;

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

struct bright {
  __host__ __device__ bool operator()(float x) const { return x > 0.5F; }
};

__global__ void slope(ferry::device_span<const float> in, ferry::device_span<float> out,
                      ferry::chunk_place place, float scale) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t at = place.before + i;
  if (i < out.size()) out[i] = at == 0 ? 0 : scale * (in[at] - in[at - 1]);
}

__global__ void multiply(const float* a, const int* b, ferry::device_span<float> product) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < product.size()) product[i] = a[i] * static_cast<float>(b[i]);
}

__global__ void name_lengths(ferry::device_bits valid, ferry::device_ragged<char> names, int* out) {
  const std::size_t row = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row < names.size()) out[row] = valid[row] ? static_cast<int>(names[row].size()) : -1;
}

struct look_up {
  __host__ __device__ float operator()(std::uint8_t x, const float* table) const {
    return table[x];
  }
};

struct is_newline {
  __host__ __device__ bool operator()(char each) const { return each == '\n'; }
};

/// Joins an entry to the one before it, if it starts where that ends.
struct appends {
  using axis = ferry::fusion::axis;

  static void fuse(ferry::fusion::request batch, ferry::fusion::runs& out) {
    const ferry::fusion::extent* last = nullptr;
    for (ferry::fusion::index i = 0; const ferry::fusion::extent& next : batch.extents) {
      if (last != nullptr && (last->allocation != next.allocation || last->end() != next.address)) {
        out.end_run();
      }
      out.add(i++);
      last = &next;
    }
    out.end_run();
  }
};

template <ferry::rows_aligned_to<16> View>
__global__ void clear_margin(View image) {
  *reinterpret_cast<float4*>(&image(0, threadIdx.x)) = {};
}

}  // namespace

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

  const ferry::pending sent = gpu.upload_async(host, d);  // borrows `host`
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

FERRY_TEST(batches) {
  test::engine<Backend> gpu;
  auto d = gpu.template zeros<float>(8192);
  auto other = gpu.to_device(std::vector(10, 5.0F));
  const std::vector patch(4, 1.0F);
  const std::vector big(4096, 2.0F);
  std::vector<float> first_four(4);
  ferry::write_batch writes;
  writes.write(patch, d.subspan(40));                 // copies `patch` now
  writes.write(ferry::borrow(big), d.subspan(4096));  // reads `big` when submitted
  writes.fill(other, 0.0F);
  gpu.submit(writes);

  ferry::read_batch reads;
  reads.read(d.subspan(40, 4), first_four);
  gpu.submit(reads);  // one wait, however many reads
  BOOST_TEST(all_are(first_four, 1.0F));
  BOOST_TEST(all_are(gpu.to_host(d.subspan(4096)), 2.0F));
  BOOST_TEST(all_are(gpu.to_host(other), 0.0F));

  const std::vector pool{1, 2, 3, 4};
  const std::vector pool_ids{1, 0};
  const std::vector cache_ids{0, 2};
  const int block_length = 2;
  auto cache = gpu.template zeros<int>(6);
  ferry::write_batch swap{ferry::disjoint};
  swap.write_blocks(pool, pool_ids, cache, cache_ids, block_length);
  const ferry::pending p = gpu.submit_async(swap, {.route = ferry::route::kernel, .max_blocks = 8});
  BOOST_TEST(test::same(gpu.to_host(cache), std::vector{3, 4, 0, 0, 1, 2}));

  const std::string broken = ferry::testing::broken_fusion_law(appends{});  // empty if none
  BOOST_TEST(broken.empty());
}

FERRY_GPU_TEST(pitched) {
  ferry::engine gpu;
  const test::bytes frame = test::random_bytes(4160 * 768);
  std::vector<rgb8> crop(64 * 64);
  ferry::pitched_buffer<rgb8> image =
      gpu.allocate_pitched<rgb8>(ferry::extent2{.width = 1366, .height = 768});
  gpu.upload(ferry::host_pitched<rgb8>(frame, image.extent(), ferry::pitch_bytes{4160}), image);
  gpu.download(image.subview({.x = 3, .y = 5}, {.width = 64, .height = 64}),
               ferry::host_pitched<rgb8>(crop, {.width = 64, .height = 64}));  // no pitch: packed
  BOOST_TEST(crop[64].g == frame[6 * 4160 + 10]);

  using matrix = ferry::pitched_buffer<float>;
  matrix ones = gpu.allocate_pitched<float>({5, 2});
  gpu.fill(ones, 1.0F);
  gpu.launch(clear_margin<matrix::view_type>, {.block = 2}, ones);
  BOOST_TEST(test::same(gpu.to_host(ones.row(1)), std::vector<float>{0, 0, 0, 0, 1}));
}

FERRY_TEST(pipelines) {
  test::engine<Backend> gpu;
  const auto tone = ferry::pipeline<rgb8>{} | ferry::map(luma{}) | ferry::map(gain{2.0F});

  const std::vector<rgb8> pixels(1 << 20, {255, 255, 255});
  std::vector<float> result(pixels.size());
  gpu.run(tone, pixels, result);
  BOOST_TEST(all_are(result, 2.0F));

  const std::size_t kept = gpu.run(tone | ferry::filter(bright{}), pixels, result);
  const float sum = gpu.run(tone | ferry::reduce(0.0F), pixels);
  BOOST_TEST(kept == pixels.size());
  BOOST_TEST(sum == 2 << 20);

  const auto frugal = ferry::pipeline<rgb8, ferry::streams::single>{} | tone;
  BOOST_TEST(gpu.run(frugal, pixels, result) == pixels.size());

  std::size_t percent = 0;
  const std::stop_source stop;
  gpu.run(
      tone, pixels, result,
      {.on_progress = [&](std::size_t done, std::size_t total) { percent = 100 * done / total; },
       .stop = stop.get_token()});
  BOOST_TEST(percent == 100U);
}

FERRY_GPU_TEST(kernel_stages_and_chunks) {
  ferry::engine gpu;
  const auto slopes = ferry::pipeline<float>{} | ferry::kernel({.halo = 1}, slope, 0.5F);
  std::vector<float> prices{1, 3, 7};
  gpu.run(slopes, prices, prices);
  BOOST_TEST(test::same(prices, std::vector<float>{0, 1, 2}));

  const std::vector counts{5, 6, 7};
  std::vector<float> totals(3);
  gpu.for_each_chunk(ferry::inputs(prices, counts), ferry::outputs(totals), [](auto& chunk) {
    const auto& [price, count] = chunk.in;
    const auto& [total] = chunk.out;
    chunk.launch(multiply, {.grid = (chunk.size + 255) / 256, .block = 256}, price, count, total);
  });
  BOOST_TEST(test::same(totals, std::vector<float>{0, 6, 14}));
}

FERRY_GPU_TEST(calls_and_tables) {
  ferry::engine gpu;
  const auto negated =
      ferry::pipeline<float>{} | ferry::call<float, float>({}, [](auto& chunk) {
        const auto& [in] = chunk.in;
        const auto& [out] = chunk.out;
        thrust::transform(thrust::cuda::par_nosync.on(chunk.stream), in.data(),
                          in.data() + in.size(), out.data(), cuda::std::negate<float>{});
      });
  std::vector<float> prices{1, 3};
  gpu.run(negated, prices, prices);
  BOOST_TEST(test::same(prices, std::vector<float>{-1, -3}));

  const std::size_t rows = 3;
  const std::array<std::uint8_t, 1> bitmap{0b101};
  const std::array offsets{0, 3, 3, 8};
  const std::string chars = "Adaferry";
  std::vector<int> lengths(rows);
  gpu.for_each_chunk(ferry::inputs(ferry::bits(bitmap, rows), ferry::ragged(offsets, chars)),
                     ferry::outputs(lengths), [](auto& chunk) {
                       const auto& [valid, names] = chunk.in;
                       chunk.launch(name_lengths, {.grid = (chunk.size + 255) / 256, .block = 256},
                                    valid, names, std::get<0>(chunk.out));
                     });
  BOOST_TEST(test::same(lengths, std::vector{3, -1, 5}));
}

FERRY_TEST(frames_and_streams) {
  test::engine<Backend> gpu;
  const auto table = gpu.to_device(std::vector{0.0F, 0.25F, 1.0F});
  const auto linear = ferry::pipeline<std::uint8_t>{} | ferry::map(look_up{}, table);
  const std::size_t width = 2;
  const std::size_t height = 2;
  const std::size_t pitch = 3;
  std::vector<std::uint8_t> frame{2, 1, 99, 0, 2, 99};
  std::vector<float> image(4);
  gpu.run(linear,
          ferry::host_pitched<std::uint8_t>(frame, {width, height}, ferry::pitch_bytes{pitch}),
          image);
  BOOST_TEST(test::same(image, std::vector{1.0F, 0.25F, 0.0F, 1.0F}));

  std::istringstream input{"one\ntwo\n"};
  std::string kept(9, ' ');
  const auto lines = ferry::source<char>([&](std::span<char> slot) {
    input.read(slot.data(), std::ssize(slot));
    return input.gcount();
  });
  const std::size_t count =
      gpu.run(ferry::pipeline<char>{} | ferry::filter(is_newline{}), lines, kept);
  BOOST_TEST(count == 2U);
}

FERRY_TEST(sources_and_sinks) {
  test::engine<Backend> gpu;
  const auto ramp = ferry::source<int>(1000, [](std::span<int> slot, std::size_t offset) {
    std::iota(slot.begin(), slot.end(), static_cast<int>(offset));
  });
  const ferry::device_buffer<int> d = gpu.to_device(ramp);

  long sum = 0;
  gpu.download(d, ferry::sink<int>([&](std::span<const int> slot) {
                 sum = std::accumulate(slot.begin(), slot.end(), sum);
               }));
  BOOST_TEST(sum == 499'500);

  const test::folder temporary;
  const auto path = temporary.path / "saved";
  gpu.download(d, ferry::file::create(path).sink<int>());
  const auto tail = gpu.to_device(ferry::file::open(path).source<int>(3992, 2));
  BOOST_TEST(test::same(gpu.to_host(tail), std::vector{998, 999}));
}

FERRY_GPU_TEST(policies) {
  using frugal = ferry::basic_engine<ferry::allocator::plain, ferry::streams::single>;
  frugal gpu{ferry::options{.device = 0, .threads = 4, .pinned_budget = 16 << 20}};
  BOOST_TEST(all_are(gpu.to_host(gpu.zeros<int>(1 << 24)), 0));
  BOOST_TEST(gpu.stats().peak_pinned_bytes <= 16U << 20);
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
