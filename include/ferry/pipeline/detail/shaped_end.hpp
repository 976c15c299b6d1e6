#pragma once

#include <ferry/engine/detail/engine_transfer.hpp>
#include <ferry/pipeline/detail/storage.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/detail/residence.hpp>

#include <cstddef>
#include <optional>
#include <span>

namespace ferry::detail {

/// An end of a chunked job that is pitched, strided, converted or encoded. Chunks see its elements
/// packed, in row-major order.
class shaped_end {
 public:
  shaped_end() = default;
  shaped_end(const shaped_end&) = delete;
  shaped_end& operator=(const shaped_end&) = delete;
  virtual ~shaped_end() = default;

  /// For an end that is encoded or on the device: refuses what the device cannot do.
  virtual void prepare(engine_state& engine) = 0;

  /// Any threads may call these two. They throw only for a file or a user's function.
  virtual void pack(std::size_t first, std::size_t count, std::byte* slot, copy_routine copy) = 0;
  virtual void unpack(std::size_t /*first*/, std::size_t /*count*/, std::byte* /*slot*/,
                      copy_routine) {}

  /// For an end that is not staged: queues the copy to or from packed device memory.
  virtual void queue(driver& device, stream_ref stream, std::size_t first, std::size_t count,
                     std::byte* packed) = 0;

  virtual void observe(const engine_state&, host_use) const noexcept {}

  /// Throws if an integer did not fit its conversion on the host.
  virtual void check_conversions() const {}

  std::span<std::byte> reach;    ///< From its lowest byte to its highest, if it is memory.
  std::size_t stored_bytes = 0;  ///< An element's size before any conversion.
  bool has_long_rows = false;    ///< The copy engine moves it well, if it is pinned.
  std::size_t link_bytes = 0;    ///< The bytes that cross the link, if the device decodes it.
  std::optional<storage_layout> storage;
};

}  // namespace ferry::detail
