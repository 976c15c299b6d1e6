#pragma once

#include <ferry/allocator/detail/lazy_device.hpp>
#include <ferry/backend/attachable.hpp>
#include <ferry/core/options.hpp>
#include <ferry/memory/detail/host_pages.hpp>
#include <ferry/pinned/policy.hpp>

#include <cstddef>
#include <optional>

namespace ferry::pinned {

/// Maps pages and registers them. A forked child shares them, as it does those of `cudaHostAlloc`,
/// so `fork()` copies none. Each free waits for the whole device.
class registered {
 public:
  using axis = pinned::axis;

  /// Without this call it uses the GPU that is current at its first allocation.
  void attach(const backend::any_device& device, const options&) noexcept { device_.set(device); }

  /// Shared pages, for a `pinned_buffer`.
  void* allocate(std::size_t bytes, std::size_t alignment) {
    return map_and_pin(bytes, alignment, detail::host_pages::kind::shared);
  }

  /// Private huge pages, which take half as long to pin, on the device's NUMA node. A forked child
  /// does not get them.
  void* allocate_staging(std::size_t bytes, std::size_t alignment) {
    return map_and_pin(bytes, alignment, detail::host_pages::kind::parent_only);
  }

  void deallocate(void* data, std::size_t bytes, std::size_t) noexcept {
    device_.get().unpin(data);
    detail::host_pages::unmap(data, bytes);
  }

 private:
  friend void attach_base(registered& self, const backend::any_device& device,
                          const options& sizes) {
    self.attach(device, sizes);
  }

  [[gnu::cold]] void* map_and_pin(std::size_t bytes, std::size_t alignment,
                                  detail::host_pages::kind use) {
    const backend::any_device& device = device_.for_request(std::nullopt, alignment);
    detail::host_pages pages{bytes, device.is_dry() ? detail::host_pages::kind::sparse : use};
    if (use == detail::host_pages::kind::parent_only)
      pages.prefer_node(device.properties().numa_node);
    device.pin(pages.data(), bytes);
    return pages.release();
  }

  detail::lazy_device device_;
};

template <>
inline constexpr bool enable_concurrent_calls<registered> = true;
template <>
inline constexpr bool enable_allocate_staging<registered> = true;

static_assert(pinned_policy<registered> && attachable<registered>);

}  // namespace ferry::pinned
