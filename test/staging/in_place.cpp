// The strategy that pins a user's pages, and what it leaves behind.

#include "staging/in_place_support.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>
#include <ferry/testing/strategy_laws.hpp>

#include <sys/mman.h>

#include <atomic>
#include <future>
#include <thread>

BOOST_AUTO_TEST_SUITE(staging_in_place)

using namespace test;
namespace staging = ferry::staging;
using ferry::backend::any_device;
using byte = std::uint8_t;

namespace {

template <class Backend>
bool nothing_is_pinned(std::span<const byte> range) {
  const any_device device = Backend::open(std::nullopt, std::nullopt);
  for (std::size_t at = 0; at < range.size(); at += 4 * kib) {
    if (device.locate(&range[at]).in_place()) return false;
  }
  return !device.locate(&range.back()).in_place();
}

}  // namespace

FERRY_UNCHECKED_TEST(it_keeps_the_laws) {
  BOOST_TEST(ferry::testing::broken_strategy_law<Backend>(staging::in_place{}) == "");
}

FERRY_TEST(any_ends_are_exact_with_no_staging) {
  engine<Backend, staging::in_place> gpu{small_pieces};
  const bytes sent = random_bytes(5 * mib);
  auto device = gpu.template allocate<byte>(sent.size());
  for (const std::size_t first : {0U, 1U, 4095U}) {
    const auto part = std::span{sent}.subspan(first, 4 * mib + 3 * first);
    bytes back(sent.size(), 0xAB);
    bytes wanted = back;
    std::ranges::copy(part, &wanted[first + 7]);
    gpu.upload(part, device);
    gpu.download(device.first(part.size()), std::span{back}.subspan(first + 7));
    BOOST_TEST(same(back, wanted));
    BOOST_TEST((nothing_is_pinned<Backend>(sent) && nothing_is_pinned<Backend>(back)));
  }
  const ferry::stats counts = gpu.stats();
  BOOST_TEST((counts.upload.routes == ferry::route_stats{.direct = 3}));
  BOOST_TEST((counts.download.routes == ferry::route_stats{.direct = 3}));
  BOOST_TEST(counts.waits == 6U);
  BOOST_TEST(counts.peak_pinned_bytes == 0U);
}

FERRY_TEST(it_follows_earlier_work_and_frees_its_source) {
  engine<Backend, staging::in_place> gpu;
  bytes values = random_bytes(4 * mib);
  const bytes sent = values;
  auto device = gpu.template allocate<byte>(sent.size());
  const hold busy{gpu.stream(), hold::briefly};
  gpu.fill(device, byte{1});
  gpu.upload(values, device);
  std::ranges::fill(values, 0);
  BOOST_TEST(same(gpu.to_host(device), sent));
}

FERRY_TEST(small_scattered_and_async_transfers_are_staged) {
  engine<Backend, staging::in_place> gpu;
  const bytes sent = random_bytes(6 * mib);
  auto device = gpu.template allocate<byte>(sent.size());
  gpu.upload(std::span{sent}.first(mib), device);
  gpu.upload(ferry::source<byte>(sent.size(), [](std::span<byte> slot) { slot[0] = 0; }), device);
  gpu.upload_async(sent, device).wait();
  BOOST_TEST((gpu.stats().upload.routes == ferry::route_stats{.ring = 2, .callback = 1}));
  BOOST_TEST(same(gpu.to_host(device), sent));
}

