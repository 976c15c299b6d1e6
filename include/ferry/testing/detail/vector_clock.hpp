#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace ferry::detail {

/// For each actor (the host or a stream), its last step that happens before some moment.
class vector_clock {
 public:
  [[nodiscard]] std::uint64_t operator[](std::size_t actor) const noexcept {
    return actor < steps_.size() ? steps_[actor] : 0;
  }

  void set(std::size_t actor, std::uint64_t step) {
    steps_.resize(std::max(steps_.size(), actor + 1));
    steps_[actor] = step;
  }

  /// Becomes the earliest moment after both.
  void join(const vector_clock& other) {
    steps_.resize(std::max(steps_.size(), other.steps_.size()));
    for (std::size_t actor = 0; actor < steps_.size(); ++actor)
      steps_[actor] = std::max(steps_[actor], other[actor]);
  }

  /// Becomes the latest moment before both.
  void meet(const vector_clock& other) noexcept {
    for (std::size_t actor = 0; actor < steps_.size(); ++actor)
      steps_[actor] = std::min(steps_[actor], other[actor]);
  }

 private:
  std::vector<std::uint64_t> steps_;
};

/// All host threads are one actor, since a checker cannot see how they wait for each other.
inline constexpr std::size_t host_actor = 0;

}  // namespace ferry::detail
