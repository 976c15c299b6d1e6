#include "support/folder.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <thread>

BOOST_AUTO_TEST_SUITE(pinned_buffers)

using namespace test;

namespace {

template <class Backend>
struct counted {
  using axis = ferry::pinned::axis;

  explicit counted(std::size_t& total) : live{&total} {
    inner.attach(Backend::open(0, std::nullopt), {});
  }

  void* allocate(std::size_t size, std::size_t alignment) {
    if (*live + size > 64 * mib) throw std::bad_alloc{};
    *live += size;
    return inner.allocate(size, alignment);
  }
  void deallocate(void* data, std::size_t size, std::size_t alignment) noexcept {
    *live -= size;
    inner.deallocate(data, size, alignment);
  }

  std::size_t* live;
  ferry::pinned::registered inner;
};

struct pageable_really {
  using axis = ferry::pinned::axis;

  static void* allocate(std::size_t size, std::size_t alignment) {
    return ::operator new(size, std::align_val_t{alignment});
  }
  static void deallocate(void* data, std::size_t, std::size_t alignment) noexcept {
    ::operator delete(data, std::align_val_t{alignment});
  }
};

template <class Backend>
bool pins_read_only() {
  int supported = 1;
  if (is_gpu<Backend>)
    BOOST_TEST(cudaDeviceGetAttribute(&supported, cudaDevAttrHostRegisterReadOnlySupported, 0) ==
               cudaSuccess);
  return supported != 0;
}

}  // namespace

FERRY_TEST(a_users_policy_serves_staging_and_buffers_at_their_exact_size) {
  std::size_t live = 0;
  {
    engine<Backend, counted<Backend>> gpu{ferry::options{}, counted<Backend>{live}};
    const auto odd = gpu.template allocate_pinned<char>(3 * mib + 1);
    BOOST_TEST(live == 3 * mib + 1);
    BOOST_TEST(all_are(gpu.to_host(gpu.to_device(bytes(mib, 2))), 2));
    BOOST_TEST(gpu.stats().upload.routes.ring == 1U);
    BOOST_TEST(gpu.stats().peak_pinned_bytes == live);
    FERRY_CHECK_ERROR(gpu.template allocate_pinned<char>(64 * mib), out_of_memory,
                      "allocate_pinned", "no pinned memory");
  }
  BOOST_TEST(live == 0U);
  engine<Backend, pageable_really> careless;
  FERRY_CHECK_ERROR(careless.template allocate_pinned<char>(1), invalid_argument, "not pinned");
}

FERRY_TEST(idle_blocks_stay_under_the_cap_and_make_way) {
  std::size_t live = 0;
  engine<Backend, counted<Backend>> gpu{ferry::options{.pinned_cache = 40 * mib},
                                        counted<Backend>{live}};
  const auto use = [&](std::size_t size) {
    const void* const data = gpu.template allocate_pinned<char>(size).data();
    gpu.synchronize();
    return data;
  };
  BOOST_TEST(use(30 * mib) == use(30 * mib));
  BOOST_TEST(live == 30 * mib);
  use(20 * mib);
  use(1);
  BOOST_TEST(live == 20 * mib + 1);
  use(50 * mib);
  BOOST_TEST(live == 0U);
  use(mib);
  gpu.trim();
  BOOST_TEST(live == 0U);
}

FERRY_TEST(a_block_is_reused_only_when_the_device_is_done) {
  engine<Backend> gpu;
  auto side = gpu.fork();
  const auto foreign = foreign_stream<Backend>();
  for (const bool own : {true, false}) {
    const ferry::stream_ref stream = own ? side.stream() : foreign.get();
    auto device = gpu.template allocate<std::uint8_t>(mib);
    auto source = gpu.template allocate_pinned<std::uint8_t>(mib);
    std::ranges::fill(source, 0x11);
    gpu.synchronize();
    hold busy{stream, hold::until_released};
    foreign.maker().copy(stream, source.data(), device.data(), mib);
    if (!own) source.used_on(stream);
    source = {};
    auto next = gpu.template allocate_pinned<std::uint8_t>(mib);
    std::ranges::fill(next, 0xEE);
    BOOST_TEST(busy.active());
    busy.release();
    gpu.wait(stream);
    BOOST_TEST(all_are(gpu.to_host(device), 0x11));
  }
}

FERRY_TEST(a_guard_pins_for_its_scope) {
  engine<Backend> gpu;
  bytes values = random_bytes(mib + 3);
  auto device = gpu.template allocate<std::uint8_t>(values.size());
  {
    const auto guard = gpu.pin(values);
    gpu.upload(values, device);
    gpu.download(device, guard.view());
    const std::span misplaced{device.data(), 5};
    FERRY_CHECK_ERROR(gpu.pin(misplaced), invalid_argument, "ferry::pin of 5 bytes",
                      "device memory");
  }
  gpu.upload(values, device);
  BOOST_TEST((gpu.stats().upload.routes == ferry::route_stats{.direct = 1, .ring = 1}));
  BOOST_TEST(same(gpu.to_host(device), values));
  const auto nothing = gpu.pin(std::span<int>{});
  BOOST_TEST(nothing.view().empty());
  static_assert(ferry::pinnable<bytes&> && !ferry::pinnable<bytes> &&
                !ferry::pinnable<decltype(device)&>);
}

