// What a freed block waits for, which streams a free may touch, and what bounds the waiting.

#include "support/graph.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <atomic>
#include <future>
#include <latch>
#include <optional>
#include <thread>

BOOST_AUTO_TEST_SUITE(allocator_reclaiming)

using namespace test;

namespace {

using byte = std::uint8_t;
using block = ferry::device_buffer<byte>;
constexpr std::size_t gib = kib * mib;

struct driver_calls {
  std::atomic<std::size_t> records{0};
  std::atomic<std::size_t> polls{0};
  std::atomic<std::size_t> waits{0};
  std::atomic<std::size_t> device_waits{0};

  std::size_t take() { return records.exchange(0) + polls.exchange(0) + waits.exchange(0); }
} calls;

template <class Driver>
struct counting : Driver {
  using Driver::Driver;
  using event = ferry::detail::event_handle;
  void record(event e, ferry::stream_ref s) override { ++calls.records, Driver::record(e, s); }
  bool ready(event e) override { return ++calls.polls, Driver::ready(e); }
  void wait(ferry::stream_ref s, event e) override { ++calls.waits, Driver::wait(s, e); }
  void synchronize_device() override { ++calls.device_waits, Driver::synchronize_device(); }
};

template <class Action>
auto on_another_thread(Action action) {
  return std::async(std::launch::async, action).get();
}

/// A fork whose stream another thread has taken, and which makes no call.
template <class Engine>
struct idle_fork {
  explicit idle_fork(Engine& parent)
      : gpu{parent.fork()}, stream{on_another_thread([this] { return gpu.stream(); })} {}

  Engine gpu;
  ferry::stream_ref stream;
};

void churn(auto& gpu, int rounds, std::size_t size, bool takes_address) {
  for (int round = 0; round < rounds; ++round) {
    const block made = gpu.template allocate<byte>(size);
    if (takes_address) BOOST_TEST_REQUIRE(made.data() != nullptr);
    gpu.synchronize();
  }
}

/// Queues a user's own copy of a 1 MiB buffer behind a hold, frees the buffer, and spoils whatever
/// memory is free.
template <class Backend>
bool survives_reuse(auto& gpu, ferry::stream_ref stream, auto address_of) {
  block kept = gpu.template zeros<byte>(mib);
  block buffer = gpu.to_device(bytes(mib, 0x11));
  gpu.synchronize();
  const auto raw = Backend::open(0, std::nullopt);
  const hold busy{stream, hold::briefly};
  raw->copy(stream, address_of(buffer), kept.data(), mib);
  buffer = {};
  for (int round = 0; round < 3; ++round) {
    block fresh = gpu.template allocate<byte>(mib);
    gpu.fill(fresh, 0xEE);
    gpu.synchronize();
  }
  gpu.wait(stream);
  return all_are(gpu.to_host(kept), 0x11);
}

template <class Engine, class Backend>
void protects_own_work(const ferry::options& sizes) {
  Engine gpu{sizes};
  const auto by_data = [](block& buffer) { return buffer.data(); };
  {
    const idle_fork side{gpu};
    BOOST_TEST(survives_reuse<Backend>(gpu, side.stream, by_data));
  }
  Engine side = gpu.fork();
  BOOST_TEST(survives_reuse<Backend>(gpu, side.stream(), by_data));
}

}  // namespace

FERRY_TEST(a_users_own_work_on_a_forks_stream_is_protected) {
  for (const std::size_t budget : {std::size_t{0}, 2 * mib}) {
    BOOST_TEST_INFO_SCOPE("a budget of " << budget);
    protects_own_work<engine<Backend>, Backend>({.device_budget = budget});
    protects_own_work<engine<Backend, ferry::allocator::plain>, Backend>({.device_budget = budget});
    protects_own_work<engine<Backend, ferry::allocator::arena>, Backend>(
        {.device_budget = budget + 2 * mib * (budget == 0 ? 4 : 0)});
  }
}

FERRY_TEST(every_way_to_the_address_counts) {
  engine<Backend> gpu{ferry::options{.device_budget = 2 * mib}};
  const idle_fork side{gpu};
  // A kernel gets a view by value, and calls none of its members on the host.
  const auto first_member = [](const auto& view) {
    const byte* data = nullptr;
    std::memcpy(static_cast<void*>(&data), static_cast<const void*>(&view), sizeof data);
    return data;
  };
  const auto survives = [&](auto view_of) {
    return survives_reuse<Backend>(gpu, side.stream,
                                   [&](block& buffer) { return first_member(view_of(buffer)); });
  };
  BOOST_TEST(survives([](block& b) { return b.view(); }));
  BOOST_TEST(survives([](const block& b) { return b.subspan(0); }));
  BOOST_TEST(survives([](block& b) { return ferry::device_span<byte>{b}; }));
  BOOST_TEST(survives([](block& b) { return ferry::as_bytes(b); }));
  BOOST_TEST(survives([](block& b) { return ferry::device_pitched<byte>(b, {kib, kib}); }));
}