FERRY_TEST(what_was_pinned_before_stays_pinned) {
  engine<Backend, staging::in_place> gpu{small_pieces};
  bytes values = random_bytes(5 * mib);
  const bytes sent = values;
  for (const std::size_t at : {std::size_t{0}, mib + 1, 5 * mib - 100 * kib}) {
    const registration<Backend> theirs{&values[at], 100 * kib};
    const auto guard = gpu.pin(std::span{values}.subspan(2 * mib + 5, mib + 9));
    const auto device = gpu.to_device(values);
    std::ranges::fill(values, 0);
    gpu.download(device, values);
    BOOST_TEST(same(values, sent));
    BOOST_TEST(gpu.to_device(ferry::pinned_span{&values[at], 100 * kib}).size() == 100 * kib);
    BOOST_TEST(gpu.to_device(guard.view()).size() == mib + 9);
  }
  BOOST_TEST(nothing_is_pinned<Backend>(values));
  BOOST_TEST(gpu.stats().upload.routes.ring + gpu.stats().download.routes.ring == 0U);
}

FERRY_TEST(read_only_memory_is_uploaded) {
  engine<Backend, staging::in_place> gpu;
  const bytes sent = random_bytes(4 * mib);
  const ferry::detail::host_pages pages{sent.size()};
  std::memcpy(pages.data(), sent.data(), sent.size());
  BOOST_TEST_REQUIRE(::mprotect(pages.data(), sent.size(), PROT_READ) == 0);
  const std::span frozen{reinterpret_cast<const byte*>(pages.data()), sent.size()};
  BOOST_TEST(same(gpu.to_host(gpu.to_device(frozen)), sent));
  BOOST_TEST(nothing_is_pinned<Backend>(frozen));
}

FERRY_TEST(a_device_that_pins_nothing_read_only_pins_for_writing) {
  pin_control control{.refuses_read_only = true};
  auto gpu = watched_engine<Backend>(control);
  const bytes sent = random_bytes(4 * mib);
  BOOST_TEST(same(gpu.to_host(gpu.to_device(sent)), sent));
  BOOST_TEST(gpu.stats().upload.routes.direct == 1U);
  BOOST_TEST(control.pinned == 0);
}

FERRY_TEST(when_any_piece_cannot_be_pinned_the_ring_moves_it_all) {
  pin_control control;
  auto gpu = watched_engine<Backend>(control);
  gpu.warm_up();
  auto device = gpu.template allocate<byte>(4 * mib);
  const int staging_blocks = control.pinned;
  for (const int pieces : {0, 1, 3}) {
    control.before_pin = [&] {
      if (control.pinned == staging_blocks + pieces)
        throw ferry::error{ferry::errc::out_of_memory, "no pages"};
    };
    const bytes sent = random_bytes(device.size());
    bytes back(sent.size());
    gpu.upload(sent, device);
    gpu.download(device, back);
    BOOST_TEST(same(back, sent));
    BOOST_TEST(control.pinned == staging_blocks);
  }
  BOOST_TEST((gpu.stats().upload.routes == ferry::route_stats{.ring = 3}));
  BOOST_TEST(gpu.stats().download.routes.direct == 0U);
}

FERRY_TEST(a_failed_copy_leaves_nothing_pinned) {
  pin_control control;
  auto gpu = watched_engine<Backend>(control);
  control.before_copy = [&] {
    if (control.pinned == 3) throw std::logic_error{"no copy"};
  };
  const bytes sent = random_bytes(5 * mib);
  BOOST_CHECK_THROW(static_cast<void>(gpu.to_device(sent)), std::logic_error);
  BOOST_TEST(nothing_is_pinned<Backend>(sent));
}

FERRY_TEST(when_the_device_refuses_a_copy_the_ring_moves_it_all) {
  pin_control control;
  auto gpu = watched_engine<Backend>(control);
  const bytes sent = random_bytes(5 * mib);
  const auto device = gpu.to_device(sent);
  int copies = 0;
  control.before_copy = [&] {
    if (++copies == 3) throw ferry::error{ferry::errc::invalid_argument, "it is read-only"};
  };
  bytes back(sent.size());
  gpu.download(device, back);
  BOOST_TEST(same(back, sent));
  BOOST_TEST(gpu.stats().download.routes.direct == 0U);
}

