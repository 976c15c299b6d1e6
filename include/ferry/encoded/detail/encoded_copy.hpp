#pragma once

// Copies between plain device memory and stored blocks, in either direction.

#include <ferry/encoded/detail/encoded_bytes.hpp>
#include <ferry/engine/detail/engine_transfer.hpp>
#include <ferry/engine/detail/link_scratch.hpp>
#include <ferry/staging/detail/residence.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// Whether the device can run that kernel on that pinned memory. It loads the kernel.
inline bool runs_on(driver& device, const builtin_kernel& kernel, const void* pinned) {
  return device.kernels_reach_pinned_memory() && device.locate(pinned).same_address &&
         device.load(kernel);
}

/// Refuses a buffer that is dead or of another backend. True if the device can decode `range`.
inline bool check_encoded(engine_state& engine, const encoded_bytes& range) {
  check_alive(range.stored.from);
  check_backend(engine.device, range.stored.backend, "the encoded buffer");
  return range.raw() != nullptr ||
         runs_on(engine.device, range.stored.codec->decode, range.stored.data);
}

inline void launch_codec(driver& device, stream_ref stream, const builtin_kernel& kernel,
                         codec_descriptor all, std::size_t most_thread_blocks = INT32_MAX) {
  device.run(stream, kernel,
             {.grid = std::min(all.blocks(), most_thread_blocks), .block = codec_threads},
             std::as_writable_bytes(std::span{&all, 1}));
}

/// Queues decoding `range` to `plain` going up, or encoding it from there going down. Raw blocks
/// need no kernel. Others pass through `scratch`, which has `link_bytes()`. Without that, the
/// kernel itself uses the link.
inline void queue_encoded(driver& device, stream_ref stream, direction way,
                          const encoded_bytes& range, std::byte* plain, std::byte* scratch) {
  if (std::byte* const raw = range.raw()) {
    copy_across(device, stream, way, raw, plain, range.size);
    return;
  }
  const any_codec& codec = *range.stored.codec;
  const builtin_kernel& kernel = way == direction::up ? codec.decode : codec.encode;
  const codec_descriptor pinned = range.descriptor(plain);
  const std::size_t bytes = range.stored_bytes();
  if (scratch == nullptr) {
    // A thread block spends half its time on other steps, so 1 MiB of blocks fills the link.
    launch_codec(device, stream, kernel, pinned, divide_up(mib, bytes / range.blocks()));
    return;
  }
  codec_descriptor near = pinned;
  near.stored = scratch;
  near.offsets = reinterpret_cast<const std::uint64_t*>(scratch + bytes);
  device.copy(stream, pinned.offsets, scratch + bytes, range.table_bytes());
  if (way == direction::up) device.copy(stream, pinned.stored, scratch, bytes);
  launch_codec(device, stream, kernel, near);
  if (way == direction::down) device.copy(stream, scratch, pinned.stored, bytes);
}

/// A whole call's copy. The copy engine is faster than a kernel and holds no multiprocessor, so a
/// long copy goes chunk by chunk through device scratch, unless there can be none.
class encoded_copy {
 public:
  /// Call it with the streams not forked. They are to be joined before `release`.
  void queue(const engine_transfer& work, direction way, const encoded_bytes& range,
             std::byte* plain) {
    engine_state& engine = work.engine;
    const std::size_t all = range.link_bytes();
    if (all <= least_chunk || engine.capturing() || range.raw() != nullptr) {
      queue_encoded(engine.device, engine.stream, way, range, plain, nullptr);
      return;
    }
    const std::size_t chunk_bytes = std::clamp(all / 4, least_chunk, 8 * mib);
    scratch_.allocate(work, chunk_bytes, true, true);
    engine.streams.fork(fork_for::kernels);
    for (std::size_t done = 0, index = 0; done < range.size; ++index) {
      const encoded_bytes chunk = front_of(range.part(done, range.size - done), chunk_bytes);
      const stream_ref stream = engine.streams.streams_for(index).stream;
      queue_encoded(engine.device, stream, way, chunk, plain + done, scratch_.next(engine, stream));
      done += chunk.size;
    }
  }

  void release() noexcept { scratch_.release(); }

 private:
  static constexpr std::size_t least_chunk = mib;

  /// The most of `range` that takes at most so many bytes of the link, to the end of a block.
  static encoded_bytes front_of(const encoded_bytes& range, std::size_t link_bytes) noexcept {
    const auto with_blocks = [&](std::size_t count) {
      return range.part(
          0, std::min(range.size, count * plain_block_bytes - range.first % plain_block_bytes));
    };
    std::size_t fitting = 1;
    for (std::size_t too_many = range.blocks() + 1; too_many - fitting > 1;) {
      const std::size_t middle = (fitting + too_many) / 2;
      (with_blocks(middle).link_bytes() <= link_bytes ? fitting : too_many) = middle;
    }
    return with_blocks(fitting);
  }

  link_scratch scratch_;
};

}  // namespace ferry::detail
