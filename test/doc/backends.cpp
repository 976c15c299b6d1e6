// The device that the manual writes from scratch, with only the required members, under an engine.

#include "support/support.hpp"

#include <ferry/pipeline.cuh>
#include <ferry/testing/allocator_laws.hpp>
#include <ferry/testing/backend_laws.hpp>

#include <array>
#include <cstdlib>
#include <numeric>

BOOST_AUTO_TEST_SUITE(doc_backends)

using test::all_are;
using test::same;

namespace {

// NOLINTBEGIN(readability-convert-member-functions-to-static)
struct instant_device {
  using stream_ref = ferry::stream_ref;
  using event = ferry::backend::event_handle;

  stream_ref create_stream(int) {
    return ferry::backend::make_stream_ref<instant_device>(new char);
  }
  void destroy_stream(stream_ref stream) noexcept { delete reinterpret_cast<char*>(stream.get()); }
  void synchronize(stream_ref) {}
  void synchronize_device() {}
  void launch_host_function(stream_ref, void (*function)(void*), void* with) { function(with); }

  event create_event() { return nullptr; }
  void destroy_event(event) noexcept {}
  void record_event(event, stream_ref) {}
  bool query_event(event) { return true; }
  void synchronize_event(event) {}
  void wait_event(stream_ref, event) {}

  void* allocate(std::size_t bytes) {
    void* data = nullptr;
    if (bytes > 1 << 30 || posix_memalign(&data, 256, bytes) != 0)
      throw ferry::error{ferry::errc::out_of_memory, "the device is full"};
    return data;
  }
  void free(void* data) noexcept { std::free(data); }
  void copy(stream_ref, const void* from, void* to, std::size_t n) { std::memcpy(to, from, n); }
  void memset(stream_ref, void* to, std::byte value, std::size_t n) {
    std::memset(to, std::to_integer<int>(value), n);
  }
};

struct instant {
  using axis = ferry::backend::axis;
  static constexpr bool runs_kernels = false;
  static instant_device open(std::optional<int>, const std::optional<ferry::stream_ref>&) {
    return {};
  }
};
// NOLINTEND(readability-convert-member-functions-to-static)

struct other_device : instant_device {
  static stream_ref create_stream(int) {
    return ferry::backend::make_stream_ref<other_device>(new char);
  }
};

template <class Device>
struct opening : instant {
  static Device open(std::optional<int>, const std::optional<ferry::stream_ref>&) { return {}; }
};

using instant_engine = ferry::basic_engine<instant>;

struct twice {
  int operator()(int value) const { return 2 * value; }
};

}  // namespace

static_assert(!ferry::backend::has_pinning<instant_device> &&
              !ferry::backend::has_pools<instant_device> &&
              !ferry::backend::has_batched_copies<instant_device> &&
              !ferry::backend::has_kernels<instant_device> &&
              !ferry::backend::has_capture<instant_device>);

BOOST_AUTO_TEST_CASE(it_keeps_the_laws) {
  const std::string law = ferry::testing::broken_backend_law(instant{});
  BOOST_TEST(law == "");
  BOOST_TEST(ferry::testing::broken_allocator_law<instant>(ferry::allocator::pooled{}, 1, 20) ==
             "");
}

BOOST_AUTO_TEST_CASE(a_null_pointer_from_its_allocate_is_exhaustion) {
  struct full : instant_device {
    static void* allocate(std::size_t) { return nullptr; }
  };
  const ferry::backend::any_device device{full{}};
  for (int tries = 0; tries < 2; ++tries)
    FERRY_CHECK_ERROR(device.allocate(8), out_of_memory, "8 bytes");
}

BOOST_AUTO_TEST_CASE(it_uploads_and_downloads) {
  instant_engine gpu;
  for (const std::size_t size : {std::size_t{1}, 70 * test::kib + 3, 9 * test::mib + 1}) {
    const test::bytes sent = test::random_bytes(size);
    auto there = gpu.to_device(sent);
    BOOST_TEST(same(gpu.to_host(gpu.clone(there)), sent));

    const test::bytes next = test::random_bytes(size);
    test::bytes back(size);
    gpu.upload_async(next, there).wait();
    gpu.download_async(there, back).wait();
    BOOST_TEST(same(back, next));

    auto pinned = gpu.allocate_pinned<std::uint8_t>(size);
    gpu.download(there, pinned);
    BOOST_TEST(same(pinned, next));
  }
  BOOST_TEST(gpu.stats().download.routes.direct >= 3U);
}

BOOST_AUTO_TEST_CASE(it_fills_with_any_pattern) {
  instant_engine gpu;
  auto words = gpu.zeros<std::uint64_t>(1001);
  BOOST_TEST(all_are(gpu.to_host(words), 0));
  gpu.fill(words, 0x0102030405060708U);
  BOOST_TEST(all_are(gpu.to_host(words), 0x0102030405060708U));
}

