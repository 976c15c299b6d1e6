// The task queue and the threads of `executor::pool`, with no transfers.

#include "support/support.hpp"

#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <deque>
#include <filesystem>
#include <fstream>
#include <thread>

BOOST_AUTO_TEST_SUITE(executor_pool)

using namespace test;
namespace detail = ferry::detail;

namespace {

struct tally final : detail::task {
  // NOLINTNEXTLINE(misc-override-with-different-visibility)
  void run(std::size_t piece) noexcept override { ++runs[piece]; }
  std::vector<int> runs = std::vector<int>(200);
};

/// Each piece holds its thread until it is over.
struct meeting final : detail::task {
  // NOLINTNEXTLINE(misc-override-with-different-visibility)
  void run(std::size_t) noexcept override {
    ++arrived;
    while (!over) std::this_thread::yield();
  }
  std::atomic<std::size_t> arrived{0};
  std::atomic<bool> over{false};
};

/// A pool as an engine has it.
struct attached_pool {
  explicit attached_pool(std::size_t threads)
      : executor{{}, ferry::backend::dry::open(0, std::nullopt), {.threads = threads}} {}

  void post(detail::task& work, std::size_t pieces, std::size_t helpers) {
    executor.tasks().post(work, pieces);
    executor.wake(helpers);
  }

  void finish(detail::task& work) const { executor.tasks().finish(work); }

  detail::erased_executor<ferry::executor::pool> executor;
};

void bind_to_one_core() {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(static_cast<std::size_t>(::sched_getcpu()), &one);
  BOOST_TEST(::sched_setaffinity(0, sizeof one, &one) == 0);
}

class fake_cgroups {
 public:
  fake_cgroups() = default;
  fake_cgroups(const fake_cgroups&) = delete;
  fake_cgroups& operator=(const fake_cgroups&) = delete;
  ~fake_cgroups() { std::filesystem::remove_all(root_); }

  void write(const std::string& file, const std::string& text) const {
    std::filesystem::create_directories((root_ / file).parent_path());
    std::ofstream{root_ / file} << text << '\n';
  }
  [[nodiscard]] std::size_t cpus(const std::string& membership) const {
    return detail::cgroup_cpus(membership, root_);
  }

 private:
  std::filesystem::path root_ =
      std::filesystem::temp_directory_path() / ("ferry-cgroups-" + std::to_string(::getpid()));
};

}  // namespace

BOOST_AUTO_TEST_CASE(each_piece_runs_once_with_any_number_of_helpers) {
  for (const std::size_t threads : {1U, 2U, 9U}) {
    attached_pool pool{threads};
    std::array<tally, 3> tasks;
    {
      std::vector<std::jthread> callers;
      callers.reserve(tasks.size());
      for (tally& work : tasks) {
        callers.emplace_back([&pool, &work, threads] {
          for (int round = 0; round < 100; ++round) {
            pool.post(work, work.runs.size(), threads);
            pool.finish(work);
          }
        });
      }
    }
    for (const tally& work : tasks) BOOST_TEST(all_are(work.runs, 100));
  }
}

BOOST_AUTO_TEST_CASE(sleeping_threads_wake_for_a_task) {
  attached_pool pool{3};
  tally work;
  for (int round = 0; round < 3; ++round) {
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
    pool.post(work, work.runs.size(), 2);
    while (!work.done()) std::this_thread::yield();
  }
  BOOST_TEST(all_are(work.runs, 3));
}

BOOST_AUTO_TEST_CASE(a_pool_grows_one_by_one_up_to_the_most) {
  attached_pool pool{6};
  meeting work;
  pool.executor.begin_transfer(1, 1);
  pool.post(work, 10, 1);
  for (const std::size_t expected : {1U, 2U, 3U, 3U}) {
    while (work.arrived < expected) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
    BOOST_TEST(work.arrived == expected);
    pool.executor.grow(3);
  }
  work.over = true;
  pool.finish(work);
}

BOOST_AUTO_TEST_CASE(the_default_respects_the_affinity_of_the_process) {
  const cpu_set_t before = detail::process_cpus();
  bind_to_one_core();
  const std::size_t helpers = ferry::executor::pool{}.concurrency();
  ::sched_setaffinity(0, sizeof before, &before);
  BOOST_TEST(helpers == 0U);
}

