#pragma once

#include "timing.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace bench {

struct baseline {
  std::string name;
  timing seconds;
};

/// A verdict, and the figure that it rests on.
struct outcome {
  bool met;
  std::string figure;
};

/// Both verdicts, with both figures.
outcome operator&&(const outcome& first, const outcome& second);

/// At least `percent` of the speed of `reference`.
outcome share_of(double seconds, const baseline& reference, double percent);
/// At least `factor` times as fast as `reference`.
outcome faster_than(double seconds, const baseline& reference, double factor);
/// At most `factor` times the time of `reference`.
outcome time_within(double seconds, const baseline& reference, double factor);
/// Within 10% or 1 us of `reference`.
outcome no_slower_than(double seconds, const baseline& reference);
outcome at_most(double seconds, double limit);

struct result {
  std::string variant;
  std::size_t bytes;  ///< 0 where a bandwidth would mean nothing.
  timing seconds;
  std::vector<baseline> baselines;
  outcome verdict;
};

/// Prints results as they come, and keeps them for the JSON.
class report {
 public:
  report();

  void begin_row(const std::string& name) { row_ = name; }
  void add(result measured);
  void print_summary() const;
  [[nodiscard]] std::string json() const;

 private:
  struct line {
    std::string row;
    result measured;
  };

  std::vector<std::pair<std::string, std::string>> machine_;
  std::string row_;
  std::vector<line> lines_;
};

std::string fixed(double value, int digits);

/// Such as "64 B" or "16 MiB".
std::string size_text(std::size_t bytes);

}  // namespace bench
