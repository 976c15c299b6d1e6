#pragma once

// Queries about a GPU.

#include <ferry/backend/detail/gpu/status.hpp>
#include <ferry/backend/handles.hpp>

#include <cuda_runtime_api.h>

namespace ferry::detail {

[[nodiscard, gnu::cold, gnu::noinline]] inline bool has_attribute(int device,
                                                                  cudaDeviceAttr feature) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, feature, device), "cudaDeviceGetAttribute");
  return value != 0;
}

[[gnu::cold]] inline backend::device_properties properties_of(int device) {
  int node = -1;
  // An old driver does not know this attribute.
  const cudaError_t status = cudaDeviceGetAttribute(&node, cudaDevAttrHostNumaId, device);
  discard(status);
  // A PCIe card with HMM has the first attribute alone, and reaches pageable memory by page faults.
  const bool coherent = has_attribute(device, cudaDevAttrPageableMemoryAccess) &&
                        has_attribute(device, cudaDevAttrPageableMemoryAccessUsesHostPageTables);
  // On a coherent device, registering memory only fills its page tables.
  return {.numa_node = status == cudaSuccess ? node : -1,
          .coherent = coherent,
          .holds_pinned_pages = !coherent};
}

}  // namespace ferry::detail
