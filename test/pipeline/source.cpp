#include "support/hold.hpp"
#include "support/jobs.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <pthread.h>

#include <array>
#include <atomic>
#include <stdexcept>
#include <thread>

BOOST_AUTO_TEST_SUITE(pipeline_source)

using namespace test;

namespace {

using slot = std::span<std::uint32_t>;
using full_slot = std::span<const std::uint32_t>;

auto anywhere_from(const words& values) {
  return ferry::source<std::uint32_t>(values.size(), [&values](slot to, std::size_t offset) {
    std::ranges::copy(full_slot{values}.subspan(offset, to.size()), to.begin());
  });
}

auto anywhere_to(words& values) {
  return ferry::sink<std::uint32_t>([&values](full_slot from, std::size_t offset) {
    std::ranges::copy(from, slot{values}.subspan(offset).begin());
  });
}

auto in_turn_from(const words& values) {
  return ferry::source<std::uint32_t>(values.size(), [next = values.begin()](slot to) mutable {
    for (std::uint32_t& element : to) element = *next++;
  });
}

auto in_turn_to(words& values) {
  return ferry::sink<std::uint32_t>(
      [&values](full_slot from) { values.insert(values.end(), from.begin(), from.end()); });
}

using some_source = decltype(anywhere_from(std::declval<words&>()));
using some_sink = decltype(anywhere_to(std::declval<words&>()));
using device_words = ferry::device_span<std::uint32_t>;
static_assert(ferry::uploadable_to<some_source, device_words> &&
              !ferry::async_uploadable_to<some_source&, device_words>);
static_assert(ferry::downloadable_to<device_words, some_sink> &&
              !ferry::async_downloadable_to<device_words, some_sink&>);
static_assert(!ferry::uploadable_to<some_sink, device_words> &&
              !ferry::downloadable_to<device_words, some_source>);
static_assert(!ferry::writable_to<some_source, device_words> &&
              !ferry::uploadable_to<some_source, ferry::device_span<int>>);

}  // namespace

FERRY_TEST(functions_stand_for_host_ranges) {
  in_every_way<Backend>(4, [](auto& gpu, std::size_t count) {
    const words first = random_words(count);
    const words second = random_words(count);
    auto device = gpu.to_device(anywhere_from(first));
    words appended;
    gpu.download(device, in_turn_to(appended));
    BOOST_TEST(same(appended, first));
    gpu.upload(in_turn_from(second), device);
    words placed(count);
    gpu.download(device, anywhere_to(placed));
    BOOST_TEST(same(placed, second));
  });
}

FERRY_TEST(with_one_thread_a_sink_still_takes_bounded_chunks) {
  engine<Backend> gpu{ferry::options{.threads = 1, .pinned_budget = mib}};
  std::size_t longest = 0;
  gpu.download(gpu.template zeros<std::uint8_t>(8 * mib),
               ferry::sink<std::uint8_t>(
                   [&](auto elements) { longest = std::max(longest, elements.size()); }));
  BOOST_TEST(longest == 256 * kib);
}

FERRY_TEST(they_need_no_pinned_memory) {
  engine<without_pinning<Backend>> gpu{ferry::options{.threads = 4}};
  const words values = random_words(3 * mib);
  words back(values.size());
  gpu.download(gpu.to_device(anywhere_from(values)), anywhere_to(back));
  BOOST_TEST(same(back, values));
  BOOST_TEST(gpu.stats().upload.routes.driver == 1U);
}

FERRY_UNCHECKED_TEST(they_run_on_the_workers_and_never_on_the_drivers_thread) {
  engine<Backend, ferry::staging::callback<>> gpu{ferry::options{.threads = 4}};
  std::atomic<int> on_workers = 0;
  std::atomic<int> elsewhere = 0;
  const auto note = [&, caller = std::this_thread::get_id()](auto, std::size_t) {
    std::array<char, 16> name{};
    ::pthread_getname_np(::pthread_self(), name.data(), name.size());
    const bool worker = std::string_view{name.data()} == "ferry";
    on_workers += worker ? 1 : 0;
    elsewhere += worker || std::this_thread::get_id() == caller ? 0 : 1;
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  };
  gpu.download(gpu.to_device(ferry::source<int>(2 * mib, note)), ferry::sink<int>(note));
  BOOST_TEST(on_workers > 0);
  BOOST_TEST(elsewhere == 0);
}

