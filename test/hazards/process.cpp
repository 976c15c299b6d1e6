// Exits, forks and faults, each in a process of its own, and CUDA's hidden state.

#include "support/child.hpp"
#include "support/graph.hpp"
#include "support/hold.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <future>
#include <optional>
#include <thread>

BOOST_AUTO_TEST_SUITE(hazards_process)

using namespace test;
using ferry::backend::host;

namespace {

using byte = std::uint8_t;

template <class Backend>
struct busy_state {
  /// Leaves a copy pending behind a hold.
  void begin() {
    gpu.upload(data, device);
    busy.emplace(gpu.stream(), hold::briefly);
    copy = gpu.download_async(device, data);
  }

  bytes data = bytes(8 * mib, 7);
  engine<Backend> gpu{ferry::options{.threads = 4, .chunk_bytes = 256 * kib}};
  ferry::pinned_buffer<int> pinned = gpu.template allocate_pinned<int>(4);
  ferry::device_buffer<byte> device = gpu.template allocate<byte>(data.size());
  std::optional<hold> busy;
  ferry::pending copy;
};

// Made before CUDA starts, so they are destroyed after it has ended.
std::optional<busy_state<host>> early_on_host;
std::optional<busy_state<ferry::backend::gpu>> early_on_gpu;

template <class Backend>
busy_state<Backend>& early_global() {
  if constexpr (is_gpu<Backend>) {
    return early_on_gpu.emplace();
  } else {
    return early_on_host.emplace();
  }
}

template <class Backend>
int ends_with_globals() {
  early_global<Backend>().begin();
  static busy_state<Backend> late;
  late.begin();
  const auto per_thread = [] {
    thread_local busy_state<Backend> own;
    own.begin();
  };
  per_thread();
  std::thread{per_thread}.join();
  return 0;
}

template <class Backend, bool OnAWorker>
int exits_mid_pipeline() {
  busy_state<Backend>& all = early_global<Backend>();
  const auto caller = std::this_thread::get_id();
  static std::atomic_flag leaving;
  const auto source = ferry::source<byte>(kib * mib, [&](std::span<byte>, std::size_t at) {
    std::this_thread::sleep_for(std::chrono::microseconds{100});
    if (OnAWorker && at > 2 * mib && std::this_thread::get_id() != caller &&
        !leaving.test_and_set())
      std::exit(0);
  });
  all.gpu.for_each_chunk(ferry::inputs(source), ferry::outputs(), {}, [](auto& chunk) {
    if (!OnAWorker && chunk.offset > 2 * mib) std::exit(0);
  });
  return 1;
}

template <class Backend>
int forks() {
  busy_state<Backend>& all = early_global<Backend>();
  all.gpu.warm_up();
  all.begin();
  const pid_t child = ::fork();
  if (child == 0) {
    ::alarm(20);
    const bool refused =
        throws([&] { all.gpu.synchronize(); }, ferry::errc::backend_failure, {"forked child"});
    std::exit(refused ? 0 : 1);
  }
  all.copy.wait();
  const bytes sent = random_bytes(all.data.size());
  all.gpu.upload(sent, all.device);
  const bool unharmed = all_are(all.data, 7) && same(all.gpu.to_host(all.device), sent);
  int status = -1;
  ::waitpid(child, &status, 0);
  if (status != 0) std::printf("the child's status is %d\n", status);
  return unharmed && same(all.gpu.to_host(all.device), sent) ? 0 : 1;
}

/// A kernel faults while a pipeline, an async download and an event are waited for.
template <class Backend>
int faults_mid_transfer() {
  ferry::testing::checker check;  // NOLINT(misc-const-correctness): the host's version faults it
  busy_state<Backend> all;
  engine<Backend> side = all.gpu.fork();
  side.warm_up();
  bytes back(all.data.size());
  side.fill(all.device, 1);
  const hold busy{side.stream(), hold::until_released};
  ferry::pending download = side.download_async(all.device, back);
  const ferry::event later = side.record();
  const auto told = [](auto wait) { return throws(wait, ferry::errc::device_fault, {"ferry::"}); };
  const bool pipeline = told([&] {
    all.gpu.for_each_chunk(ferry::inputs(all.data), ferry::outputs(), {}, [&](auto& chunk) {
      if (chunk.offset != mib) return;
      if constexpr (is_gpu<Backend>) {
        queue_crash(chunk.stream);
      } else {
        host::enqueue(chunk.stream, [&] { check.fault_device(); });
      }
    });
  });
  const bool waiters = told([&] { download.wait(); }) && told([&] { later.wait(); });
  return pipeline && waiters && told([&] { side.synchronize(); }) ? 0 : 1;
}

template <class Backend>
struct programs {
  static std::string named(const char* name) {
    return name + std::string{is_gpu<Backend> ? " gpu" : " host"};
  }

