// Conversions against CUDA's own host code and the language's, on each side of the link.

#include "strided/strided_support.hpp"
#include "support/hold.hpp"

#include <cfenv>
#include <limits>

BOOST_AUTO_TEST_SUITE(convert_numbers)

using namespace test;
using ferry::convert;

namespace {

template <class T>
std::vector<T> from_bits(const auto& words) {
  std::vector<T> all(words.size() * sizeof(words[0]) / sizeof(T));
  std::memcpy(static_cast<void*>(all.data()), words.data(), all.size() * sizeof(T));
  return all;
}

/// Every value of 8 or 16 bits. For wider types, those whose low bits are at or next to a tie, and
/// random ones of every magnitude.
template <class T>
std::vector<T> hard_values() {
  if constexpr (sizeof(T) <= 2) {
    return from_bits<T>(
        counting_from<std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint16_t>>(
            0, 1U << (8 * sizeof(T))));
  } else {
    using word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    constexpr unsigned bits = 8 * sizeof(T);
    std::vector<word> all = from_bits<word>(random_bytes(2000 * sizeof(T)));
    for (std::size_t i = 0; i < 2000; ++i) {
      word top = std::is_integral_v<T> ? all[i] >> (i % bits) : all[i];
      // Most doubles are far outside the range of the other types.
      if (std::is_same_v<T, double> && i % 4 != 0)
        top = static_cast<word>((top & 0x800FFFFFFFFFFFFF) |
                                (i % 2 == 0 ? 995 + i % 47 : 870 + i % 285) << 52);
      const word tie = word{1} << (i / 7 % (bits - 9));
      for (const word low : {tie - 1, tie, tie + 1}) {
        all.push_back((top & ~(2 * tie - 1)) + low);
        if (std::is_integral_v<T>) all.push_back(0 - all.back());
      }
    }
    std::vector<T> values = from_bits<T>(all);
    using limits = std::numeric_limits<T>;
    values.insert(values.end(), {0, limits::max(), limits::lowest(), limits::min(),
                                 limits::denorm_min(), limits::infinity(), 65519, 65520});
    return values;
  }
}

template <class T>
inline constexpr bool is_short_float = ferry::detail::is_one_of<T, __half, __nv_bfloat16>;

template <class To, class From>
To expected(From value) {
  if constexpr (is_short_float<From>) {
    return expected<To>(static_cast<float>(value));
  } else if constexpr (std::is_integral_v<To>) {
    using limits = std::numeric_limits<To>;
    if (std::cmp_less(value, limits::min())) return limits::min();
    return std::cmp_greater(value, limits::max()) ? limits::max() : static_cast<To>(value);
  } else if constexpr (is_short_float<To> && std::is_integral_v<From>) {
    using wide = std::conditional_t<std::is_signed_v<From>, long long, unsigned long long>;
    // CUDA's host code overflows for the largest integers, which all round as this one does.
    constexpr wide top = std::numeric_limits<wide>::max() - (wide{1} << 44);
    return static_cast<To>(std::min(static_cast<wide>(value), top));
  } else {
    return static_cast<To>(value);
  }
}

template <class Got, class T>
verdict same_bits(const Got& got, const std::vector<T>& wanted) {
  using word = std::array<std::byte, sizeof(T)>;
  return same(from_bits<word>(got), from_bits<word>(wanted));
}

/// An upload converts on one side and a download on the other, unless the sizes are equal.
template <class To, class From>
void check_pair(auto& gpu) {
  const std::vector<From> values = hard_values<From>();
  std::vector<To> wanted;
  bool fits = true;  // NOLINT(misc-const-correctness): only integers change it
  for (const From value : values) {
    wanted.push_back(expected<To>(value));
    if constexpr (std::is_integral_v<To>) fits = fits && std::in_range<To>(value);
  }
  const auto completes = [fits](auto call) {
    if (!fits) return throws(call, ferry::errc::out_of_range, {"clamped"});
    call();
    return verdict{true};
  };
  BOOST_TEST_CONTEXT(typeid(From).name() << " to " << typeid(To).name()) {
    auto device = gpu.template allocate<To>(values.size());
    BOOST_TEST(completes([&] { gpu.upload(convert<To>(values), device); }));
    BOOST_TEST(same_bits(gpu.to_host(device), wanted));
    std::vector<To> host(values.size());
    BOOST_TEST(completes([&] { gpu.download(convert<To>(gpu.to_device(values)), host); }));
    BOOST_TEST(same_bits(host, wanted));
  }
}

template <class From, class... To>
void check_from(auto& gpu) {
  (check_pair<To, From>(gpu), ...);
}

}  // namespace

FERRY_UNCHECKED_TEST(floating_point_has_the_bits_of_cuda) {
  engine<Backend> gpu;
  check_from<__half, __nv_bfloat16, float, double>(gpu);
  check_from<__nv_bfloat16, __half, float, double>(gpu);
  check_from<float, __half, __nv_bfloat16, double>(gpu);
  check_from<double, __half, __nv_bfloat16, float>(gpu);
}

FERRY_UNCHECKED_TEST(integers_round_once) {
  engine<Backend> gpu;
  check_from<std::uint8_t, float, __half>(gpu);
  check_from<std::int16_t, __half, __nv_bfloat16, double>(gpu);
  check_from<std::uint16_t, __half, __nv_bfloat16>(gpu);
  check_from<std::int32_t, __nv_bfloat16, float>(gpu);
  check_from<std::int64_t, __half, __nv_bfloat16, float>(gpu);
  check_from<std::uint64_t, __nv_bfloat16, float, double>(gpu);
}