FERRY_TEST(a_temporary_pin_leaves_the_pages_of_its_neighbours_alone) {
  const any_device device = Backend::open(std::nullopt, std::nullopt);
  const ferry::detail::host_pages pages{256 * kib};
  const std::span all{pages.data(), 256 * kib};
  const staging::temporary_pin pinned{device, std::as_bytes(all.subspan(5, 128 * kib))};
  BOOST_TEST(!device.locate(&all[5]).in_place());
  BOOST_TEST(device.locate(&all[64 * kib]).in_place());
  BOOST_TEST(!device.locate(&all[128 * kib]).in_place());
  engine<Backend> gpu;
  const auto guard = gpu.pin(all.subspan(128 * kib + 5));
  gpu.download(gpu.to_device(std::vector(9, std::byte{7})), guard.view());
  BOOST_TEST(all_are(guard.view().first(9), 7));
}

FERRY_TEST(other_calls_treat_a_temporary_pin_as_pageable) {
  const any_device device = Backend::open(std::nullopt, std::nullopt);
  const bytes sent = random_bytes(5 * mib);
  const auto held = std::span{sent}.first(4 * mib + 1);
  const staging::temporary_pin pinned{device, std::as_bytes(held)};
  FERRY_CHECK_ERROR((staging::temporary_pin{device, std::as_bytes(held.last(1))}), overlap,
                    "another call");

  engine<Backend, staging::in_place> gpu;
  auto remote = gpu.template zeros<byte>(sent.size());
  ferry::write_batch writes;
  for (std::size_t at = 0; at < mib; at += kib)
    writes.write(ferry::borrow(held.subspan(at, 64)), remote.subspan(at));
  gpu.submit(writes);
  gpu.upload(held, remote);
  gpu.upload_async(held, remote).wait();
  BOOST_TEST(gpu.stats().upload.routes.direct == 0U);
  FERRY_CHECK_ERROR(gpu.upload(ferry::pinned_span{held.data(), mib}, remote), wrong_memory_space,
                    "not pinned");

  engine<Backend, staging::direct> unstaged;
  BOOST_TEST(same(unstaged.to_host(unstaged.to_device(sent)), sent));
}

FERRY_UNCHECKED_TEST(a_guard_waits_for_a_temporary_pin_and_outlasts_it) {
  const bytes sent = random_bytes(mib);
  engine<Backend> gpu;
  std::optional<staging::temporary_pin> pinned;
  pinned.emplace(Backend::open(std::nullopt, std::nullopt), std::as_bytes(std::span{sent}));
  auto pinning = std::async(std::launch::async, [&] { return gpu.pin(sent); });
  BOOST_TEST((pinning.wait_for(hold::briefly) == std::future_status::timeout));
  pinned.reset();
  const auto guard = pinning.get();
  BOOST_TEST(same(gpu.to_host(gpu.to_device(guard.view())), sent));
}

FERRY_UNCHECKED_TEST(a_copy_by_the_driver_waits_for_the_temporary_pin_of_another_thread) {
  const bytes sent = random_bytes(mib);
  engine<Backend, staging::direct> gpu;
  auto flat = gpu.template allocate<byte>(kib);
  auto rows = gpu.template allocate_pitched<byte>({100, 10});
  const auto waits = [&](auto upload) {
    std::optional<staging::temporary_pin> pinned;
    pinned.emplace(Backend::open(std::nullopt, std::nullopt), std::as_bytes(std::span{sent}));
    auto copying = std::async(std::launch::async, upload);
    const bool waited = copying.wait_for(hold::briefly) == std::future_status::timeout;
    pinned.reset();
    copying.get();
    return waited;
  };
  const auto part = std::span{sent}.subspan(100 * kib, kib);
  BOOST_TEST(waits([&] { gpu.upload(part, flat); }));
  BOOST_TEST(waits([&] { gpu.upload(ferry::host_pitched<byte>(part, {100, 10}), rows); }));
  BOOST_TEST(same(gpu.to_host(flat), part));
  BOOST_TEST(same(gpu.to_host(rows), part.first(1000)));
}

