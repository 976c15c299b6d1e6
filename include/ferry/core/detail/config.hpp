#pragma once

// Marks what kernels may call too. It expands to nothing for a host compiler.
#ifdef __CUDACC__
#define FERRY_DETAIL_HOST_DEVICE __host__ __device__
#else
#define FERRY_DETAIL_HOST_DEVICE
#endif

// A failed check in code that kernels share: it throws on the host and traps on the device.
#ifdef __CUDA_ARCH__
#define FERRY_DETAIL_FAIL(...) __trap()
#else
#define FERRY_DETAIL_FAIL(...) ::ferry::detail::fail(__VA_ARGS__)
#endif
