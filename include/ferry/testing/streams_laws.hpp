#pragma once

// The laws of a streams policy, for any test framework.

#include <ferry/core/error.hpp>
#include <ferry/streams/policy.hpp>

#include <cstddef>
#include <string>

namespace ferry::testing {

/// Asks `policy` about the first `chunks` chunks of a job, and about some far later ones. Returns
/// the first law of `streams_policy` that it breaks, or an empty string.
template <streams_policy Policy>
[[nodiscard]] std::string broken_streams_law(const Policy& policy, std::size_t chunks = 10'000) {
  const std::size_t count = policy.count();
  if (count == 0 || count > streams::max_count)
    return detail::join("it asks for ", count, " streams, not 1 to ", streams::max_count);
  for (const std::size_t first :
       {std::size_t{0}, (std::size_t{1} << 31) - 8, (std::size_t{1} << 32) - 8}) {
    for (std::size_t chunk = first; chunk < first + chunks; ++chunk) {
      if (const std::size_t chosen = policy.stream_for(chunk); chosen >= count) {
        return detail::join("it chose stream ", chosen, " of ", count, " (chunk ", chunk, ")");
      }
      if (policy.count() != count) return "its count changed";
    }
  }
  return {};
}

}  // namespace ferry::testing
