#pragma once

#include <cuda_runtime_api.h>

#include <functional>

namespace bench {

/// A function that queues one bfloat16 product of a language model's size on `stream`, by cuBLAS:
/// 8192 x 4096 times 4096 x 14336. Throws if the toolkit has no cuBLAS.
std::function<void()> make_gemm(cudaStream_t stream);

}  // namespace bench
