#pragma once

#include <ferry/streams/policy.hpp>

#include <cstddef>

namespace ferry::streams {

/// Keeps all work on the engine's own stream. Host copies still overlap with it, except those of
/// `staging::callback` and the async calls, which are part of the stream.
struct single {
  using axis = streams::axis;

  static constexpr std::size_t count() noexcept { return 1; }
  static constexpr std::size_t stream_for(std::size_t) noexcept { return 0; }
};

static_assert(streams_policy<single>);

}  // namespace ferry::streams
