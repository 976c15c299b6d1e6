#pragma once

#include <ferry/streams/policy.hpp>

#include <cstddef>

namespace ferry::streams {

/// Deals chunks to `Count` streams in turn, so that uploads, kernels and downloads overlap. From
/// four streams up, the last two carry the copies and the others the kernels.
template <std::size_t Count = 4>
  requires detail::valid_stream_count<Count>
struct round_robin {
  using axis = streams::axis;

  static constexpr std::size_t count() noexcept { return Count; }
  static constexpr std::size_t stream_for(std::size_t chunk) noexcept { return chunk % Count; }
};

static_assert(streams_policy<round_robin<>>);

}  // namespace ferry::streams
