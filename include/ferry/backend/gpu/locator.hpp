#pragma once

#include <ferry/backend/driver.hpp>
#include <ferry/backend/gpu/driver_api.hpp>
#include <ferry/core/size.hpp>

#include <cuda.h>

#include <array>
#include <cstddef>

namespace ferry::detail {

/// Asks CUDA what lies at an address. Only the driver API tells an allocation's bounds.
class gpu_locator {
 public:
  location operator()(const void* address) const {
    unsigned type = 0;
    unsigned managed = 0;
    CUdeviceptr begin = 0;
    std::size_t size = 0;
    int device = 0;
    std::array questions{CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                         CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE,
                         CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    std::array<void*, questions.size()> answers{&type, &managed, &begin, &size, &device};
    check(query_(questions.size(), questions.data(), answers.data(), address_of(address)),
          "cuPointerGetAttributes");
    if (type == 0) return {};
    const space unmanaged = type == CU_MEMORYTYPE_HOST ? space::pinned : space::device;
    return {managed != 0 ? space::managed : unmanaged, begin, begin + size, device};
  }

 private:
  decltype(&cuPointerGetAttributes) query_ = driver_api::get().pointer_attributes;
};

}  // namespace ferry::detail
