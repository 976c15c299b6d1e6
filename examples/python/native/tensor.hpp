#pragma once

// Another library's tensor, and the views that ferry takes of it.

#include <ferry/convert.hpp>
#include <ferry/interop/dlpack.hpp>

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

namespace native {

namespace nb = nanobind;

/// DLPack's type code, and the bits of an element.
using dtype = std::pair<std::uint8_t, std::uint8_t>;

[[noreturn]] inline void refuse(const std::string& why) {
  throw ferry::error{ferry::errc::invalid_argument, "ferry: " + why};
}

/// It owns the capsule's reference to the memory.
struct tensor {
  explicit tensor(nb::handle capsule) {
    nb::ndarray<> for_writing;
    writable = nb::try_cast(capsule, for_writing, false);
    kept =
        writable ? nb::ndarray<nb::ro>{for_writing} : nb::cast<nb::ndarray<nb::ro>>(capsule, false);
    // The host backend's device memory has DLPack's type for extensions.
    const int side = kept.device_type() == kDLExtDev ? kDLCUDA : kept.device_type();
    described = {const_cast<void*>(kept.data()),
                 {static_cast<DLDeviceType>(side), kept.device_id()},
                 static_cast<int>(kept.ndim()),
                 {kept.dtype().code, kept.dtype().bits, kept.dtype().lanes},
                 const_cast<std::int64_t*>(kept.shape_ptr()),
                 const_cast<std::int64_t*>(kept.stride_ptr()),
                 0};
  }

  [[nodiscard]] bool on_device() const noexcept {
    return described.device.device_type == kDLCUDA ||
           described.device.device_type == kDLCUDAManaged;
  }
  [[nodiscard]] dtype type() const noexcept { return {described.dtype.code, described.dtype.bits}; }

  /// Calls `visit` with its strided view, of host or of device memory.
  template <class T>
  void with_view(auto visit) const {
    on_device() ? visit(ferry::device_strided<T>(described))
                : visit(ferry::host_strided<T>(described));
  }

  nb::ndarray<nb::ro> kept;
  DLTensor described{};  // NOLINT(bugprone-invalid-enum-default-initialization): a C struct
  bool writable = false;
};

template <class T>
inline constexpr dtype dtype_of{ferry::dlpack_type<T>.code, ferry::dlpack_type<T>.bits};

/// Calls `visit` with the `std::type_identity` of that type, which must be one that converts.
void with_number(dtype type, auto visit) {
  const auto among = [&]<class... Numbers>(Numbers...) {
    return ((type == dtype_of<Numbers> && (visit(std::type_identity<Numbers>{}), true)) || ...);
  };
  if (!among(std::int8_t{}, std::uint8_t{}, std::int16_t{}, std::uint16_t{}, std::int32_t{},
             std::uint32_t{}, std::int64_t{}, std::uint64_t{}, __half{}, __nv_bfloat16{}, float{},
             double{}))
    refuse("only integers, float16, bfloat16, float32 and float64 convert");
}

/// `convert<To>` of a source of type `from`, which `view_as(std::type_identity<From>)` gives. The
/// result has one type, so whatever takes it is compiled once for each `To`, not for each pair.
template <class To>
auto converted(dtype from, auto view_as) {
  std::optional<decltype(ferry::convert<To>(view_as(std::type_identity<To>{})))> result;
  with_number(from, [&]<class From>(std::type_identity<From> type) {
    if constexpr (ferry::convertible_source<std::span<From>, To>)
      result.emplace(ferry::convert<To>(view_as(type)));
  });
  if (!result) refuse("floating point does not convert to an integer; round it yourself");
  return *result;
}

}  // namespace native
