#pragma once

#include <ferry/allocator/detail/lazy_device.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/backend/attachable.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/options.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace ferry::allocator {

/// A stream-ordered pool of its own: neither call waits, and the device's default pool is left
/// alone. It keeps freed memory until `trim()`. On a device with no pools it works as `plain` does.
class pooled {
 public:
  using axis = allocator::axis;
  static constexpr bool stream_ordered = true;

  /// Without this call it uses the GPU of the first stream that it sees.
  void attach(const backend::any_device& device, const options&) noexcept { device_.set(device); }

  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    const backend::any_device& device = device_.for_request(stream, alignment);
    if (!pool_) create_pool();
    return has_pool() ? device.allocate_async(pool_->handle, stream, bytes)
                      : device.allocate(bytes);
  }

  void deallocate(stream_ref stream, void* data, std::size_t, std::size_t) noexcept {
    if (has_pool()) {
      device_.get().free_async(pool_->handle, stream, data);
    } else {
      free_without_pool(stream, data);
    }
  }

  /// Gives the pool's idle memory back to the device.
  void trim() {
    if (has_pool()) device_.get().trim_pool(pool_->handle);
  }

  /// Lets the device `peer` reach the pool's memory directly, if the hardware can.
  void enable_peer_access(int peer) {
    const std::uint64_t bit = peer >= 0 && peer < 64 ? std::uint64_t{1} << peer : 0;
    if (!has_pool() || (pool_->peers & bit) != 0) return;
    device_.get().enable_peer_access(pool_->handle, peer);
    pool_->peers |= bit;
  }

 private:
  friend void attach_base(pooled& self, const backend::any_device& device, const options& sizes) {
    self.attach(device, sizes);
  }

  struct pool {
    [[gnu::cold]] explicit pool(const backend::any_device& on)
        : handle{on.create_pool()}, device{on} {}
    pool(const pool&) = delete;
    pool& operator=(const pool&) = delete;
    [[gnu::cold, gnu::noinline]] ~pool() {
      if (handle != nullptr) device.destroy_pool(handle);
    }

    backend::pool_handle handle;  ///< Null if the device has no pools.
    backend::any_device device;
    std::uint64_t peers = 0;  ///< A bit for each device that has been given access.
  };

  [[nodiscard]] bool has_pool() const noexcept { return pool_ && pool_->handle != nullptr; }

  [[gnu::cold]] void create_pool() { pool_ = std::make_unique<pool>(device_.get()); }

  [[gnu::cold]] void free_without_pool(stream_ref stream, void* data) const noexcept {
    const auto wait = [&, this] { device_.get().synchronize(stream); };
    detail::attempt([&] { detail::wait_surely(wait); });
    device_.get().free(data);
  }

  detail::lazy_device device_;
  std::unique_ptr<pool> pool_;  ///< It is made on first use.
};

static_assert(allocator_policy<pooled> && attachable<pooled>);

}  // namespace ferry::allocator