FERRY_TEST(many_forks_protect_their_work_too) {
  engine<Backend> gpu{ferry::options{.device_budget = 2 * mib + 4 * kib}};
  std::vector<engine<Backend>> others;
  others.reserve(40);
  for (int i = 0; i < 40; ++i) static_cast<void>(others.emplace_back(gpu.fork()).stream());
  BOOST_TEST(survives_reuse<Backend>(gpu, others.back().stream(), [&](block& buffer) {
    churn(gpu, 3, 256, true);
    return buffer.data();
  }));
}

FERRY_TEST(a_stalled_fork_holds_back_only_what_it_could_use) {
  engine<Backend> gpu{ferry::options{.device_budget = 4 * mib}};
  auto side = gpu.fork();
  block used = gpu.template zeros<byte>(mib);
  block used_earlier = gpu.template zeros<byte>(2 * mib);
  gpu.synchronize();
  BOOST_TEST(all_are(side.to_host(used_earlier), 0));
  const hold stalled{side.stream(), hold::until_released};
  side.fill(used, 0);
  used = {};
  used_earlier = {};
  churn(gpu, 20, 3 * mib, false);
  BOOST_TEST(stalled.active());
}

FERRY_UNCHECKED_TEST(an_idle_fork_holds_back_a_bounded_amount) {
  constexpr std::size_t size = 256 * mib;
  const auto peak_and_waits = [](bool takes_address, bool protect_forks) {
    engine<altered<Backend, counting>> gpu{ferry::options{.protect_forks = protect_forks}};
    const idle_fork side{gpu};
    calls.device_waits = 0;
    churn(gpu, 40, size, takes_address);
    return std::pair{gpu.stats().peak_device_bytes, calls.device_waits.load()};
  };
  BOOST_TEST((peak_and_waits(false, true) == std::pair{size, std::size_t{0}}));
  BOOST_TEST((peak_and_waits(true, false) == std::pair{size, std::size_t{0}}));
  const auto [peak, waits] = peak_and_waits(true, true);
  BOOST_TEST(peak <= 2 * gib + size);
  BOOST_TEST((waits >= 1 && waits <= 5));
}

FERRY_UNCHECKED_TEST(a_pinned_buffer_waits_for_async_calls_of_unprotected_forks) {
  engine<altered<Backend, counting>> gpu{
      ferry::options{.pinned_cache = 64 * kib, .protect_forks = false}};
  auto side = gpu.fork();
  auto there = side.template zeros<int>(1000);
  auto source = gpu.template allocate_pinned<int>(1000);
  std::ranges::fill(source, 1);
  const hold late{side.stream(), hold::briefly};
  const ferry::pending sent = side.upload_async(source, there);
  source = {};
  gpu.synchronize();
  source = gpu.template allocate_pinned<int>(1000);
  std::ranges::fill(source, 2);
  BOOST_TEST(all_are(side.to_host(there), 1));

  const idle_fork idle{gpu};
  calls.device_waits = 0;
  for (int i = 0; i < 100; ++i) static_cast<void>(gpu.template allocate_pinned<byte>(32 * kib));
  BOOST_TEST(calls.device_waits == 0U);
}

FERRY_TEST(what_a_deleter_throws_is_dropped) {
  engine<Backend> gpu;
  block lent = gpu.template allocate<byte>(100);
  int deleted = 0;
  static_cast<void>(gpu.adopt(lent.data(), lent.size(), [&](void*) {
    throw ++deleted;  // NOLINT(bugprone-std-exception-baseclass): any type may be thrown
  }));
  gpu.trim();
  BOOST_TEST(deleted == 1);
}

FERRY_UNCHECKED_TEST(a_fork_of_the_same_thread_needs_no_wait_for_the_device) {
  engine<altered<Backend, counting>> gpu;
  auto side = gpu.fork();
  static_cast<void>(side.stream());
  calls.device_waits = 0;
  churn(gpu, 400, 16 * mib, true);
  BOOST_TEST(gpu.stats().peak_device_bytes < gib);
  BOOST_TEST(calls.device_waits == 0U);
}

FERRY_UNCHECKED_TEST(a_long_job_holds_back_nothing_that_its_chunks_free) {
  engine<altered<Backend, counting>> gpu{ferry::options{.chunk_bytes = 1}};
  auto side = gpu.fork();
  const bytes input(100);
  calls.device_waits = 0;
  gpu.for_each_chunk(ferry::inputs(input), ferry::outputs(), {}, [&](auto& chunk) {
    churn(side, 1, 64 * mib, true);
    Backend::open(0, std::nullopt)->synchronize(chunk.stream);
  });
  BOOST_TEST(gpu.stats().peak_device_bytes < gib);
  BOOST_TEST(calls.device_waits == 0U);
}

