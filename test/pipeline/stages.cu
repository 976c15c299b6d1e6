#include "support/jobs.hpp"
#include "support/scarcity.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <numeric>

BOOST_AUTO_TEST_SUITE(pipeline_stages)

using namespace test;

namespace {

using word = std::uint32_t;
const ferry::pipeline<word> start;

struct scramble {
  __host__ __device__ word operator()(word x) const { return x * 2654435761U >> 3; }
};

struct widen {
  __host__ __device__ std::uint64_t operator()(word x) const { return x; }
};

struct multiple_of {
  word divisor;
  __host__ __device__ bool operator()(word x) const { return x % divisor == 0; }
};

struct larger {
  __host__ __device__ word operator()(word a, word b) const { return a < b ? b : a; }
};

/// An element that is large and over-aligned.
struct alignas(64) histogram {
  word bins[16];  // NOLINT(modernize-avoid-c-arrays): device code indexes it
};

struct to_histogram {
  __host__ __device__ histogram operator()(word x) const {
    histogram one{};
    one.bins[x % 16] = 1;
    return one;
  }
};

struct add_histograms {
  __host__ __device__ histogram operator()(histogram a, const histogram& b) const {
    for (int i = 0; i < 16; ++i) a.bins[i] += b.bins[i];
    return a;
  }
};

/// It reads to the end of its halo, and past every edge.
struct cross {
  std::ptrdiff_t halo = 1;
  __host__ __device__ word operator()(const ferry::window<word>& w) const {
    return w(-1, 0) + 2 * w(1, 0) + 3 * w[-1] + 5 * w[1] + 7 * w(9, halo) +
           static_cast<word>(11 * w.x() + 13 * w.y());
  }
};

words crossed(const words& in, std::size_t width, std::size_t halo) {
  words out(in.size());
  const std::size_t height = in.size() / width;
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      const auto at = [&](std::size_t column, std::size_t row) {
        return in[std::min(row, height - 1) * width + std::min(column, width - 1)];
      };
      out[y * width + x] = at(x == 0 ? 0 : x - 1, y) + 2 * at(x + 1, y) +
                           3 * at(x, y == 0 ? 0 : y - 1) + 5 * at(x, y + 1) +
                           7 * at(x + 9, y + halo) + static_cast<word>(11 * x + 13 * y);
    }
  }
  return out;
}

words scrambled(words values) {
  for (word& each : values) each = scramble{}(each);
  return values;
}

words multiples(words values, word divisor) {
  std::erase_if(values, [&](word x) { return x % divisor != 0; });
  return values;
}

template <class Engine, class Pipeline>
words result_of(Engine& gpu, const Pipeline& stages, const words& in) {
  words out(in.size());
  out.resize(gpu.run(stages, in, out));
  return out;
}

__global__ void look_up(ferry::device_span<const word> in, ferry::device_span<std::uint8_t> out,
                        const std::uint8_t* table, std::uint8_t bias) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < out.size()) out[i] = static_cast<std::uint8_t>(table[in[i] % 256] + bias);
}

__global__ void scramble_all(ferry::device_span<const word> in, ferry::device_span<word> out) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < out.size()) out[i] = scramble{}(in[i]);
}

/// Each row, mirrored, plus the row above it and its own place.
__global__ void mirror(ferry::device_span<const word> in, ferry::device_span<word> out,
                       ferry::chunk_place place, std::size_t width) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= out.size()) return;
  const std::size_t at = place.before + i;
  out[i] = in[at - at % width + width - 1 - at % width] + (at < width ? 0 : in[at - width]) +
           static_cast<word>(place.offset + i + place.total);
}

words mirrored(const words& in, std::size_t width) {
  words out(in.size());
  for (std::size_t i = 0; i < in.size(); ++i) {
    out[i] = in[i / width * width + width - 1 - i % width] + (i < width ? 0 : in[i - width]) +
             static_cast<word>(i + in.size());
  }
  return out;
}

struct tally {
  int live = 0;
  int made = 0;
};

template <class Backend>
struct counted_allocator {
  using axis = ferry::allocator::axis;

  void* allocate(ferry::stream_ref, std::size_t size, std::size_t) {
    ++counts->live;
    ++counts->made;
    return device->allocate(size);
  }
  void deallocate(ferry::stream_ref, void* data, std::size_t, std::size_t) noexcept {
    --counts->live;
    device->free(data);
  }

