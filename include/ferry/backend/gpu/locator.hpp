#pragma once

#include <ferry/backend/driver.hpp>
#include <ferry/backend/gpu/status.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <array>
#include <cstddef>

namespace ferry::detail {

/// Asks CUDA what lies at an address. Only the driver API tells an allocation's bounds; its entry
/// point comes from the runtime, so users link no second library.
class gpu_locator {
 public:
  gpu_locator() {
    void* entry = nullptr;
    check(cudaGetDriverEntryPointByVersion("cuPointerGetAttributes", &entry, 12000,
                                           cudaEnableDefault, nullptr),
          "cudaGetDriverEntryPointByVersion");
    if (entry == nullptr) fail(errc::no_device, "the driver lacks cuPointerGetAttributes");
    query_ = reinterpret_cast<decltype(query_)>(entry);
  }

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
    const CUresult status =
        query_(questions.size(), questions.data(), answers.data(), address_of(address));
    // The two APIs give a shared error the same number.
    check(static_cast<cudaError_t>(status), "cuPointerGetAttributes");
    if (type == 0) return {};
    const space unmanaged = type == CU_MEMORYTYPE_HOST ? space::pinned : space::device;
    return {managed != 0 ? space::managed : unmanaged, begin, begin + size, device};
  }

 private:
  decltype(&cuPointerGetAttributes) query_ = nullptr;
};

}  // namespace ferry::detail
