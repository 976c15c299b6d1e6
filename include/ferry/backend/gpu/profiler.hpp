#pragma once

// An NVTX range around each call, in the domain "ferry". NVTX_DISABLE compiles them out.

#if !defined(NVTX_DISABLE) && __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#endif

namespace ferry::detail {

/// With no profiler attached, a range costs a test for null.
class profiler {
 public:
#if !defined(NVTX_DISABLE) && __has_include(<nvtx3/nvToolsExt.h>)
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
