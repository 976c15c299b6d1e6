#pragma once

// The laws of an executor policy, for any test framework.

#include <ferry/backend/host.hpp>
#include <ferry/core/detail/finally.hpp>
#include <ferry/engine/basic_engine.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace ferry {
namespace detail {

/// A slow task that counts the most helpers that were inside it at once.
class counting_task final : public task {
 public:
  std::atomic<std::size_t> most_helpers{0};

 private:
  void run(std::size_t) noexcept override {
    const bool helper = std::this_thread::get_id() != caller_;
    const std::size_t now = helper ? ++helpers_ : 0;
    for (std::size_t most = most_helpers;
         most < now && !most_helpers.compare_exchange_weak(most, now);) {
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
    if (helper) --helpers_;
  }

  std::thread::id caller_ = std::this_thread::get_id();
  std::atomic<std::size_t> helpers_{0};
};

template <class Policy>
const char* law_broken_by_offers(Policy& policy) {
  const std::size_t concurrency = std::as_const(policy).concurrency();
  const auto tasks = std::make_shared<task_queue>(SIZE_MAX);
  policy.offer(executor::job{tasks}, concurrency);
  counting_task work;
  tasks->post(work, 8 * std::min(concurrency, max_threads) + 32);
  for (int offers = 0; offers < 2; ++offers) policy.offer(executor::job{tasks}, concurrency);
  tasks->finish(work);
  if (work.most_helpers > concurrency)
    return "more threads than its concurrency called a job at once";
  if (static_cast<std::size_t>(std::as_const(policy).concurrency()) != concurrency)
    return "its concurrency changed";
  return nullptr;
}

/// Lends an engine a policy that has been attached already.
template <class Policy>
struct attached_executor {
  using axis = executor::axis;

  [[nodiscard]] std::size_t concurrency() const { return std::as_const(*policy).concurrency(); }
  void offer(const executor::job& job, std::size_t helpers) const noexcept {
    policy->offer(executor::job{job}, helpers);
  }

  Policy* policy;
};

/// Whether bytes survive a round trip that is large enough for helpers.
template <class Engine>
bool round_trip_is_exact(Engine& gpu, unsigned seed) {
  std::vector<unsigned> sent(mib + seed);
  for (unsigned& each : sent) each = seed++;
  const host_buffer<unsigned> back = gpu.to_host(gpu.to_device(sent));
  return std::equal(sent.begin(), sent.end(), back.begin(), back.end());
}

}  // namespace detail

namespace testing {

/// Offers `policy` jobs, and then has it serve an engine on `Backend` and its fork at once. Returns
/// the first law of `executor_policy` that it breaks, or an empty string.
template <backend_policy Backend = backend::host, executor_policy Policy>
[[nodiscard]] std::string broken_executor_law(Policy policy) try {
  if constexpr (attachable<Policy>) {
    Backend opener;
    policy.attach(backend::any_device{detail::open_device(opener, std::nullopt, std::nullopt)},
                  options{});
  }
  if (const char* law = detail::law_broken_by_offers(policy)) return law;
  using attached = detail::attached_executor<Policy>;
  basic_engine<Backend, attached> gpu{options{}, attached{&policy}};
  auto side = gpu.fork();
  bool fork_is_exact = false;
  bool exact = false;
  {
    std::thread beside{
        [&] { detail::attempt([&] { fork_is_exact = detail::round_trip_is_exact(side, 1); }); }};
    const detail::finally join{[&] { beside.join(); }};
    exact = detail::round_trip_is_exact(gpu, 2);
  }
  return exact && fork_is_exact ? "" : "a transfer lost bytes";
} catch (const std::exception& failure) {
  return detail::join("it threw: ", failure.what());
}

}  // namespace testing
}  // namespace ferry
