#include "support/hold.hpp"
#include "support/support.hpp"

#include <array>
#include <list>
#include <numeric>

BOOST_AUTO_TEST_SUITE(engine_transfers)

using namespace test;

namespace {

using host_engine = engine<ferry::backend::host>;
using ferry::device_buffer;

static_assert(std::is_same_v<ferry::basic_engine<ferry::streams::single, ferry::allocator::plain>,
                             ferry::basic_engine<ferry::allocator::plain, ferry::streams::single>>);
static_assert(std::is_same_v<ferry::basic_engine<ferry::staging::ring<>>, ferry::engine>);
static_assert(ferry::transfer_engine<host_engine&> && !ferry::transfer_engine<int>);
static_assert(!ferry::policy_list<int>);
static_assert(!ferry::policy_list<ferry::staging::direct, ferry::staging::ring<>>);

template <class Source, class Destination>
concept uploads =
    requires(host_engine gpu) { gpu.upload(std::declval<Source>(), std::declval<Destination>()); };
template <class Source>
concept borrows = requires(host_engine gpu, device_buffer<int> to) {
  gpu.upload_async(std::declval<Source>(), to);
};

static_assert(uploads<std::vector<int>, device_buffer<int>&>);
static_assert(!uploads<std::vector<long>&, device_buffer<int>&>);
static_assert(!uploads<std::list<int>&, device_buffer<int>&>);
static_assert(!uploads<std::vector<int>&, const device_buffer<int>&>);
static_assert(!uploads<std::array<int, 5>&, ferry::device_span<int, 4>>);
static_assert(borrows<std::vector<int>&> && borrows<std::span<int>> && !borrows<std::vector<int>>);

template <std::size_t Size, class Engine>
void fills_elements_of(Engine& gpu) {
  using element = std::array<std::uint8_t, Size>;
  for (const std::size_t count : {1U, 2U, 7U, 5000U}) {
    BOOST_TEST_INFO_SCOPE(count << " elements of " << Size);
    element value{};
    std::ranges::copy(random_bytes(Size), value.begin());
    auto device = gpu.template zeros<element>(count + 2);
    gpu.fill(device.subspan(1, count), value);
    std::vector<element> wanted(count + 2, value);
    wanted.front() = wanted.back() = {};
    BOOST_TEST(same(gpu.to_host(device), wanted));
  }
}

}  // namespace

FERRY_TEST(any_contiguous_range_is_a_host_operand) {
  engine<Backend> gpu;
  const std::string text = "ferry";
  const char letters[] = {'f', 'e', 'r', 'r', 'y'};  // NOLINT(modernize-avoid-c-arrays)
  BOOST_TEST(same(gpu.to_host(gpu.to_device(text)), text));
  BOOST_TEST(same(gpu.to_host(gpu.to_device(letters)), text));
  BOOST_TEST(same(gpu.to_host(gpu.to_device(std::to_array(letters))), text));
  BOOST_TEST(same(gpu.to_host(gpu.to_device(std::string_view{text})), text));
  BOOST_TEST(same(gpu.to_host(gpu.to_device(text | std::views::drop(2))), text.substr(2)));
}

FERRY_TEST(a_longer_destination_keeps_its_tail) {
  engine<Backend> gpu;
  auto device = gpu.to_device(std::vector{1, 2, 3, 4, 5});
  gpu.upload(std::array{9, 8}, device);
  gpu.copy(device.subspan(0, 1), device.subspan(3));
  std::vector host(7, -1);
  gpu.download(device, host);
  BOOST_TEST(same(host, std::vector{9, 8, 3, 9, 5, -1, -1}));
}

FERRY_TEST(empty_calls_do_nothing) {
  engine<Backend> gpu;
  const hold busy{gpu.stream(), hold::until_released};
  std::vector<int> none;
  auto device = gpu.to_device(none);
  gpu.upload(none, device);
  gpu.download(device, none);
  gpu.copy(device, device);
  gpu.fill(device, 1);
  BOOST_TEST(gpu.upload_async(none, device).ready());
  BOOST_TEST(gpu.download_async(device, none).ready());
  BOOST_TEST(gpu.to_host(gpu.clone(gpu.template zeros<int>(0))).empty());
  BOOST_TEST(gpu.template allocate_pinned<int>(0).empty());
  BOOST_TEST((gpu.stats() == ferry::stats{}));
  BOOST_TEST(busy.active());
}

FERRY_TEST(fill_takes_any_element) {
  engine<Backend> gpu;
  fills_elements_of<1>(gpu);
  fills_elements_of<2>(gpu);
  fills_elements_of<3>(gpu);
  fills_elements_of<12>(gpu);
  fills_elements_of<255>(gpu);
  fills_elements_of<256>(gpu);
  fills_elements_of<1001>(gpu);
  auto large = gpu.template allocate<float>(9 * mib + 1);
  gpu.fill(large, 1.5F);
  BOOST_TEST(all_are(gpu.to_host(large), 1.5F));
}

FERRY_TEST(zeros_clears_reused_memory_and_clone_is_a_copy) {
  engine<Backend> gpu;
  auto original = gpu.to_device(std::vector(100, 7));
  const auto cloned = gpu.clone(original);
  gpu.fill(original, 8);
  original = {};
  BOOST_TEST(all_are(gpu.to_host(gpu.template zeros<int>(100)), 0));
  BOOST_TEST(all_are(gpu.to_host(cloned), 7));
}

FERRY_TEST(foreign_pointers_and_streams_work) {
  const auto stream = foreign_stream<Backend>();
  void* const raw = stream.maker().allocate(400);
  std::vector<int> host(100);
  std::iota(host.begin(), host.end(), 0);
  {
    const registration<Backend> pinned{host.data(), 400};
    engine<Backend> gpu{stream.get()};
    BOOST_TEST((gpu.stream() == stream.get()));
    const ferry::device_span<int> device{static_cast<int*>(raw), 100};
    gpu.upload(ferry::pinned_span<int>{host.data(), 100}, device);
    BOOST_TEST(same(gpu.fork(stream.get()).to_host(device), host));
    BOOST_TEST(gpu.stats().upload.routes.direct == 1U);
  }
  stream.maker().free(raw);
}

FERRY_TEST(stats_count_each_direction) {
  engine<Backend> gpu;
  auto pinned = gpu.template allocate_pinned<int>(250);
  BOOST_TEST(gpu.stats().peak_pinned_bytes == 1000U);
  auto device = gpu.template zeros<int>(mib);
  gpu.upload(pinned, device);
  gpu.copy(device.subspan(0, 10), device.subspan(10));
  gpu.download(device.subspan(0, 2), pinned);
  static_cast<void>(gpu.to_host(device));

  const ferry::stats counted = gpu.stats();
  BOOST_TEST((counted.upload == ferry::transfer_stats{1, 1000, 1, 1000, {.direct = 1}}));
  BOOST_TEST((counted.download ==
              ferry::transfer_stats{2, 4 * mib + 8, 2, 4 * mib + 8, {.direct = 1, .ring = 1}}));
  BOOST_TEST((counted.device ==
              ferry::transfer_stats{2, 4 * mib + 40, 2, 4 * mib + 40, {.direct = 1, .kernel = 1}}));
  BOOST_TEST(counted.waits == 3U);
  BOOST_TEST(counted.peak_device_bytes == 4 * mib);
  gpu.reset_stats();
  BOOST_TEST((gpu.stats() == ferry::stats{}));
}

BOOST_AUTO_TEST_SUITE_END()
