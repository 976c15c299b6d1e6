// The parent's choices must reach a target that links only ferry.

#include <ferry/backend/gpu.hpp>

#include <cstdio>

#if !defined(PARENTS_CCCL) || !defined(NVTX_DISABLE)
#error "a choice of the parent's was lost"
#endif

int main() { std::printf("%d GPU(s)\n", ferry::backend::gpu::device_count()); }