BOOST_AUTO_TEST_CASE(threads_do_not_take_the_affinity_of_their_first_caller) {
  struct asking final : detail::task {
    // NOLINTNEXTLINE(misc-override-with-different-visibility)
    void run(std::size_t) noexcept override { ::sched_getaffinity(0, sizeof allowed, &allowed); }
    cpu_set_t allowed{};
  } work;
  std::size_t helpers = 0;
  std::thread{[&] {
    bind_to_one_core();
    helpers = ferry::executor::pool{}.concurrency();
    attached_pool pool{2};
    pool.post(work, 1, 1);
    while (!work.done()) std::this_thread::yield();
  }}.join();
  const cpu_set_t all = detail::process_cpus();
  BOOST_TEST(CPU_EQUAL(&work.allowed, &all));
  BOOST_TEST(helpers == ferry::executor::pool{}.concurrency());
}

BOOST_AUTO_TEST_CASE(threads_that_are_blocked_in_a_users_function_are_replaced) {
  attached_pool pool{4};
  std::array<std::atomic<std::size_t>, 2> user_threads{};
  std::array<meeting, 3> tasks;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    if (i < user_threads.size()) tasks[i].user_threads = &user_threads[i];
    pool.post(tasks[i], 20, 3);
    while (tasks[i].arrived < 3) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
  for (const meeting& work : tasks) BOOST_TEST(work.arrived == 3U);
  for (meeting& work : tasks) work.over = true;
  for (meeting& work : tasks) pool.finish(work);

  // The pool has grown, but no more threads than before work at once.
  std::this_thread::sleep_for(std::chrono::milliseconds{50});
  meeting later;
  pool.post(later, 20, 20);
  std::this_thread::sleep_for(std::chrono::milliseconds{50});
  BOOST_TEST(later.arrived <= 3U);
  later.over = true;
  pool.finish(later);
}

BOOST_AUTO_TEST_CASE(pools_at_work_divide_the_cpus) {
  // Pools whose threads were chosen take what they were given, and count against the others.
  const std::size_t cpus = detail::usable_cpus();
  std::deque<attached_pool> chosen;
  meeting many;
  std::deque<meeting> busy(cpus);
  for (meeting& work : busy) {
    chosen.emplace_back(2).post(work, 1, 1);
    while (work.arrived == 0) std::this_thread::yield();
  }
  attached_pool pool{0};
  pool.post(many, cpus, cpus);
  std::this_thread::sleep_for(std::chrono::milliseconds{50});
  BOOST_TEST(many.arrived == 0U);

  for (meeting& work : busy) work.over = true;
  chosen.clear();
  pool.executor.wake(cpus);
  while (many.arrived < ferry::executor::pool{}.concurrency()) std::this_thread::yield();
  many.over = true;
  pool.finish(many);
  BOOST_TEST(many.arrived == cpus);
}

BOOST_AUTO_TEST_CASE(the_tightest_container_quota_counts) {
  const fake_cgroups mount;
  BOOST_TEST(mount.cpus("0::/pod/app\n") == detail::unlimited);
  mount.write("pod/app/cpu.max", "max 100000");
  BOOST_TEST(mount.cpus("0::/pod/app\n") == detail::unlimited);
  mount.write("pod/cpu.max", "250000 100000");
  BOOST_TEST(mount.cpus("0::/pod/app\n") == 3U);
  mount.write("cpu.max", "50000 100000");
  BOOST_TEST(mount.cpus("0::/\n") == 1U);

  const std::string version_1 = "5:cpuset:/job\n4:cpu,cpuacct:/job\n";
  mount.write("cpu,cpuacct/job/cpu.cfs_period_us", "100000");
  mount.write("cpu,cpuacct/job/cpu.cfs_quota_us", "-1");
  BOOST_TEST(mount.cpus(version_1) == detail::unlimited);
  mount.write("cpu,cpuacct/job/cpu.cfs_quota_us", "400000");
  BOOST_TEST(mount.cpus(version_1) == 4U);
  BOOST_TEST(mount.cpus("not a cgroup line\n\n") == detail::unlimited);
}

BOOST_AUTO_TEST_SUITE_END()
