#pragma once

#include "arena.hpp"

#include <sched.h>

#include <cstddef>
#include <utility>

namespace bench {

/// Keeps this thread to its first few CPUs for a scope. On the main thread, that also binds the
/// engines that are made meanwhile.
class on_cores {
 public:
  explicit on_cores(std::size_t count) {
    // CUDA's own threads start now, as they would before a server binds its workers.
    arena::get();
    require(::sched_getaffinity(0, sizeof before_, &before_) == 0);
    cpu_set_t allowed = before_;
    for (std::size_t cpu = CPU_SETSIZE; std::cmp_greater(CPU_COUNT(&allowed), count);) {
      --cpu;
      CPU_CLR(cpu, &allowed);
    }
    require(::sched_setaffinity(0, sizeof allowed, &allowed) == 0);
  }

  on_cores(const on_cores&) = delete;
  on_cores& operator=(const on_cores&) = delete;
  ~on_cores() { ::sched_setaffinity(0, sizeof before_, &before_); }

 private:
  cpu_set_t before_{};
};

}  // namespace bench
