#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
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

inline double median(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

/// The median time of each contender. After a warm-up they take three turns each, so that a drift
/// in the machine falls on all alike. A turn lasts `turn_seconds`, and from 1 to 200 runs.
/// A contender that takes over a second gets one turn.
template <class... Work>
std::array<double, sizeof...(Work)> race_for(double turn_seconds, Work... work) {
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
  std::array<double, sizeof...(Work)> medians{};
  std::transform(samples.begin(), samples.end(), medians.begin(), median);
  return medians;
}

template <class... Work>
std::array<double, sizeof...(Work)> race(Work... work) {
  return race_for(0.06, std::move(work)...);
}

}  // namespace bench
