// Encoded inputs of pipelines, and a codec of the user's own.

#include "encoded/encoded_support.hpp"
#include "strided/strided_support.hpp"
#include "support/device_work.cuh"
#include "support/jobs.hpp"

#include <ferry/pipeline.cuh>

#include <numeric>

BOOST_AUTO_TEST_SUITE(encoded_pipelines)

using namespace test;

namespace {

using word = std::uint32_t;

struct add {
  __host__ __device__ word operator()(word a, word b) const { return a + b; }
};

struct add_neighbours {
  __host__ __device__ word operator()(const ferry::static_window<word, 1>& w) const {
    return ferry::at<0, -1>(w) + ferry::at<0, 1>(w);
  }
};

words short_words(std::size_t count) {
  words all = random_words(count);
  for (std::size_t i = 0; i < count; ++i) all[i] >>= i / 5000 % 3 == 2 ? 0 : 22;
  return all;
}

struct add_columns {
  __host__ __device__ void operator()(std::size_t i) const { out[i] = a[i] + b[i]; }

  const word* a;
  const word* b;
  word* out;
};

/// A bitmap of the values that are not 0, and then those values.
struct sparse {
  using value_type = std::uint64_t;
  static constexpr unsigned rows = ferry::codec::values_per_block<value_type> / 64;

  __host__ __device__ static std::size_t encode(ferry::codec::group threads,
                                                const value_type* values, std::uint64_t* out,
                                                std::size_t room) noexcept {
    const unsigned share = (rows + threads.size() - 1) / threads.size() * 64;
    const unsigned begin = threads.rank() * share;
    std::int64_t own = 0;
    for (unsigned i = begin; i < begin + share && i < rows * 64; ++i) own += values[i] != 0 ? 1 : 0;
    const auto needed = static_cast<std::size_t>(rows + threads.sum(own));
    if (needed > room) return needed;
    std::uint64_t* next = out + rows + threads.exclusive_sum(own);
    for (unsigned i = begin; i < begin + share && i < rows * 64; ++i) {
      if (values[i] == 0) continue;
      out[i / 64] |= std::uint64_t{1} << i % 64;
      *next++ = values[i];
    }
    return needed;
  }

  __host__ __device__ static void decode(ferry::codec::group threads, const std::uint64_t* in,
                                         value_type* values) noexcept {
    const unsigned share = rows * 64 / threads.size();
    const unsigned begin = threads.rank() * share;
    std::int64_t own = 0;
    for (unsigned i = begin; i < begin + share; ++i) own += (in[i / 64] >> i % 64 & 1) != 0 ? 1 : 0;
    const std::uint64_t* next = in + rows + threads.exclusive_sum(own);
    for (unsigned i = begin; i < begin + share; ++i)
      values[i] = (in[i / 64] >> i % 64 & 1) != 0 ? *next++ : 0;
  }
};

}  // namespace

FERRY_UNCHECKED_TEST(chunks_begin_anywhere_in_a_block) {
  const auto stages = ferry::pipeline<word>{} | ferry::stencil<1>({}, add_neighbours{});
  in_every_way<Backend>(sizeof(word), [&](auto& gpu, std::size_t count) {
    const words values = short_words(count + 5);
    const auto cold = ferry::encode(gpu, values);
    words wanted(count);
    gpu.run(stages, std::span{values}.subspan(5), wanted);
    words got(count);
    BOOST_TEST(gpu.run(stages, cold.subspan(5), got) == count);
    BOOST_TEST(same(got, wanted));
  });
}

FERRY_TEST(a_reduction_sends_only_stored_bytes) {
  engine<Backend> gpu;
  const words values = short_words(200'003);
  auto cold = ferry::encode(gpu, values);
  const auto total = ferry::pipeline<word>{} | ferry::reduce(word{0}, add{});
  BOOST_TEST(gpu.run(total, cold) == std::accumulate(values.begin(), values.end(), word{0}));
  BOOST_TEST(gpu.stats().upload.requested_bytes == cold.size_bytes());
  BOOST_TEST(gpu.stats().upload.bytes <= cold.stored_bytes());

  const auto part = cold.first(9);
  cold = {};
  FERRY_CHECK_ERROR(gpu.run(total, part), dangling_view);
}

BOOST_AUTO_TEST_CASE(under_a_budget_a_dry_run_foresees_the_scratch) {
  const words zeros(mib);
  const auto peak_of = [&](auto gpu) {
    gpu.for_each_chunk(ferry::inputs(ferry::encode(gpu, zeros)), ferry::outputs(), [](auto&) {});
    return gpu.stats().peak_device_bytes;
  };
  const ferry::options sizes{.device_budget = 256 * mib};
  BOOST_TEST(peak_of(engine<ferry::backend::dry>{sizes}) ==
             peak_of(engine<ferry::backend::host>{sizes}));
}

FERRY_TEST(encoded_and_plain_columns_go_together) {
  const words a = short_words(100'001);
  const words b = random_words(a.size());
  words wanted(a.size());
  std::ranges::transform(a, b, wanted.begin(), add{});
  const auto check = [&](auto gpu) {
    words got(a.size());
    gpu.for_each_chunk(
        ferry::inputs(ferry::encode(gpu, a), b), ferry::outputs(got), [](auto& chunk) {
          each<Backend>(chunk.stream, chunk.size,
                        add_columns{std::get<0>(chunk.in).data(), std::get<1>(chunk.in).data(),
                                    std::get<0>(chunk.out).data()});
        });
    BOOST_TEST(same(got, wanted));
  };
  check(engine<Backend>{});
  check(engine<Backend>{ferry::options{.pinned_budget = 0}});
  check(engine<altered<Backend, has_no_kernels>>{});
}

FERRY_TEST(a_users_codec_runs_on_both_sides) {
  std::vector<double> values(50'001);
  for (std::size_t i = 0; i < values.size(); i += 10) values[i] = 1.0 / static_cast<double>(i + 1);
  BOOST_TEST(ferry::testing::broken_codec_law(sparse{}, ferry::view_as<std::uint64_t>(values), 0,
                                              5) == "");
  engine<Backend> gpu;
  const auto by_host = ferry::encode(gpu, values, sparse{});
  const auto device = gpu.to_device(by_host);
  BOOST_TEST(gpu.stats().upload.routes.kernel == 1U);
  const auto by_device = ferry::encode(gpu, device, sparse{});
  BOOST_TEST(by_device.stored_bytes() < by_device.size_bytes() / 8);
  BOOST_TEST(same(decoded(by_device), values));
}

BOOST_AUTO_TEST_SUITE_END()
