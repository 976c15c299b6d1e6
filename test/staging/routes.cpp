#include "support/hold.hpp"
#include "support/support.hpp"

#include <thread>

BOOST_AUTO_TEST_SUITE(staging_routes)

using namespace test;
using ferry::staging::callback;
using ferry::staging::direct;
using ferry::staging::ring;
using ferry::streams::round_robin;
using ferry::streams::single;

namespace {

/// There and back at odd offsets, with guard bytes on both sides.
void round_trip(auto& gpu, std::size_t size, bool async) {
  BOOST_TEST_INFO_SCOPE(size << " bytes, async " << async);
  const bytes source = random_bytes(size + 3);
  const std::span sent = std::span{source}.subspan(3);
  auto device = gpu.template allocate<std::uint8_t>(size + 12);
  gpu.fill(device, 0xAB);
  bytes back(size + 14, 0xCD);
  if (async) {
    const ferry::pending up = gpu.upload_async(sent, device.subspan(5));
    const ferry::pending down = gpu.download_async(device, std::span{back}.subspan(1));
  } else {
    gpu.upload(sent, device.subspan(5));
    gpu.download(device, std::span{back}.subspan(1));
  }
  bytes wanted(back.size(), 0xAB);
  wanted.front() = wanted.back() = 0xCD;
  std::ranges::copy(sent, wanted.begin() + 6);
  BOOST_TEST(same(back, wanted));
}

template <class Engine>
void moves_every_size() {
  for (const ferry::options& sizes :
       {ferry::options{}, ferry::options{.threads = 1, .pinned_budget = 64 * kib},
        ferry::options{.threads = 2, .pinned_budget = 64 * kib},
        ferry::options{.threads = 5, .pinned_budget = 3 * mib + 5, .chunk_bytes = 300'001}}) {
    Engine gpu{sizes};
    for (const std::size_t size : {std::size_t{1}, std::size_t{257}, 128 * kib - 12, 128 * kib + 1,
                                   256 * kib + 1, mib, 5 * mib + 77}) {
      round_trip(gpu, size, false);
      round_trip(gpu, size, true);
    }
    BOOST_TEST(gpu.stats().peak_pinned_bytes <= sizes.pinned_budget);
  }
}

struct bad_plan {
  using axis = ferry::staging::axis;
  static ferry::staging::plan plan_for(ferry::staging::request) { return {}; }
};

struct bad_spread {
  using axis = ferry::streams::axis;
  std::size_t streams = 2;
  [[nodiscard]] std::size_t count() const { return streams; }
  static std::size_t stream_for(std::size_t chunk) { return chunk; }
};

}  // namespace

BOOST_AUTO_TEST_CASE(copy_routines_take_any_alignment_and_length) {
  const bytes source = random_bytes(70'000);
  for (const ferry::detail::copy_routine copy :
       {ferry::detail::copy_routine{ferry::detail::copy_cached}, ferry::detail::streaming_copy(),
        ferry::detail::streaming_copy(true), ferry::detail::caching_copy()}) {
    for (const std::size_t size :
         {0U, 1U, 63U, 64U, 65U, 4097U, 8192U, 16'449U, 32'767U, 32'768U, 34'879U, 65'537U}) {
      for (std::size_t offset = 0; offset < 70; offset += 3) {
        bytes target(source.size(), 0xAB);
        bytes wanted = target;
        std::copy_n(&source[offset / 2], size, &wanted[offset]);
        copy(ferry::detail::untyped(&source[offset / 2]), ferry::detail::untyped(&target[offset]),
             size);
        BOOST_TEST(same(target, wanted));
      }
    }
  }
}

FERRY_TEST(no_policy_changes_the_bytes) {
  moves_every_size<engine<Backend>>();
  moves_every_size<engine<Backend, ring<2>, single>>();
  moves_every_size<engine<Backend, direct>>();
  moves_every_size<engine<Backend, callback<>>>();
  moves_every_size<engine<Backend, ferry::executor::caller>>();
  moves_every_size<engine<Backend, callback<2>, round_robin<3>>>();
  moves_every_size<engine<Backend, callback<>, single>>();
}

FERRY_TEST(small_uploads_beside_a_forks_long_one_are_exact) {
  engine<Backend> gpu;
  auto side = gpu.fork();
  const bytes large = random_bytes(4 * mib);
  const auto resident = gpu.to_device(large);
  for (const std::size_t size : {16 * kib, 16 * kib + 1, std::size_t{51'000}, 64 * kib}) {
    round_trip(side, size, false);
    round_trip(side, size, true);
  }
  BOOST_TEST(same(gpu.to_host(resident), large));
}

FERRY_TEST(a_transfer_larger_than_the_default_budget_streams_through_it) {
  engine<Backend> gpu;
  round_trip(gpu, 150 * mib + 1, false);
  round_trip(gpu, 150 * mib + 1, true);
  BOOST_TEST(gpu.stats().peak_pinned_bytes <= 128 * mib);
  BOOST_TEST(gpu.stats().upload.routes.ring == 1U);
  BOOST_TEST(gpu.stats().download.routes.callback == 1U);
}

FERRY_TEST(stats_name_the_route) {
  const auto route_of = [](auto gpu) {
    static_cast<void>(gpu.to_device(bytes(mib)));
    return gpu.stats().upload.routes;
  };
  BOOST_TEST((route_of(engine<Backend>{}) == ferry::route_stats{.ring = 1}));
  BOOST_TEST((route_of(engine<Backend, direct>{}) == ferry::route_stats{.driver = 1}));
  BOOST_TEST((route_of(engine<Backend, callback<>>{}) == ferry::route_stats{.callback = 1}));
  BOOST_TEST((route_of(engine<Backend>{ferry::options{.pinned_budget = 0}}) ==
              ferry::route_stats{.driver = 1}));
}

FERRY_TEST(one_thread_leaves_flat_downloads_to_the_driver) {
  for (const std::size_t threads : {1U, 2U}) {
    engine<Backend> gpu{ferry::options{.threads = threads}};
    round_trip(gpu, mib, false);
    BOOST_TEST(gpu.stats().upload.routes.ring == 1U);
    BOOST_TEST(gpu.stats().download.routes.driver == (threads == 1 ? 1U : 0U));
  }
}

FERRY_UNCHECKED_TEST(long_transfers_pass_one_that_is_blocked) {
  const bytes sent = random_bytes(104 * mib);
  bytes late(sent.size());
  engine<Backend> gpu;
  engine<Backend> other;
  other.warm_up();
  gpu.warm_up();
  auto device = gpu.to_device(sent);
  auto second = other.to_device(sent);
  hold busy{gpu.stream(), hold::until_released};
  std::thread blocked{[&] { gpu.download(device, late); }};
  BOOST_TEST(same(other.to_host(second), sent));
  bytes back(sent.size());
  other.download(second, back);
  BOOST_TEST(busy.active());
  busy.release();
  blocked.join();
  BOOST_TEST(same(back, sent));
  BOOST_TEST(same(late, sent));
}

FERRY_TEST(a_source_is_free_on_return) {
  const auto check = [](auto gpu) {
    for (const std::size_t size : {std::size_t{64}, 64 * kib, 40 * mib}) {
      auto device = gpu.template zeros<std::uint8_t>(size);
      auto pinned = gpu.template allocate_pinned<std::uint8_t>(size);
      bytes pageable(size);
      for (const std::span<std::uint8_t> source : {std::span{pageable}, std::span{pinned}}) {
        std::memset(source.data(), 0x11, size);
        const hold busy{gpu.stream(), hold::briefly};
        gpu.upload(source, device);
        std::memset(source.data(), 0xEE, size);
        BOOST_TEST(all_are(gpu.to_host(device), 0x11));
      }
    }
  };
  check(engine<Backend>{});
  check(engine<Backend, direct>{});
  check(engine<Backend, callback<>>{});
}

FERRY_TEST(the_ring_stays_full_across_calls) {
  engine<Backend> gpu;
  gpu.warm_up();
  const bytes sent = random_bytes(20 * mib);
  auto device = gpu.template allocate<std::uint8_t>(sent.size());
  hold busy{gpu.stream(), hold::until_released};
  std::size_t at = 0;
  for (; at < 200 * 100; at += 100)
    gpu.upload(std::span{sent}.subspan(at, 100), device.subspan(at));
  while (at < sent.size()) {
    const std::size_t size = std::min(3 * mib + 1, sent.size() - at);
    gpu.upload(std::span{sent}.subspan(at, size), device.subspan(at));
    at += size;
  }
  BOOST_TEST(busy.active());
  BOOST_TEST(gpu.stats().waits == 0U);
  busy.release();
  BOOST_TEST(same(gpu.to_host(device), sent));
}

FERRY_TEST(mixed_calls_never_share_a_slot) {
  engine<Backend> gpu{ferry::options{.threads = 3, .pinned_budget = mib}};
  std::mt19937 random{7};
  const bytes sent = random_bytes(24 * mib);
  auto device = gpu.template zeros<std::uint8_t>(sent.size());
  std::vector<ferry::pending> borrows;
  for (std::size_t at = 0; at < sent.size();) {
    const std::size_t size =
        std::min(1 + random() % (std::size_t{2} << random() % 20), sent.size() - at);
    const hold busy{gpu.stream(), std::chrono::milliseconds{random() % 4 == 0 ? 1 : 0}};
    if (random() % 8 == 0) {
      borrows.push_back(gpu.upload_async(std::span{sent}.subspan(at, size), device.subspan(at)));
    } else {
      gpu.upload(std::span{sent}.subspan(at, size), device.subspan(at));
    }
    at += size;
  }
  BOOST_TEST(same(gpu.to_host(device), sent));
}

FERRY_TEST(a_blocked_engine_holds_nothing_that_a_fork_needs) {
  engine<Backend> gpu{ferry::options{.threads = 2, .pinned_budget = mib}};
  auto side = gpu.fork();
  gpu.warm_up();
  round_trip(side, 4 * mib, false);
  const bytes sent = random_bytes(8 * mib);
  auto device = gpu.template allocate<std::uint8_t>(sent.size());
  hold busy{gpu.stream(), hold::until_released};
  std::thread blocked{[&] { gpu.upload(sent, device); }};
  round_trip(side, 4 * mib, false);
  BOOST_TEST(busy.active());
  busy.release();
  blocked.join();
  BOOST_TEST(same(gpu.to_host(device), sent));
}

FERRY_TEST(without_pinning_blocking_calls_go_by_the_driver) {
  const auto check = [](auto gpu) {
    gpu.warm_up();
    gpu.reset_stats();
    round_trip(gpu, 3 * mib, false);
    BOOST_TEST(gpu.stats().pin_failures == 2U);
    BOOST_TEST(gpu.stats().upload.routes.driver == 1U);
    BOOST_TEST(gpu.stats().download.routes.driver == 1U);
    FERRY_CHECK_ERROR(round_trip(gpu, mib, true), out_of_memory, "upload_async", "pinned");
    FERRY_CHECK_ERROR(gpu.template allocate_pinned<int>(4), out_of_memory, "16 bytes");
  };
  check(engine<without_pinning<Backend>>{});
  check(engine<without_pinning<Backend>, callback<>>{});
}

FERRY_TEST(ranges_may_straddle_registrations) {
  ferry::host_buffer<std::uint8_t> host{8 * mib};
  const auto check = [&](auto gpu) {
    for (const std::size_t reach : {std::size_t{100}, mib}) {
      const bytes sent = random_bytes(2 * reach);
      const auto middle = std::span{host}.subspan(4 * mib - reach, 2 * reach);
      std::ranges::copy(sent, middle.begin());
      const auto device = gpu.to_device(middle);
      std::ranges::fill(middle, 0);
      gpu.download(device, middle);
      BOOST_TEST(same(middle, sent));
      std::ranges::fill(middle, 0);
      gpu.download_async(device, middle).wait();
      BOOST_TEST(same(middle, sent));
    }
  };
  for (const unsigned halves : {0b01U, 0b10U, 0b11U}) {
    std::optional<registration<Backend>> low;
    std::optional<registration<Backend>> high;
    if ((halves & 1U) != 0) low.emplace(host.data(), 4 * mib);
    if ((halves & 2U) != 0) high.emplace(host.data() + 4 * mib, 4 * mib);
    check(engine<Backend>{});
    check(engine<Backend, direct>{});
  }
}

FERRY_TEST(a_broken_policy_is_named) {
  FERRY_CHECK_ERROR((engine<Backend, bad_plan>{}.to_device(bytes(9))), invalid_argument,
                    "empty chunks");
  FERRY_CHECK_ERROR((engine<Backend, bad_spread>{ferry::options{}, bad_spread{0}}),
                    invalid_argument, "0 streams");
  engine<Backend, bad_spread> gpu;
  FERRY_CHECK_ERROR(round_trip(gpu, 20 * mib, true), invalid_argument, "stream 2 of 2");
  round_trip(gpu, 20 * mib, false);
}

BOOST_AUTO_TEST_SUITE_END()
