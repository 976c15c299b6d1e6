#pragma once

#include <ferry/engine/detail/buffers.hpp>
#include <ferry/engine/detail/engine_transfer.hpp>
#include <ferry/memory/device_buffer.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace ferry::detail {

/// Device memory that holds a chunk between the link and a kernel. Chunks use two places in turn,
/// so that one can cross the link while the kernel works on the other.
class link_scratch {
 public:
  /// Call it before the streams are forked. If the scratch is `optional`, a lack of device memory
  /// leaves it empty. So does an allocator that is not ordered by streams, in an async call, since
  /// freeing an earlier call's scratch could wait for the whole device.
  void allocate(const engine_transfer& work, std::size_t chunk_bytes, bool several_chunks,
                bool optional) {
    engine_state& engine = work.engine;
    if (optional && work.async && engine.shared->memory->reuses() == reuse::when_done) return;
    place_bytes_ = round_up(chunk_bytes, device_alignment);
    places_ = several_chunks ? users_.size() : 1;
    try {
      buffer_ = new_buffer<std::byte>(engine, places_ * place_bytes_);
    } catch (const error& failure) {
      if (!optional || failure.code() != errc::out_of_memory) throw;
    }
  }

  /// The place of the next chunk, whose work goes to `stream`. It is null if there is no scratch.
  std::byte* next(engine_state& engine, stream_ref stream) {
    if (buffer_.empty()) return nullptr;
    const std::size_t place = chunks_++ % places_;
    if (const auto& last = users_[place]) engine.streams.order(*last, stream);
    users_[place] = stream;
    return tracked_view(buffer_).data() + place * place_bytes_;
  }

  /// Call it once the engine's stream follows all chunks.
  void release() noexcept { buffer_ = {}; }

 private:
  device_buffer<std::byte> buffer_;
  std::size_t place_bytes_ = 0;
  std::size_t places_ = 1;
  std::size_t chunks_ = 0;
  std::array<std::optional<stream_ref>, 2> users_;
};

}  // namespace ferry::detail
