// The parts of staging that need no backend: copy routines, threads, turns and CPU limits.

#include "support/support.hpp"

#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <deque>
#include <filesystem>
#include <fstream>
#include <future>
#include <thread>

BOOST_AUTO_TEST_SUITE(staging_host_side)

using namespace test;
namespace detail = ferry::detail;

namespace {

struct tally final : detail::job {
  // NOLINTNEXTLINE(misc-override-with-different-visibility)
  void run(std::size_t piece) noexcept override { ++runs[piece]; }
  std::vector<int> runs = std::vector<int>(200);
};

/// Each piece holds its thread until it is over.
struct meeting final : detail::job {
  // NOLINTNEXTLINE(misc-override-with-different-visibility)
  void run(std::size_t) noexcept override {
    ++arrived;
    while (!over) std::this_thread::yield();
  }
  std::atomic<std::size_t> arrived{0};
  std::atomic<bool> over{false};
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

BOOST_AUTO_TEST_CASE(copy_routines_take_any_alignment_and_length) {
  const bytes source = random_bytes(70'000);
  for (const detail::copy_routine copy : {detail::copy_routine{detail::copy_cached},
                                          detail::streaming_copy(), detail::streaming_copy(true)}) {
    for (const std::size_t size : {0U, 1U, 63U, 64U, 65U, 16'383U, 16'384U, 16'449U, 65'537U}) {
      for (std::size_t offset = 0; offset < 70; offset += 3) {
        bytes target(source.size(), 0xAB);
        bytes wanted = target;
        std::copy_n(&source[offset / 2], size, &wanted[offset]);
        copy(detail::untyped(&source[offset / 2]), detail::untyped(&target[offset]), size);
        BOOST_TEST(same(target, wanted));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(each_piece_runs_once_with_any_number_of_helpers) {
  for (const std::size_t threads : {1U, 2U, 9U}) {
    detail::workers crew{threads};
    crew.start(threads);
    std::array<tally, 3> jobs;
    {
      std::vector<std::jthread> callers;
      callers.reserve(jobs.size());
      for (tally& work : jobs) {
        callers.emplace_back([&crew, &work, threads] {
          for (int round = 0; round < 100; ++round) {
            crew.post(work, work.runs.size(), threads);
            crew.finish(work);
          }
        });
      }
    }
    for (const tally& work : jobs) BOOST_TEST(all_are(work.runs, 100));
  }
}

BOOST_AUTO_TEST_CASE(sleeping_workers_wake_for_a_job) {
  detail::workers crew{3};
  crew.start(2);
  tally work;
  for (int round = 0; round < 3; ++round) {
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
    crew.post(work, work.runs.size(), 2);
    while (!work.done()) std::this_thread::yield();
  }
  BOOST_TEST(all_are(work.runs, 3));
}

BOOST_AUTO_TEST_CASE(a_crew_is_reinforced_one_by_one_up_to_the_most) {
  detail::workers crew{6};
  crew.start(5);
  meeting work;
  crew.post(work, 10, 1);
  for (const std::size_t expected : {1U, 2U, 3U, 3U}) {
    while (work.arrived < expected) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
    BOOST_TEST(work.arrived == expected);
    crew.reinforce(3);
  }
  work.over = true;
  crew.finish(work);
}

BOOST_AUTO_TEST_CASE(the_default_respects_the_affinity_of_the_process) {
  const cpu_set_t before = detail::process_cpus();
  bind_to_one_core();
  const std::size_t helpers = detail::workers{0}.limit();
  ::sched_setaffinity(0, sizeof before, &before);
  BOOST_TEST(helpers == 0U);
}

BOOST_AUTO_TEST_CASE(workers_do_not_take_the_affinity_of_their_first_caller) {
  struct asking final : detail::job {
    // NOLINTNEXTLINE(misc-override-with-different-visibility)
    void run(std::size_t) noexcept override { ::sched_getaffinity(0, sizeof allowed, &allowed); }
    cpu_set_t allowed{};
  } work;
  std::size_t helpers = 0;
  std::thread{[&] {
    bind_to_one_core();
    helpers = detail::workers{0}.limit();
    detail::workers crew{2};
    crew.start(1);
    crew.post(work, 1, 1);
    while (!work.done()) std::this_thread::yield();
  }}.join();
  const cpu_set_t all = detail::process_cpus();
  BOOST_TEST(CPU_EQUAL(&work.allowed, &all));
  BOOST_TEST(helpers == detail::workers{0}.limit());
}

BOOST_AUTO_TEST_CASE(workers_that_are_stuck_in_a_users_function_are_replaced) {
  detail::workers crew{4};
  crew.start(3);
  std::array<std::atomic<std::size_t>, 2> user_threads{};
  std::array<meeting, 3> jobs;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (i < user_threads.size()) jobs[i].user_threads = &user_threads[i];
    crew.post(jobs[i], 20, 3);
    while (jobs[i].arrived < 3) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
  for (const meeting& work : jobs) BOOST_TEST(work.arrived == 3U);
  for (meeting& work : jobs) work.over = true;
  for (meeting& work : jobs) crew.finish(work);

  // The pool has grown, but no more threads than before work at once.
  std::this_thread::sleep_for(std::chrono::milliseconds{50});
  meeting later;
  crew.post(later, 20, 20);
  std::this_thread::sleep_for(std::chrono::milliseconds{50});
  BOOST_TEST(later.arrived <= 3U);
  later.over = true;
  crew.finish(later);
}

BOOST_AUTO_TEST_CASE(crews_at_work_divide_the_cpus) {
  // Crews whose threads were chosen take what they were given, and count against the others.
  const std::size_t cpus = detail::usable_cpus();
  std::deque<detail::workers> chosen;
  meeting many;
  std::deque<meeting> busy(cpus);
  for (meeting& work : busy) {
    chosen.emplace_back(2).start(1);
    chosen.back().post(work, 1, 1);
    while (work.arrived == 0) std::this_thread::yield();
  }
  detail::workers crew{0};
  crew.start(cpus);
  crew.post(many, cpus, cpus);
  std::this_thread::sleep_for(std::chrono::milliseconds{50});
  BOOST_TEST(many.arrived == 0U);

  for (meeting& work : busy) work.over = true;
  chosen.clear();
  crew.rouse(cpus);
  while (many.arrived < crew.limit()) std::this_thread::yield();
  many.over = true;
  crew.finish(many);
  BOOST_TEST(many.arrived == cpus);
}

BOOST_AUTO_TEST_CASE(a_turn_passes_on_near_its_end_and_patience_runs_out) {
  constexpr std::chrono::hours ages{1};
  detail::turn::link link{};
  detail::turn first{link, {}, ages};
  BOOST_TEST(first.held());
  first.advance(20);
  BOOST_TEST(!detail::turn(link, std::chrono::milliseconds{5}).held());

  auto second =
      std::async(std::launch::async, [&] { return detail::turn{link, ages, ages}.held(); });
  first.advance(1);
  BOOST_TEST(second.get());
  BOOST_TEST(!first.held());
  BOOST_TEST(detail::turn(link, {}).held());
}

BOOST_AUTO_TEST_CASE(a_turn_that_lapsed_cannot_disturb_the_next) {
  constexpr std::chrono::hours ages{1};
  for (const std::size_t chunks_left : {1U, 20U}) {
    detail::turn::link link{};
    detail::turn stalled{link, {}, std::chrono::milliseconds{1}};
    const detail::turn next{link, ages, ages};
    BOOST_TEST(next.held());
    stalled.advance(chunks_left);
    BOOST_TEST(!stalled.held());
    BOOST_TEST(!detail::turn(link, std::chrono::milliseconds{5}).held());
  }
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
