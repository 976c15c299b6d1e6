#pragma once

// What the suites of block pools share.

#include "support/support.hpp"

#include <ferry/blocks.hpp>

#include <numeric>
#include <vector>

namespace test {

/// Two planes of eight blocks of four elements on each side. Host element `i` is `i`, and the
/// device is all zeros.
template <class Backend>
struct small_pools {
  small_pools() { std::iota(host.begin(), host.end(), 0); }

  /// The first element of each block on the device.
  std::vector<int> on_device() {
    const auto all = gpu.to_host(device);
    std::vector<int> firsts;
    for (std::size_t at = 0; at < all.size(); at += 4) firsts.push_back(all[at]);
    return firsts;
  }

  engine<Backend> gpu;
  ferry::pinned_buffer<int> host = gpu.template allocate_pinned<int>(64);
  ferry::device_buffer<int> device = gpu.template zeros<int>(64);
  ferry::host_block_pool<int> spill =
      ferry::blocks(gpu, std::array{host.first(32), host.subspan(32)}, {.length = 4});
  ferry::device_block_pool<int> cache =
      ferry::blocks(gpu, std::array{device.first(32), device.subspan(32)}, {.length = 4});
};

}  // namespace test
