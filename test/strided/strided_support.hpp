#pragma once

// Random strided layouts, each with the places of its elements worked out one by one.

#include "support/support.hpp"

#include <ferry/convert.hpp>

#include <numeric>
#include <vector>

namespace test {

class dice {
 public:
  explicit dice(std::uint64_t seed) : engine_{seed} {}

  std::size_t below(std::size_t end) { return engine_() % end; }
  bool one_in(std::size_t count) { return below(count) == 0; }

  std::vector<std::size_t> permutation(std::size_t count) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t left = count; left > 1; --left) std::swap(order[left - 1], order[below(left)]);
    return order;
  }

  /// A shape of rank 0 to 5, with up to about `most` elements.
  std::vector<std::size_t> shape(std::size_t most) {
    std::vector<std::size_t> lengths(below(6));
    for (const std::size_t axis : permutation(lengths.size())) {
      lengths[axis] = 1 + below(std::min<std::size_t>(most, one_in(2) ? 4 : 150));
      most /= lengths[axis];
    }
    return lengths;
  }

 private:
  std::mt19937_64 engine_;
};

struct random_layout {
  /// A source may repeat and overlap its elements.
  random_layout(dice& random, std::vector<std::size_t> lengths, bool source)
      : shape{std::move(lengths)}, strides(shape.size()) {
    std::vector<std::size_t> order = random.permutation(shape.size());
    if (random.one_in(3)) std::ranges::sort(order, std::greater{});
    const bool dense = random.one_in(3);
    std::size_t reach = 1;
    for (const std::size_t axis : order) {
      std::size_t step =
          dense || !random.one_in(3) ? reach : reach * (1 + random.below(2)) + random.below(3);
      if (source && random.one_in(10)) step = random.below(2);
      reach += step * (shape[axis] - 1);
      strides[axis] = static_cast<std::ptrdiff_t>(step);
      if (!random.one_in(5)) continue;
      offset += step * (shape[axis] - 1);
      strides[axis] = -strides[axis];
    }
    const std::size_t guard = 16 + random.below(3);
    offset += guard;
    storage = reach + 2 * guard;
  }

  /// Where each element is, in row-major order.
  [[nodiscard]] std::vector<std::size_t> places() const {
    std::vector all{offset};
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      std::vector<std::size_t> longer;
      for (const std::size_t outer : all) {
        for (std::size_t i = 0; i < shape[axis]; ++i)
          longer.push_back(outer + i * static_cast<std::size_t>(strides[axis]));
      }
      all = std::move(longer);
    }
    return all;
  }

  template <class T, class Range>
  [[nodiscard]] auto on_host(Range&& range) const {
    return ferry::host_strided<T>(range, shape, strides, offset);
  }
  template <class T, class Range>
  [[nodiscard]] auto on_device(Range&& range) const {
    return ferry::device_strided<T>(range, shape, strides, offset);
  }

  std::vector<std::size_t> shape;
  std::vector<std::ptrdiff_t> strides;
  std::size_t offset = 0;
  std::size_t storage = 0;  ///< It has guard elements at both ends.
};

template <class T>
std::vector<T> counting_from(int first, std::size_t count) {
  std::vector<T> numbers(count);
  for (T& each : numbers) each = static_cast<T>(first++);
  return numbers;
}

template <class Driver>
struct has_no_kernels : Driver {
  using Driver::Driver;
  bool has_kernels() override { return false; }
  bool kernels_reach_pinned_memory() override { return false; }
  bool load(const ferry::detail::builtin_kernel&) override { return false; }
};

}  // namespace test
