// Eight threads allocate, free, transfer, capture graphs and fork() at once. It lasts a second, or
// with FERRY_SOAK set a minute.

#include "support/graph.hpp"
#include "support/support.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <future>
#include <mutex>
#include <thread>

BOOST_AUTO_TEST_SUITE(hazards_soak)

using namespace test;

namespace {

using byte = std::uint8_t;
using clock = std::chrono::steady_clock;

/// A buffer whose bytes all have one value.
struct filled {
  ferry::device_buffer<byte> buffer;
  byte value = 0;
  ferry::event ready;
};

/// Buffers that are on their way from one thread to another.
class exchange {
 public:
  filled swap(filled given, std::size_t choice) {
    const std::lock_guard lock{mutex_};
    return std::exchange(slots_[choice % slots_.size()], std::move(given));
  }

 private:
  std::mutex mutex_;
  std::array<filled, 16> slots_;
};

template <class Backend>
class worker {
 public:
  /// Threads differ in whether their stream is private, handed out, lent or per-thread.
  worker(engine<Backend>& parent, exchange& shared, std::size_t number)
      : exposed_{number % 4 != 0},
        gpu_{[&, this] {
          if (number % 4 < 2) return parent.fork();
          if (number % 4 == 3 && is_gpu<Backend>) return parent.fork(cudaStreamPerThread);
          return parent.fork(lent_.get());
        }()},
        shared_{shared},
        random_{number} {}

  /// Returns the steps that it made, or throws at a wrong byte.
  std::size_t run_until(clock::time_point end) {
    std::size_t steps = 0;
    for (; clock::now() < end; ++steps) {
      const std::size_t choice = random_() % 400;
      if (choice == 0) {
        fork_a_child();
      } else if (choice % 4 == 0) {
        round_trip();
      } else if (choice % 4 == 1 && exposed_) {
        choice % 8 == 1 && is_gpu<Backend> ? replay_a_graph() : free_under_own_work();
      } else {
        pass_a_buffer_on();
      }
    }
    return steps;
  }

 private:
  static void require(const verdict& right, const char* step) {
    if (!right) throw std::runtime_error{std::string{"wrong: "} + step};
  }

  std::size_t any_size() {
    return 1 + random_() % ((is_gpu<Backend> ? 8 * mib : mib) >> random_() % 12);
  }

  filled make() {
    filled made{gpu_.template allocate<byte>(any_size()), static_cast<byte>(random_()), {}};
    gpu_.fill(made.buffer, made.value);
    made.ready = gpu_.record();
    return made;
  }

  void round_trip() {
    const bytes sent = random_bytes(any_size());
    bytes back(sent.size());
    // The buffer is destroyed while its download is pending.
    ferry::pending read = gpu_.download_async(gpu_.to_device(sent), back);
    const filled spoiler = make();
    read.wait();
    require(same(back, sent), "a round trip");
  }

  void pass_a_buffer_on() {
    const filled taken = shared_.swap(make(), random_());
    if (random_() % 2 == 0) return;
    gpu_.wait(taken.ready);
    require(all_are(gpu_.to_host(taken.buffer), taken.value), "another thread's buffer");
  }

  /// Only the stream and the address tell ferry of this copy.
  void free_under_own_work() {
    filled taken = shared_.swap(make(), random_());
    if (taken.buffer.empty()) return;
    auto kept = gpu_.template allocate<byte>(taken.buffer.size());
    gpu_.wait(taken.ready);
    raw_->copy(gpu_.stream(), taken.buffer.data(), kept.data(), kept.size());
    taken.buffer = {};
    const filled spoiler = make();
    require(all_are(gpu_.to_host(kept), taken.value), "a user's own copy");
  }

  void replay_a_graph() {
    const filled from = make();
    auto to = gpu_.template zeros<byte>(from.buffer.size());
    filled doomed = shared_.swap(make(), random_());
    cudaGraph_t graph = nullptr;
    cuda(cudaStreamBeginCapture(gpu_.stream(), cudaStreamCaptureModeThreadLocal));
    gpu_.copy(from.buffer, to);
    doomed = {};
    cuda(cudaStreamEndCapture(gpu_.stream(), &graph));
    std::size_t nodes = 0;
    cuda(cudaGraphGetNodes(graph, nullptr, &nodes));
    require(nodes == 1, "the nodes of a graph");
    cudaGraphExec_t ready = nullptr;
    cuda(cudaGraphInstantiate(&ready, graph, 0));
    cuda(cudaGraphLaunch(ready, gpu_.stream()));
    require(all_are(gpu_.to_host(to), from.value), "a graph");
    cuda(cudaGraphExecDestroy(ready));
    cuda(cudaGraphDestroy(graph));
  }

  void fork_a_child() {
    auto pinned = gpu_.template allocate_pinned<byte>(64 * kib);
    const bytes sent = random_bytes(pinned.size());
    gpu_.download(gpu_.to_device(sent), pinned);
    const pid_t child = ::fork();
    if (child == 0) ::_exit(std::ranges::equal(pinned, sent) ? 0 : 1);
    int status = -1;
    ::waitpid(child, &status, 0);
    require(status == 0, "what a child reads");
  }

  ferry::detail::driver_ptr raw_ = Backend::open(std::nullopt, std::nullopt);
  ferry::detail::owned_stream lent_ = ferry::detail::make_stream(raw_);
  bool exposed_;
  engine<Backend> gpu_;
  exchange& shared_;
  std::mt19937_64 random_;
};

}  // namespace

FERRY_UNCHECKED_TEST(every_byte_is_right_and_device_memory_stays_flat) {
  const std::chrono::milliseconds length{std::getenv("FERRY_SOAK") != nullptr ? 60'000 : 1000};
  const auto device = Backend::open(std::nullopt, std::nullopt);
  engine<Backend> gpu{ferry::options{.threads = 4, .pinned_budget = 8 * mib}};
  gpu.warm_up();
  exchange shared;
  const clock::time_point start = clock::now();
  std::array<std::future<std::size_t>, 8> threads;
  for (std::size_t i = 0; i < threads.size(); ++i) {
    threads[i] = std::async(std::launch::async, [&, i] {
      return worker<Backend>{gpu, shared, i}.run_until(start + length);
    });
  }
  // Without reuse, the threads would take gigabytes a second.
  std::string taken;
  const std::size_t before = device->free_bytes();
  for (int sample = 1; sample <= 6; ++sample) {
    std::this_thread::sleep_until(start + length * sample / 7);
    const std::size_t now = before - std::min(before, device->free_bytes());
    BOOST_TEST(now < kib * mib);
    taken += " " + std::to_string(now / mib);
  }
  std::size_t steps = 0;
  for (auto& each : threads) steps += each.get();
  BOOST_TEST(steps > threads.size());
  BOOST_TEST(gpu.stats().peak_device_bytes < kib * mib);
  BOOST_TEST_MESSAGE(steps << " steps; a peak of " << gpu.stats().peak_device_bytes / mib
                           << " MiB in buffers; MiB taken from the device over time:" << taken);
}

BOOST_AUTO_TEST_SUITE_END()
