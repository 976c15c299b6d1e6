#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>

namespace ferry::detail {

/// Fills `to` with `pattern` over and over, starting `phase` bytes into it.
inline void repeat_pattern(std::span<const std::byte> pattern, std::size_t phase,
                           std::span<std::byte> to) noexcept {
  std::size_t done = std::min(pattern.size(), to.size());
  for (std::size_t i = 0; i < done; ++i) to[i] = pattern[(phase + i) % pattern.size()];
  while (done < to.size()) {
    const std::size_t more = std::min(done, to.size() - done);
    std::memcpy(to.data() + done, to.data(), more);
    done += more;
  }
}

}  // namespace ferry::detail
