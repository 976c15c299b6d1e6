#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/streams/policy.hpp>

#include <cstddef>
#include <span>

namespace ferry::staging {

/// Units `[first, first + count)` of a transfer, and the slot of staging memory that they use.
struct chunk {
  std::size_t index = 0;
  std::size_t first = 0;
  std::size_t count = 0;
  std::byte* slot = nullptr;  ///< It is aligned to 256 bytes.
  /// The sum of what `pack` returned for the chunk. It is 0 until the chunk is packed.
  std::size_t packed_bytes = 0;
};

/// How threads may share the packing, or the unpacking, of a transfer.
enum class host_order : unsigned char {
  any_pieces,    ///< Any runs of a chunk's units, at the same time.
  whole_chunks,  ///< One call for each chunk. Several chunks may be worked on at the same time.
  in_order,      ///< One call for each chunk, and each after the one before.
};

/// Which streams the device work of a transfer's chunks may go to.
enum class stream_use : unsigned char {
  in_order,    ///< All of it, and any host function, stays on the engine's stream.
  any_order,   ///< The chunks are independent, but gain nothing from several streams.
  concurrent,  ///< They have kernels, which gain from several streams.
  pipelined,   ///< Each has an upload, kernels and a download, for three different streams.
};

/// What a strategy must know to move a transfer.
struct transfer_traits {
  std::size_t units = 0;       ///< A transfer may be cut into chunks between any two units.
  std::size_t unit_bytes = 1;  ///< The most that one unit takes of a slot.
  bool packs = false;          ///< The host fills each slot before the chunk is queued.
  bool unpacks = false;        ///< The host reads each slot when the chunk's device work is done.
  host_order pack_order = host_order::any_pieces;
  host_order unpack_order = host_order::any_pieces;
  stream_use streams = stream_use::in_order;
  std::size_t extra_slot_bytes = 0;  ///< What a slot needs beyond its units.
  std::size_t min_chunk_units = 1;   ///< Only the last chunk may have fewer.
  bool completes = false;            ///< `complete` must be called for each chunk.
  /// If not 0, each chunk has a `follow_up`, and at most this many queued chunks may await it.
  std::size_t follow_ups = 0;
  bool looks_ahead = false;  ///< A follow-up must wait for the next chunk's device work too.
  /// It runs a user's code or has follow-ups, so CUDA host functions cannot move it.
  bool needs_caller = true;
};

/// The host's end of a transfer whose bytes cross the link as they are: memory, or a regular file
/// that is read.
struct host_end {
  std::span<std::byte> memory;  ///< It is empty for a file. An upload must not write it.
  int file = -1;                ///< The file's descriptor.
  std::size_t file_offset = 0;
};

/// Data to move through staging. Each chunk passes these steps in this order, as far as the traits
/// ask for them. `pack` and `unpack` run on any thread. The other steps run on the calling thread,
/// for one chunk after another, and an exception from them comes out of the engine's call.
class transfer {
 public:
  virtual ~transfer() = default;

  /// The size of the transfer, and the steps that it needs.
  [[nodiscard]] const transfer_traits& traits() const noexcept { return traits_; }

  /// Comes once before the first chunk, with the engine's device and the most units of a chunk.
  virtual void begin(const backend::any_device&, std::size_t /*chunk_units*/) {}

  /// Writes units `[first, first + count)` of the transfer to the slot of their chunk. Returns the
  /// number of bytes that it wrote.
  virtual std::size_t pack(const chunk&, std::size_t /*first*/, std::size_t /*count*/) noexcept {
    return 0;
  }

  /// Queues the chunk's device work. The slot stays the chunk's until that work is done.
  virtual void queue(const chunk& part, const streams::chunk_streams& on) = 0;

  /// Queues device work that the host can decide on only when the work of `queue` is done.
  virtual void follow_up(const chunk&, const streams::chunk_streams&) {}

  /// Reads units `[first, first + count)` of the transfer from the slot of their chunk.
  virtual void unpack(const chunk&, std::size_t /*first*/, std::size_t /*count*/) noexcept {}

  /// All device work and unpacking is done, for this chunk and those before it.
  virtual void complete(const chunk&) {}

 protected:
  explicit transfer(const transfer_traits& given) noexcept : traits_{given} {}
  transfer(const transfer&) = default;
  transfer& operator=(const transfer&) = default;

  /// For a transfer that learns its traits after it is made. They are fixed from `begin` on.
  [[nodiscard]] transfer_traits& edit_traits() noexcept { return traits_; }

 private:
  transfer_traits traits_;
};

}  // namespace ferry::staging
