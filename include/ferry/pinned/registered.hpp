#pragma once

#include <ferry/allocator/attachment.hpp>
#include <ferry/memory/host_pages.hpp>
#include <ferry/pinned/policy.hpp>

#include <cstddef>

namespace ferry::pinned {

/// Maps huge pages and registers them, which costs about half of what `cudaHostAlloc` does.
/// Each free waits for the whole device.
class registered : public detail::attachment {
 public:
  using axis = pinned::axis;

  void* allocate(std::size_t bytes, std::size_t alignment) {
    check_alignment(alignment);
    detail::driver& device = *attached(std::nullopt);
    detail::host_pages pages{bytes, device.dry()};
    device.pin(pages.data(), bytes);
    return pages.release();
  }

  void deallocate(void* data, std::size_t bytes, std::size_t) noexcept {
    attached().unpin(data);
    detail::host_pages::unmap(data, bytes);
  }
};

static_assert(pinned_policy<registered>);

}  // namespace ferry::pinned
