#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/backend/detail/gpu/driver_api.hpp>
#include <ferry/core/size.hpp>

#include <cuda.h>

#include <array>
#include <cstddef>

namespace ferry::detail {

/// Asks CUDA what lies at an address. Only the driver API tells an allocation's bounds.
class gpu_locator {
 public:
  /// `device` is the one that will be current during each query, or -1 if that is unknown.
  explicit gpu_locator(int device = -1) : device_{device} {}

  location operator()(const void* address) const {
    unsigned type = 0;
    unsigned managed = 0;
    range all;
    range mapping;
    CUdeviceptr on_device = 0;
    int device = 0;
    std::array attributes{
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE,       CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,  CU_POINTER_ATTRIBUTE_RANGE_SIZE,
        CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR, CU_POINTER_ATTRIBUTE_MAPPING_SIZE,
        CU_POINTER_ATTRIBUTE_DEVICE_POINTER,    CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    std::array<void*, attributes.size()> values{
        &type, &managed, &all.begin, &all.size, &mapping.begin, &mapping.size, &on_device, &device};
    check(api_.pointer_attributes(attributes.size(), attributes.data(), values.data(),
                                  address_of(address)),
          "cuPointerGetAttributes");
    if (type == 0) return {.unmapped = all.size != 0};
    if (managed != 0) return {space::managed, all.begin, all.end(), device};
    if (type == CU_MEMORYTYPE_HOST)
      return {space::pinned, all.begin, all.end(), device, on_device == address_of(address)};

    // It is mapped, but its own device has been given no access to it.
    if (on_device == 0 && device == device_) return {.unmapped = true};
    // The range of a virtual-memory reservation is all of it, mapped or not. An allocation from a
    // pool may span mappings too, but the driver knows it as one.
    if (mapping.size != 0 && (mapping.begin > all.begin || mapping.end() < all.end()) &&
        api_.address_range(&all.begin, &all.size, address_of(address)) != CUDA_SUCCESS) {
      all = mapping;
    }
    return {space::device, all.begin, all.end(), device};
  }

 private:
  struct range {
    [[nodiscard]] CUdeviceptr end() const noexcept { return begin + size; }

    CUdeviceptr begin = 0;
    std::size_t size = 0;
  };

  const driver_api& api_ = driver_api::get();
  int device_;
};

}  // namespace ferry::detail
