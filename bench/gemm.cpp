#include "gemm.hpp"

#include "arena.hpp"

#include <ferry/core.hpp>

#ifdef BENCH_HAS_CUBLAS
#include <cublas_v2.h>
#endif

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <vector>

namespace bench {

#ifdef BENCH_HAS_CUBLAS

std::function<void()> make_gemm(cudaStream_t stream) {
  static constexpr int rows = 8192;
  static constexpr int depth = 4096;
  static constexpr int columns = 14336;
  static constexpr auto check = [](cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error{cublasGetStatusString(status)};
  };
  // Random signs and mantissas, from 1 to 2. Zeros would draw less power, and run faster.
  std::vector<std::uint16_t> values(std::size_t{depth} * columns);
  arena::scramble(std::as_writable_bytes(std::span{values}));
  for (std::uint16_t& each : values) each = (each & 0x807FU) | 0x3F80U;
  ferry::engine gpu;
  using matrix = ferry::device_buffer<std::uint16_t>;
  const auto weights = std::make_shared<matrix>(gpu.to_device(values));
  const auto input =
      std::make_shared<matrix>(gpu.to_device(std::span{values}.last(std::size_t{rows} * depth)));
  const auto output =
      std::make_shared<matrix>(gpu.allocate<std::uint16_t>(std::size_t{rows} * columns));
  cublasHandle_t made = nullptr;
  check(cublasCreate(&made));
  const std::shared_ptr<cublasContext> handle{made, cublasDestroy};
  check(cublasSetStream(made, stream));
  return [=] {
    const float one = 1;
    const float zero = 0;
    check(cublasGemmEx(handle.get(), CUBLAS_OP_N, CUBLAS_OP_N, columns, rows, depth, &one,
                       weights->data(), CUDA_R_16BF, columns, input->data(), CUDA_R_16BF, depth,
                       &zero, output->data(), CUDA_R_16BF, columns, CUBLAS_COMPUTE_32F,
                       CUBLAS_GEMM_DEFAULT));
  };
}

#else

std::function<void()> make_gemm(cudaStream_t) { throw std::runtime_error{"it needs cuBLAS"}; }

#endif

}  // namespace bench
