#pragma once

// What the suites of batches share.

#include "support/support.hpp"

#include <array>
#include <cstddef>

namespace test {

inline constexpr std::array all_routes{ferry::route::automatic, ferry::route::copy_engine,
                                       ferry::route::kernel};

/// A driver that cannot load ferry's kernels.
template <class Driver>
struct lacks_kernels : Driver {
  using Driver::Driver;
  using Driver::move;
  bool kernels_reach_pinned_memory() override { return false; }
  void move(ferry::stream_ref, const ferry::detail::descriptor_table&,
            const ferry::launch_shape&) override {
    throw ferry::error{ferry::errc::backend_failure, "a kernel was launched"};
  }
};

template <class Engine, class Batch>
void submit_and_wait(Engine& gpu, const Batch& batch, bool async,
                     ferry::route way = ferry::route::automatic) {
  async ? gpu.submit_async(batch, {.route = way}).wait() : gpu.submit(batch, {.route = way});
}

}  // namespace test
