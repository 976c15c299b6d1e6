// clang-format off
#include <ferry/encoded.hpp>
#include <ferry/pipeline.cuh>

#include <vector>

struct own_codec : ferry::codec::bit_packed<std::uint32_t> {};

void misuse(ferry::engine& gpu, std::vector<int>& ints, ferry::device_span<int> device) {
  gpu.run(ferry::pipeline<int>{}, ints, ints);  // error: stages_need_nvcc_on_this_backend_use_a_cu_file
  ferry::encode(gpu, ints, own_codec{});  // error: your_codec_needs_nvcc_on_this_backend_use_a_cu_file
  ints[0] = device[0];  // error: operator[] or does not provide a subscript operator
}
