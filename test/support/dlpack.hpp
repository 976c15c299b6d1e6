#pragma once

// Tensors as another library would describe them.

#include <ferry/interop/dlpack.hpp>

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#ifndef DLPACK_MAJOR_VERSION
// As DLPack 1 defines it.
struct DLManagedTensorVersioned {  // NOLINT(readability-identifier-naming)
  struct {
    std::uint32_t major;
    std::uint32_t minor;
  } version;
  void* manager_ctx;
  void (*deleter)(DLManagedTensorVersioned*);
  std::uint64_t flags;
  DLTensor dl_tensor;
};
#endif

namespace test::dlpack {

using ferry::dlpack_shape;

/// The flags of a versioned tensor.
inline constexpr std::uint64_t read_only = 1;
inline constexpr std::uint64_t padded = 4;

/// Another library's tensor of `int`, with the arrays that it points to.
struct foreign {
  void* data;
  dlpack_shape shape;
  dlpack_shape strides{};  // NOLINT(readability-redundant-member-init)
  DLDeviceType side = kDLCPU;
  std::size_t offset = 0;

  DLTensor get() {
    return {data,
            {side, 0},
            static_cast<int>(shape.size()),
            ferry::dlpack_type<int>,
            shape.data(),
            strides.empty() ? nullptr : strides.data(),
            offset * sizeof(int)};
  }

  /// Where each element is, in row-major order.
  [[nodiscard]] std::vector<int> places() const {
    std::vector all{static_cast<int>(offset)};
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      std::vector<int> longer;
      for (const int outer : all) {
        for (int i = 0; i < shape[axis]; ++i)
          longer.push_back(outer + i * static_cast<int>(strides[axis]));
      }
      all = std::move(longer);
    }
    return all;
  }
};

inline std::vector<int> counting(std::size_t count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace test::dlpack
