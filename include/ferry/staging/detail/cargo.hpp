#pragma once

#include <ferry/backend/detail/observer.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/host_pages.hpp>
#include <ferry/staging/detail/workers.hpp>
#include <ferry/streams/detail/stream_pool.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace ferry::detail {

/// A run of a cargo's units, and the slot of staging memory that it passes through.
struct chunk {
  std::size_t first = 0;
  std::size_t count = 0;
  std::byte* slot = nullptr;
  std::size_t index = 0;
  bool packed_when_sent = false;  ///< Not so where a host function packs it later.
};

/// Whether a cargo's chunks may go to different streams.
enum class lane_use : unsigned char {
  forbidden,  ///< Their device work must keep its order.
  allowed,
  wanted,     ///< Their kernels gain from overlapping.
  pipelined,  ///< Each has an upload, kernels and a download, which use all streams of its lane.
};

/// What a cargo asks of the calling thread, beyond sending its chunks. Host functions can do none
/// of it, so such a cargo always goes by the conveyor, on ordinary memory if need be.
struct escort {
  bool present = false;
  bool watches = false;  ///< Each chunk is waited for and closed, even with nothing to unpack.
  bool packs_in_turn = false;  ///< One chunk at a time, in order and in one piece.
  bool unpacks_in_turn = false;
  /// If not 0, each chunk has a follow-up, and at most so many are sent and still await theirs.
  std::size_t open_follow_ups = 0;
  bool looks_ahead = false;  ///< A follow-up waits for what the next chunk sent, too.
};

/// Something to move through staging, as a row of equal units that may be cut anywhere.
/// Each chunk is packed by the host, sent through the device, then unpacked by the host.
///
/// `pack` and `unpack` do units `[first, first + count)` of a chunk, on any thread. Without an
/// escort that may be the driver's, so they only copy memory.
class cargo {
 public:
  virtual ~cargo() = default;

  virtual void pack(const chunk&, std::size_t /*first*/, std::size_t /*count*/) const noexcept {}
  virtual void send(const chunk& part, lane on) = 0;
  /// More device work, which the host can queue only once what `send` queued is done.
  virtual void follow_up(const chunk&, lane) {}
  virtual void unpack(const chunk&, std::size_t /*first*/, std::size_t /*count*/) const noexcept {}
  /// The chunk is finished, as are all before it. Only a watching escort is told.
  virtual void close(const chunk&) {}
  /// Whether a dry run must go through it, since the host would see the difference.
  [[nodiscard]] virtual bool shows_when_dry() const noexcept { return unpacks && !fresh_pages; }

  std::size_t units = 0;
  std::size_t unit_bytes = 1;  ///< What a unit takes of a slot.
  bool packs = false;
  bool unpacks = false;
  lane_use lanes_are = lane_use::allowed;
  std::size_t spill_bytes = 0;  ///< What a slot needs beyond its units.
  bool fresh_pages = false;     ///< It unpacks to zeroed pages that nothing has touched.
  std::size_t min_chunk_units = 1;
  std::size_t max_piece_bytes = 256 * kib;  ///< What a thread takes at a time.
  /// On most hosts more would only use the CPU. They join in if these fall behind.
  std::size_t enough_threads = SIZE_MAX;
  bool may_pass_the_queue = false;  ///< From ordinary memory, it needs no copy engine.
  escort caller;
};

/// The threads that are worth waking to copy so much.
constexpr std::size_t helpers_for(std::size_t bytes) noexcept { return bytes / (96 * kib); }

/// How a cargo is cut: into chunks for the device, and those into pieces for threads. Pure.
class cut {
 public:
  cut() = default;

  cut(const cargo& load, std::size_t chunk_bytes) noexcept : units_{load.units} {
    // Threads that fault the same huge page each clear one, and all but one throw theirs away.
    const std::size_t piece_bytes =
        load.fresh_pages ? huge_page_bytes
                         : std::min(std::max(chunk_bytes / 16, 32 * kib), load.max_piece_bytes);
    chunk_units_ = std::min(std::max(chunk_bytes / load.unit_bytes, load.min_chunk_units), units_);
    chunks_ = divide_up(units_, chunk_units_);
    piece_units_ = std::max<std::size_t>(1, piece_bytes / load.unit_bytes);
    const std::size_t staged_bytes = load.packs || load.unpacks ? load.unit_bytes : 0;
    slot_bytes_ = round_up(std::max<std::size_t>(1, chunk_units_ * staged_bytes + load.spill_bytes),
                           device_alignment);
    most_helpers_ = helpers_for(units_ * staged_bytes);
    helpers_ = std::min(most_helpers_, load.enough_threads - 1);
  }

  [[nodiscard]] std::size_t chunks() const noexcept { return chunks_; }
  [[nodiscard]] std::size_t chunk_units() const noexcept { return chunk_units_; }
  [[nodiscard]] std::size_t piece_units() const noexcept { return piece_units_; }
  [[nodiscard]] std::size_t slot_bytes() const noexcept { return slot_bytes_; }

  [[nodiscard]] std::size_t helpers() const noexcept { return helpers_; }
  /// On a host that turns out slower than the link.
  [[nodiscard]] std::size_t most_helpers() const noexcept { return most_helpers_; }

  [[nodiscard]] chunk at(std::size_t index, std::byte* slot) const noexcept {
    const std::size_t first = index * chunk_units_;
    return {first, std::min(chunk_units_, units_ - first), slot, index};
  }

 private:
  std::size_t units_ = 0;
  std::size_t chunks_ = 0;
  std::size_t chunk_units_ = 1;
  std::size_t piece_units_ = 1;
  std::size_t slot_bytes_ = 0;
  std::size_t helpers_ = 0;
  std::size_t most_helpers_ = 0;
};

/// Packing or unpacking one chunk, as a job for the workers.
class handling final : public job {
 public:
  enum class step : bool { pack, unpack };

  static constexpr access to_slot(step action) noexcept {
    return action == step::pack ? access::write : access::read;
  }

  /// Starts the work. If nobody would help, it is done on return.
  void begin(workers& crew, const cargo& load, step action, const chunk& part,
             const cut& sizes) noexcept {
    cargo_ = &load;
    action_ = action;
    chunk_ = part;
    const bool in_turn =
        action == step::pack ? load.caller.packs_in_turn : load.caller.unpacks_in_turn;
    piece_units_ = in_turn || sizes.helpers() == 0 ? part.count : sizes.piece_units();
    if (sizes.helpers() == 0) {
      run(0);
    } else {
      crew.post(*this, divide_up(part.count, piece_units_), sizes.helpers());
    }
  }

 private:
  void run(std::size_t piece) noexcept override {
    const std::size_t offset = piece * piece_units_;
    (cargo_->*(action_ == step::pack ? &cargo::pack : &cargo::unpack))(
        chunk_, chunk_.first + offset, std::min(piece_units_, chunk_.count - offset));
  }

  const cargo* cargo_ = nullptr;
  step action_ = step::pack;
  chunk chunk_;
  std::size_t piece_units_ = 1;
};

}  // namespace ferry::detail
