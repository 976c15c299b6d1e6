#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/core/options.hpp>
#include <ferry/executor/detail/placement.hpp>
#include <ferry/executor/detail/thread_pool.hpp>
#include <ferry/executor/policy.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace ferry::executor {

/// Threads of ferry's own, which start on first use. `options::threads` gives their number. They
/// run on the device's NUMA node, if the process's affinity leaves them enough CPUs there.
class pool {
 public:
  using axis = executor::axis;

  /// A pool that chooses its own CPUs. It starts no thread yet.
  pool() : pool{detail::place_near({}, detail::process_cpus(), detail::usable_cpus(), 0), false} {}

  /// A pool whose threads run on these CPUs. The thread that calls the engine is not moved. An
  /// empty list, or a CPU that is offline or outside the cpuset, throws `errc::invalid_argument`.
  [[nodiscard]] static pool on_cpus(const std::vector<int>& cpus) {
    return detail::as_call("executor::pool", 0, [&] { return pool{detail::place_on(cpus), true}; });
  }

  /// Chooses the CPUs and the number of threads for an engine. It must come before any `offer`.
  void attach(const backend::any_device& device, const options& sizes) {
    detail::placement& where = threads_->where;
    if (chosen_) {
      if (sizes.threads != 0) where.helpers = sizes.threads - 1;
    } else {
      where = detail::place_near(
          detail::cpus_of_node(device.properties().numa_node, "/sys/devices/system/node"),
          detail::process_cpus(), detail::usable_cpus(), sizes.threads);
    }
  }

  /// The most helpers that it lends, not counting those that replace blocked ones.
  [[nodiscard]] std::size_t concurrency() const noexcept { return threads_->where.helpers; }
  /// Starts or wakes up to `helpers` threads to call `work`. It does not wait for them.
  void offer(const job& work, std::size_t helpers) noexcept { threads_->offer(work, helpers); }

 private:
  [[gnu::cold]] pool(const detail::placement& where, bool chosen)
      : threads_{std::make_unique<detail::thread_pool>(where)}, chosen_{chosen} {}

  std::unique_ptr<detail::thread_pool> threads_;
  bool chosen_;  ///< A user chose the CPUs.
};

template <>
inline constexpr bool enable_in_host_functions<pool> = true;

}  // namespace ferry::executor