FERRY_GPU_TEST(a_per_thread_stream_is_protected_and_holds_back_a_bounded_amount) {
  ferry::engine gpu;
  block buffer = gpu.to_device(bytes(256 * mib, 0x11));
  block kept = gpu.zeros<byte>(mib);
  gpu.synchronize();
  std::latch queued{1};
  std::latch done{1};
  const std::jthread worker{[&] {
    const ferry::engine side = gpu.fork(cudaStreamPerThread);
    const hold busy{cudaStreamPerThread, std::chrono::milliseconds{300}};
    cudaMemcpyAsync(kept.data(), buffer.data(), mib, cudaMemcpyDefault, cudaStreamPerThread);
    queued.count_down();
    done.wait();
  }};
  queued.wait();
  buffer = {};
  for (int round = 0; round < 40; ++round) {
    block fresh = gpu.allocate<byte>(256 * mib);
    gpu.fill(fresh.view(), 0xEE);
  }
  BOOST_TEST(all_are(gpu.to_host(kept), 0x11));
  BOOST_TEST(gpu.stats().peak_device_bytes <= 3 * gib);
  done.count_down();
}

FERRY_UNCHECKED_TEST(a_fork_that_only_follows_the_others_is_not_asked_for_events) {
  engine<altered<Backend, counting>> gpu;
  auto side = gpu.fork();
  const auto records_of_a_free = [&] {
    block buffer = gpu.template allocate<byte>(mib);
    BOOST_TEST(buffer.data() != nullptr);
    calls.records = 0;
    buffer = {};
    return calls.records.load();
  };
  side.wait(gpu.stream());
  side.wait(gpu.record());
  BOOST_TEST(records_of_a_free() == 0U);
  side.wait(foreign_stream<Backend>().get());
  BOOST_TEST(records_of_a_free() == 1U);
}

FERRY_UNCHECKED_TEST(frees_disturb_no_capture_of_another_thread) {
  capturer<Backend> capture;
  engine<Backend> gpu{ferry::options{.device_budget = 4 * mib, .pinned_cache = 64 * kib}};
  engine<Backend> side = gpu.fork();
  engine<Backend> stranger;
  auto target = gpu.template zeros<int>(100);
  for (int round = 0; round < (is_gpu<Backend> ? 300 : 5); ++round) {
    std::vector<block> theirs(8);
    for (block& each : theirs) each = gpu.template zeros<byte>(kib);
    gpu.synchronize();
    auto freeing = std::async(std::launch::async, [&] {
      bool right = all_are(stranger.to_host(theirs[0]), 0) && theirs[1].data() != nullptr;
      theirs.clear();
      for (int i = 0; i < 6; ++i) {
        right = right && side.template allocate<byte>(mib).data() != nullptr;
        static_cast<void>(side.template allocate_pinned<byte>(32 * kib));
      }
      return right;
    });
    do {
      capture(gpu, [&] { gpu.fill(target, round); })();
    } while (freeing.wait_for(std::chrono::seconds{0}) != std::future_status::ready);
    BOOST_TEST(freeing.get());
    BOOST_TEST(all_are(gpu.to_host(target), round));
  }
}

FERRY_GPU_TEST(a_thread_that_has_only_the_handle_may_capture) {
  ferry::engine gpu;
  const ferry::engine side = gpu.fork();
  auto target = gpu.zeros<byte>(kib);
  std::atomic<int> spoiled{0};
  const std::jthread capturing{[&, stream = side.stream()](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      cudaGraph_t graph = nullptr;
      cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
      cudaMemsetAsync(target.data(), 1, kib, stream);
      spoiled += cudaStreamEndCapture(stream, &graph) == cudaSuccess ? 0 : 1;
      cudaGraphDestroy(graph);
    }
  }};
  churn(gpu, 30'000, 100 * kib, true);
  BOOST_TEST(spoiled == 0);
}

BOOST_AUTO_TEST_CASE(calls_to_the_driver_grow_with_the_frees_alone) {
  using host = ferry::backend::host;
  const auto calls_for = []<class Allocator>(const Allocator&, int forks, int frees) {
    engine<altered<host, counting>, Allocator> gpu{ferry::options{.device_budget = gib}};
    std::vector<decltype(gpu)> others;
    while (std::cmp_less(others.size(), forks)) others.push_back(gpu.fork());
    const host::stream foreign;
    const host::hold held{others.front().stream()};
    const host::hold held_too{foreign};
    calls.take();
    for (int i = 0; i < frees; ++i) {
      const block made = others[static_cast<std::size_t>(i % forks)].template allocate<byte>(kib);
      made.used_on(foreign);
      BOOST_TEST_REQUIRE(made.data() != nullptr);
    }
    return calls.take();
  };
  BOOST_TEST(calls_for(ferry::allocator::pooled{}, 2, 1000) < 20 * 1000U);
  BOOST_TEST(calls_for(ferry::allocator::pooled{}, 100, 1000) < 30 * 1000U);
  BOOST_TEST(calls_for(ferry::allocator::arena{}, 2, 1000) < 20 * 1000U);
}

BOOST_AUTO_TEST_SUITE_END()
