// Encoded buffers and codecs.

#include "../0.1/program.hpp"

#include <ferry/encoded.hpp>
#include <ferry/testing/codec_laws.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace {

namespace codec = ferry::codec;

/// For blocks that count up by one.
struct counting {
  using value_type = std::int32_t;

  static std::size_t encode(codec::group threads, const value_type* values, std::uint64_t* words,
                            std::size_t room) noexcept {
    std::int64_t misses = 0;
    for (unsigned i = threads.rank(); i < codec::values_per_block<value_type>; i += threads.size())
      misses += std::int64_t{values[i]} - i != values[0] ? 1 : 0;
    if (threads.sum(misses) != 0 || threads.min(misses) != threads.max(misses)) return SIZE_MAX;
    if (threads.exclusive_sum(1) == 0 && room != 0)
      words[0] = static_cast<std::uint32_t>(values[0]);
    threads.sync();
    return 1;
  }

  static void decode(codec::group threads, const std::uint64_t* words,
                     value_type* values) noexcept {
    for (unsigned i = threads.rank(); i < codec::values_per_block<value_type>; i += threads.size())
      values[i] = static_cast<value_type>(words[0] + i);
  }
};

using host_engine = ferry::basic_engine<ferry::backend::host>;

static_assert(ferry::codec_policy<counting> && codec::block_value<int> &&
              codec::packable_integer<std::uint8_t> && codec::packable_float<float>);
static_assert(std::is_same_v<codec::default_for<float>, codec::exponent_window<float>> &&
              std::is_same_v<codec::default_for<int>, codec::bit_packed<std::uint32_t>>);
static_assert(ferry::encodable<std::vector<int>> && !ferry::encodable<int*> &&
              ferry::encodable_with<std::vector<int>, counting, host_engine> &&
              ferry::decodable_to<ferry::encoded_span<int>, std::vector<int>&>);

template <class Backend>
void all() {
  std::vector<int> values(8192);
  std::ranges::generate(values, [next = 0]() mutable { return next++; });
  ferry::basic_engine<Backend> gpu;
  const ferry::encoded_buffer<int> cold = ferry::encode(gpu, gpu.to_device(values));
  expect(cold.size() == 8192 && !cold.empty() && cold.stored_bytes() < cold.size_bytes() / 2);
  const ferry::encoded_span<int> whole = cold.view();
  expect(holds(gpu.to_host(gpu.to_device(whole.subspan(4000).first(2))), {4000, 4001}));
  std::array<int, 2> two{};
  ferry::decode(cold.subspan(7, 2), two);
  expect(holds(two, {7, 8}) && cold.first(3).size() == 3);

  host_engine cpu;
  expect(ferry::testing::broken_codec_law(counting{}, values, 1, 10).empty());
  const auto tiny = ferry::encode(cpu, values, counting{});
  expect(tiny.stored_bytes() < 256 && std::ranges::equal(cpu.to_host(cpu.to_device(tiny)), values));
}

}  // namespace

int main(int argc, char**) {
  return run_program(argc, all<ferry::backend::host>, all<ferry::backend::gpu>);
}