FERRY_UNCHECKED_TEST(integers_that_do_not_fit_are_clamped_and_reported) {
  engine<Backend> gpu;
  check_from<std::int8_t, std::uint8_t, std::int64_t, std::uint32_t>(gpu);
  check_from<std::uint16_t, std::int8_t, std::int32_t>(gpu);
  check_from<std::uint32_t, std::int32_t, std::uint16_t>(gpu);
  check_from<std::int64_t, std::int16_t, std::int32_t, std::uint64_t>(gpu);
  check_from<std::uint64_t, std::uint8_t, std::int64_t>(gpu);
}

FERRY_TEST(a_call_that_does_not_wait_reports_at_the_next_wait_once) {
  engine<Backend> gpu;
  const std::vector<int> wide{1, 300, -300, 4};
  const std::vector<std::int8_t> clamped{1, 127, -128, 4};
  auto narrow = gpu.template allocate<std::int8_t>(4);
  const auto device = gpu.to_device(wide);
  const auto reports_once = [&](auto wait) {
    FERRY_CHECK_ERROR(wait(), out_of_range, "did not fit a conversion to int8_t");
    BOOST_TEST(same(gpu.to_host(narrow), clamped));
    gpu.fill(narrow, 0);
  };
  ferry::pending sent = gpu.upload_async(convert<std::int8_t>(wide), narrow);
  reports_once([&] { sent.wait(); });
  gpu.copy(convert<std::int8_t>(device), narrow);
  reports_once([&] { gpu.synchronize(); });
  ferry::write_batch writes;
  writes.write(convert<std::int8_t>(std::span{wide}.first(3)), narrow);
  writes.fill(narrow.subspan(3), 4);
  reports_once([&] { gpu.submit(writes); });
  sent = gpu.submit_async(writes);
  reports_once([&] { sent.wait(); });
}

FERRY_TEST(each_call_reports_its_own_misfit) {
  engine<Backend> gpu;
  const std::vector<int> good{1};
  const std::vector<int> bad{-1};
  auto narrow = gpu.template allocate<std::uint8_t>(200);
  std::vector<ferry::pending> calls;
  calls.reserve(narrow.size());
  for (std::size_t i = 0; i < narrow.size(); ++i)
    calls.push_back(
        gpu.upload_async(convert<std::uint8_t>(i == 0 ? bad : good), narrow.subspan(i)));
  FERRY_CHECK_ERROR(calls.front().wait(), out_of_range, "uint8_t");
  calls.clear();

  // One submit has one error, however many passes find a misfit.
  auto same_size = gpu.template allocate<unsigned>(1);
  ferry::write_batch writes;
  for (int pass = 0; pass < 3; ++pass) writes.write(convert<unsigned>(bad), same_size);
  writes.write(convert<std::uint8_t>(bad), narrow);
  FERRY_CHECK_ERROR(gpu.submit_async(writes).wait(), out_of_range, "clamped");
  gpu.fill(narrow, 7);
  gpu.synchronize();

  // It does not swallow that of an earlier call either.
  const auto device = gpu.to_device(bad);
  gpu.copy(convert<unsigned>(device), same_size);
  std::vector<std::uint8_t> plain(1);
  std::vector<std::uint64_t> wide(1, 9);
  ferry::read_batch reads;
  reads.read(narrow.first(1), plain);
  reads.read(convert<std::uint64_t>(device), wide);
  FERRY_CHECK_ERROR(gpu.submit(reads), out_of_range, "uint64_t");
  FERRY_CHECK_ERROR(gpu.synchronize(), out_of_range, "uint32_t");
  BOOST_TEST((plain[0] == 7 && wide[0] == 0));
}

FERRY_UNCHECKED_TEST(an_upload_that_narrows_integers_does_not_wait_for_the_stream) {
  engine<Backend> gpu;
  const std::vector<long> ids = counting_from<long>(0, 100);
  auto device = gpu.to_device(convert<int>(ids));
  const hold busy{gpu.stream(), hold::until_released};
  gpu.upload(convert<int>(ids), device);
  BOOST_TEST(busy.active());
}

FERRY_UNCHECKED_TEST(long_ranges_convert_at_any_alignment) {
  engine<Backend> gpu;
  const std::vector<int> host = counting_from<int>(-300'000, 700'001);
  const auto device = gpu.to_device(convert<int>(counting_from<long>(-300'000, host.size())));
  BOOST_TEST(same(gpu.to_host(device), host));
  for (const std::size_t skip : {0U, 3U}) {
    std::vector<double> wide(host.size() + 8, 0.5);
    std::vector<double> wanted = wide;
    std::ranges::copy(host, &wanted[skip]);
    gpu.download(convert<double>(device), std::span{wide}.subspan(skip));
    BOOST_TEST(same(wide, wanted));
  }
}

FERRY_UNCHECKED_TEST(the_rounding_mode_of_the_caller_changes_nothing) {
  engine<Backend> gpu;
  const std::vector<double> values = hard_values<double>();
  const auto wanted = gpu.to_host(gpu.to_device(convert<float>(values)));
  std::fesetround(FE_UPWARD);
  const auto got = gpu.to_host(gpu.to_device(convert<float>(values)));
  BOOST_TEST(std::fegetround() == FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  BOOST_TEST(same(from_bits<std::uint32_t>(got), from_bits<std::uint32_t>(wanted)));
}

BOOST_AUTO_TEST_SUITE_END()
