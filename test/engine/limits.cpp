// Each limit that the manual states: it can be reached, and past it the refusal names it.

#include "support/support.hpp"

#include <ranges>

BOOST_AUTO_TEST_SUITE(engine_limits)

using namespace test;

namespace {

using dry = engine<ferry::backend::dry>;
constexpr std::size_t two_to_the(int power) { return std::size_t{1} << power; }

struct so_many_streams {
  using axis = ferry::streams::axis;
  [[nodiscard]] std::size_t count() const { return streams; }
  static std::size_t stream_for(std::size_t) { return 0; }
  std::size_t streams;
};

}  // namespace

BOOST_AUTO_TEST_CASE(entries_a_batch) {
  dry gpu;
  auto device = gpu.allocate<char>(two_to_the(32));
  const std::vector<char> host(1);
  const auto ids = std::views::iota(std::size_t{0}, two_to_the(30) + 1);
  ferry::write_batch writes;
  FERRY_CHECK_ERROR(writes.write_blocks(host, ids, device, ids, 1), out_of_range,
                    "at most 1073741824 entries");
  FERRY_CHECK_ERROR(
      writes.fill(ferry::device_pitched<char>(device, {1, ids.size()}, ferry::pitch_bytes{2}), 0),
      out_of_range, "at most 1073741824 entries");
  BOOST_TEST(writes.empty());
}

BOOST_AUTO_TEST_CASE(extents_and_pitch) {
  dry gpu;
  auto device = gpu.allocate<char>(two_to_the(44));
  const std::size_t widest = two_to_the(31) - 1;
  gpu.fill(ferry::device_pitched<char>(device, {widest, 2}, ferry::pitch_bytes{widest}), 1);
  gpu.fill(ferry::device_pitched<char>(device, {1, two_to_the(40)}, ferry::pitch_bytes{2}), 1);
  BOOST_TEST(gpu.stats().device.bytes == 2 * widest + two_to_the(40));
  FERRY_CHECK_ERROR(ferry::device_pitched<char>(device, {1, 2}, ferry::pitch_bytes{widest + 1}),
                    invalid_argument, "2147483647");
  FERRY_CHECK_ERROR(gpu.allocate_pitched<char>({widest + 1, 2}), invalid_argument, "2147483647");
  FERRY_CHECK_ERROR(gpu.allocate<int>(two_to_the(61)), size_overflow, "overflow");
}

FERRY_UNCHECKED_TEST(threads_streams_and_the_smallest_budget) {
  using subject = engine<Backend, so_many_streams>;
  subject gpu{ferry::options{.threads = 256, .pinned_budget = 64 * kib}, so_many_streams{32}};
  gpu.warm_up();
  const bytes sent = random_bytes(mib);
  BOOST_TEST(same(gpu.to_host(gpu.to_device(sent)), sent));
  FERRY_CHECK_ERROR(engine<Backend>{ferry::options{.threads = 257}}, invalid_argument,
                    "limit is 256");
  FERRY_CHECK_ERROR(engine<Backend>{ferry::options{.pinned_budget = 64 * kib - 1}},
                    invalid_argument, "at least 65536");
  FERRY_CHECK_ERROR((subject{ferry::options{}, so_many_streams{33}}), invalid_argument, "1 to 32");
}

BOOST_AUTO_TEST_SUITE_END()
