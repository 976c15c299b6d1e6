// Pitched, strided and converted ends, changes of size, calls, further arguments and static halos.

#include "support/device_work.cuh"
#include "support/jobs.hpp"
#include "support/support.hpp"

#include <ferry/convert.hpp>
#include <ferry/pipeline.cuh>

#include <map>
#include <numeric>

BOOST_AUTO_TEST_SUITE(pipeline_frames)

using namespace test;
using ferry::at;

namespace {

using word = std::uint32_t;
const ferry::pipeline<word> start;

struct corners {
  __host__ __device__ word operator()(const ferry::static_window<word, 1>& w, word weight) const {
    return at<-1, -1>(w) + weight * at<5, 1>(w) + static_cast<word>(7 * w.x() + 11 * w.y());
  }
};

words cornered(const words& in, std::size_t width) {
  words out(in.size());
  for (std::size_t i = 0; i < in.size(); ++i) {
    const std::size_t x = i % width;
    const std::size_t y = i / width;
    out[i] = in[(y == 0 ? 0 : y - 1) * width + (x == 0 ? 0 : x - 1)] +
             3 * in[std::min(y + 1, in.size() / width - 1) * width + std::min(x + 5, width - 1)] +
             static_cast<word>(7 * x + 11 * y);
  }
  return out;
}

/// Storage whose rows have `pitch` elements, of which the first `width` are those of `packed`.
words padded(const words& packed, std::size_t width, std::size_t pitch) {
  words all(packed.size() / width * pitch + 1, 0xABABABAB);
  for (std::size_t i = 0; i < packed.size(); ++i) all[i / width * pitch + i % width] = packed[i];
  return all;
}

auto rows_in(auto& storage, std::size_t width, std::size_t height, std::size_t pitch) {
  const ferry::extent2 size{width, height};
  if constexpr (ferry::device_range<decltype(storage)>) {
    return ferry::device_pitched<word>(storage, size, ferry::pitch_bytes{pitch * sizeof(word)});
  } else {
    return ferry::host_pitched<word>(storage, size, ferry::pitch_bytes{pitch * sizeof(word)});
  }
}

/// Each group of `takes` gives `gives`, from its first and last elements.
struct regroup {
  const word* in;
  word* out;
  std::size_t takes;
  std::size_t gives;
  std::size_t first_group;

  __host__ __device__ void operator()(std::size_t i) const {
    const word* const group = in + i / gives * takes;
    out[i] = group[0] + 5 * group[takes - 1] + static_cast<word>(first_group * gives + i);
  }
};

words regrouped(const words& in, std::size_t takes, std::size_t gives) {
  words out(in.size() / takes * gives);
  for (std::size_t i = 0; i < out.size(); ++i) regroup{in.data(), out.data(), takes, gives, 0}(i);
  return out;
}

template <class Backend>
auto regrouping(std::size_t takes, std::size_t gives) {
  return ferry::call<word>({.takes = takes, .gives = gives}, [=](auto& chunk) {
    const auto& [out] = chunk.out;
    BOOST_TEST_REQUIRE((chunk.size <= chunk.max_size && chunk.stream_index < chunk.stream_count));
    each<Backend>(
        chunk.stream, out.size(),
        regroup{std::get<0>(chunk.in).data(), out.data(), takes, gives, chunk.offset / takes});
  });
}

__global__ void regroup_kernel(ferry::device_span<const word> in, ferry::device_span<word> out,
                               ferry::chunk_place place) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < out.size()) regroup{in.data() + place.before, out.data(), 3, 2, place.offset / 2}(i);
}

struct look_up {
  __host__ __device__ word operator()(word x, const word* table, std::uint8_t size) const {
    return table[x % size];
  }
};

struct is_listed {
  template <class Table>
  __host__ __device__ bool operator()(word x, Table table) const {
    return x == table.data()[0] || x == table.data()[2];
  }
};

struct far_read {
  std::ptrdiff_t distance;
  __host__ __device__ word operator()(const ferry::window<word>& w) const { return w(9, distance); }
};

}  // namespace

FERRY_TEST(padded_frames_go_between_all_memories_and_their_rows_are_the_records) {
  const auto stages = start | ferry::stencil<1>({}, corners{}, 3);
  for (const std::size_t width : {5U, 130U}) {
    for (const auto plan : {ferry::staging::ring<>::plan_for, ferry::staging::direct::plan_for,
                            ferry::staging::callback<>::plan_for}) {
      constexpr std::size_t height = 23;
      some_engine<Backend> gpu{ferry::options{.threads = 3, .chunk_bytes = 15 * width},
                               some_streams{3}, some_staging{plan}};
      const words in = random_words(width * height);
      const words wanted = padded(cornered(in, width), width, width + 3);
      const auto holds_result = [&](const words& got) { BOOST_TEST(same(got, wanted)); };
      in_every_memory(
          gpu, padded(in, width, width + 3),
          [&](auto& source) {
            const auto from = rows_in(source, width, height, width + 3);
            in_every_memory(
                gpu, padded(words(in.size()), width, width + 3),
                [&](auto& target) {
                  gpu.run(stages, from, rows_in(target, width, height, width + 3));
                },
                holds_result);
            gpu.run(stages, from, from);
          },
          holds_result);
    }
  }
}

