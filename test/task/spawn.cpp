// Background tasks: their order, results, limits, cancellation and progress.

#include "support/graph.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/convert.hpp>
#include <ferry/task.hpp>

#include <csignal>
#include <latch>
#include <semaphore>
#include <set>
#include <stdexcept>

BOOST_AUTO_TEST_SUITE(task_spawn)

using namespace test;
using ferry::spawn;
using ferry::task_progress;
using byte = std::uint8_t;

FERRY_TEST(a_task_follows_earlier_work_and_is_done_on_the_device_when_it_returns) {
  engine<Backend> gpu;
  auto device = gpu.template zeros<int>(1000);
  const hold busy{gpu.stream(), hold::briefly};
  gpu.fill(device, 7);
  ferry::task<ferry::device_buffer<int>> copy = spawn(gpu, [&](auto& side) {
    auto made = side.template zeros<int>(1000);
    side.copy(device, made);
    return made;
  });
  BOOST_TEST(all_are(gpu.to_host(copy.get()), 7));
  BOOST_TEST(copy.ready());
  FERRY_CHECK_ERROR(copy.get(), invalid_argument, "taken already");
}

FERRY_UNCHECKED_TEST(later_work_does_not_wait_for_a_task) {
  engine<Backend> gpu;
  std::binary_semaphore go{0};
  ferry::task<void> blocked = spawn(gpu, [&](auto&) { go.acquire(); });
  BOOST_TEST(all_are(gpu.to_host(gpu.template zeros<int>(9)), 0));
  BOOST_TEST(!blocked.ready());
  BOOST_TEST(!blocked.wait_for(std::chrono::milliseconds{1}));
  go.release();
  BOOST_TEST(blocked.wait_for(std::chrono::hours::max()));
  blocked.get();
}

FERRY_UNCHECKED_TEST(an_exception_or_a_late_error_comes_out_of_get) {
  engine<Backend> gpu;
  auto thrower = spawn(gpu, [](auto&) -> int { throw std::domain_error{"mine"}; });
  thrower.wait();
  BOOST_CHECK_THROW(thrower.get(), std::domain_error);
  const auto negative = gpu.to_device(std::array{-1});
  auto late = spawn(gpu, [&](auto& side) { return side.clone(ferry::convert<byte>(negative)); });
  FERRY_CHECK_ERROR(late.get(), out_of_range, "clamped");
  // Neither a dropped failure nor a fork that was moved away spoils the next task.
  static_cast<void>(spawn(gpu, [](auto&) { throw std::domain_error{"dropped"}; }));
  auto thief = spawn(gpu, [](auto& side) { return std::move(side); });
  FERRY_CHECK_ERROR(thief.get(), invalid_argument, "moved from");
  BOOST_TEST(spawn(gpu, [owned = std::make_unique<int>(5)](auto&) { return *owned; }).get() == 5);
  FERRY_CHECK_ERROR(ferry::task<int>{}.get(), invalid_argument, "empty");
  FERRY_CHECK_ERROR(engine<Backend>{{.max_tasks = 0}}, invalid_argument, "max_tasks");
}

FERRY_UNCHECKED_TEST(tasks_overlap_up_to_the_limit_and_share_their_forks) {
  constexpr std::size_t budget = 256 * kib;
  engine<Backend> gpu{{.pinned_budget = budget, .max_tasks = 3}};
  const bytes values = random_bytes(mib);
  const auto upload = [&](auto& side) {
    const bool right = std::ranges::equal(side.to_host(side.to_device(values)), values);
    return right ? state_of(side).stream.get() : nullptr;
  };
  const auto first = spawn(gpu, upload).get();
  for (int round = 0; round < 5; ++round) BOOST_TEST(spawn(gpu, upload).get() == first);
  BOOST_TEST(gpu.stats().peak_pinned_bytes <= budget);

  std::latch together{3};
  std::vector<ferry::task<cudaStream_t>> tasks;
  tasks.reserve(20);
  for (int i = 0; i < 20; ++i) {
    tasks.push_back(spawn(gpu, [&, i](auto& side) {
      if (i < 3) together.arrive_and_wait();
      return upload(side);
    }));
  }
  std::set<cudaStream_t> streams;
  for (auto& each : tasks) streams.insert(each.get());
  BOOST_TEST((streams.size() == 3 && !streams.contains(nullptr)));
  BOOST_TEST(gpu.stats().peak_pinned_bytes <= 3 * budget);
  gpu.trim();
  gpu.reset_stats();
  BOOST_TEST(gpu.stats().peak_pinned_bytes == 0U);
}