  child_program globals{named("globals"), ends_with_globals<Backend>};
  child_program exit_on_caller{named("exit on caller"), exits_mid_pipeline<Backend, false>};
  child_program exit_on_worker{named("exit on worker"), exits_mid_pipeline<Backend, true>};
  child_program fork{named("fork"), forks<Backend>};
  child_program fault{named("fault"), faults_mid_transfer<Backend>};
};

const std::tuple<programs<host>, programs<ferry::backend::gpu>> children;

// Loading is lazy, so only a new process shows it.
const child_program first_fused_write{
    "first fused write", [] {
      ferry::engine gpu;
      gpu.warm_up();
      ferry::engine side = gpu.fork();
      auto flags = gpu.zeros<int>(200);
      gpu.synchronize();
      queue_wait_for(gpu.stream(), flags.data());
      ferry::write_batch writes;
      for (std::size_t at = 0; at < flags.size(); at += 2)
        writes.write(std::array{1}, flags.subspan(at));
      side.submit(writes);
      return gpu.to_host(flags)[0] == 2 && side.stats().upload.routes.kernel != 0 ? 0 : 1;
    }};

}  // namespace

FERRY_UNCHECKED_TEST(globals_die_quietly) {
  BOOST_TEST(std::get<programs<Backend>>(children).globals.run() == "status 0");
}

FERRY_UNCHECKED_TEST(an_exit_mid_pipeline_is_quiet) {
  BOOST_TEST(std::get<programs<Backend>>(children).exit_on_caller.run() == "status 0");
  BOOST_TEST(std::get<programs<Backend>>(children).exit_on_worker.run() == "status 0");
}

FERRY_UNCHECKED_TEST(a_forked_child_exits_and_the_parent_goes_on) {
  BOOST_TEST(std::get<programs<Backend>>(children).fork.run() == "status 0");
}

FERRY_UNCHECKED_TEST(a_forked_child_shares_pinned_buffers_and_gets_no_staging) {
  engine<Backend> gpu;
  const std::byte* slot = nullptr;
  static_cast<void>(gpu.to_device(
      ferry::source<std::byte>(8, [&](std::span<std::byte> staged) { slot = staged.data(); })));
  auto pinned = gpu.template allocate_pinned<int>(mib);
  pinned[0] = 7;
  const pid_t child = ::fork();
  if (child == 0) {
    unsigned char resident = 0;
    const bool has_staging = ::mincore(const_cast<std::byte*>(slot), 1, &resident) == 0;
    pinned[1] = pinned[0] + 1;
    ::_exit(has_staging ? 1 : 0);
  }
  int status = -1;
  ::waitpid(child, &status, 0);
  BOOST_TEST(status == 0);
  BOOST_TEST(gpu.to_host(gpu.to_device(pinned))[1] == 8);
}

FERRY_UNCHECKED_TEST(a_fault_reaches_every_waiter) {
  BOOST_TEST(std::get<programs<Backend>>(children).fault.run() == "status 0");
}

FERRY_GPU_TEST(the_first_fused_write_does_not_wait_for_the_device) {
  BOOST_TEST(first_fused_write.run() == "status 0");
}

FERRY_GPU_TEST(no_stale_error_is_left) {
  const auto ask = [](auto gpu) {
    FERRY_CHECK_ERROR(gpu.template allocate<byte>(std::size_t{1} << 50), out_of_memory, "allocate");
    const hold kernel{gpu.stream(), hold::briefly};
    BOOST_TEST(cudaGetLastError() == cudaSuccess);
  };
  ask(ferry::engine{});
  ask(ferry::basic_engine<ferry::allocator::plain>{});
}

BOOST_AUTO_TEST_SUITE_END()
