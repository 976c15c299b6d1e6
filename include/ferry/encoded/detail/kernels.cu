// The kernels of ferry's own codecs. They reach users as the PTX in kernels_ptx.hpp. After a change
// to a codec or to what this file includes, run cmake/embed-kernels.

#include <ferry/encoded/detail/device_coder.cuh>

namespace ferry::detail {

extern "C" __global__ void __launch_bounds__(codec_threads)
    ferry_encode_blocks(const codec_descriptor all) {
  code_blocks<precompiled_codecs, true>(all);
}

extern "C" __global__ void __launch_bounds__(codec_threads)
    ferry_decode_blocks(const codec_descriptor all) {
  code_blocks<precompiled_codecs, false>(all);
}

}  // namespace ferry::detail
