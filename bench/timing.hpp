#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <ctime>
#include <type_traits>
#include <utility>
#include <vector>

namespace bench {

/// The seconds that `work` takes. What it returns is destroyed after the clock has stopped.
template <class Work>
double seconds_of(Work& work) {
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  if constexpr (std::is_void_v<decltype(work())>) {
    work();
    return elapsed();
  } else {
    [[maybe_unused]] const auto kept = work();
    return elapsed();
  }
}

/// The CPU seconds that all threads of the process spend on `work`.
template <class Work>
double cpu_seconds_of(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// The seconds of several runs. As a number it is their median.
struct timing {
  timing(double only = 0) : median{only}, fastest{only}, lower{only}, upper{only} {}

  explicit timing(std::vector<double> samples) {
    std::sort(samples.begin(), samples.end());
    median = samples[samples.size() / 2];
    fastest = samples.front();
    lower = samples[samples.size() / 4];
    upper = samples[samples.size() * 3 / 4];
  }

  operator double() const { return median; }

  [[nodiscard]] timing times(double factor) const {
    timing scaled = *this;
    for (double* each : {&scaled.median, &scaled.fastest, &scaled.lower, &scaled.upper})
      *each *= factor;
    return scaled;
  }

  double median;
  double fastest;
  double lower;  ///< The quartiles.
  double upper;
};

struct call_cost {
  timing seconds;
  timing cpu_seconds;
};

/// The time of each contender. After a warm-up they take three turns each, so that a drift
/// in the machine falls on all alike. A turn lasts `turn_seconds`, and from 1 to 200 runs.
/// A contender that takes over a second gets one turn.
template <class... Work>
std::array<timing, sizeof...(Work)> race_for(double turn_seconds, Work... work) {
  (seconds_of(work), ...);
  std::array<std::vector<double>, sizeof...(Work)> samples;
  for (int turn = 0; turn < 3; ++turn) {
    std::size_t contender = 0;
    const auto take_turn = [&](auto& one) {
      std::vector<double>& own = samples[contender++];
      if (!own.empty() && own.front() > 1) return;
      double spent = 0;
      for (int runs = 0; runs < 200 && spent < turn_seconds; ++runs)
        spent += own.emplace_back(seconds_of(one));
    };
    (take_turn(work), ...);
  }
  std::array<timing, sizeof...(Work)> timings;
  std::transform(samples.begin(), samples.end(), timings.begin(),
                 [](const std::vector<double>& own) { return timing{own}; });
  return timings;
}

template <class... Work>
std::array<timing, sizeof...(Work)> race(Work... work) {
  return race_for(0.06, std::move(work)...);
}

}  // namespace bench
