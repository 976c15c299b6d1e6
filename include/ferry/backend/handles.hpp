#pragma once

// The types that the members of a device take and return.

#include <cstdint>

struct CUevent_st;          // what cudaEvent_t points to
struct CUmemPoolHandle_st;  // what cudaMemPool_t points to

namespace ferry::backend {

/// Names an event without owning it. On the GPU it is the `cudaEvent_t`. Another device casts a
/// pointer of its own to this type.
using event_handle = CUevent_st*;

/// The same for a stream-ordered memory pool. On the GPU it is the `cudaMemPool_t`.
using pool_handle = CUmemPoolHandle_st*;

/// Tells graph captures apart. Each capture has a value of its own, other than these two.
enum class capture_id : std::uint64_t {
  none = 0,
  blocked = UINT64_MAX,  ///< The stream is not capturing, but using it would invalidate a capture.
};

/// The kinds of memory that a device tells apart.
enum class memory_type : unsigned char { pageable, pinned, device, managed };

/// What lies at an address. `[begin, end)` is the allocation or pinned range that holds it, and is
/// empty for pageable memory.
struct location {
  memory_type kind = memory_type::pageable;
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;
  int device = 0;
  /// False for pinned memory that the device maps at another address, such as write-combined
  /// memory. The copy engine can use it, but a kernel must not be given its host address.
  bool same_address = true;
  bool unmapped = false;  ///< It is a device address that is reserved, but has no usable memory.

  /// Whether it is host memory that the device reads and writes in place, in stream order.
  [[nodiscard]] bool in_place() const noexcept {
    return kind == memory_type::pinned || kind == memory_type::managed;
  }
};

/// How a device reaches the host's memory.
struct device_properties {
  int numa_node = -1;  ///< The host's NUMA node that is nearest to it, or -1 if that is unknown.
  /// It reads and writes pageable memory through the host's page tables, as a GH200 does.
  bool coherent = false;
  /// A copy of pinned memory uses the pages that were pinned, even if their file has shrunk since.
  bool holds_pinned_pages = false;
};

}  // namespace ferry::backend
