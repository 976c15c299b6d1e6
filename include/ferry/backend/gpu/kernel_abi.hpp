#pragma once

// What the host and ferry's own kernels (kernels.cu) agree on.

#include <cstddef>

namespace ferry::detail {

inline constexpr unsigned kernel_block_threads = 256;

/// The bytes that a thread moves at once.
inline constexpr unsigned word_bytes = 16;

struct fill_pattern {
  std::byte bytes[256];  // NOLINT(modernize-avoid-c-arrays): device code indexes it
  unsigned size;
};

}  // namespace ferry::detail
