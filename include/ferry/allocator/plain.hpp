#pragma once

#include <ferry/allocator/detail/attachment.hpp>
#include <ferry/allocator/policy.hpp>

#include <cstddef>

namespace ferry::allocator {

/// `cudaMalloc` and `cudaFree`. It keeps nothing, and each free waits for the whole device.
class plain : public detail::attachment {
 public:
  using axis = allocator::axis;

  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    check_alignment(alignment);
    return attached(stream)->allocate(bytes);
  }

  void deallocate(stream_ref, void* data, std::size_t, std::size_t) noexcept {
    attached().free(data);
  }
};

static_assert(allocator_policy<plain>);

}  // namespace ferry::allocator
