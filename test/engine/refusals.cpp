#include "support/hold.hpp"
#include "support/support.hpp"

#include <limits>

BOOST_AUTO_TEST_SUITE(engine_refusals)

using namespace test;

namespace {

/// Runs `refusals`, and checks that they queued nothing, changed nothing and broke nothing.
template <class Backend, class Refusals>
void leaves_all_as_it_was(Refusals refusals) {
  engine<Backend> gpu;
  std::vector host(10, 1);
  auto device = gpu.to_device(std::vector(8, 2));
  gpu.synchronize();
  gpu.reset_stats();
  refusals(gpu, host, device);
  const ferry::stats counted = gpu.stats();
  BOOST_TEST(counted.upload.requests + counted.download.requests + counted.device.requests == 0U);
  BOOST_TEST(all_are(host, 1));
  BOOST_TEST(all_are(gpu.to_host(device), 2));
}

}  // namespace

FERRY_TEST(a_short_destination) {
  leaves_all_as_it_was<Backend>([](auto& gpu, auto& host, auto& device) {
    const auto few = std::span{host}.first(3);
    FERRY_CHECK_ERROR(gpu.upload(host, device), out_of_range, "ferry::upload", "8 elements for 10");
    FERRY_CHECK_ERROR(gpu.upload_async(host, device), out_of_range, "upload_async",
                      "8 elements for 10");
    FERRY_CHECK_ERROR(gpu.download(device, few), out_of_range, "download", "3 elements for 8");
    FERRY_CHECK_ERROR(gpu.download_async(device, few), out_of_range, "download_async");
    FERRY_CHECK_ERROR(gpu.copy(device.subspan(3), device.subspan(0, 3)), out_of_range, "copy",
                      "3 elements for 5");
  });
}

FERRY_TEST(a_count_that_overflows_or_is_negative) {
  leaves_all_as_it_was<Backend>([](auto& gpu, auto& host, auto&) {
    constexpr std::size_t huge = std::numeric_limits<std::size_t>::max() / 4 + 2;
    FERRY_CHECK_ERROR(gpu.template allocate<int>(huge), size_overflow, "allocate",
                      "4611686018427387905");
    FERRY_CHECK_ERROR(gpu.template zeros<int>(huge), size_overflow, "zeros");
    FERRY_CHECK_ERROR(gpu.template allocate_pinned<int>(huge), size_overflow, "allocate_pinned");
    FERRY_CHECK_ERROR(gpu.to_device(std::span{host.data(), huge}), size_overflow, "to_device");
    FERRY_CHECK_ERROR(gpu.template allocate<int>(-3), invalid_argument, "-3");
  });
}

FERRY_TEST(an_overlapping_copy) {
  leaves_all_as_it_was<Backend>([](auto& gpu, auto&, auto& device) {
    FERRY_CHECK_ERROR(gpu.copy(device, device), overlap, "copy of 32 bytes");
    FERRY_CHECK_ERROR(gpu.copy(device.subspan(0, 4), device.subspan(3)), overlap, "16 bytes");
    FERRY_CHECK_ERROR(gpu.copy(device.subspan(3, 4), device), overlap, "16 bytes");
  });
}

FERRY_TEST(a_null_pointer_with_a_length) {
  leaves_all_as_it_was<Backend>([](auto& gpu, auto&, auto& device) {
    const std::span<int> null{static_cast<int*>(nullptr), 8};
    FERRY_CHECK_ERROR(gpu.upload(null, device), invalid_argument, "null pointer with 8");
    FERRY_CHECK_ERROR(gpu.download_async(device, null), invalid_argument, "null pointer with 8");
    FERRY_CHECK_ERROR(gpu.fill(ferry::device_span<int, 4>{}, 0), invalid_argument,
                      "null pointer with 4");
  });
}

FERRY_TEST(memory_that_is_not_what_its_type_says) {
  leaves_all_as_it_was<Backend>([](auto& gpu, auto& host, auto& device) {
    const ferry::device_span<int> fake{host.data(), 8};
    FERRY_CHECK_ERROR(gpu.upload(std::vector(8, 3), fake), wrong_memory_space, "32 bytes",
                      "not device memory");
    FERRY_CHECK_ERROR(gpu.fill(fake, 3), wrong_memory_space, "fill");
    FERRY_CHECK_ERROR(gpu.copy(fake, device), wrong_memory_space, "copy");
    FERRY_CHECK_ERROR(gpu.clone(fake), wrong_memory_space, "clone");
    FERRY_CHECK_ERROR(gpu.to_host(fake), wrong_memory_space, "to_host");
    FERRY_CHECK_ERROR(gpu.upload(ferry::pinned_span(host.data(), 8), device), wrong_memory_space,
                      "not pinned");
    FERRY_CHECK_ERROR(gpu.to_device(std::span(device.data(), 8)), wrong_memory_space,
                      "is device memory");
    FERRY_CHECK_ERROR(gpu.fill(ferry::device_span(device.data(), 9), 3), out_of_range,
                      "ends after 32 bytes");

    auto pinned = gpu.template allocate_pinned<int>(8);
    FERRY_CHECK_ERROR(gpu.fill(ferry::device_span(pinned.data(), 8), 3), wrong_memory_space,
                      "not device");
  });
}

FERRY_TEST(a_view_of_a_destroyed_buffer) {
  leaves_all_as_it_was<Backend>([](auto& gpu, auto& host, auto& device) {
    auto gone = gpu.template allocate<int>(8);
    const ferry::device_span<int> stale = gone;
    gone = {};
    // Even once its memory and its record belong to a new buffer.
    const auto successor = gpu.template allocate<int>(8);
    FERRY_CHECK_ERROR(gpu.download(stale, host), dangling_view, "destroyed");
    FERRY_CHECK_ERROR(gpu.copy(stale.subspan(2), device), dangling_view, "destroyed");
    FERRY_CHECK_ERROR(gpu.fill(ferry::view_as<char>(stale), 'x'), dangling_view, "destroyed");
  });
}

FERRY_TEST(exhausted_memory) {
  leaves_all_as_it_was<Backend>([](auto& gpu, auto&, auto&) {
    constexpr std::size_t pebibyte = std::size_t{1} << 50;
    FERRY_CHECK_ERROR(gpu.template allocate<char>(pebibyte), out_of_memory,
                      "1125899906842624 bytes");
    FERRY_CHECK_ERROR(gpu.template allocate_pinned<char>(pebibyte), out_of_memory,
                      "1125899906842624 bytes");
  });
  FERRY_CHECK_ERROR(
      (engine<Backend, ferry::allocator::plain>{}.template zeros<char>(std::size_t{1} << 50)),
      out_of_memory, "zeros");
}

FERRY_TEST(bad_options) {
  using ferry::options;
  FERRY_CHECK_ERROR(engine<Backend>{options{.device = 99}}, no_device, "no device 99");
  FERRY_CHECK_ERROR(engine<Backend>{options{.device = -1}}, no_device, "no device -1");
  FERRY_CHECK_ERROR(engine<Backend>{options{.threads = 257}}, invalid_argument, "threads", "256");
  FERRY_CHECK_ERROR(engine<Backend>{options{.pinned_budget = 100}}, invalid_argument, "100",
                    "65536");
}

FERRY_TEST(a_moved_from_engine) {
  engine<Backend> first;
  engine<Backend> second = std::move(first);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  FERRY_CHECK_ERROR(first.synchronize(), invalid_argument, "moved from");
  BOOST_TEST(all_are(second.to_host(second.template zeros<int>(3)), 0));
}

BOOST_AUTO_TEST_SUITE_END()
