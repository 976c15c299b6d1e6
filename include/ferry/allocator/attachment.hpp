#pragma once

#include <ferry/backend/gpu.hpp>
#include <ferry/backend/handles.hpp>

#include <optional>

namespace ferry::detail {

/// The base of ferry's own allocators: the device that they draw on. An engine attaches them to
/// its own. Used alone, they take the GPU of the first stream they see.
class attachment {
 public:
  friend void attach(attachment& allocator, const driver_ptr& to) noexcept {
    allocator.driver_ = to;
  }

 protected:
  const driver_ptr& attached(stream_ref stream) {
    if (!driver_) driver_ = backend::gpu::open(std::nullopt, stream);
    check_backend(*driver_, backend_of(stream), "the stream");
    return driver_;
  }

  [[nodiscard]] driver& attached() const noexcept { return *driver_; }

  static void check_alignment(std::size_t alignment) {
    if (alignment > device_alignment) {
      fail(errc::invalid_argument, "an alignment of ", alignment, " bytes is over the limit of ",
           device_alignment);
    }
  }

 private:
  driver_ptr driver_;
};

}  // namespace ferry::detail
