#pragma once

// ferry's allocators under Thrust.

#include <ferry/core/size.hpp>
#include <ferry/core/stream_ref.hpp>
#include <ferry/interop/memory_resource.hpp>
#include <ferry/memory/device_ptr.hpp>

#include <thrust/device_ptr.h>
#include <thrust/device_reference.h>

#include <cstddef>

namespace ferry {

/// For `thrust::device_vector<T, thrust_allocator<T>>`, and for an algorithm's temporary storage.
/// It allocates and frees in the order of one stream: by default stream 0, which Thrust uses.
template <pointee T>
class thrust_allocator {
 public:
  using value_type = T;
  using pointer = thrust::device_ptr<T>;
  using const_pointer = thrust::device_ptr<const T>;
  using reference = thrust::device_reference<T>;
  using const_reference = thrust::device_reference<const T>;

  /// Shares `resource`, and borrows `stream`, which must outlive every allocation.
  explicit thrust_allocator(const shared_resource& resource, stream_ref stream = nullptr) noexcept
      : resource_{resource}, stream_{stream} {}

  template <pointee U>
  thrust_allocator(const thrust_allocator<U>& other) noexcept
      : resource_{other.resource()}, stream_{other.stream()} {}

  /// Throws `errc::out_of_memory` if the resource is exhausted.
  [[nodiscard]] pointer allocate(std::size_t count) const {
    return pointer{static_cast<T*>(resource_.allocate(
        stream_, detail::checked_bytes("thrust_allocator", count, sizeof(T)), alignof(T)))};
  }

  void deallocate(pointer data, std::size_t count) const noexcept {
    resource_.deallocate(stream_, data.get(), count * sizeof(T), alignof(T));
  }

  [[nodiscard]] const shared_resource& resource() const noexcept { return resource_; }
  [[nodiscard]] stream_ref stream() const noexcept { return stream_; }

  friend bool operator==(const thrust_allocator& a, const thrust_allocator& b) noexcept {
    return a.resource_ == b.resource_ && a.stream_.get() == b.stream_.get();
  }

 private:
  shared_resource resource_;
  stream_ref stream_;
};

}  // namespace ferry
