#pragma once

#include <ferry/allocator/detail/attachment.hpp>
#include <ferry/memory/detail/host_pages.hpp>
#include <ferry/pinned/policy.hpp>

#include <cstddef>

namespace ferry::pinned {

/// Maps pages and registers them. A forked child shares them, as it does those of `cudaHostAlloc`,
/// so `fork()` copies none. Each free waits for the whole device.
class registered : public detail::attachment {
 public:
  using axis = pinned::axis;

  void* allocate(std::size_t bytes, std::size_t alignment) {
    check_alignment(alignment);
    return map_and_pin(bytes, detail::host_pages::kind::shared);
  }

  /// No child needs staging, so it can have private huge pages, which take half as long to pin.
  friend void* allocate_staging(registered& self, std::size_t bytes) {
    return self.map_and_pin(bytes, detail::host_pages::kind::parent_only);
  }

  void deallocate(void* data, std::size_t bytes, std::size_t) noexcept {
    attached().unpin(data);
    detail::host_pages::unmap(data, bytes);
  }

 private:
  void* map_and_pin(std::size_t bytes, detail::host_pages::kind use) {
    detail::driver& device = *attached(std::nullopt);
    detail::host_pages pages{bytes, device.dry() ? detail::host_pages::kind::sparse : use};
    device.pin(pages.data(), bytes);
    return pages.release();
  }
};

static_assert(pinned_policy<registered>);

}  // namespace ferry::pinned
