#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/core/options.hpp>
#include <ferry/executor/detail/thread_pool.hpp>
#include <ferry/executor/policy.hpp>

#include <cstddef>
#include <memory>

namespace ferry::executor {

/// Threads of ferry's own, which start on first use. `options::threads` gives their number.
class pool {
 public:
  using axis = executor::axis;

  void attach(const backend::any_device&, const options& sizes) {
    if (sizes.threads != 0) threads_->set_threads(sizes.threads);
  }

  [[nodiscard]] std::size_t concurrency() const noexcept { return threads_->limit(); }
  void offer(const job& work, std::size_t helpers) noexcept { threads_->offer(work, helpers); }

 private:
  std::unique_ptr<detail::thread_pool> threads_ = std::make_unique<detail::thread_pool>();
};

template <>
inline constexpr bool enable_in_host_functions<pool> = true;

}  // namespace ferry::executor