  tally* counts;
  ferry::detail::driver_ptr device = Backend::open(std::nullopt, std::nullopt);
};

struct recorded_streams {
  using axis = ferry::streams::axis;

  static std::size_t count() { return 7; }
  [[nodiscard]] std::size_t stream_for(std::size_t chunk) const {
    ++*asked;
    return chunk * chunk % 7;
  }

  int* asked;
};

template <class Pipeline, class Next>
concept extends = requires(Pipeline pipeline, Next next) { pipeline | next; };

using summed = decltype(start | ferry::reduce(word{}));
using filtered = decltype(start | ferry::filter(multiple_of{2}));
using a_stencil = decltype(ferry::stencil({}, cross{}));
static_assert(!extends<summed, decltype(ferry::map(scramble{}))> && !extends<summed, filtered>);
static_assert(extends<ferry::pipeline<word>, a_stencil> && !extends<filtered, a_stencil>);
static_assert(extends<filtered, summed> && !extends<filtered, ferry::pipeline<int>>);
static_assert(std::is_same_v<ferry::pipeline<int, ferry::streams::single, ferry::staging::direct>,
                             ferry::pipeline<int, ferry::staging::direct, ferry::streams::single>>);
static_assert(!ferry::pipeline_policy_list<ferry::fusion::none>);

}  // namespace

FERRY_TEST(stencils_add_their_halos_and_share_their_records) {
  const auto stages =
      start | ferry::stencil({.halo = 2, .multiple_of = 4}, cross{2}) | ferry::map(scramble{}) |
      ferry::stencil({.halo = 1, .multiple_of = 6}, cross{}) | ferry::stencil({.halo = 1}, cross{});
  in_every_way<Backend>(48, [&](auto& gpu, std::size_t records) {
    const words in = random_words(12 * records);
    const words wanted = crossed(crossed(scrambled(crossed(in, 4, 2)), 6, 1), 1, 1);
    BOOST_TEST(same(result_of(gpu, stages, in), wanted));
    in_every_memory(
        gpu, in, [&](auto& data) { gpu.run(stages, data, data); },
        [&](const words& got) { BOOST_TEST(same(got, wanted)); });
  });
}

FERRY_TEST(a_halo_may_be_longer_than_the_input) {
  engine<Backend> gpu{ferry::options{.chunk_bytes = 4}};
  const words in = random_words(8);
  BOOST_TEST(same(result_of(gpu, start | ferry::stencil({.halo = SIZE_MAX}, cross{9}), in),
                  crossed(in, 1, 9)));
}

FERRY_TEST(filters_keep_the_order) {
  const auto stages = start | ferry::stencil({.halo = 1}, cross{}) | ferry::filter(multiple_of{2}) |
                      ferry::map(scramble{}) | ferry::filter(multiple_of{3});
  in_every_way<Backend>(4, [&](auto& gpu, std::size_t count) {
    const words in = random_words(count);
    const words wanted = multiples(scrambled(multiples(crossed(in, 1, 1), 2)), 3);
    words exact(wanted.size());
    BOOST_TEST(gpu.run(stages, in, exact) == wanted.size());
    BOOST_TEST(same(exact, wanted));
  });
}

FERRY_TEST(only_what_a_filter_keeps_comes_back) {
  engine<Backend> gpu;
  const words in = random_words(3 * mib);
  const words got = result_of(gpu, start | ferry::filter(multiple_of{100}), in);
  BOOST_TEST(same(got, multiples(in, 100)));
  BOOST_TEST(gpu.stats().download.bytes == 4 * got.size());
}

FERRY_TEST(reduce_uses_its_initial_value_once) {
  const auto total = start | ferry::filter(multiple_of{3}) | ferry::map(widen{}) |
                     ferry::reduce(std::uint64_t{1000});
  const auto most = start | ferry::reduce(word{5}, larger{});
  in_every_way<Backend>(4, [&](auto& gpu, std::size_t count) {
    words in = random_words(count);
    const words kept = multiples(in, 3);
    BOOST_TEST(gpu.run(total, in) ==
               std::accumulate(kept.begin(), kept.end(), std::uint64_t{1000}));
    BOOST_TEST(gpu.run(total, words(count, 1)) == 1000U);
    BOOST_TEST(gpu.run(most, gpu.to_device(in)) ==
               std::accumulate(in.begin(), in.end(), word{5}, larger{}));
  });
}

