// An engine that the host compiler made goes to code that nvcc compiled. A buffer and an error come
// back. With an argument it runs on the GPU, and without one on the host backend.

#include "stage.hpp"

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <vector>

namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error{what};
}

template <ferry::transfer_engine Engine>
void share(Engine gpu) {
  std::vector<int> numbers(1 << 20);
  std::iota(numbers.begin(), numbers.end(), 0);
  std::vector<int> copy(numbers.size());

  const ferry::device_buffer<int> result = doubled(gpu, numbers, copy);
  require(std::ranges::equal(copy, numbers, {}, {}, [](int x) { return 2 * x; }), "wrong values");
  require(std::ranges::equal(gpu.to_host(result), copy), "a wrong buffer");
  require(gpu.stats().download.requested_bytes == 2 * result.size_bytes(), "wrong counts");

  std::optional<ferry::errc> refusal;
  try {
    doubled(gpu, numbers, {});
  } catch (const ferry::error& failure) {
    refusal = failure.code();
  }
  require(refusal == ferry::errc::out_of_range, "a short destination was not refused");
}

}  // namespace

int main(int argc, char**) try {
  if (argc > 1) {
    share(ferry::engine{});
  } else {
    share(host_engine{});
  }
  std::puts("the job is right");
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
