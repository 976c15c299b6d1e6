#pragma once

#include <ferry/backend/detail/pattern.hpp>
#include <ferry/core/stream_ref.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>
#include <ferry/pipeline/detail/host_function.hpp>
#include <ferry/pipeline/detail/job_rules.hpp>
#include <ferry/pipeline/detail/scratch_pool.hpp>

#include <cstddef>
#include <span>

namespace ferry::detail {

/// What a stage or a chunk function needs to queue work on one chunk.
struct chunk_frame {
  engine_state& engine;
  scratch_pool& pool;
  stream_scratch& scratch;
  failure_latch& failure;
  stream_ref stream;
  element_range own;     ///< The elements that the chunk writes.
  element_range shown;   ///< The elements that it reads: `own`, and the halos.
  std::size_t length;    ///< The length of the whole inputs, or `shown.end` if that is unknown.
  std::size_t largest;   ///< The size of the largest `own` in the job.
  std::size_t capacity;  ///< The size of the largest `shown`. A resizing stage updates it.
  std::size_t stream_index;
  std::size_t stream_count;
  std::span<const endpoint> inputs;
  std::span<const endpoint> outputs;
  std::size_t* kept = nullptr;  ///< The output count on the device, if it varies.

  /// Device memory for this chunk's work alone.
  std::byte* take(std::size_t bytes) { return pool.take(engine, scratch, bytes); }

  /// The same for `count` elements.
  template <class T>
  T* take_array(std::size_t count) {
    static_assert(alignof(T) <= device_alignment);
    return reinterpret_cast<T*>(take(checked_bytes("run", count, sizeof(T))));
  }

  /// Temporary storage for CUB. It is a fixed upper bound, so every backend takes the same bytes.
  template <class T>
  std::span<std::byte> take_cub_storage() {
    const std::size_t bytes = capacity / 4 + 16 * kib * (sizeof(T) + alignof(T));
    return {take(bytes), bytes};
  }

  /// Queues setting a count in device memory.
  void set(std::size_t* remote, std::size_t count) const {
    queue_pattern(engine.device, stream, untyped(remote), sizeof count,
                  std::as_bytes(std::span{&count, 1}));
  }
};

}  // namespace ferry::detail
