#include <ferry/core.hpp>

#include <algorithm>
#include <vector>

int main() {
  const std::vector<float> host(1 << 26, 1.5F);  // ordinary memory

  ferry::engine gpu;
  const ferry::device_buffer<float> device = gpu.to_device(host);
  const ferry::host_buffer<float> back = gpu.to_host(device);

  return std::ranges::equal(host, back) ? 0 : 1;
}
