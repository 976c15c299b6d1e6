#pragma once

#include <ferry/allocator/attachment.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/backend/handles.hpp>

#include <cstddef>

namespace ferry::allocator {

/// A stream-ordered pool of its own: neither call waits, and the device's default pool is left
/// alone. It keeps freed memory until `trim()`.
class pooled : public detail::attachment {
 public:
  using axis = allocator::axis;
  static constexpr bool stream_ordered = true;

  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    check_alignment(alignment);
    const detail::driver_ptr& device = attached(stream);
    if (!pool_) pool_ = {device, device->create_pool()};
    return device->allocate(pool_.get(), stream, bytes);
  }

  void deallocate(stream_ref stream, void* data, std::size_t, std::size_t) noexcept {
    attached().free(pool_.get(), stream, data);
  }

  void trim() {
    if (pool_) attached().trim(pool_.get());
  }

 private:
  detail::owned_pool pool_;
};

static_assert(allocator_policy<pooled>);

}  // namespace ferry::allocator
