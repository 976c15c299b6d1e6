#pragma once

#include <ferry/backend/detail/handles.hpp>
#include <ferry/backend/gpu.hpp>

#include <cstddef>
#include <optional>

namespace ferry::detail {

/// The base of ferry's own allocators: the device that they draw on. An engine attaches them to
/// its own. Used alone, they take the GPU of the first stream they see.
class attachment {
 public:
  friend void attach(attachment& allocator, const driver_ptr& to, std::size_t budget) noexcept {
    allocator.budget_ = budget;
    allocator.driver_ = to;
  }

 protected:
  const driver_ptr& attached(const std::optional<stream_ref>& stream) {
    if (!driver_) driver_ = backend::gpu::open(std::nullopt, stream);
    if (stream) check_stream(*driver_, *stream);
    return driver_;
  }

  [[nodiscard]] driver& attached() const noexcept { return *driver_; }

  /// The engine's `device_budget`.
  [[nodiscard]] std::size_t budget() const noexcept { return budget_; }

  static void check_alignment(std::size_t alignment) {
    if (alignment > device_alignment) {
      fail(errc::invalid_argument, "an alignment of ", alignment, " bytes is over the limit of ",
           device_alignment);
    }
  }

 private:
  driver_ptr driver_;
  std::size_t budget_ = 0;
};

class reuse_event_map;

/// The base of an allocator that only keeps books on its memory, and so may have a block back while
/// work on it is still queued anywhere. The memory_manager makes the next user wait.
struct reuses_at_once {
  using reuse_event_store = reuse_event_map;
};

}  // namespace ferry::detail