FERRY_UNCHECKED_TEST(threads_may_move_neighbours_that_share_pages) {
  constexpr std::size_t each = 4 * mib + 100;
  bytes all = random_bytes(3 * each);
  const bytes before = all;
  const auto round_trips = [&](std::size_t index) {
    engine<Backend, staging::in_place> gpu;
    const auto own = std::span{all}.subspan(index * each, each);
    for (int round = 0; round < 10; ++round) gpu.download(gpu.to_device(own), own);
    return gpu.stats().upload.routes.direct + gpu.stats().download.routes.direct;
  };
  std::array<std::future<std::size_t>, 3> running;
  for (std::size_t i = 0; i < running.size(); ++i)
    running[i] = std::async(std::launch::async, round_trips, i);
  for (auto& one : running) BOOST_TEST(one.get() == 20U);
  BOOST_TEST(same(all, before));
}

FERRY_UNCHECKED_TEST(engines_of_any_strategy_may_upload_one_range_together) {
  const bytes sent = random_bytes(6 * mib);
  std::atomic<int> wrong{0};
  const auto keep_uploading = [&](auto gpu, std::size_t first) {
    const auto part = std::span{sent}.subspan(first);
    for (int round = 0; round < 15; ++round)
      wrong += std::memcmp(gpu.to_host(gpu.to_device(part)).data(), part.data(), part.size()) != 0;
  };
  const auto start = [&](auto gpu, std::size_t first) {
    return std::async(std::launch::async, keep_uploading, std::move(gpu), first);
  };
  std::array running{start(engine<Backend, staging::in_place>{small_pieces}, 0),
                     start(engine<Backend, staging::in_place>{}, mib + 3),
                     start(engine<Backend, staging::direct>{}, 77), start(engine<Backend>{}, 0)};
  for (auto& each : running) each.get();
  BOOST_TEST(wrong == 0);
  BOOST_TEST(nothing_is_pinned<Backend>(sent));
}

BOOST_AUTO_TEST_CASE(it_holds_at_most_a_gib_pinned) {
  pin_control control;
  int most = 0;
  control.before_copy = [&] { most = std::max<int>(most, control.pinned); };
  using dry = watched<ferry::backend::dry>;
  engine<dry, staging::in_place> gpu{ferry::options{}, dry{control}};
  const ferry::detail::host_pages pages{3072 * mib, ferry::detail::host_pages::kind::sparse};
  BOOST_TEST(gpu.to_device(std::span{pages.data(), 3072 * mib}).size() == 3072 * mib);
  BOOST_TEST(most == 32);
}

BOOST_AUTO_TEST_CASE(a_strategy_must_copy_each_byte_in_place_once_and_in_order) {
  struct careless {
    using axis = staging::axis;
    staging::method run(staging::transfer& work, staging::resources& with) const {
      if (const auto end = with.host_end_of(work))
        with.copy_in_place({end->memory.data() + first, count});
      return with.finish_in_place();
    }

    std::size_t first;
    std::size_t count;
  };
  const auto upload = [](careless strategy, const auto& source) {
    return engine<ferry::backend::host, careless>{ferry::options{}, strategy}.to_device(source);
  };
  const bytes all(20);
  const auto sent = std::span{all}.first(10);
  BOOST_TEST(upload({0, 10}, sent).size() == 10U);
  FERRY_CHECK_ERROR(upload({0, 9}, sent), invalid_argument, "before it had copied every byte");
  FERRY_CHECK_ERROR(upload({0, 11}, sent), invalid_argument, "other bytes");
  FERRY_CHECK_ERROR(upload({1, 9}, sent), invalid_argument, "other bytes");
  FERRY_CHECK_ERROR(upload({}, ferry::source<int>(9, [](std::span<int>) {})), invalid_argument,
                    "no host_end");
}

BOOST_AUTO_TEST_SUITE_END()