FERRY_UNCHECKED_TEST(cancel_ends_the_running_call_and_progress_follows_it) {
  constexpr std::size_t size = 64 * 64 * kib;
  engine<Backend> gpu{{.threads = 1, .chunk_bytes = 64 * kib, .max_tasks = 1}};
  auto device = gpu.template zeros<byte>(size);
  for (const bool up : {true, false}) {
    std::binary_semaphore halfway{0};
    std::binary_semaphore go{0};
    std::size_t moved = 0;
    const auto pause = [&](auto slot) {
      moved += slot.size();
      if (moved != size / 2) return;
      halfway.release();
      go.acquire();
    };
    auto running = spawn(gpu, [&](auto& side) {
      up ? side.upload(ferry::source<byte>(size, [&](std::span<byte> slot) { pause(slot); }),
                       device)
         : side.download(device,
                         ferry::sink<byte>([&](std::span<const byte> slot) { pause(slot); }));
    });
    const auto captured = std::make_shared<bool>(false);
    auto waiting = spawn(gpu, [captured](auto&) { *captured = true; });
    halfway.acquire();
    const task_progress seen = running.progress();
    BOOST_TEST((seen.total == size && seen.done > size / 4 && seen.done < size / 2));
    waiting.cancel();
    FERRY_CHECK_ERROR(waiting.get(), cancelled, "before it started");
    BOOST_TEST((captured.use_count() == 1 && !*captured));
    running.cancel();
    go.release();
    FERRY_CHECK_ERROR(running.get(), cancelled, up ? "ferry::upload" : "ferry::download");
    BOOST_TEST(moved == size / 2);
  }

  const std::vector<int> numbers(1000, 1);
  ferry::write_batch writes;
  writes.fill(device.first(500), 1);
  writes.write(ferry::convert<byte>(numbers), device);
  writes.fill(device.first(20), 2);
  auto whole = spawn(gpu, [&](auto& side) { side.submit(writes); });
  whole.get();
  whole.cancel();
  BOOST_TEST((whole.progress() == task_progress{1520, 1520}));
}

FERRY_UNCHECKED_TEST(tasks_nest_and_outlive_their_engine) {
  ferry::task<int> outer;
  {
    engine<Backend> gpu{{.max_tasks = 1}};
    outer = spawn(gpu, [](auto& side) { return spawn(side, [](auto&) { return 3; }).get() + 1; });
    const engine<Backend> moved = std::move(gpu);
  }
  BOOST_TEST(outer.ready());
  BOOST_TEST(outer.get() == 4);

  auto owner = std::make_shared<engine<Backend>>();
  std::binary_semaphore go{0};
  auto last_owner = spawn(*owner, [owner, &go](auto&) { go.acquire(); });
  owner.reset();
  go.release();
  last_owner.get();
}

FERRY_UNCHECKED_TEST(cancel_reaches_a_nested_task) {
  engine<Backend> gpu;
  std::binary_semaphore started{0};
  std::binary_semaphore go{0};
  auto outer = spawn(gpu, [&](auto& side) {
    spawn(side, [&](auto& inner) {
      started.release();
      go.acquire();
      static_cast<void>(inner.to_device(bytes(9)));
    }).get();
  });
  started.acquire();
  outer.cancel();
  go.release();
  FERRY_CHECK_ERROR(outer.get(), cancelled, "to_device");
}

FERRY_UNCHECKED_TEST(a_finished_task_keeps_the_peaks_and_holds_back_no_memory) {
  engine<Backend> gpu;
  static_cast<void>(gpu.template allocate<byte>(4 * mib));
  gpu.synchronize();
  BOOST_TEST(spawn(gpu, [](auto& side) { return side.stream().get() != nullptr; }).get());
  BOOST_TEST(gpu.stats().peak_device_bytes >= 4 * mib);
  for (int round = 0; round < 20; ++round) {
    BOOST_TEST(gpu.template allocate<byte>(4 * mib).size() == 4 * mib);
    auto used = gpu.template allocate<byte>(4 * mib);
    BOOST_TEST(used.data() != nullptr);
    gpu.synchronize();
  }
  BOOST_TEST(gpu.stats().peak_device_bytes <= 16 * mib);
}

BOOST_AUTO_TEST_CASE(a_task_blocks_the_signals_that_its_spawner_does) {
  engine<ferry::backend::host> gpu;
  const auto blocks_sigterm = [](auto&) {
    const sigset_t mask = ferry::detail::signal_mask();
    return sigismember(&mask, SIGTERM) == 1;
  };
  BOOST_TEST(!spawn(gpu, blocks_sigterm).get());
  const ferry::detail::signals_blocked all;
  BOOST_TEST(spawn(gpu, blocks_sigterm).get());
}

FERRY_UNCHECKED_TEST(a_task_cannot_be_captured) {
  capturer<Backend> capture;
  engine<Backend> gpu;
  capture(gpu,
          [&] { FERRY_CHECK_ERROR(spawn(gpu, [](auto&) {}), capture_refused, "ferry::spawn"); })();
}

BOOST_AUTO_TEST_SUITE_END()
