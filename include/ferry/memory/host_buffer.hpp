#pragma once

#include <ferry/core/detail/resident_code.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/allocation.hpp>
#include <ferry/memory/detail/host_array.hpp>
#include <ferry/memory/detail/host_pages.hpp>

#include <cstddef>
#include <memory>
#include <new>

namespace ferry {
namespace detail {

inline std::shared_ptr<void> allocate_host(std::size_t bytes, std::align_val_t alignment,
                                           bool sparse) {
  if (bytes == 0) return nullptr;
  keep_code_resident();
  try {
    const bool mapped = bytes >= huge_page_bytes;
    const auto kind = sparse ? host_pages::kind::sparse : host_pages::kind::ordinary;
    return {mapped ? host_pages{bytes, kind}.release() : ::operator new(bytes, alignment),
            [=](void* data) {
              mapped ? host_pages::unmap(data, bytes) : ::operator delete(data, alignment);
            }};
  } catch (const std::exception&) {
    fail(errc::out_of_memory, "ferry::host_buffer: no host memory for ", bytes, " bytes");
  }
}

}  // namespace detail

/// Owns ordinary host memory: a contiguous range that, unlike `std::vector`, is not zero-filled.
template <buffer_element T>
class host_buffer : public detail::host_array<T> {
 public:
  host_buffer() = default;

  /// `count` elements with unspecified values. Throws `errc::out_of_memory`.
  explicit host_buffer(any_size count) : host_buffer{detail::trusted_t{}, count, false} {}

  host_buffer(detail::trusted_t, std::size_t count, bool sparse)
      : detail::host_array<T>{
            detail::allocate_host(detail::checked_bytes("host_buffer", count, sizeof(T)),
                                  std::align_val_t{alignof(T)}, sparse),
            count} {}
};

}  // namespace ferry
