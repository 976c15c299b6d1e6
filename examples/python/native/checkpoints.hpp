#pragma once

// Loading and saving safetensors checkpoints, as tasks.

#include "engine.hpp"

#include <ferry/interop/safetensors.hpp>
#include <ferry/task.hpp>

#include <cuda_fp8.h>

#include <array>
#include <complex>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace native {

namespace st = ferry::safetensors;

/// Destruction waits for the work, and only then lets go of its operands.
struct task {
  nb::object operands;
  ferry::task<void> work;
};

/// The first index, the count and the step, for each leading axis.
using slices = std::vector<std::array<std::ptrdiff_t, 3>>;

/// `stored` is the type that the checkpoint has for the tensor.
inline void add_load(ferry::write_batch& writes, const st::checkpoint& model,
                     const std::string& name, dtype stored, const slices& cuts,
                     const tensor& destination) {
  if (cuts.empty() && stored == destination.type()) {
    writes.write(model.bytes(name), ferry::device_strided<std::byte>(destination.described));
    return;
  }
  const auto sliced = [&]<class T>(std::type_identity<T>) {
    ferry::file_strided_view<T> view = model.tensor<T>(name);
    for (std::size_t axis = 0; axis < cuts.size(); ++axis)
      view = view.slice(axis, cuts[axis][0], cuts[axis][1], cuts[axis][2]);
    return view;
  };
  const auto unconverted = [&]<class T>(T) {
    if (stored != dtype_of<T> || destination.type() != stored) return false;
    writes.write(sliced(std::type_identity<T>{}), ferry::device_strided<T>(destination.described));
    return true;
  };
  if (unconverted(bool{}) || unconverted(__nv_fp8_e4m3{}) || unconverted(__nv_fp8_e5m2{}) ||
      unconverted(__nv_fp8_e8m0{}) || unconverted(std::complex<float>{}))
    return;
  with_number(destination.type(), [&]<class To>(std::type_identity<To>) {
    writes.write(converted<To>(stored, sliced), ferry::device_strided<To>(destination.described));
  });
}

inline st::dtype dtype_named(std::string_view name) {
  // `name_of` throws after the last one.
  for (unsigned char index = 0;; ++index) {
    if (st::name_of(st::dtype{index}) == name) return st::dtype{index};
  }
}

inline void add_save(st::writer& out, const std::string& name, std::string_view type,
                     const tensor& source) {
  out.add(name, ferry::device_strided<std::byte>(source.described),
          std::span{source.kept.shape_ptr(), source.kept.ndim()}, dtype_named(type));
}

}  // namespace native
