#pragma once

// A codec with its type erased: its two kernels, on every backend.

#include <ferry/backend/detail/builtin_kernel.hpp>
#include <ferry/backend/detail/gpu/kernel_handle.hpp>
#include <ferry/backend/detail/gpu/kernel_library.hpp>
#include <ferry/backend/policy.hpp>
#include <ferry/core/detail/because.hpp>
#include <ferry/encoded/detail/device_coder.cuh>
#include <ferry/encoded/detail/kernel_abi.hpp>
#include <ferry/encoded/detail/kernels_ptx.hpp>

#include <cstddef>
#include <cstring>

namespace ferry::detail {

struct any_codec {
  builtin_kernel encode;
  builtin_kernel decode;
  unsigned place;  ///< See `codec_descriptor` for these two.
  unsigned value_bytes;
};

/// Runs a kernel's work on this thread, between two ranges of host memory.
inline void run_here(const builtin_kernel& kernel, const codec_descriptor& all) noexcept {
  struct host_memory final : kernel_memory {
    void copy(const void* from, void* to, std::size_t bytes) const noexcept override {
      std::memcpy(to, from, bytes);
    }
    void read(const void* from, void* variable, std::size_t bytes) const noexcept override {
      copy(from, variable, bytes);
    }
    void write(const void* variable, void* to, std::size_t bytes) const noexcept override {
      copy(variable, to, bytes);
    }
  };
  kernel.on_host(&all, host_memory{});
}

/// It is flattened, so that the codec's loops know that the group has one thread.
template <class Codec, bool Encodes>
[[gnu::flatten]] void code_blocks_on_host(const void* parameter,
                                          const kernel_memory& memory) noexcept {
  const auto& all = *static_cast<const codec_descriptor*>(parameter);
  codec_workspace own;
  for (std::size_t index = 0; index < all.blocks(); ++index) {
    const block_coder<codec_list<Codec>> block{all, index, {}, {&memory}, own};
    Encodes ? block.encode() : block.decode();
  }
}

inline const ptx_library& codec_library() {
  static const ptx_library loaded{encoded_ptx};
  return loaded;
}

/// Whether this backend's kernels would have to be compiled for that codec.
template <class Backend, class Codec>
concept needs_own_kernels =
    Backend::runs_kernels && !dry_backend<Backend> && !precompiled_codecs::has<Codec>;

#ifdef __CUDACC__
template <class Backend, class Codec>
using why_no_kernels = fine;
#else
template <class Backend, class Codec>
using why_no_kernels = unless<!needs_own_kernels<Backend, Codec>,
                              because::your_codec_needs_nvcc_on_this_backend_use_a_cu_file<Codec>>;
#endif

template <class Backend, class Codec, bool Encodes>
const void* code_blocks_on_gpu() {
  if constexpr (precompiled_codecs::has<Codec>) {
    static const void* const kernel =
        codec_library().find(Encodes ? "ferry_encode_blocks" : "ferry_decode_blocks");
    return kernel;
  }
#ifdef __CUDACC__
  if constexpr (needs_own_kernels<Backend, Codec>)
    return kernel_handle(reinterpret_cast<const void*>(&code_blocks_with<Codec, Encodes>));
#endif
  return nullptr;
}

template <class Backend, class Codec>
inline constexpr any_codec erased_codec{
    {code_blocks_on_gpu<Backend, Codec, true>, code_blocks_on_host<Codec, true>},
    {code_blocks_on_gpu<Backend, Codec, false>, code_blocks_on_host<Codec, false>},
    precompiled_codecs::place_of<Codec>,
    sizeof(typename Codec::value_type)};

}  // namespace ferry::detail
