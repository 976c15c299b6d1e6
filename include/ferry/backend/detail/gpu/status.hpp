#pragma once

#include <ferry/core/error.hpp>

#include <cuda_runtime_api.h>

namespace ferry::detail {

constexpr errc classify(cudaError_t status) noexcept {
  switch (status) {
    case cudaErrorMemoryAllocation:
      return errc::out_of_memory;
    case cudaErrorNoDevice:
    case cudaErrorInvalidDevice:
    case cudaErrorInsufficientDriver:
    case cudaErrorCallRequiresNewerDriver:
    case cudaErrorStubLibrary:
    case cudaErrorDevicesUnavailable:
    case cudaErrorSystemDriverMismatch:
    case cudaErrorCompatNotSupportedOnDevice:
    case cudaErrorUnsupportedPtxVersion:
      return errc::no_device;
    case cudaErrorInvalidValue:
    case cudaErrorHostMemoryAlreadyRegistered:
    case cudaErrorInvalidConfiguration:
    case cudaErrorLaunchOutOfResources:
      return errc::invalid_argument;
    case cudaErrorIllegalAddress:
    case cudaErrorLaunchFailure:
    case cudaErrorLaunchTimeout:
    case cudaErrorAssert:
    case cudaErrorHardwareStackError:
    case cudaErrorIllegalInstruction:
    case cudaErrorMisalignedAddress:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorTensorMemoryLeak:
    case cudaErrorECCUncorrectable:
    case cudaErrorNvlinkUncorrectable:
    case cudaErrorContained:
    case cudaErrorExternalDevice:
    case cudaErrorMpsClientTerminated:
      return errc::device_fault;
    default:
      return errc::backend_failure;
  }
}

/// Clears the thread's last error after a failure that ferry has handled, so users never see it.
inline void discard(cudaError_t status) noexcept {
  if (status != cudaSuccess) cudaGetLastError();
}

[[noreturn, gnu::cold, gnu::noinline]] inline void throw_status(cudaError_t status,
                                                                const char* call) {
  fail(classify(status), call, " failed: ", cudaGetErrorString(status), " (",
       cudaGetErrorName(status), ")");
}

[[noreturn, gnu::cold, gnu::noinline]] inline void clear_and_throw(cudaError_t status,
                                                                   const char* call) {
  cudaGetLastError();
  throw_status(status, call);
}

inline void check(cudaError_t status, const char* call) {
  if (status != cudaSuccess) clear_and_throw(status, call);
}

/// The answer of a query of a stream or an event.
inline bool is_done(cudaError_t status, const char* call) {
  if (status == cudaErrorNotReady) return false;
  check(status, call);
  return true;
}

}  // namespace ferry::detail
