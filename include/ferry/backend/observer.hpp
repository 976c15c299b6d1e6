#pragma once

#include <ferry/core/stream_ref.hpp>

#include <cstddef>
#include <optional>

namespace ferry::detail {

enum class access : bool { read, write };

/// Is told what a checker cannot see in the driver's calls. Only a checked driver has one.
class observer {
 public:
  virtual ~observer() = default;

  /// This thread is in a call of the engine that works on `stream`, until it leaves the driver.
  virtual void begin_call(stream_ref stream) noexcept = 0;

  /// The running task, or else the host, touches these bytes now.
  virtual void touch(const void* data, std::size_t bytes, access kind) noexcept = 0;
  /// They are on loan until the host knows that `stream` has come this far.
  virtual void borrow(stream_ref stream, const void* data, std::size_t bytes,
                      access kind) noexcept = 0;

  // A buffer's life: it is its user's from a point in a stream, until the user destroys it. Later
  // the allocator has it back, from a point in a stream or at once.
  virtual void allocate(stream_ref stream, void* data, std::size_t bytes) noexcept = 0;
  virtual void destroy(const void* data, std::size_t bytes) noexcept = 0;
  virtual void deallocate(std::optional<stream_ref> stream, const void* data,
                          std::size_t bytes) noexcept = 0;
};

}  // namespace ferry::detail
