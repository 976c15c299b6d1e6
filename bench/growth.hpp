#pragma once

// Runs a case at a count and at ten times that count, and compares its time and heap memory.

#include "report.hpp"

#include <ferry/backend/host.hpp>

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace bench {

/// One run of a case. The case prepares, calls `start` and `stop`, and then checks its results.
class growth_run {
 public:
  using clock = std::chrono::steady_clock;

  /// Thrown when a run has passed its time limit.
  struct out_of_time {};

  growth_run(std::vector<std::size_t> ids, bool held);

  [[nodiscard]] std::size_t count() const noexcept { return order_.size(); }
  /// The numbers below `count()`: ascending, descending or shuffled.
  [[nodiscard]] const std::vector<std::size_t>& order() const noexcept { return order_; }
  /// Whether the case must run behind a held stream.
  [[nodiscard]] bool held() const noexcept { return held_; }
  [[nodiscard]] clock::time_point deadline() const noexcept { return deadline_; }

  /// Calls `step` with each of `order()`. Throws `out_of_time`.
  template <class Step>
  void for_each(Step step) const {
    for (std::size_t i = 0; i < order_.size(); ++i) {
      if (i % 64 == 0 && clock::now() > deadline_) throw out_of_time{};
      step(order_[i]);
    }
  }

  void start();
  /// Call it where the case holds the most memory. Its own time is not counted.
  void sample_heap();
  void stop();

  [[nodiscard]] double seconds() const noexcept { return seconds_; }
  [[nodiscard]] std::size_t heap_bytes() const noexcept { return peak_heap_ - first_heap_; }

 private:
  std::vector<std::size_t> order_;
  bool held_;
  clock::time_point deadline_;
  clock::time_point started_;
  double seconds_ = 0;
  std::size_t first_heap_ = 0;
  std::size_t peak_heap_ = 0;
};

/// Holds a stream if the run asks for that. It lets go at the run's deadline, so that a call that
/// waits for the stream cannot hang the row.
class timed_hold {
 public:
  timed_hold(const growth_run& run, ferry::stream_ref stream);

  void release() noexcept {
    if (hold_) hold_->release();
  }

 private:
  std::optional<ferry::backend::host::hold> hold_;
  std::jthread watchdog_;
};

struct growth_case {
  std::string name;
  std::size_t count;  ///< The smaller one.
  std::function<void(growth_run&)> run;
  bool can_be_held = true;  ///< The dry backend's streams cannot.
};

/// Fails the row unless a result is `right`.
void require_result(bool right);

std::vector<growth_case> batch_growth_cases();
std::vector<growth_case> resource_growth_cases();

}  // namespace bench
