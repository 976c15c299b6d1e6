// Events, forks and async calls, each behind a busy stream.

#include "support/hold.hpp"
#include "support/support.hpp"

#include <atomic>
#include <thread>

BOOST_AUTO_TEST_SUITE(engine_order)

using namespace test;

namespace {

/// Its events fail when they are waited for, as after a fault.
template <class Driver>
struct failing_events : Driver {
  using Driver::Driver;
  using Driver::synchronize;
  void synchronize(ferry::detail::event_handle handle) override {
    Driver::synchronize(handle);
    throw ferry::error{ferry::errc::backend_failure, "a planted failure"};
  }
};

}  // namespace

FERRY_UNCHECKED_TEST(a_fork_is_ordered_only_by_a_wait) {
  engine<Backend> gpu;
  gpu.warm_up();
  auto data = gpu.template zeros<int>(1000);
  gpu.synchronize();
  hold busy{gpu.stream(), hold::until_released};
  gpu.fill(data, 7);
  const ferry::event filled = gpu.record();

  auto by_event = gpu.fork();
  auto by_stream = gpu.fork();
  BOOST_TEST(all_are(by_event.to_host(data), 0));
  by_event.wait(filled);
  by_stream.wait(gpu.stream());
  const auto first = by_event.clone(data);
  const auto second = by_stream.clone(data);
  std::this_thread::sleep_for(hold::briefly);
  BOOST_TEST(!filled.ready());
  busy.release();
  BOOST_TEST(all_are(by_event.to_host(first), 7));
  BOOST_TEST(all_are(by_stream.to_host(second), 7));
}

FERRY_TEST(events_are_values_for_any_thread) {
  BOOST_TEST(ferry::event{}.ready());
  ferry::event point;
  {
    engine<Backend> gpu;
    gpu.wait(point);
    const hold busy{gpu.stream(), hold::briefly};
    point = gpu.record();
    std::thread{[copy = point] { copy.wait(); }}.join();
    BOOST_TEST(!busy.active());
  }
  BOOST_TEST(point.ready());
}

FERRY_TEST(async_calls_do_not_wait_and_keep_their_place) {
  for (const std::size_t size : {std::size_t{64}, 70 * mib + 1}) {
    engine<Backend> gpu;
    gpu.warm_up();
    const bytes sent = random_bytes(size);
    bytes before(size);
    bytes after(size);
    auto pinned = gpu.template allocate_pinned<std::uint8_t>(size);
    auto device = gpu.template zeros<std::uint8_t>(size);

    hold busy{gpu.stream(), hold::until_released};
    gpu.fill(device, 0x11);
    const ferry::pending first = gpu.download_async(device, before);
    const ferry::pending second = gpu.upload_async(sent, device);
    const ferry::pending third = gpu.download_async(device, pinned);
    ferry::pending last = gpu.download_async(device, after);
    gpu.fill(device, 0xEE);
    std::this_thread::sleep_for(hold::briefly);
    BOOST_TEST((!first.ready() && !second.ready() && !third.ready() && !last.ready()));
    BOOST_TEST(busy.active());
    BOOST_TEST(gpu.stats().waits == 0U);

    busy.release();
    last.wait();
    BOOST_TEST((first.ready() && second.ready() && third.ready() && last.ready()));
    BOOST_TEST(all_are(before, 0x11));
    BOOST_TEST(same(pinned, sent));
    BOOST_TEST(same(after, sent));
  }
}

FERRY_TEST(a_pending_waits_when_it_is_dropped) {
  engine<Backend> gpu;
  const auto device = gpu.to_device(bytes(mib, 0x11));
  bytes destroyed(mib);
  bytes replaced(mib);
  const hold busy{gpu.stream(), hold::briefly};
  static_cast<void>(gpu.download_async(device, destroyed));
  BOOST_TEST(all_are(destroyed, 0x11));

  const hold again{gpu.stream(), hold::briefly};
  ferry::pending first = gpu.download_async(device, replaced);
  ferry::pending moved = std::move(first);
  BOOST_TEST(first.ready());  // NOLINT(bugprone-use-after-move)
  moved = {};
  BOOST_TEST(all_are(replaced, 0x11));
}

FERRY_TEST(a_pending_outlives_its_engine_and_its_source) {
  bytes back(9 * mib);
  ferry::pending read;
  {
    engine<Backend> gpu;
    auto device = gpu.to_device(bytes(back.size(), 0x11));
    const hold busy{gpu.stream(), hold::briefly};
    read = gpu.download_async(std::move(device), back);
  }
  read.wait();
  BOOST_TEST(all_are(back, 0x11));
}

FERRY_TEST(forks_work_from_many_threads) {
  engine<Backend> gpu{ferry::options{.threads = 4, .pinned_budget = 2 * mib}};
  std::atomic<int> right{0};
  {
    std::vector<std::jthread> threads;
    for (std::size_t id = 1; id <= 4; ++id) {
      threads.emplace_back([&right, id, side = gpu.fork()]() mutable {
        for (std::size_t round = 1; round <= 12; ++round) {
          const bytes sent = random_bytes(id * round * 70'001);
          bytes back(sent.size());
          const auto device = side.to_device(sent);
          if (round % 2 == 0) {
            side.download_async(side.clone(device), back).wait();
          } else {
            side.download(device, back);
          }
          right += back == sent ? 1 : 0;
        }
      });
    }
  }
  BOOST_TEST(right == 48);
}

FERRY_TEST(a_destructors_failure_comes_out_of_the_next_call) {
  engine<altered<Backend, failing_events>> gpu;
  auto pinned = gpu.template allocate_pinned<int>(4);
  const auto device = gpu.template zeros<int>(4);
  static_cast<void>(gpu.download_async(device, pinned));
  FERRY_CHECK_ERROR(gpu.synchronize(), backend_failure, "a planted failure");
  BOOST_TEST(all_are(gpu.to_host(device), 0));
}

BOOST_AUTO_TEST_SUITE_END()
