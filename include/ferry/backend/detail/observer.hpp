#pragma once

// The one hook between the library and the race checker.

#include <ferry/core/stream_ref.hpp>

#include <cstddef>
#include <optional>

namespace ferry::detail {

enum class access : bool { read, write };

/// Something that the race checker cannot see in the calls of the driver.
struct observation {
  enum class kind : unsigned char {
    call,        ///< This thread begins a call of the engine that works on `stream`.
    touch,       ///< The running task, or else the host, reads or writes the bytes now.
    borrow,      ///< An async call uses the bytes until the host has waited for this point.
    allocate,    ///< The bytes belong to a new buffer from this point in `stream`.
    destroy,     ///< The user destroys that buffer.
    deallocate,  ///< The allocator has the bytes back, from this point in `stream` or at once.
    past_halo,   ///< The running task is a stencil that has read past its halo.
  };

  kind what;
  std::optional<stream_ref> stream = std::nullopt;
  const void* data = nullptr;
  std::size_t bytes = 0;
  access use = access::write;
};

class observer {
 public:
  virtual ~observer() = default;
  virtual void observe(const observation& seen) noexcept = 0;
};

}  // namespace ferry::detail
