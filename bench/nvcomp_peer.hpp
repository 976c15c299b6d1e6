#pragma once

#include "report.hpp"

#include <cstddef>
#include <optional>
#include <span>

namespace bench {

struct packed_baseline {
  baseline fastest;
  std::size_t stored_bytes;
};

/// The fastest of nvCOMP's codecs for numbers at bringing `plain` to the arena's device memory,
/// from compressed pinned memory. It overwrites both. There is none if the benchmark lacks nvCOMP.
std::optional<packed_baseline> race_nvcomp(std::span<const std::byte> plain,
                                           std::size_t element_bytes);

}  // namespace bench
