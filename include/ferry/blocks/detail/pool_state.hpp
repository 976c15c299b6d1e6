#pragma once

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/core/stream_ref.hpp>
#include <ferry/memory/detail/allocation.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

namespace ferry::detail {

/// Equal blocks at equal distances: one plane, wherever it starts.
struct plane_shape {
  /// From the start of the first block to the end of the last.
  [[nodiscard]] std::size_t reach() const noexcept {
    return blocks == 0 ? 0 : (blocks - 1) * stride + block_bytes;
  }

  std::size_t blocks = 0;
  std::size_t block_bytes = 0;
  std::size_t stride = 0;
};

/// How the device reaches host memory. Each value promises more than the one before it.
enum class host_access : unsigned char {
  pageable,  ///< Not all of it is pinned.
  remapped,  ///< It is pinned, but a kernel would need other addresses.
  pieces,    ///< A kernel can use it, but a plane has several registrations.
  whole,
};

/// What a block pool, its copies and its selections share. Any thread may use it.
struct pool_state {
  struct plane {
    std::byte* data;
    origin from;  ///< The device buffer or pinned buffer that holds it, if ferry knows one.
  };

  /// Keeps memory that a graph writes for as long as the pool lives.
  void keep(const std::shared_ptr<void>& memory) const {
    const std::lock_guard lock{mutex};
    if (std::find(kept.begin(), kept.end(), memory) == kept.end()) kept.push_back(memory);
  }

  std::vector<plane> planes;
  plane_shape shape;
  bool on_device = false;
  bool said_pinned = false;
  backend_id backend = backend_id::gpu;

  /// Four times the `unpin_count` at which all planes were last found pinned, plus their
  /// `host_access`. So a call need not ask the driver about each plane.
  mutable std::atomic<std::uint64_t> known_access{0};

  mutable std::mutex mutex;
  mutable std::vector<std::shared_ptr<void>> kept;
};

}  // namespace ferry::detail
