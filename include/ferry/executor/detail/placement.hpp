#pragma once

// Which CPUs a pool's threads run on.

#include <ferry/core/error.hpp>
#include <ferry/executor/detail/cpu_count.hpp>

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <span>
#include <string>

namespace ferry::detail {

/// A thread copies 4 to 9 GB/s, so this many keep a PCIe 5 link busy both ways.
inline constexpr std::size_t default_threads = 14;

/// This many threads can just keep up with a PCIe 5 link in one direction.
inline constexpr std::size_t link_threads = 8;

/// Where a pool's threads run, and how many it has.
struct placement {
  cpu_set_t cpus;
  std::size_t helpers;
  /// The CPUs that it divides with the other pools of the process. A user's choice is not divided.
  std::size_t shared_cpus = unlimited;
};

/// The CPUs of a NUMA node, from a list such as "0-27,56-83". It is empty for an unknown node.
[[gnu::cold]] inline cpu_set_t cpus_of_node(int node, const char* nodes) {
  cpu_set_t cpus{};
  const std::string list = read_small_file(join(nodes, "/node", node, "/cpulist"));
  for (const char* at = list.c_str(); *at >= '0' && *at <= '9';) {
    char* rest = nullptr;
    std::size_t cpu = std::strtoul(at, &rest, 10);
    const std::size_t last = *rest == '-' ? std::strtoul(rest + 1, &rest, 10) : cpu;
    for (; cpu <= last && cpu < CPU_SETSIZE; ++cpu) CPU_SET(cpu, &cpus);
    at = *rest == ',' ? rest + 1 : rest;
  }
  return cpus;
}

/// The process has the `allowed` CPUs, and a quota of `usable` ones. The threads go on those that
/// are `near` the device, unless that would leave too few. `threads` is `options::threads`.
[[gnu::cold]] inline placement place_near(const cpu_set_t& near, const cpu_set_t& allowed,
                                          std::size_t usable, std::size_t threads) noexcept {
  cpu_set_t cpus;
  static_cast<void>(CPU_AND(&cpus, &near, &allowed));
  const bool enough = count_of(cpus) >= (threads != 0 ? threads : std::min(usable, link_threads));
  if (!enough) cpus = allowed;
  if (threads != 0) return {cpus, threads - 1};
  return {cpus, std::min({enough ? count_of(cpus) : usable, usable, default_threads}) - 1, usable};
}

/// Those of the CPUs that are online and in the process's cpuset, which only the kernel knows. A
/// new thread asks, since asking moves the thread. If none can start, the pool gets none either.
[[gnu::cold]] inline cpu_set_t granted_of(cpu_set_t cpus) noexcept {
  const auto ask = [](void* argument) -> void* {
    auto* const set = static_cast<cpu_set_t*>(argument);
    if (::sched_setaffinity(0, sizeof *set, set) != 0 ||
        ::sched_getaffinity(0, sizeof *set, set) != 0)
      CPU_ZERO(set);
    return nullptr;
  };
  if (::pthread_t asking{}; ::pthread_create(&asking, nullptr, ask, &cpus) == 0)
    ::pthread_join(asking, nullptr);
  return cpus;
}

/// One helper for each of a user's CPUs, less one if the calling thread may run on them too.
[[gnu::cold]] inline placement place_on(std::span<const int> chosen) {
  if (chosen.empty()) fail(errc::invalid_argument, "it was given no CPU");
  cpu_set_t wanted{};
  for (const int cpu : chosen) {
    if (cpu < 0 || cpu >= CPU_SETSIZE) fail(errc::invalid_argument, "there is no CPU ", cpu);
    CPU_SET(static_cast<std::size_t>(cpu), &wanted);
  }
  const cpu_set_t granted = granted_of(wanted);
  cpu_set_t own{};
  if (::sched_getaffinity(0, sizeof own, &own) != 0)
    fail(errc::invalid_argument, "the system has more than ", CPU_SETSIZE, " CPUs");
  for (const int cpu : chosen) {
    if (!CPU_ISSET(static_cast<std::size_t>(cpu), &granted))
      fail(errc::invalid_argument, "this process may not run on CPU ", cpu);
  }
  static_cast<void>(CPU_AND(&own, &own, &wanted));
  return {wanted, std::min(count_of(wanted) - (count_of(own) != 0 ? 1 : 0), default_threads - 1)};
}

}  // namespace ferry::detail