FERRY_TEST(strided_and_converted_ends_come_in_row_major_order) {
  engine<Backend> gpu{{.threads = 3, .chunk_bytes = 100}};
  std::vector<std::int16_t> shorts(6 * 7 * 5);
  words wanted(shorts.size());
  for (std::size_t i = 0; i < shorts.size(); ++i) {
    shorts[i] = static_cast<std::int16_t>(i);
    wanted[i] = static_cast<word>(i % 6 * 35 + i / 6 % 7 * 5 + i / 42);
  }
  auto device = gpu.to_device(shorts);
  const auto check = [&](const auto& source) {
    words out(wanted.size());
    gpu.run(start, ferry::convert<word>(source.permute({2, 1, 0})), out);
    BOOST_TEST(same(out, wanted));
  };
  check(ferry::host_strided<std::int16_t>(shorts, {6, 7, 5}));
  check(ferry::device_strided<std::int16_t>(device, {6, 7, 5}));

  const auto in_order = ferry::source<std::uint8_t>(
      wanted.size(), [next = wanted.begin()](std::span<std::uint8_t> slot) mutable {
        for (std::uint8_t& each : slot) each = static_cast<std::uint8_t>(*next++);
      });
  auto out = gpu.template zeros<word>(wanted.size());
  gpu.run(start, ferry::convert<word>(in_order),
          ferry::device_strided<word>(out, {6, 7, 5}).permute({2, 1, 0}));
  BOOST_TEST(same(gpu.to_host(out), words(shorts.begin(), shorts.end())));

  shorts[100] = -1;
  gpu.upload(shorts, device);
  FERRY_CHECK_ERROR(gpu.run(start, ferry::convert<word>(shorts), out), out_of_range, "clamped");
  FERRY_CHECK_ERROR(gpu.run(start, ferry::convert<word>(device), out), out_of_range, "clamped");
  BOOST_TEST((gpu.to_host(out)[100] == 0U && gpu.to_host(out).data()[209] == 209U));
}

FERRY_UNCHECKED_TEST(shapes_that_do_not_go_together_are_refused) {
  engine<Backend> gpu;
  words in(24);
  words out(24);
  const auto frame = rows_in(in, 6, 4, 6);
  FERRY_CHECK_ERROR(gpu.run(start, frame, rows_in(out, 4, 6, 4)), out_of_range, "rows differ");
  FERRY_CHECK_ERROR(gpu.run(start, rows_in(in, 6, 3, 6), rows_in(out, 6, 4, 6)), out_of_range,
                    "has 24 elements, for 18");
  FERRY_CHECK_ERROR(gpu.run(start, in, ferry::host_strided<word>(out, {2, 12}, {0, 1})), overlap,
                    "strides");
  FERRY_CHECK_ERROR(gpu.run(start, ferry::host_strided<word>(in, {24}).flip(0), in), overlap,
                    "overlap");
  FERRY_CHECK_ERROR(gpu.run(start | regrouping<Backend>(5, 1), in, out), invalid_argument,
                    "records of 5");
  FERRY_CHECK_ERROR(gpu.run(start | regrouping<Backend>(0, 1), in, out), invalid_argument,
                    "takes or gives 0");
  FERRY_CHECK_ERROR(gpu.run(start | regrouping<Backend>(2, 3), in, out), out_of_range,
                    "24 elements for 36");
  FERRY_CHECK_ERROR(gpu.run(start | regrouping<Backend>(2, 1), in, in), overlap, "shrinks");
  FERRY_CHECK_ERROR(
      gpu.run(start | regrouping<Backend>(4, 1) | regrouping<Backend>(1, 1), frame, out),
      invalid_argument, "needs a multiple_of");
  FERRY_CHECK_ERROR(
      gpu.run(start | ferry::stencil<1>({.multiple_of = 4}, corners{}, 3), frame, out),
      invalid_argument, "4 does not suit rows of 6");
  gpu.for_each_chunk(ferry::inputs(frame), ferry::outputs(),
                     [](auto& chunk) { BOOST_TEST(chunk.size == 24U); });
}

