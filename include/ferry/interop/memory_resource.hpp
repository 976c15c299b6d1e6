#pragma once

// ferry's allocators as `cuda::mr` resources.

#include <ferry/allocator/detail/any_allocator.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/allocator/pooled.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/backend/gpu.hpp>
#include <ferry/core/detail/resident_code.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/options.hpp>
#include <ferry/core/stream_ref.hpp>

#include <cuda/memory_resource>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace ferry {

/// An allocator policy as a stream-ordered `cuda::mr` resource, in the spellings of CCCL 3.0 and of
/// 3.1. Copies share it, and any thread may use them. Exhaustion throws `errc::out_of_memory`.
/// Unless the policy is `stream_ordered`, a free waits for its stream.
class shared_resource {
 public:
  /// On the given GPU, or the current one.
  template <allocator_policy Policy = allocator::pooled>
  explicit shared_resource(Policy policy = {}, std::optional<int> device = std::nullopt) {
    detail::keep_code_resident();
    const detail::driver_ptr opened = backend::gpu::open(device, std::nullopt);
    upstream_ = std::make_shared<detail::upstream>(
        opened,
        std::make_unique<detail::erased_allocator<Policy>>(std::move(policy), opened, options{}));
  }

  // A move would leave no allocator behind.
  shared_resource(const shared_resource&) = default;
  shared_resource& operator=(const shared_resource&) = default;

  /// The memory is ready in the order of `stream`. Zero bytes give null.
  [[nodiscard]] void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) const {
    if (bytes == 0) return nullptr;
    const detail::driver_scope scope{upstream_->device()};
    const std::lock_guard lock{upstream_->mutex};
    if (void* const data =
            upstream_->allocate(stream, bytes, std::max(alignment, detail::device_alignment)))
      return data;
    detail::fail(errc::out_of_memory, "ferry::shared_resource: no memory for ", bytes, " bytes");
  }

  /// Frees the memory after the work that is queued on `stream`.
  void deallocate(stream_ref stream, void* data, std::size_t bytes,
                  std::size_t alignment) const noexcept {
    if (data == nullptr) return;
    detail::tear_down(upstream_->device(), [&, this] {
      if (upstream_->reuses() != detail::reuse::in_stream_order)
        upstream_->device().synchronize(stream);
      const std::lock_guard lock{upstream_->mutex};
      upstream_->deallocate(stream, data, bytes, std::max(alignment, detail::device_alignment));
    });
  }

  /// The memory is ready on every stream.
  [[nodiscard]] void* allocate_sync(std::size_t bytes, std::size_t alignment) const {
    const detail::driver_scope scope{upstream_->device()};
    const stream_ref idle = idle_stream();
    void* const data = allocate(idle, bytes, alignment);
    upstream_->device().synchronize(idle);
    return data;
  }

  /// All work on the memory must be done.
  void deallocate_sync(void* data, std::size_t bytes, std::size_t alignment) const noexcept {
    detail::tear_down(upstream_->device(),
                      [&, this] { deallocate(idle_stream(), data, bytes, alignment); });
  }

  // The same four, as CCCL 3.0 spells them.
  [[nodiscard]] void* allocate_async(std::size_t bytes, std::size_t alignment,
                                     stream_ref stream) const {
    return allocate(stream, bytes, alignment);
  }
  void deallocate_async(void* data, std::size_t bytes, std::size_t alignment,
                        stream_ref stream) const noexcept {
    deallocate(stream, data, bytes, alignment);
  }
  [[nodiscard]] void* allocate(std::size_t bytes, std::size_t alignment) const {
    return allocate_sync(bytes, alignment);
  }
  void deallocate(void* data, std::size_t bytes, std::size_t alignment) const noexcept {
    deallocate_sync(data, bytes, alignment);
  }

  /// Lets the allocator give back what it keeps.
  void trim() const {
    const detail::driver_scope scope{upstream_->device()};
    const std::lock_guard lock{upstream_->mutex};
    upstream_->finish_frees();
    upstream_->trim();
  }

  friend bool operator==(const shared_resource&, const shared_resource&) = default;

// Before 3.1, CCCL declares the properties of cuda::mr only on request.
#if defined(LIBCUDACXX_ENABLE_EXPERIMENTAL_MEMORY_RESOURCE) || CCCL_VERSION >= 3001000
  friend constexpr void get_property(const shared_resource&, cuda::mr::device_accessible) noexcept {
  }
#endif

 private:
  [[nodiscard]] stream_ref idle_stream() const {
    const std::lock_guard lock{upstream_->mutex};
    return upstream_->idle_stream();
  }

  std::shared_ptr<detail::upstream> upstream_;
};

}  // namespace ferry
