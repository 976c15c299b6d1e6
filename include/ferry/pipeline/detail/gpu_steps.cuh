#pragma once

// The steps of `host_steps`, as kernels and CUB calls. A host compiler sees nothing here.

#ifdef __CUDACC__

#include <ferry/backend/detail/gpu/status.hpp>
#include <ferry/core/size.hpp>
#include <ferry/engine/launch.hpp>
#include <ferry/pipeline/detail/chunk_frame.hpp>
#include <ferry/pipeline/detail/fuse.hpp>
#include <ferry/pipeline/stencil.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_select.cuh>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

namespace ferry::detail {

template <class Visit>
__device__ void for_each_index(std::size_t count, const Visit& visit) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < count; i += stride)
    visit(i);
}

template <class Stages, class In, class Out>
__global__ void pass_kernel(const Stages stages, const In* in, Out* out, bool* passed,
                            std::size_t count) {
  for_each_index(count, [&](std::size_t i) {
    bool present = false;
    pass_on_device(stages, in[i], [&](const Out& result) {
      out[i] = result;
      present = true;
    });
    if (!present) memset(static_cast<void*>(out + i), 0, sizeof(Out));
    if (Stages::filters) passed[i] = present;
  });
}

template <class Window, class Bound, class In, class Out>
__global__ void stencil_kernel(const Bound stage, const stencil_area area, const In* in, Out* out,
                               std::size_t count) {
  for_each_index(count,
                 [&](std::size_t i) { out[i] = call_on_device(stage, Window{in, area, i}); });
}

/// Gives the terms of a reduction by index. The previous total comes after the chunk's elements.
template <class T, class Stored, class Stages>
struct term_at {
  __device__ maybe<T> operator()(std::size_t index) const {
    if (index == input.count) return *input.previous_total;
    maybe<T> term{};
    pass_on_device(input.stages, input.data[index], [&](const T& value) { term = {value, true}; });
    return term;
  }

  reduce_input<T, Stored, Stages> input;
};

/// Extends a binary function to elements that may be absent. An absent element is then the identity
/// that CUB needs, which a user's function may not have.
template <class T, class Function>
struct skipping_absent {
  __device__ maybe<T> operator()(const maybe<T>& a, const maybe<T>& b) const {
    if (a.present && b.present) return {function(a.value, b.value), true};
    return a.present ? a : b;
  }

  Function function;
};

struct gpu_steps {
  template <class Stages, class In, class Out>
  static void pass(chunk_frame& frame, const Stages& stages, const In* in, Out* out, bool* passed,
                   std::size_t count) {
    launch_bound(frame.engine.device, frame.stream, pass_kernel<Stages, In, Out>, shape_for(count),
                 stages, in, out, passed, count);
  }

  template <class Window, class Bound, class In, class Out>
  static void stencil(chunk_frame& frame, std::type_identity<Window>, const Bound& stage,
                      const stencil_area& area, const In* in, Out* out, std::size_t count) {
    launch_bound(frame.engine.device, frame.stream, stencil_kernel<Window, Bound, In, Out>,
                 shape_for(count), stage, area, in, out, count);
  }

  template <class T>
  static void select(chunk_frame& frame, std::span<std::byte> reserved, const T* in,
                     const bool* passed, T* out, std::size_t* kept, std::size_t count) {
    with_storage(
        frame, reserved, "cub::DeviceSelect::Flagged", [&](void* storage, std::size_t& bytes) {
          return cub::DeviceSelect::Flagged(storage, bytes, in, passed, out, kept,
                                            static_cast<std::int64_t>(count), frame.stream.get());
        });
  }

  template <class T, class Stored, class Stages, class Function>
  static void reduce(chunk_frame& frame, std::span<std::byte> reserved, const Function& function,
                     const reduce_input<T, Stored, Stages>& input, maybe<T>* out) {
    using indices = thrust::counting_iterator<std::size_t>;
    // The result type is given, because host code cannot deduce that of a `__device__` function.
    const thrust::transform_iterator<term_at<T, Stored, Stages>, indices, maybe<T>, maybe<T>> terms(
        indices(0), term_at<T, Stored, Stages>{input});
    with_storage(frame, reserved, "cub::DeviceReduce::Reduce",
                 [&](void* storage, std::size_t& bytes) {
                   return cub::DeviceReduce::Reduce(storage, bytes, terms, out, input.count + 1,
                                                    skipping_absent<T, Function>{function},
                                                    maybe<T>{}, frame.stream.get());
                 });
  }

 private:
  static launch_shape shape_for(std::size_t count) {
    constexpr std::size_t threads = 256;
    return {.grid = std::min<std::size_t>(divide_up(count, threads), 4096), .block = threads};
  }

  /// Calls CUB twice: for the size of its temporary storage, and then to queue the work.
  template <class Call>
  static void with_storage(chunk_frame& frame, std::span<std::byte> reserved, const char* name,
                           Call call) {
    std::size_t bytes = 0;
    check(call(nullptr, bytes), name);
    check(call(bytes <= reserved.size() ? reserved.data() : frame.take(bytes), bytes), name);
  }
};

}  // namespace ferry::detail

#endif