BOOST_AUTO_TEST_CASE(it_moves_pitched_memory) {
  instant_engine gpu;
  const ferry::extent3 whole{7, 300, 4};
  const ferry::extent3 part{3, 290, 3};
  std::vector<int> cells(std::size_t{7} * 300 * 4);
  std::iota(cells.begin(), cells.end(), 0);
  const auto host = ferry::host_pitched<int>(cells, whole);
  auto grid = gpu.to_device(host);
  BOOST_TEST(same(gpu.to_host(gpu.clone(grid)), cells));

  gpu.fill(grid.subview(ferry::offset3{1, 2, 1}, part), 0x01020304);
  for (std::size_t i = 0; i < std::size_t{3} * 290 * 3; ++i)
    host(1 + i % 3, 2 + i / 3 % 290, 1 + i / 870) = 0x01020304;
  auto back = gpu.allocate_pinned<int>(cells.size());
  gpu.download_async(grid, ferry::host_pitched<int>(back, whole)).wait();
  BOOST_TEST(same(back, cells));
}

BOOST_AUTO_TEST_CASE(it_runs_batches) {
  instant_engine gpu;
  constexpr std::size_t count = 3000;
  auto there = gpu.zeros<int>(3 * count);
  std::vector<int> expected(3 * count);
  ferry::write_batch writes;
  for (std::size_t i = 0; i < count; ++i) {
    expected[3 * i] = static_cast<int>(i);
    writes.write(std::array{expected[3 * i]}, there.subspan(3 * i, 1));
  }
  writes.fill(there.subspan(10, 50), 0x01020304);
  std::fill_n(&expected[10], 50, 0x01020304);
  gpu.submit(writes);
  BOOST_TEST(same(gpu.to_host(there), expected));

  std::vector<int> back(3 * count);
  ferry::read_batch reads;
  for (std::size_t i = count; i-- != 0;)
    reads.read(there.subspan(3 * i, 2), std::span{back}.subspan(3 * i, 2));
  gpu.submit_async(reads).wait();
  for (std::size_t i = 0; i < count; ++i) expected[3 * i + 2] = 0;
  BOOST_TEST(same(back, expected));
}

BOOST_AUTO_TEST_CASE(its_engines_share_streams_and_memory) {
  const ferry::backend::any_device device = instant_device{};
  const ferry::stream_ref lent = device.create_stream();
  {
    instant_engine first{lent};
    instant_engine second;
    std::vector<int> values(1000, 7);
    const auto guard = first.pin(values);
    auto there = second.to_device(guard.view());
    there.used_on(lent);
    first.wait(second.record());
    BOOST_TEST(all_are(first.to_host(ferry::device_span{there.data(), there.size()}), 7));
    BOOST_TEST((device.locate(values.data()).kind == ferry::backend::memory_type::pinned));
  }
  device.destroy_stream(lent);
}

BOOST_AUTO_TEST_CASE(other_backends_refuse_what_it_makes) {
  instant_engine gpu;
  const auto there = gpu.zeros<int>(4);
  test::engine<ferry::backend::host> host;
  FERRY_CHECK_ERROR(host.to_host(there), wrong_memory_space, "a user's backend");
  FERRY_CHECK_ERROR(gpu.wait(host.stream()), wrong_memory_space, "backend::host");
  test::engine<opening<other_device>> other;
  FERRY_CHECK_ERROR(other.wait(gpu.record()), wrong_memory_space, "not this one");
  FERRY_CHECK_ERROR(other.to_host(ferry::device_span{there.data(), 4}), wrong_memory_space,
                    "not device memory");
}

BOOST_AUTO_TEST_CASE(streams_that_name_a_built_in_backend_are_refused) {
  struct untagged : instant_device {
    static stream_ref create_stream(int) { return reinterpret_cast<cudaStream_t>(new char); }
  };
  FERRY_CHECK_ERROR(test::engine<opening<untagged>>{}, invalid_argument, "make_stream_ref");
}

BOOST_AUTO_TEST_CASE(it_runs_chunks_but_no_stages) {
  instant_engine gpu;
  const std::vector<int> in(100'000, 3);
  std::vector<int> out(in.size());
  gpu.for_each_chunk(ferry::inputs(in), ferry::outputs(out), {}, [](auto& chunk) {
    const auto [from] = chunk.in;
    const auto [to] = chunk.out;
    std::transform(from.data(), from.data() + from.size(), to.data(), twice{});
  });
  BOOST_TEST(all_are(out, 6));
  FERRY_CHECK_ERROR(gpu.run(ferry::pipeline<int>{} | ferry::map(twice{}), in, out), backend_failure,
                    "use for_each_chunk");
}

BOOST_AUTO_TEST_CASE(an_arena_of_no_stated_size_needs_free_bytes) {
  test::engine<instant, ferry::allocator::arena> gpu;
  FERRY_CHECK_ERROR(gpu.allocate<int>(1), backend_failure, "no free_bytes");
}

BOOST_AUTO_TEST_SUITE_END()
