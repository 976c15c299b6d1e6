// The README's program, on the engine with the simplest policy of each axis.

#include <ferry/ferry.hpp>

#include <algorithm>
#include <vector>

int main() {  // NOLINT(bugprone-exception-escape): it is the README's program
  const std::vector<float> host(1 << 26, 1.5F);

  ferry::basic_engine<ferry::staging::direct, ferry::streams::single, ferry::fusion::none,
                      ferry::allocator::plain, ferry::executor::caller>
      gpu;
  const ferry::device_buffer<float> device = gpu.to_device(host);
  const ferry::host_buffer<float> back = gpu.to_host(device);

  return std::ranges::equal(host, back) ? 0 : 1;
}
