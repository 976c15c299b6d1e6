// Seeded properties: whichever side encodes and whichever decodes, every bit comes back.

#include "encoded/encoded_support.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <array>
#include <limits>
#include <numeric>

BOOST_AUTO_TEST_SUITE(encoded_model)

using namespace test;

namespace {

template <class T, class Engine>
void check_round_trips(Engine& gpu, const bytes& raw, std::mt19937_64& random) {
  const std::span<const T> values = ferry::view_as<T>(raw);
  BOOST_TEST_INFO_SCOPE(values.size() << " elements of " << sizeof(T) << " bytes");
  const ferry::encoded_buffer<T> by_host = ferry::encode(gpu, values);
  // The source begins at any element, so that the kernel meets every alignment.
  const std::size_t before = random() % 5;
  auto room = gpu.template allocate<T>(before + values.size() + 4);
  gpu.upload(values, room.subspan(before));
  const ferry::encoded_buffer<T> by_device =
      ferry::encode(gpu, room.subspan(before, values.size()));
  BOOST_TEST(by_host.stored_bytes() == by_device.stored_bytes());
  BOOST_TEST(by_host.stored_bytes() <= raw.size() + raw.size() / 100 + 256);

  for (const ferry::encoded_buffer<T>* cold : {&by_host, &by_device}) {
    BOOST_TEST(same_bits(decoded(*cold), raw));
    BOOST_TEST(same_bits(gpu.to_host(gpu.to_device(*cold)), raw));
    const std::size_t first = random() % (values.size() + 1);
    const std::size_t count = random() % (values.size() - first + 1);
    BOOST_TEST(same_bits(decoded(cold->subspan(first, count)), values.subspan(first, count)));
    gpu.fill(ferry::view_as<std::uint8_t>(room), 0x5A);
    gpu.upload_async(cold->subspan(first, count), room.subspan(before)).wait();
    bytes wanted(room.size_bytes(), 0x5A);
    std::copy_n(raw.data() + first * sizeof(T), count * sizeof(T), &wanted[before * sizeof(T)]);
    BOOST_TEST(same_bits(gpu.to_host(room), wanted));
  }
}

template <class T, class Engine>
void check_at_every_length(Engine& gpu) {
  std::mt19937_64 random{sizeof(T)};
  constexpr std::size_t block = 8 * kib / sizeof(T);
  constexpr std::size_t word = sizeof(typename ferry::codec::default_for<T>::value_type);
  for (const std::size_t count : {0UL, 1UL, 2UL, 17UL, 33UL, block - 1, block, block + 1, block + 9,
                                  3 * block - 5, 9 * block, 30 * block + block / 3})
    check_round_trips<T>(gpu, mixed_bytes(random, count * sizeof(T), word), random);
}

struct three_shorts {
  std::array<std::int16_t, 3> parts;
};

template <class T>
std::vector<T> normal_noise(std::size_t count) {
  std::mt19937 random;
  std::normal_distribution<float> normal{0, 0.02F};
  std::vector<T> all(count);
  for (T& each : all) each = static_cast<T>(normal(random));
  return all;
}

template <class Engine, class T>
double shrinkage(Engine& gpu, const std::vector<T>& values) {
  const ferry::encoded_buffer<T> cold = ferry::encode(gpu, gpu.to_device(values));
  BOOST_TEST(same_bits(gpu.to_host(gpu.to_device(cold)), values));
  return static_cast<double>(cold.size_bytes()) / static_cast<double>(cold.stored_bytes());
}

}  // namespace

FERRY_UNCHECKED_TEST(every_type_and_length_comes_back) {
  engine<Backend> gpu;
  check_at_every_length<std::int8_t>(gpu);
  check_at_every_length<std::uint16_t>(gpu);
  check_at_every_length<std::int32_t>(gpu);
  check_at_every_length<std::int64_t>(gpu);
  check_at_every_length<__nv_bfloat16>(gpu);
  check_at_every_length<__half>(gpu);
  check_at_every_length<float>(gpu);
  check_at_every_length<three_shorts>(gpu);
}

FERRY_TEST(a_long_buffer_comes_back_through_scratch) {
  engine<Backend> gpu;
  std::mt19937_64 random{1};
  bytes raw = mixed_bytes(random, 3 * mib + 40, 8);
  const bytes noise = random_bytes(2 * mib + 24);
  raw.insert(raw.begin() + mib, noise.begin(), noise.end());
  check_round_trips<std::int64_t>(gpu, raw, random);
}

FERRY_UNCHECKED_TEST(every_16_bit_float_survives_as_an_exception) {
  engine<Backend> gpu;
  std::mt19937_64 random{2};
  std::vector<std::uint16_t> bits(8 << 16, 0x3F00);
  for (std::size_t i = 0; i < bits.size(); i += 8)
    bits[i] = static_cast<std::uint16_t>(i / 8 * 40503);
  const auto view = ferry::view_as<std::uint8_t>(bits);
  const bytes raw{view.begin(), view.end()};
  check_round_trips<__nv_bfloat16>(gpu, raw, random);
  check_round_trips<__half>(gpu, raw, random);
  BOOST_TEST(ferry::encode(gpu, ferry::view_as<__half>(raw)).stored_bytes() < raw.size());
}

FERRY_UNCHECKED_TEST(integers_take_the_bits_of_their_range) {
  engine<Backend> gpu;
  using limits = std::numeric_limits<std::int64_t>;
  for (const std::int64_t lowest : {limits::min(), -25'000L, 0L, limits::max() - 49'999}) {
    std::vector<std::int64_t> values = integers_below(50'000, 16 * kib);
    for (std::int64_t& each : values) each += lowest;
    values[5] = lowest;
    values[6] = lowest + 49'999;
    BOOST_TEST(shrinkage(gpu, values) > 3.9);
  }
  for (unsigned width = 1; width < 64; ++width) {
    BOOST_TEST(shrinkage(gpu, integers_below(1UL << width, 2 * kib)) > 63.7 / (width + 0.25),
               width);
  }
}

FERRY_UNCHECKED_TEST(the_manuals_sizes_hold) {
  engine<Backend> gpu;
  BOOST_TEST(shrinkage(gpu, normal_noise<__nv_bfloat16>(64 * kib)) > 1.4);
  BOOST_TEST(shrinkage(gpu, normal_noise<__half>(64 * kib)) > 1.1);
  BOOST_TEST(shrinkage(gpu, normal_noise<float>(64 * kib)) > 1.15);
  BOOST_TEST(shrinkage(gpu, std::vector<double>(64 * kib, -0.1)) > 300);
  BOOST_TEST(shrinkage(gpu, random_bytes(64 * kib)) > 0.99);
}

BOOST_AUTO_TEST_SUITE_END()
