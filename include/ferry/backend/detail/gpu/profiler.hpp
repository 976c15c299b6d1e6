#pragma once

// An NVTX range around each call, in the domain "ferry". NVTX_DISABLE compiles them out.

#if defined(NVTX_VERSION) && NVTX_VERSION < 3

// The user has included NVTX 2, which CUDA 12.8 still ships and NVTX 3 refuses to follow. So this
// file has no ranges, and CUB, which the pipelines include, must leave NVTX 3 out too.
#ifndef CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVTX
#endif

#elif !defined(NVTX_DISABLE) && __has_include(<nvtx3/nvToolsExt.h>)

#define FERRY_DETAIL_NVTX
#include <nvtx3/nvToolsExt.h>

// If the user includes NVTX 2 later, it would define the same names again. NVTX 3 has its
// functions, so these include guards make NVTX 3 stand in for it.
#if __has_include(<nvToolsExt.h>)
#include <nvtx3/nvToolsExtCuda.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#include <nvtx3/nvToolsExtSync.h>
#define NVTOOLSEXT_H_
#define NVTOOLSEXT_CUDA_H_
#define NVTOOLSEXT_CUDART_H_
#define NVTOOLSEXT_SYNC_H_
#endif

#endif

namespace ferry::detail {

/// With no profiler attached, a range costs a test for null.
class profiler {
 public:
#ifdef FERRY_DETAIL_NVTX
  profiler() noexcept {
    static void* const shared = nvtxDomainCreateA("ferry");
    domain_ = shared;
  }

  void begin(const char* name) const noexcept {
    if (domain_ == nullptr) return;
    nvtxEventAttributes_t range{};
    range.version = NVTX_VERSION;
    range.size = sizeof range;
    range.messageType = NVTX_MESSAGE_TYPE_ASCII;
    range.message.ascii = name;
    nvtxDomainRangePushEx(static_cast<nvtxDomainHandle_t>(domain_), &range);
  }

  void end() const noexcept {
    if (domain_ != nullptr) nvtxDomainRangePop(static_cast<nvtxDomainHandle_t>(domain_));
  }
#else
  void begin(const char*) const noexcept {}
  void end() const noexcept {}
#endif

 private:
  [[maybe_unused]] void* domain_ = nullptr;
};

}  // namespace ferry::detail

#undef FERRY_DETAIL_NVTX
