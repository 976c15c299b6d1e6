#pragma once

#include <ferry/allocator/detail/lazy_device.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/backend/attachable.hpp>
#include <ferry/core/options.hpp>

#include <cstddef>

namespace ferry::allocator {

/// `cudaMalloc` and `cudaFree`. It keeps nothing, and each free waits for the whole device.
class plain {
 public:
  using axis = allocator::axis;

  /// Without this call it uses the GPU of the first stream that it sees.
  void attach(const backend::any_device& device, const options&) noexcept { device_.set(device); }

  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    return device_.for_request(stream, alignment).allocate(bytes);
  }

  void deallocate(stream_ref, void* data, std::size_t, std::size_t) noexcept {
    device_.get().free(data);
  }

 private:
  friend void attach_base(plain& self, const backend::any_device& device, const options& sizes) {
    self.attach(device, sizes);
  }

  detail::lazy_device device_;
};

static_assert(allocator_policy<plain> && attachable<plain>);

}  // namespace ferry::allocator
