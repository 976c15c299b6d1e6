#pragma once

#include <ferry/core/detail/because.hpp>
#include <ferry/engine/launch.hpp>
#include <ferry/memory/device_ptr.hpp>
#include <ferry/memory/device_span.hpp>
#include <ferry/pipeline/detail/chunk_frame.hpp>

#include <cstddef>
#include <utility>

namespace ferry::detail {

/// The elements of a chunk, in the input of the function that gets it.
struct chunk_extent {
  element_range own;
  element_range shown;
  std::size_t largest;  ///< The size of the largest `own` in the job.
};

/// One chunk of `for_each_chunk` or of a `call` stage. Its views are for work that is queued on
/// `stream` before the function returns. `In` and `Out` are tuples.
template <class Backend, class In, class Out>
class chunk_view {
 public:
  chunk_view(chunk_frame& frame, In inputs, Out outputs, const chunk_extent& extent,
             std::size_t* count)
      : in{std::move(inputs)},
        out{std::move(outputs)},
        offset{extent.own.begin},
        size{extent.own.size()},
        before{extent.own.begin - extent.shown.begin},
        max_size{extent.largest},
        stream{frame.stream},
        stream_index{frame.stream_index},
        stream_count{frame.stream_count},
        kept{count},
        frame_{frame} {}

  chunk_view(const chunk_view&) = delete;
  chunk_view& operator=(const chunk_view&) = delete;

  /// Device memory for this chunk alone, aligned to 256 bytes. Each call gives a new buffer.
  [[nodiscard]] device_span<std::byte> scratch(any_size bytes) const {
    return {trusted_t{}, frame_.take_array<std::byte>(bytes), bytes, {}};
  }

  /// Queues setting `*kept` to a count that the host knows. Throws `errc::invalid_argument` unless
  /// the outputs are `varying`.
  void keep(any_size count) const {
    if (!kept) fail(errc::invalid_argument, "chunk.keep needs chunk_options::varying");
    frame_.set(frame_.kept, count);
  }

  /// As the engine's `launch`, on `stream`.
  template <class Kernel, class... Arguments>
    requires launchable_on<Kernel*, Backend, Arguments...>
  void launch(Kernel* kernel, const launch_shape& shape, Arguments&&... arguments) const {
    queue_kernel(frame_.engine, stream, kernel, shape, arguments...);
  }

  // clang-format off
  template <class K, class... A, class Why = why_no_launch<Backend, K*, A...>> requires(!accepted<Why>)
  void launch(K*, const launch_shape&, A&&...) const = delete;
  // clang-format on

  const In in;  ///< The inputs, with their halos.
  const Out out;
  const std::size_t offset;    ///< The place of the chunk's first element in the whole inputs.
  const std::size_t size;      ///< Its elements, without halos.
  const std::size_t before;    ///< The halo elements that come before them in `in`.
  const std::size_t max_size;  ///< No chunk of this call has a larger `size`.
  const stream_ref stream;
  /// Less than `stream_count`. The work of two chunks with the same index never overlaps.
  const std::size_t stream_index;
  const std::size_t stream_count;
  /// With varying outputs, where the work leaves the number of elements that it wrote to each.
  const device_ptr<std::size_t> kept;

 private:
  chunk_frame& frame_;
};

}  // namespace ferry::detail