FERRY_TEST(reduce_stores_no_mapped_elements) {
  engine<Backend, ferry::streams::single> gpu{ferry::options{.chunk_bytes = mib}};
  const words in = random_words(mib / 2 + 3);
  words wanted(16);
  for (const word each : multiples(in, 3)) ++wanted[each % 16];
  const histogram got = gpu.run(start | ferry::filter(multiple_of{3}) | ferry::map(to_histogram{}) |
                                    ferry::reduce(histogram{}, add_histograms{}),
                                in);
  BOOST_TEST(same(words(got.bins, got.bins + 16), wanted));
  // One chunk's histograms would take 16 MiB.
  BOOST_TEST(gpu.stats().peak_device_bytes < 8 * mib);
}

FERRY_TEST(pipelines_compose) {
  engine<Backend> gpu{ferry::options{.chunk_bytes = 400}};
  const auto once = start | ferry::map(scramble{});
  const auto twice = once | ferry::map(scramble{});
  const auto evens = start | ferry::filter(multiple_of{2});
  const words in = random_words(999);
  BOOST_TEST(same(result_of(gpu, twice | start | evens | once, in),
                  scrambled(multiples(scrambled(scrambled(in)), 2))));
}

FERRY_TEST(a_second_run_allocates_nothing) {
  tally counts;
  engine<Backend, counted_allocator<Backend>> gpu{ferry::options{.chunk_bytes = 4 * kib},
                                                  counted_allocator<Backend>{&counts}};
  const auto stages = start | ferry::stencil({.halo = 1}, cross{}) | ferry::filter(multiple_of{2});
  const words in = random_words(50'000);
  words out(in.size());
  for (int warm = 0; warm < 3; ++warm) gpu.run(stages, in, out);
  const int made = counts.made;
  const std::size_t on_host = allocations_in([&] { gpu.run(stages, in, out); });
  BOOST_TEST(counts.made == made);
  if (is_gpu<Backend>) BOOST_TEST(on_host == 0U);  // the host backend allocates its tasks
  gpu.trim();
  BOOST_TEST(counts.live == 0);
}

FERRY_TEST(scratch_fits_a_budget_and_makes_way_for_buffers) {
  engine<Backend> gpu{ferry::options{.device_budget = 2 * mib}};
  const words in = random_words(4 * mib);
  BOOST_TEST(same(result_of(gpu, start | ferry::map(scramble{}), in), scrambled(in)));
  BOOST_TEST(gpu.template allocate<std::byte>(2 * mib).size() == 2 * mib);
}

FERRY_TEST(idle_scratch_makes_way_for_forks_and_for_other_jobs) {
  engine<Backend> gpu{ferry::options{.chunk_bytes = 128 * kib, .device_budget = 4 * mib}};
  engine<Backend> side = gpu.fork();
  const words in = random_words(mib);
  // Three buffers a chunk, on four streams.
  const auto job = [&](engine<Backend>& on, std::size_t first, std::size_t second) {
    return on.for_each_chunk(ferry::inputs(in), ferry::outputs(), {}, [&](auto& chunk) {
      BOOST_TEST(chunk.scratch(first).data() != chunk.scratch(second).data());
    });
  };
  BOOST_TEST(job(gpu, 1, 800 * kib) == in.size());
  BOOST_TEST(side.template allocate<std::byte>(4 * mib).size() == 4 * mib);
  BOOST_TEST(job(gpu, 1, 800 * kib) == in.size());
  BOOST_TEST(job(side, 800 * kib, 1) == in.size());
  BOOST_TEST(job(gpu, 400 * kib, 400 * kib) == in.size());
  const auto own = ferry::pipeline<word, ferry::allocator::plain>{} | ferry::map(scramble{});
  BOOST_TEST(same(result_of(side, own, in), scrambled(in)));
  FERRY_CHECK_ERROR(job(gpu, mib, 1), out_of_memory, "device_budget");
}

FERRY_TEST(a_pipeline_overrides_its_engine_for_that_run) {
  tally counts;
  int asked = 0;
  engine<Backend> gpu{ferry::options{.chunk_bytes = 400}};
  const words in = random_words(3000);
  {
    using own =
        ferry::pipeline<word, ferry::staging::direct, counted_allocator<Backend>, recorded_streams>;
    const auto stages =
        own{recorded_streams{&asked}, counted_allocator<Backend>{&counts}} | ferry::map(scramble{});
    BOOST_TEST(same(result_of(gpu, stages, in), scrambled(in)));
    const int made = counts.made;
    BOOST_TEST(same(result_of(gpu, stages, in), scrambled(in)));
    BOOST_TEST((made != 0 && counts.made == made));
  }
  BOOST_TEST(asked == 60);
  BOOST_TEST(gpu.stats().upload.routes.driver == 2U);
  BOOST_TEST(gpu.stats().peak_device_bytes != 0U);
  BOOST_TEST(same(
      result_of(gpu, ferry::pipeline<word, ferry::allocator::plain>{} | ferry::map(scramble{}), in),
      scrambled(in)));
  BOOST_TEST(asked == 60);
  BOOST_TEST(gpu.stats().upload.routes.ring == 1U);
  BOOST_TEST(counts.live == 0);
}

FERRY_GPU_TEST(kernels_are_stages) {
  const bytes table = random_bytes(256);
  in_every_way<ferry::backend::gpu>(24, [&](auto& gpu, std::size_t rows) {
    const auto on_device = gpu.to_device(table);
    const auto mirrors =
        start | ferry::kernel({.halo = 1, .multiple_of = 6, .block = 32}, mirror, 6);
    const auto first_half = start | ferry::map(scramble{}) | mirrors;
    const auto stages = first_half | mirrors | ferry::kernel(look_up, on_device, 3);
    const words in = random_words(6 * rows);
    bytes out(in.size());
    gpu.run(stages, in, out);
    bytes wanted;
    for (const word each : mirrored(mirrored(scrambled(in), 6), 6))
      wanted.push_back(static_cast<std::uint8_t>(table[each % 256] + 3));
    BOOST_TEST(same(out, wanted));
    in_every_memory(
        gpu, in, [&](auto& data) { gpu.run(mirrors, data, data); },
        [&](const words& got) { BOOST_TEST(same(got, mirrored(in, 6))); });
  });
}

FERRY_GPU_TEST(a_kernel_may_follow_a_filter) {
  const auto evens = start | ferry::filter(multiple_of{2}) | ferry::kernel(scramble_all);
  at_every_size<ferry::backend::gpu>(4, [&](auto& gpu, std::size_t count) {
    const words in = random_words(count);
    const words wanted = scrambled(multiples(in, 2));
    BOOST_TEST(same(result_of(gpu, evens, in), wanted));
    BOOST_TEST(same(result_of(gpu, evens | ferry::map(scramble{}), in), scrambled(wanted)));
    BOOST_TEST(
        same(result_of(gpu, evens | ferry::filter(multiple_of{3}), in), multiples(wanted, 3)));
    BOOST_TEST(gpu.run(evens | ferry::reduce(word{0}), in) ==
               std::accumulate(wanted.begin(), wanted.end(), word{0}));
  });
}

FERRY_GPU_TEST(bad_kernel_stages_are_refused) {
  ferry::engine gpu;
  const words in(12);
  bytes out(12);
  auto table = gpu.zeros<std::uint8_t>(256);
  const auto dangling = start | ferry::kernel(look_up, table, 1);
  FERRY_CHECK_ERROR(gpu.run(start | ferry::kernel(look_up, table, 256), in, out), out_of_range,
                    "256 does not fit");
  FERRY_CHECK_ERROR(gpu.run(start | ferry::kernel({.block = 0}, look_up, table, 1), in, out),
                    invalid_argument, "a block of");
  FERRY_CHECK_ERROR(ferry::kernel({.halo = 1}, scramble_all), invalid_argument, "chunk_place");
  FERRY_CHECK_ERROR(result_of(gpu,
                              start | ferry::filter(multiple_of{2}) |
                                  ferry::kernel({.multiple_of = 2}, scramble_all),
                              in),
                    invalid_argument, "no whole records");
  table = {};
  FERRY_CHECK_ERROR(gpu.run(dangling, in, out), dangling_view, "destroyed");
  BOOST_TEST(gpu.stats().upload.requests == 0U);
}

FERRY_GPU_TEST(device_lambdas_are_stages) {
  ferry::engine gpu;
  const auto stages =
      start |
      ferry::stencil({.halo = 1},
                     [] __device__(const ferry::window<word>& w) -> word { return w[0] + w[1]; }) |
      ferry::filter([] __device__(word x) -> bool { return x > 3; }) |
      ferry::reduce(word{1}, [] __device__(word a, word b) -> word { return a * b; });
  BOOST_TEST(gpu.run(stages, words{1, 2, 3, 4}) == 5U * 7 * 8);
}

BOOST_AUTO_TEST_SUITE_END()