FERRY_TEST(guards_may_overlap_and_end_in_any_order) {
  constexpr std::size_t unit = 64 * kib + 8;
  bytes values = random_bytes(6 * unit);
  const std::array parts{std::span{values}.subspan(unit, 2 * unit),
                         std::span{values}.subspan(unit, 2 * unit),
                         std::span{values}.subspan(2 * unit, 2 * unit), std::span{values}};
  std::array<std::size_t, parts.size()> order{0, 1, 2, 3};
  engine<Backend> gpu;
  engine<Backend> unrelated;
  do {
    std::array<ferry::pinned_guard<std::uint8_t>, parts.size()> guards;
    for (const std::size_t i : order) guards[i] = (i % 2 == 0 ? gpu : unrelated).pin(parts[i]);
    for (auto& ending : guards) {
      for (const auto& guard : guards)
        BOOST_TEST(same(gpu.to_host(gpu.to_device(guard.view())), guard.view()));
      ending = {};
    }
    for (const std::size_t at : {std::size_t{0}, unit, 3 * unit, 5 * unit}) {
      FERRY_CHECK_ERROR(gpu.to_device(ferry::pinned_span{&values[at], 1}), wrong_memory_space,
                        "not pinned");
    }
  } while (std::ranges::next_permutation(order).found);
}

FERRY_TEST(a_guard_leaves_what_others_have_pinned) {
  engine<Backend> gpu;
  bytes values = random_bytes(mib);
  for (const std::size_t at : {std::size_t{0}, 300 * kib + 1, mib - 100 * kib}) {
    const registration<Backend> theirs{&values[at], 100 * kib};
    {
      const auto guard = gpu.pin(values);
      BOOST_TEST(same(gpu.to_host(gpu.to_device(guard.view())), values));
    }
    const ferry::pinned_span still{&values[at], 100 * kib};
    BOOST_TEST(same(gpu.to_host(gpu.to_device(still)), still));
  }
  auto buffer = gpu.template allocate_pinned<int>(4);
  const auto again = gpu.pin(buffer);
  BOOST_TEST(again.view().data() == buffer.data());
}

FERRY_UNCHECKED_TEST(an_allocation_never_unpins) {
  engine<Backend> gpu{ferry::options{.pinned_cache = 4 * mib}};
  const engine<Backend> unrelated;
  static_cast<void>(gpu.template allocate_pinned<char>(3 * mib));
  gpu.synchronize();
  {
    const hold busy{gpu.stream(), hold::until_released};
    static_cast<void>(gpu.template allocate_pinned<char>(2 * mib));
    BOOST_TEST(busy.active());
  }
  gpu.synchronize();
  hold stuck{unrelated.stream(), hold::until_released};
  const auto small = gpu.template allocate_pinned<char>(1);
  BOOST_TEST(stuck.active());
  stuck.release();
}

FERRY_UNCHECKED_TEST(an_idle_fork_holds_back_no_more_than_the_cache) {
  engine<Backend> gpu{ferry::options{.pinned_cache = 4 * mib}};
  auto side = gpu.fork();
  std::thread{[&] { static_cast<void>(side.stream()); }}.join();
  for (int round = 0; round < 40; ++round)
    static_cast<void>(gpu.template allocate_pinned<char>(mib));
  BOOST_TEST(gpu.stats().peak_pinned_bytes <= 5 * mib);
}

FERRY_TEST(a_read_only_mapping_can_be_pinned) {
  engine<Backend> gpu;
  const folder temporary;
  const bytes values = random_bytes(mib);
  std::ofstream{temporary.path / "data"}.write(reinterpret_cast<const char*>(values.data()), mib);
  const int descriptor = ::open((temporary.path / "data").c_str(), O_RDONLY | O_CLOEXEC);
  void* const mapping = ::mmap(nullptr, mib, PROT_READ, MAP_PRIVATE, descriptor, 0);
  ::close(descriptor);
  BOOST_TEST_REQUIRE((mapping != MAP_FAILED));
  const std::span mapped{static_cast<const std::uint8_t*>(mapping), mib};
  if (pins_read_only<Backend>()) {
    const auto guard = gpu.pin(mapped);
    BOOST_TEST(same(gpu.to_host(gpu.to_device(guard.view())), values));
    BOOST_TEST(gpu.stats().upload.routes.direct == 1U);
  } else {
    BOOST_WARN_MESSAGE(false, "this device pins nothing read-only");
    FERRY_CHECK_ERROR(gpu.pin(mapped), backend_failure, "read-only");
  }
  ::munmap(mapping, mib);
}

BOOST_AUTO_TEST_SUITE_END()
