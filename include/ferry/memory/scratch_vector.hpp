#pragma once

#include <ferry/core/size.hpp>
#include <ferry/memory/host_pages.hpp>

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace ferry::detail {

/// Takes huge pages for large arrays, whose time an element would otherwise grow with their size,
/// and leaves new elements uninitialised.
template <class T>
struct scratch_allocator {
  using value_type = T;

  scratch_allocator() = default;
  template <class U>
  scratch_allocator(scratch_allocator<U>) noexcept {}

  static T* allocate(std::size_t count) {
    const std::size_t bytes = count * sizeof(T);
    if (bytes < huge_page_bytes) return static_cast<T*>(::operator new(bytes));
    void* const data = ::operator new(bytes, std::align_val_t{huge_page_bytes});
    ::madvise(data, bytes - bytes % huge_page_bytes, MADV_HUGEPAGE);
    return static_cast<T*>(data);
  }

  static void deallocate(T* data, std::size_t count) noexcept {
    if (count * sizeof(T) < huge_page_bytes) {
      ::operator delete(static_cast<void*>(data));
    } else {
      ::operator delete(static_cast<void*>(data), std::align_val_t{huge_page_bytes});
    }
  }

  template <class U>
  static void construct(U* at) noexcept {
    ::new (static_cast<void*>(at)) U;
  }

  friend bool operator==(scratch_allocator, scratch_allocator) noexcept { return true; }
};

/// A vector that is cleared and refilled for every batch, and keeps its capacity.
template <class T>
using scratch_vector = std::vector<T, scratch_allocator<T>>;

}  // namespace ferry::detail
