// examples/first.cpp, with Thrust in ferry's place: the baseline of the compile row.

#include <thrust/device_vector.h>

#include <algorithm>
#include <vector>

int main() {  // NOLINT(bugprone-exception-escape)
  const std::vector<float> host(1 << 26, 1.5F);

  const thrust::device_vector<float> device(host.begin(), host.end());
  std::vector<float> back(device.size());
  thrust::copy(device.begin(), device.end(), back.begin());

  return std::ranges::equal(host, back) ? 0 : 1;
}