FERRY_TEST(changes_of_size_keep_the_records_and_halos_of_their_neighbours) {
  const auto stages =
      start | ferry::stencil<1>({.multiple_of = 2}, corners{}, 3) | regrouping<Backend>(3, 5) |
      ferry::stencil<1>({.multiple_of = 4}, corners{}, 3) | regrouping<Backend>(10, 1);
  in_every_way<Backend>(12 * sizeof(word), [&](auto& gpu, std::size_t records) {
    const words in = random_words(12 * std::min<std::size_t>(records, 4000));
    const words wanted = regrouped(cornered(regrouped(cornered(in, 2), 3, 5), 4), 10, 1);
    words out(wanted.size());
    BOOST_TEST(gpu.run(stages, in, out) == wanted.size());
    BOOST_TEST(same(out, wanted));
  });

  engine<Backend> gpu{{.chunk_bytes = 100}};
  words in = random_words(60);
  auto out = gpu.template allocate<word>(90);
  gpu.run(start | regrouping<Backend>(2, 3) | ferry::stencil<1>({}, corners{}, 3),
          rows_in(in, 6, 10, 6), out);
  BOOST_TEST(same(gpu.to_host(out), cornered(regrouped(in, 2, 3), 9)));
  const auto blur = ferry::stencil<1>(corners{}, 3);
  gpu.run(start | regrouping<Backend>(6, 1) | regrouping<Backend>(1, 9) | blur,
          rows_in(in, 6, 10, 6), out);
  BOOST_TEST(same(gpu.to_host(out), cornered(regrouped(regrouped(in, 6, 1), 1, 9), 9)));
  gpu.run(start | regrouping<Backend>(1, 9) | blur, rows_in(in, 1, 10, 1), out);
  BOOST_TEST(
      same(gpu.to_host(out), cornered(regrouped(words(in.begin(), in.begin() + 10), 1, 9), 9)));
  words frame(60);
  gpu.run(start | blur, in, rows_in(frame, 6, 10, 6));
  BOOST_TEST(same(frame, cornered(in, 6)));
}

FERRY_UNCHECKED_TEST(what_grows_before_a_reduce_fits_the_budget) {
  engine<Backend> gpu{{.device_budget = 8 * mib}};
  const words in = random_words(50'000);
  const words grown = regrouped(in, 1, 64);
  BOOST_TEST(gpu.run(start | regrouping<Backend>(1, 64) | ferry::reduce(word{0}), in) ==
             std::accumulate(grown.begin(), grown.end(), word{0}));
}

FERRY_GPU_TEST(a_kernel_changes_the_size) {
  at_every_size<ferry::backend::gpu>(3 * sizeof(word), [](auto& gpu, std::size_t records) {
    const words in = random_words(3 * records);
    words out(2 * records);
    gpu.run(start | ferry::kernel({.halo = 1, .takes = 3, .gives = 2}, regroup_kernel), in, out);
    BOOST_TEST(same(out, regrouped(in, 3, 2)));
  });
}

BOOST_AUTO_TEST_CASE(what_belongs_to_a_stream_index_is_used_by_one_chunk_at_a_time) {
  using host = ferry::backend::host;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    finds_nothing(seed, [] {
      engine<host> gpu{{.chunk_bytes = 64}};
      std::map<std::size_t, int> plans;
      words data(500);
      gpu.run(start | ferry::call<word>([&](auto& chunk) {
                host::enqueue(chunk.stream,
                              [plan = &plans[chunk.stream_index], out = std::get<0>(chunk.out)] {
                                ferry::testing::writes(std::span{plan, 1});
                                ferry::testing::writes(out);
                              });
                BOOST_TEST(chunk.max_size == 16U);
              }),
              data, data);
      BOOST_TEST(plans.size() > 1U);
    });
  }
}

FERRY_TEST(further_arguments_are_bound_and_checked_at_each_run) {
  engine<Backend> gpu;
  auto table = gpu.to_device(words{10, 20, 30});
  const auto stages = start | ferry::map(look_up{}, table, 3) | ferry::filter(is_listed{}, table);
  const words in{0, 1, 2, 3, 4};
  words out(3);
  gpu.run(stages, in, out);
  BOOST_TEST(same(out, words{10, 30, 10}));
  FERRY_CHECK_ERROR(gpu.run(start | ferry::map(look_up{}, table, 256), out, out), out_of_range,
                    "256 does not fit");
  table = {};
  FERRY_CHECK_ERROR(gpu.run(stages, in, out), dangling_view, "ferry::run");
}

BOOST_AUTO_TEST_CASE(the_checker_reports_a_read_past_a_halo) {
  for (const std::ptrdiff_t distance : {-2, -1, 1, 2}) {
    ferry::testing::checker check;
    engine<ferry::backend::host> gpu;
    words data{1, 2, 3, 4};
    gpu.run(start | ferry::stencil({.halo = 1}, far_read{distance}), data, data);
    BOOST_TEST(same(data, distance < 0 ? words{1, 1, 2, 3} : words{2, 3, 4, 4}));
    BOOST_TEST((check.report().find("past its halo") != std::string::npos) == (distance % 2 == 0));
  }
}

BOOST_AUTO_TEST_SUITE_END()
