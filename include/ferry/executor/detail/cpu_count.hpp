#pragma once

#include <ferry/core/size.hpp>

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <string>
#include <thread>

namespace ferry::detail {

inline constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// The start of a small file, or nothing.
inline std::string read_small_file(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "re");
  if (file == nullptr) return {};
  std::array<char, 4096> text{};
  const std::size_t length = std::fread(text.data(), 1, text.size(), file);
  std::fclose(file);
  return {text.data(), length};
}

/// The CPUs that "QUOTA PERIOD" allows. A quota of "max" or -1 allows any number.
inline std::size_t cpus_in_quota(const std::string& text) {
  char* rest = nullptr;
  const long long quota = std::strtoll(text.c_str(), &rest, 10);
  const long long period = std::strtoll(rest, nullptr, 10);
  if (quota <= 0 || period <= 0) return unlimited;
  return divide_up(static_cast<std::size_t>(quota), static_cast<std::size_t>(period));
}

/// The tightest CPU quota on a process's cgroups and their parents, in version 1 or 2.
/// `membership` is the text of /proc/self/cgroup: lines of "ID:CONTROLLERS:PATH".
[[gnu::cold]] inline std::size_t cgroup_cpus(const std::string& membership,
                                             const std::string& mount) {
  std::size_t cpus = unlimited;
  for (std::size_t line = 0; line < membership.size();) {
    const std::size_t end = std::min(membership.find('\n', line), membership.size());
    const std::string fields = membership.substr(line, end - line);
    line = end + 1;
    const std::size_t first = fields.find(':');
    const std::size_t second = fields.find(":/");
    if (second == std::string::npos || first == second) continue;
    const std::string controllers = fields.substr(first + 1, second - first - 1);
    if (!controllers.empty() && join(",", controllers, ",").find(",cpu,") == std::string::npos) {
      continue;
    }
    for (std::string path = fields.substr(second + 1);; path.erase(path.rfind('/'))) {
      const std::string folder = join(mount, "/", controllers, path);
      const std::string quota = controllers.empty()
                                    ? read_small_file(join(folder, "/cpu.max"))
                                    : join(read_small_file(join(folder, "/cpu.cfs_quota_us")), " ",
                                           read_small_file(join(folder, "/cpu.cfs_period_us")));
      cpus = std::min(cpus, cpus_in_quota(quota));
      if (path.empty()) break;
    }
  }
  return cpus;
}

inline std::size_t count_of(const cpu_set_t& cpus) noexcept {
  return static_cast<std::size_t>(CPU_COUNT(&cpus));
}

/// The CPUs of the process: those of its main thread, and any more that the caller has. It is empty
/// if the system has too many to tell.
[[gnu::cold]] inline cpu_set_t process_cpus() noexcept {
  cpu_set_t all{};
  for (const ::pid_t thread : {::getpid(), 0}) {
    if (cpu_set_t allowed; ::sched_getaffinity(thread, sizeof allowed, &allowed) == 0)
      static_cast<void>(CPU_OR(&all, &all, &allowed));
  }
  return all;
}

/// How many of the process's CPUs the container's quota allows.
[[gnu::cold]] inline std::size_t usable_cpus() {
  const std::size_t known = count_of(process_cpus());
  const std::size_t cpus = known != 0 ? known : std::thread::hardware_concurrency();
  const std::size_t quota = cgroup_cpus(read_small_file("/proc/self/cgroup"), "/sys/fs/cgroup");
  return std::max<std::size_t>(1, std::min(cpus, quota));
}

}  // namespace ferry::detail
