// Two PyTorch operators, which move ordinary CPU tensors to and from a GPU on PyTorch's current
// stream. Device memory comes from PyTorch's allocator. ferry_torch.py builds and wraps them.

#include <ATen/core/Tensor.h>
#include <ATen/dlpack.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/from_blob.h>
#include <c10/core/CPUAllocator.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

#include <ferry/ferry.hpp>
#include <ferry/interop/dlpack.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <vector>

namespace {

/// Runs `work` with the engine of a device's current stream. A device's engines share their
/// threads.
template <class Work>
auto with_engine(c10::DeviceIndex device, Work work) {
  struct guarded {
    explicit guarded(ferry::engine made) : engine{std::move(made)} {}
    ferry::engine engine;
    std::mutex in_use;
  };
  struct registry {
    std::mutex in_use;
    std::map<int, ferry::engine> roots;
    std::map<std::pair<int, cudaStream_t>, guarded> forks;
  };
  static auto& all = *new registry;  // never destroyed: at exit, PyTorch's streams may be gone

  const std::pair<int, cudaStream_t> key{device, c10::cuda::getCurrentCUDAStream(device)};
  std::unique_lock finding{all.in_use};
  if (!all.forks.contains(key)) {
    ferry::engine& root =
        all.roots.try_emplace(device, ferry::options{.device = device}).first->second;
    all.forks.try_emplace(key, root.fork(key.second));
  }
  guarded& found = all.forks.at(key);
  finding.unlock();
  const std::scoped_lock using_it{found.in_use};
  return work(found.engine);
}

/// The tensor with no lazy conjugation or negation, so that its bytes are its values.
at::Tensor plain(const at::Tensor& tensor) {
  TORCH_CHECK(tensor.layout() == at::kStrided && !tensor.is_quantized() && !tensor.is_nested(),
              "ferry moves only strided tensors that are neither quantized nor nested");
  return tensor.resolve_conj().resolve_neg();
}

/// The memory of a device tensor that has no gaps.
ferry::device_span<std::byte> bytes_of(const at::Tensor& dense) {
  return {static_cast<std::byte*>(dense.data_ptr()), dense.nbytes()};
}

/// The bytes of `source`, in the order in which `dense` stores its elements.
auto in_order_of(const at::Tensor& dense, const at::Tensor& source) {
  std::vector<std::int64_t> axes(static_cast<std::size_t>(dense.dim()));
  std::iota(axes.begin(), axes.end(), 0);
  std::ranges::stable_sort(axes, std::greater{},
                           [&](std::int64_t axis) { return dense.stride(axis); });
  const at::Tensor ordered = source.permute(axes);
  std::vector<std::int64_t> shape = ordered.sizes().vec();
  std::vector<std::int64_t> strides = ordered.strides().vec();
  const DLDataType opaque{kDLUInt, 8, static_cast<std::uint16_t>(source.element_size())};
  return ferry::dlpack_source<std::byte>(DLTensor{ordered.data_ptr(),
                                                  {kDLCPU, 0},
                                                  static_cast<int>(shape.size()),
                                                  opaque,
                                                  shape.data(),
                                                  strides.data(),
                                                  0});
}

/// As `tensor.to(device)`, but it does not wait: later work on the current stream sees the result.
at::Tensor upload(const at::Tensor& tensor, c10::Device device) {
  TORCH_CHECK(tensor.is_cpu() && device.is_cuda(),
              "ferry.upload goes from the CPU to a CUDA device, not from ", tensor.device(), " to ",
              device);
  const at::Tensor source = plain(tensor);
  at::Tensor result = at::empty_like(source, source.options().device(device));
  with_engine(result.device().index(), [&](ferry::engine& gpu) {
    if (source.is_non_overlapping_and_dense()) {
      gpu.upload(std::span{static_cast<const std::byte*>(source.const_data_ptr()), source.nbytes()},
                 bytes_of(result));
    } else {
      gpu.upload(in_order_of(result, source), bytes_of(result));
    }
  });
  return result;
}

/// As `tensor.cpu()`.
at::Tensor download(const at::Tensor& tensor) {
  TORCH_CHECK(tensor.is_cuda(), "ferry.download takes a CUDA tensor, not one on ", tensor.device());
  at::Tensor source = plain(tensor);
  const at::TensorOptions on_cpu = source.options().device(at::kCPU);
  if (source.numel() == 0) return at::empty_like(source, on_cpu);
  if (!source.is_non_overlapping_and_dense()) source = source.clone();  // the GPU packs it fastest

  // Fresh pages are most of a download's cost, so the result takes over ferry's huge ones.
  using storage = ferry::host_buffer<std::byte>;
  auto bytes = std::make_unique<storage>(with_engine(
      source.device().index(), [&](ferry::engine& gpu) { return gpu.to_host(bytes_of(source)); }));
  std::byte* const data = bytes->data();
  return at::for_blob(data, source.sizes())
      .strides(source.strides())
      .options(on_cpu)
      .context(bytes.release(), [](void* owner) { delete static_cast<storage*>(owner); })
      .allocator(c10::GetCPUAllocator())
      .resizeable_storage()
      .make_tensor();
}

}  // namespace

TORCH_LIBRARY(ferry, library) {
  library.def("upload(Tensor tensor, Device device) -> Tensor", upload);
  library.def("download(Tensor tensor) -> Tensor", download);
}
