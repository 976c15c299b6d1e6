#pragma once

#include <ferry/core/stream_ref.hpp>

#include <concepts>
#include <cstddef>

namespace ferry {
namespace streams {

/// The axis of the policies that decide which streams chunks are spread over.
struct axis {};

/// The most streams that a policy may ask for.
inline constexpr std::size_t max_count = 32;

/// The streams of one chunk. They differ only for a pipelined transfer, whose work on a chunk
/// begins on `upload`, runs its kernels on `stream` and ends on `download`.
struct chunk_streams {
  stream_ref stream = nullptr;
  stream_ref upload = nullptr;
  stream_ref download = nullptr;
};

}  // namespace streams

namespace detail {

template <std::size_t Count>
concept valid_stream_count = Count >= 1 && Count <= streams::max_count;

}  // namespace detail

/// Spreads chunks over `count()` streams, of which number 0 is the engine's own. `stream_for` is
/// below `count()`, and both may be called from several threads. From four streams up, the last two
/// carry the copies, and a chunk's kernels go to `stream_for(chunk) % (count() - 2)`.
template <class Policy>
concept streams_policy = std::same_as<typename Policy::axis, streams::axis> &&
                         requires(const Policy& policy, std::size_t chunk) {
                           { policy.count() } -> std::convertible_to<std::size_t>;
                           { policy.stream_for(chunk) } -> std::convertible_to<std::size_t>;
                         };

}  // namespace ferry
