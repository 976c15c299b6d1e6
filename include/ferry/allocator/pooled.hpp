#pragma once

#include <ferry/allocator/detail/attachment.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/backend/detail/handles.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace ferry::allocator {

/// A stream-ordered pool of its own: neither call waits, and the device's default pool is left
/// alone. It keeps freed memory until `trim()`. On a device with no pools it works as `plain` does.
class pooled : public detail::attachment {
 public:
  using axis = allocator::axis;
  static constexpr bool stream_ordered = true;

  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    check_alignment(alignment);
    const detail::driver_ptr& device = attached(stream);
    if (!asked_) {
      if (auto* const made = device->create_pool()) pool_ = {device, made};
      asked_ = true;
    }
    return pool_ ? device->allocate(pool_.get(), stream, bytes) : device->allocate(bytes);
  }

  void deallocate(stream_ref stream, void* data, std::size_t, std::size_t) noexcept {
    if (pool_) {
      attached().free(pool_.get(), stream, data);
    } else {
      detail::attempt(
          [&, this] { detail::wait_surely([&, this] { attached().synchronize(stream); }); });
      attached().free(data);
    }
  }

  void trim() {
    if (pool_) attached().trim(pool_.get());
  }

  friend void open_pool(pooled& self, int peer) {
    if (!self.pool_ || std::find(self.peers_.begin(), self.peers_.end(), peer) != self.peers_.end())
      return;
    self.attached().open(self.pool_.get(), peer);
    self.peers_.push_back(peer);
  }

 private:
  detail::owned_pool pool_;
  bool asked_ = false;
  std::vector<int> peers_;
};

static_assert(allocator_policy<pooled>);

}  // namespace ferry::allocator