FERRY_TEST(an_upload_from_a_source_does_not_wait) {
  engine<Backend> gpu;
  gpu.warm_up();
  const words values = random_words(1000);
  auto device = gpu.template allocate<std::uint32_t>(values.size());
  hold busy{gpu.stream(), hold::until_released};
  gpu.upload(anywhere_from(values), device);
  BOOST_TEST(busy.active());
  busy.release();
  BOOST_TEST(same(gpu.to_host(device), values));
}

FERRY_TEST(what_they_throw_reaches_the_caller) {
  engine<Backend> gpu{ferry::options{.threads = 4, .chunk_bytes = 256 * kib}};
  const words values = random_words(mib);
  auto device = gpu.to_device(values);
  words back(values.size());
  for (const std::size_t bad : {std::size_t{0}, mib / 2, mib - 1}) {
    const auto fails = [bad](auto elements, std::size_t offset) {
      if (offset <= bad && bad - offset < elements.size()) throw std::domain_error{"mine"};
    };
    const auto source = ferry::source<std::uint32_t>(mib, fails);
    const auto sink = ferry::sink<std::uint32_t>(fails);
    const auto idle = [raw = Backend::open(std::nullopt, std::nullopt)](auto& chunk) {
      const auto out = std::get<0>(chunk.out);
      raw->fill(chunk.stream, out.data(), out.size_bytes(), std::array{std::byte{0}});
    };
    BOOST_CHECK_THROW(gpu.upload(source, device), std::domain_error);
    BOOST_CHECK_THROW(gpu.download(device, sink), std::domain_error);
    BOOST_CHECK_THROW(gpu.for_each_chunk(ferry::inputs(source), ferry::outputs(back), {}, idle),
                      std::domain_error);
    BOOST_CHECK_THROW(gpu.for_each_chunk(ferry::inputs(values), ferry::outputs(sink), {}, idle),
                      std::domain_error);
  }
  FERRY_CHECK_ERROR(gpu.upload(anywhere_from(values), device.subspan(1)), out_of_range,
                    "ferry::upload", "shorter");
  FERRY_CHECK_ERROR(
      gpu.upload(ferry::source<std::uint32_t>(1, [&](slot) { gpu.fill(device, 0); }), device),
      invalid_argument, "in the middle");
  FERRY_CHECK_ERROR(ferry::source<int>(SIZE_MAX, [](std::span<int>) {}), size_overflow,
                    "ferry::source");
  gpu.upload(anywhere_from(values), device);
  BOOST_TEST(same(gpu.to_host(device), values));
}

BOOST_AUTO_TEST_CASE(so_does_what_a_stage_throws_on_the_host_backend) {
  engine<ferry::backend::host> gpu{ferry::options{.chunk_bytes = 40}};
  const auto picky = ferry::pipeline<int>{} |
                     ferry::map([](int x) { return x >= 0 ? x : throw std::domain_error{"mine"}; });
  std::vector data(100, 1);
  std::vector out(100, 0);
  data.back() = -1;
  BOOST_CHECK_THROW(gpu.run(picky, data, out), std::domain_error);
  BOOST_CHECK_THROW(gpu.run(picky | ferry::filter([](int) { return true; }), data, out),
                    std::domain_error);
  BOOST_CHECK_THROW(static_cast<void>(gpu.run(picky | ferry::reduce(0), data)), std::domain_error);
  BOOST_TEST(gpu.run(picky | ferry::reduce(0), std::span{data}.first(99)) == 99);
}

BOOST_AUTO_TEST_SUITE_END()
