// Executors, as engines use them.

#include "support/support.hpp"

#include <ferry/pipeline.cuh>
#include <ferry/testing/executor_laws.hpp>

#include <deque>
#include <mutex>
#include <set>
#include <thread>

BOOST_AUTO_TEST_SUITE(executor_policies)

using namespace test;
namespace executor = ferry::executor;
using ferry::testing::broken_executor_law;

namespace {

struct offers {
  std::mutex mutex;
  std::vector<executor::job> jobs;
  std::set<std::thread::id> threads;
  std::size_t most_helpers = 0;
};

/// Keeps every job, and calls none.
struct hoarding {
  using axis = executor::axis;

  static std::size_t concurrency() { return 5; }
  void offer(executor::job job, std::size_t helpers) const noexcept {
    const std::lock_guard lock{seen->mutex};
    seen->jobs.push_back(std::move(job));
    seen->threads.insert(std::this_thread::get_id());
    seen->most_helpers = std::max(seen->most_helpers, helpers);
  }

  offers* seen;
};

struct at_once {
  using axis = executor::axis;
  static std::size_t concurrency() { return 1; }
  static void offer(const executor::job& job, std::size_t) noexcept { job(); }
};

/// Starts a thread for each helper that it is asked for, however many it has already.
struct unbounded {
  using axis = executor::axis;
  static std::size_t concurrency() { return 2; }
  static void offer(const executor::job& job, std::size_t helpers) noexcept {
    for (std::size_t i = 0; i < helpers; ++i) std::thread{job}.detach();
  }
};

/// Holds ferry's own pool.
struct wrapping {
  using axis = executor::axis;
  [[nodiscard]] std::size_t concurrency() const { return inner.concurrency(); }
  void offer(const executor::job& job, std::size_t helpers) noexcept { inner.offer(job, helpers); }
  executor::pool inner;
};

void round_trip(auto& gpu) {
  const bytes sent = random_bytes(6 * mib);
  BOOST_TEST(same(gpu.to_host(gpu.to_device(sent)), sent));
}

}  // namespace

FERRY_UNCHECKED_TEST(ferrys_own_and_users_keep_the_laws) {
  offers seen;
  BOOST_TEST(broken_executor_law<Backend>(executor::pool{}) == "");
  BOOST_TEST(broken_executor_law<Backend>(executor::caller{}) == "");
  BOOST_TEST(broken_executor_law<Backend>(hoarding{&seen}) == "");
  BOOST_TEST(broken_executor_law<Backend>(at_once{}) == "");
  BOOST_TEST(broken_executor_law<Backend>(wrapping{}) == "");
  BOOST_TEST(broken_executor_law<Backend>(unbounded{}).starts_with("more threads than"));
}

FERRY_UNCHECKED_TEST(a_job_may_be_called_after_its_engine_is_gone) {
  offers seen;
  {
    engine<Backend, hoarding> gpu{ferry::options{}, hoarding{&seen}};
    round_trip(gpu);
  }
  BOOST_TEST(seen.most_helpers == 5U);
  BOOST_TEST(std::ranges::none_of(seen.jobs, [](const executor::job& late) { return late(); }));
  BOOST_TEST((seen.jobs.front() == seen.jobs.back()));
}

FERRY_UNCHECKED_TEST(a_copy_after_a_pause_wakes_few_helpers_and_lets_them_sleep_at_its_end) {
  offers seen;
  engine<Backend, hoarding> gpu{ferry::options{}, hoarding{&seen}};
  gpu.warm_up();
  const bytes sent = random_bytes(3 * mib);
  auto device = gpu.template allocate<std::uint8_t>(sent.size());
  for (const std::size_t size : {mib / 2, mib, 3 * mib}) {
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
    seen.most_helpers = 0;
    gpu.upload(std::span{sent}.first(size), device);
    BOOST_TEST(seen.most_helpers == size / mib);
    BOOST_TEST(!seen.jobs.front().expects_more());
  }
  BOOST_TEST(same(gpu.to_host(device), sent));
}

FERRY_UNCHECKED_TEST(a_copy_that_follows_another_closely_keeps_its_helpers_awake) {
  offers seen;
  engine<Backend, hoarding> gpu{ferry::options{}, hoarding{&seen}};
  gpu.warm_up();
  const bytes sent = random_bytes(mib / 2);
  auto device = gpu.template allocate<std::uint8_t>(sent.size());
  // The system may put a pause between any two calls, but not between all of them.
  int calls = 0;
  do {
    seen.most_helpers = 0;
    gpu.upload(sent, device);
  } while (seen.most_helpers == 0 && ++calls < 1000);
  BOOST_TEST(seen.most_helpers == 5U);
  BOOST_TEST(seen.jobs.front().expects_more());
}

FERRY_UNCHECKED_TEST(the_threads_option_limits_any_executor) {
  for (const std::size_t threads : {1U, 3U}) {
    offers seen;
    engine<Backend, hoarding> gpu{ferry::options{.threads = threads}, hoarding{&seen}};
    round_trip(gpu);
    BOOST_TEST(seen.most_helpers == threads - 1);
  }
}

FERRY_UNCHECKED_TEST(host_functions_never_call_a_users_executor) {
  offers seen;
  engine<Backend, hoarding, ferry::staging::callback<>> gpu{ferry::options{}, hoarding{&seen}};
  round_trip(gpu);
  const bytes sent = random_bytes(6 * mib);
  auto device = gpu.template allocate<std::uint8_t>(sent.size());
  gpu.upload_async(sent, device).wait();
  BOOST_TEST(same(gpu.to_host(device), sent));
  BOOST_TEST(seen.jobs.empty());
}

FERRY_UNCHECKED_TEST(a_job_that_is_called_at_once_takes_no_piece_of_a_blocked_source) {
  engine<Backend, at_once> gpu;
  auto side = gpu.fork();
  std::atomic<bool> started{false};
  std::atomic<bool> released{false};
  const auto waiting = [&](std::span<int>, std::size_t) {
    started = true;
    while (!released) std::this_thread::yield();
  };
  const std::jthread blocked{
      [&] { static_cast<void>(side.to_device(ferry::source<int>(mib, waiting))); }};
  while (!started) std::this_thread::yield();
  round_trip(gpu);
  released = true;
}

FERRY_UNCHECKED_TEST(caller_runs_a_source_on_the_calling_thread_alone) {
  engine<Backend, executor::caller> gpu;
  std::atomic<int> elsewhere{0};
  const auto fill = [&, caller = std::this_thread::get_id()](std::span<int> slot, std::size_t) {
    if (std::this_thread::get_id() != caller) ++elsewhere;
    std::ranges::fill(slot, 7);
  };
  BOOST_TEST(all_are(gpu.to_host(gpu.to_device(ferry::source<int>(4 * mib, fill))), 7));
  BOOST_TEST(elsewhere == 0);
}

BOOST_AUTO_TEST_SUITE_END()
