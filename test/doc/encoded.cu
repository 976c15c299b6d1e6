// The manual on encoded buffers, with checks of what it says.

#include "encoded/encoded_support.hpp"

#include <ferry/pipeline.cuh>

#include <numeric>

BOOST_AUTO_TEST_SUITE(doc_encoded)

using namespace test;

namespace {

struct add {
  __host__ __device__ std::int64_t operator()(std::int64_t a, std::int64_t b) const {
    return a + b;
  }
};

// Floats that came from bfloat16 have nothing in their lower halves.
struct upper_halves {
  using value_type = std::uint32_t;
  static constexpr unsigned count = ferry::codec::values_per_block<value_type>;

  __host__ __device__ static std::size_t encode(ferry::codec::group threads,
                                                const value_type* values, std::uint64_t* words,
                                                std::size_t room) noexcept {
    std::int64_t lower = 0;
    for (unsigned i = threads.rank(); i < count; i += threads.size()) lower |= values[i] & 0xFFFF;
    if (threads.max(lower) != 0) return SIZE_MAX;  // this block stays raw
    if (count / 4 > room) return count / 4;
    for (unsigned word = threads.rank(); word < count / 4; word += threads.size()) {
      for (unsigned k = 0; k < 4; ++k)
        words[word] |= std::uint64_t{values[4 * word + k] >> 16} << 16 * k;
    }
    return count / 4;
  }

  __host__ __device__ static void decode(ferry::codec::group threads, const std::uint64_t* words,
                                         value_type* values) noexcept {
    for (unsigned i = threads.rank(); i < count; i += threads.size())
      values[i] = static_cast<value_type>(words[i / 4] >> 16 * (i % 4)) << 16;
  }
};

}  // namespace

FERRY_TEST(a_column_that_is_scanned_again) {
  engine<Backend> gpu;
  const std::vector<std::int64_t> column = integers_below(50'000, 100'000);
  auto d = gpu.template allocate<std::int64_t>(column.size());
  std::vector<std::int64_t> rows(10);
  const auto query = ferry::pipeline<std::int64_t>{} | ferry::reduce(std::int64_t{0}, add{});

  const ferry::encoded_buffer<std::int64_t> cold = ferry::encode(gpu, column);  // once
  gpu.upload(cold, d);                                                          // many times
  const std::int64_t total = gpu.run(query, cold);
  ferry::decode(cold.subspan(5000, 10), rows);  // on the host

  BOOST_TEST(same(gpu.to_host(d), column));
  BOOST_TEST(total == std::accumulate(column.begin(), column.end(), std::int64_t{0}));
  BOOST_TEST(same(rows, std::span{column}.subspan(5000, 10)));
}

FERRY_TEST(offloading) {
  engine<Backend> gpu;
  std::vector<float> floats(30'000);
  for (std::size_t i = 0; i < floats.size(); ++i) floats[i] = static_cast<float>(i % 200) - 100;
  auto activations = gpu.to_device(floats);

  const auto parked = ferry::encode(gpu, activations);
  activations = {};  // its device memory is free for other work
  activations = gpu.to_device(parked);

  BOOST_TEST(same(gpu.to_host(activations), floats));

  const auto shorter = ferry::encode(gpu, floats, upper_halves{});
  const std::string broken =
      ferry::testing::broken_codec_law(upper_halves{}, ferry::view_as<std::uint32_t>(floats));

  BOOST_TEST(broken == "");
  BOOST_TEST(shorter.stored_bytes() < 0.52 * 120'000);
  BOOST_TEST(same(gpu.to_host(gpu.to_device(shorter)), floats));
}

BOOST_AUTO_TEST_SUITE_END()
