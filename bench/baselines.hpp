#pragma once

// What ferry's flat copies are measured against, other than plain CUDA.

#include "arena.hpp"
#include "report.hpp"

#include <cuda_runtime_api.h>

#include <array>
#include <cstddef>
#include <span>

namespace bench {

/// The link: the fastest pinned copy of so many bytes among `raced` and all earlier ones. A median
/// would fall with the host's load, and flatter what is compared with it.
baseline link_of(way direction, std::size_t bytes, const timing& raced);

/// What a competent engineer would write: one thread that copies through two pinned buffers.
class double_buffer {
 public:
  static double_buffer& get();

  /// It returns when the bytes have arrived.
  void move(way direction, std::span<std::byte> host, std::byte* device);

 private:
  static constexpr std::size_t capacity = 4 * mib;

  struct buffer {
    std::byte* data = nullptr;
    cudaEvent_t crossed = nullptr;
  };

  double_buffer();

  std::array<buffer, 2> buffers_;
};

}  // namespace bench
