#pragma once

// Graph capture on either backend. On the host one it takes a checker.

#include "support/support.hpp"

#include <cuda_runtime_api.h>

#include <functional>
#include <memory>

namespace test {

inline void cuda(cudaError_t status) { ferry::detail::check(status, "a test's CUDA call"); }

template <class Backend>
class capturer {
 public:
  capturer() = default;
  capturer(const capturer&) = delete;
  capturer& operator=(const capturer&) = delete;
  ~capturer() { BOOST_TEST(check_.report() == ""); }

  /// The result launches what `record` queued on the engine's stream, and waits for it. Throws if
  /// the capture was spoiled.
  template <class Engine, class Record>
  std::function<void()> operator()(Engine& gpu, Record record) {
    if constexpr (is_gpu<Backend>) {
      cuda(cudaStreamBeginCapture(gpu.stream(), cudaStreamCaptureModeGlobal));
      record();
      cudaGraph_t captured = nullptr;
      cuda(cudaStreamEndCapture(gpu.stream(), &captured));
      cudaGraphExec_t made = nullptr;
      cuda(cudaGraphInstantiate(&made, captured, 0));
      cuda(cudaGraphDestroy(captured));
      return [&gpu, ready = std::shared_ptr<CUgraphExec_st>{made, cudaGraphExecDestroy}] {
        cuda(cudaGraphLaunch(ready.get(), gpu.stream()));
        gpu.synchronize();
      };
    } else {
      return [&gpu, ready = check_.capture(gpu.stream(), record)] {
        ready.launch(gpu.stream());
        gpu.synchronize();
      };
    }
  }

 private:
  ferry::testing::checker check_;
};

}  // namespace test
