// Where threads and staging go. Most of the topologies here are modelled.

#include "support/folder.hpp"
#include "support/support.hpp"

#include <ferry/pipeline.cuh>

#include <linux/mempolicy.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <mutex>
#include <numeric>
#include <thread>

BOOST_AUTO_TEST_SUITE(executor_placement)

using namespace test;
namespace detail = ferry::detail;
using ferry::executor::pool;

namespace {

using cpu_list = std::vector<int>;

cpu_list range(int first, int count) {
  cpu_list cpus(static_cast<std::size_t>(count));
  std::iota(cpus.begin(), cpus.end(), first);
  return cpus;
}

cpu_set_t set_of(const cpu_list& cpus) {
  cpu_set_t set{};
  for (const int cpu : cpus) CPU_SET(static_cast<std::size_t>(cpu), &set);
  return set;
}

cpu_list list_of(const cpu_set_t& set) {
  cpu_list cpus = range(0, CPU_SETSIZE);
  std::erase_if(cpus, [&](int cpu) { return !CPU_ISSET(static_cast<std::size_t>(cpu), &set); });
  return cpus;
}

cpu_list own_cpus() {
  cpu_set_t set{};
  ::sched_getaffinity(0, sizeof set, &set);
  return list_of(set);
}

/// The CPUs of a helper that fills a slot.
template <class Engine>
cpu_list cpus_of_a_helper(Engine& gpu) {
  const auto caller = std::this_thread::get_id();
  std::once_flag once;
  std::atomic<bool> found{false};
  cpu_list cpus;
  const auto fill = [&](std::span<int>, std::size_t) {
    if (std::this_thread::get_id() != caller)
      std::call_once(once, [&] { cpus = own_cpus(); }), found = true;
    while (!found) std::this_thread::yield();
  };
  BOOST_TEST(gpu.to_device(ferry::source<int>(mib, fill)).size() == mib);
  return cpus;
}

/// The memory policy of the engine's staging.
template <class Engine>
int policy_of_staging(Engine& gpu) {
  int policy = -1;
  const auto ask = [&](std::span<int> slot) {
    ::syscall(SYS_get_mempolicy, &policy, nullptr, 0UL, slot.data(), 0UL + MPOL_F_ADDR);
  };
  BOOST_TEST(gpu.to_device(ferry::source<int>(9, ask)).size() == 9U);
  return policy;
}

verdict has_memory_policies(boost::unit_test::test_unit_id) {
  int policy = -1;
  ::syscall(SYS_get_mempolicy, &policy, nullptr, 0UL, nullptr, 0UL);
  return policy == MPOL_DEFAULT ? verdict{true} : failure("memory policies are forbidden or set");
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_nodes_cpus_are_read_from_its_list) {
  const folder nodes;
  std::filesystem::create_directory(nodes.path / "node1");
  const auto read = [&](const char* list) {
    std::ofstream{nodes.path / "node1/cpulist"} << list << '\n';
    return list_of(detail::cpus_of_node(1, nodes.path.c_str()));
  };
  BOOST_TEST(read("2-4,9,64-65") == (cpu_list{2, 3, 4, 9, 64, 65}));
  BOOST_TEST(read("1022-5000") == (cpu_list{1022, 1023}));
  BOOST_TEST(read("").empty());  // a node with memory alone
  BOOST_TEST(list_of(detail::cpus_of_node(-1, nodes.path.c_str())).empty());
}

BOOST_AUTO_TEST_CASE(threads_go_near_the_device_as_far_as_the_affinity_allows) {
  struct topology {
    cpu_list near, allowed;
    std::size_t quota, threads;
    cpu_list cpus;
    std::size_t helpers;
  };
  for (const topology& each : {
           topology{range(32, 32), range(0, 64), 64, 0, range(32, 32), 13},
           topology{range(32, 32), range(0, 64), 4, 0, range(32, 32), 3},
           topology{range(32, 32), range(0, 42), 42, 0, range(32, 10), 9},
           topology{range(32, 32), range(0, 34), 34, 0, range(0, 34), 13},
           topology{range(32, 32), range(30, 4), 4, 0, range(30, 4), 3},
           topology{range(32, 32), range(0, 4), 4, 0, range(0, 4), 3},
           topology{range(32, 32), range(0, 64), 64, 32, range(32, 32), 31},
           topology{range(32, 32), range(0, 64), 64, 33, range(0, 64), 32},
           topology{{}, range(0, 16), 16, 0, range(0, 16), 13},
           topology{range(0, 8), range(3, 1), 1, 0, range(3, 1), 0},
       }) {
    const detail::placement found =
        detail::place_near(set_of(each.near), set_of(each.allowed), each.quota, each.threads);
    BOOST_TEST(list_of(found.cpus) == each.cpus);
    BOOST_TEST(found.helpers == each.helpers);
  }
}

FERRY_UNCHECKED_TEST(a_pool_runs_on_the_cpus_that_it_is_given) {
  const cpu_list before = own_cpus();
  const cpu_list last{before.back()};
  engine<Backend> gpu{ferry::options{.threads = 3}, pool::on_cpus(last)};
  BOOST_TEST(cpus_of_a_helper(gpu) == last);
  BOOST_TEST(own_cpus() == before);
}

BOOST_AUTO_TEST_CASE(a_pool_leaves_a_cpu_to_a_caller_that_shares_its_cpus) {
  const cpu_list all = own_cpus();
  BOOST_TEST(pool::on_cpus({all.front(), all.front()}).concurrency() == 0U);
  BOOST_TEST(pool::on_cpus(all).concurrency() == std::min<std::size_t>(all.size() - 1, 13));
  std::size_t helpers = 0;
  std::thread{[&] {
    const cpu_set_t first = set_of({all.front()});
    ::sched_setaffinity(0, sizeof first, &first);
    helpers = pool::on_cpus({all.back()}).concurrency();
  }}.join();
  BOOST_TEST(helpers == (all.size() > 1 ? 1U : 0U));
}

BOOST_AUTO_TEST_CASE(choosing_cpus_does_not_move_the_caller) {
  const cpu_list all = own_cpus();
  int moves = 0;
  for (int round = 0; round < 100; ++round) {
    const int before = ::sched_getcpu();
    static_cast<void>(pool::on_cpus({before == all.front() ? all.back() : all.front()}));
    moves += ::sched_getcpu() != before ? 1 : 0;
  }
  // The scheduler may move it now and then.
  BOOST_TEST(moves < 100);
}

BOOST_AUTO_TEST_CASE(bad_cpus_are_refused) {
  const cpu_list before = own_cpus();
  FERRY_CHECK_ERROR(pool::on_cpus({}), invalid_argument, "executor::pool", "no CPU");
  FERRY_CHECK_ERROR(pool::on_cpus({-1}), invalid_argument, "CPU -1");
  FERRY_CHECK_ERROR(pool::on_cpus({1 << 20}), invalid_argument, "CPU 1048576");
  FERRY_CHECK_ERROR(pool::on_cpus({1023}), invalid_argument, "may not run on CPU 1023");
  FERRY_CHECK_ERROR(pool::on_cpus({before[0], 1023}), invalid_argument, "CPU 1023");
  BOOST_TEST(own_cpus() == before);
}

BOOST_AUTO_TEST_CASE(staging_prefers_the_devices_node_unless_the_user_has_a_policy,
                     *boost::unit_test::precondition(has_memory_policies)) {
  using modelled = claiming<ferry::backend::host>;
  const auto policy_on = [](int node) {
    engine<modelled> gpu{ferry::options{}, modelled{{.numa_node = node}}};
    return policy_of_staging(gpu);
  };
  BOOST_TEST(policy_on(0) == MPOL_PREFERRED);
  for (const int unknown : {-1, 63, 1000}) BOOST_TEST(policy_on(unknown) == MPOL_DEFAULT);

  const unsigned long first_node = 1;
  BOOST_TEST_REQUIRE(::syscall(SYS_set_mempolicy, MPOL_BIND, &first_node, 65UL) == 0);
  const int of_the_pages = policy_on(0);
  ::syscall(SYS_set_mempolicy, MPOL_DEFAULT, nullptr, 0UL);
  BOOST_TEST(of_the_pages == MPOL_DEFAULT);
}

FERRY_TEST(staging_steps_aside_on_a_coherent_device) {
  const auto check = [](auto strategy) {
    engine<claiming<Backend>, decltype(strategy)> gpu{ferry::options{},
                                                      claiming<Backend>{{.coherent = true}}};
    const bytes sent = random_bytes(5 * mib);
    auto device = gpu.to_device(sent);
    BOOST_TEST(same(gpu.to_host(device), sent));
    BOOST_TEST(gpu.stats().upload.routes.driver + gpu.stats().download.routes.driver == 2U);
    BOOST_TEST(gpu.stats().peak_pinned_bytes == 0U);

    // The driver's way would make these wait.
    gpu.upload(std::span{sent}.first(kib), device);
    gpu.upload_async(sent, device).wait();
    BOOST_TEST((gpu.stats().upload.routes == ferry::route_stats{0, 1, 1, 1, 0}));
  };
  check(ferry::staging::ring<>{});
  check(ferry::staging::in_place{});
}

FERRY_GPU_TEST(the_gpu_names_a_node_that_exists_or_none) {
  const int node = ferry::backend::gpu::open(std::nullopt, std::nullopt).properties().numa_node;
  const std::filesystem::path nodes = "/sys/devices/system/node";
  BOOST_TEST((node == -1 || !exists(nodes) || exists(nodes / ("node" + std::to_string(node)))));
}

BOOST_AUTO_TEST_SUITE_END()
