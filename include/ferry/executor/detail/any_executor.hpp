#pragma once

#include <ferry/backend/attachable.hpp>
#include <ferry/core/options.hpp>
#include <ferry/executor/policy.hpp>
#include <ferry/executor/pool.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// An executor policy with its type erased, and the task queue that its threads serve.
class any_executor {
 public:
  any_executor(const any_executor&) = delete;
  any_executor& operator=(const any_executor&) = delete;
  virtual ~any_executor() = default;

  /// Whether the caller is the only thread that copies.
  [[nodiscard]] bool alone() const noexcept { return concurrency_ == 0; }
  /// The most threads that copy, the caller's included.
  [[nodiscard]] std::size_t threads() const noexcept { return concurrency_ + 1; }
  [[nodiscard]] task_queue& tasks() const noexcept { return *tasks_; }

  /// Asks the policy for `helpers` threads now.
  void wake(std::size_t helpers) noexcept {
    if (std::min(helpers, limit_) != 0) offer(executor::job{tasks_}, std::min(helpers, limit_));
  }

  /// A transfer begins with `helpers`, and may grow to `most`.
  void begin_transfer(std::size_t helpers, std::size_t most) noexcept {
    if (most == 0) return;
    tasks_->note_activity(true);
    grown_to_.store(helpers, std::memory_order_relaxed);
    // Asking once for the most lets a pool start its threads now, and not in a later call.
    if (std::min(most, limit_) > most_asked_.load(std::memory_order_relaxed)) {
      most_asked_.store(most, std::memory_order_relaxed);
      wake(most);
    }
  }

  /// Asks for one more helper than the transfer has had, up to `most`.
  void grow(std::size_t most) noexcept {
    const std::size_t helpers = grown_to_.load(std::memory_order_relaxed) + 1;
    if (helpers <= most) grown_to_.store(helpers, std::memory_order_relaxed);
    wake(std::min(helpers, most));
  }

  /// The executor that host functions may call. Only programs with async calls compile it.
  template <class Lazy = void>
  any_executor& for_host_functions(const backend::any_device& device);

 protected:
  any_executor(std::size_t concurrency, bool in_host_functions, const backend::any_device& device)
      : concurrency_{concurrency},
        // With no helpers, a run under the race checker depends on its seed alone.
        limit_{driver_of(device)->checker() != nullptr ? 0 : concurrency},
        in_host_functions_{in_host_functions},
        tasks_{std::make_shared<task_queue>(limit_)} {}

 private:
  virtual void offer(executor::job work, std::size_t helpers) noexcept = 0;

  const std::size_t concurrency_;
  const std::size_t limit_;
  const bool in_host_functions_;
  const std::shared_ptr<task_queue> tasks_;
  std::atomic<std::size_t> grown_to_{0};
  std::atomic<std::size_t> most_asked_{0};
  std::mutex mutex_;
  std::unique_ptr<any_executor> substitute_;
};

template <executor_policy Policy>
class erased_executor final : public any_executor {
 public:
  erased_executor(Policy policy, const backend::any_device& device, const options& sizes)
      : any_executor{attach(policy, device, sizes), executor::enable_in_host_functions<Policy>,
                     device},
        policy_{std::move(policy)} {}

 private:
  /// Returns the helpers that the engine may use.
  static std::size_t attach(Policy& policy, const backend::any_device& device,
                            const options& sizes) {
    attach_policy(policy, device, sizes);
    const std::size_t threads = sizes.threads != 0 ? std::size_t{sizes.threads} : max_threads;
    return std::min(static_cast<std::size_t>(std::as_const(policy).concurrency()), threads - 1);
  }

  void offer(executor::job work, std::size_t helpers) noexcept override {
    policy_.offer(std::move(work), helpers);
  }

  Policy policy_;
};

template <class Lazy>
any_executor& any_executor::for_host_functions(const backend::any_device& device) {
  if (in_host_functions_ || limit_ == 0) return *this;
  const std::lock_guard lock{mutex_};
  if (!substitute_) {
    substitute_ = std::make_unique<erased_executor<executor::pool>>(
        executor::pool{}, device, options{.threads = concurrency_ + 1});
  }
  return *substitute_;
}

}  // namespace ferry::detail
