// C functions for Python to call through ctypes.

#include <ferry/convert.hpp>
#include <ferry/ferry.hpp>
#include <ferry/interop/dlpack.hpp>
#include <ferry/interop/safetensors.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <type_traits>

namespace {

/// Calls `visit` with a value of the tensor's type, if that is one of these.
template <class... Numbers>
void with_one_of(const DLDataType& type, auto visit) {
  const auto matches = [&](const DLDataType& own) {
    return own.code == type.code && own.bits == type.bits && own.lanes == type.lanes;
  };
  if (!((matches(ferry::dlpack_type<Numbers>) && (visit(Numbers{}), true)) || ...))
    throw ferry::error{ferry::errc::invalid_argument, "the bridge does not convert this type"};
}

void with_number(const DLDataType& type, auto visit) {
  with_one_of<std::uint8_t, std::int16_t, std::int64_t, __half, __nv_bfloat16, float, double>(
      type, visit);
}

/// Two host tensors go by way of the device.
template <class From, class To>
void copy_as(auto& gpu, const DLTensor& from, const DLTensor& to) {
  const auto changed = [](const auto& view) {
    if constexpr (std::is_same_v<From, To>) {
      return view;
    } else {
      return ferry::convert<To>(view);
    }
  };
  const bool from_host = from.device.device_type != kDLCUDA;
  const bool to_host = to.device.device_type != kDLCUDA;
  if (from_host && to_host) {
    gpu.download(gpu.to_device(changed(ferry::host_strided<From>(from))),
                 ferry::host_strided<To>(to));
  } else if (from_host) {
    gpu.upload(changed(ferry::host_strided<From>(from)), ferry::device_strided<To>(to));
  } else if (to_host) {
    gpu.download(changed(ferry::device_strided<From>(from)), ferry::host_strided<To>(to));
  } else {
    gpu.copy(changed(ferry::device_strided<From>(from)), ferry::device_strided<To>(to));
  }
}

void copy_on(auto& gpu, const DLTensor& from, const DLTensor& to) {
  if (from.dtype.code == to.dtype.code && from.dtype.bits == to.dtype.bits) {
    copy_as<std::byte, std::byte>(gpu, from, to);
    return;
  }
  with_number(from.dtype, [&]<class From>(From) {
    with_number(to.dtype, [&]<class To>(To) {
      if constexpr (ferry::convertible_source<std::span<From>, To>)
        copy_as<From, To>(gpu, from, to);
    });
  });
}

}  // namespace

/// The tensors of a checkpoint, or -1 if it is refused.
extern "C" int ferry_opens(const char* path) try {
  const auto model = ferry::safetensors::open(path);
  return static_cast<int>(model.tensors().size());
} catch (const ferry::error&) {
  return -1;
}

/// Copies between any two tensors. Returns null, or the text of an error. On a GPU it works on the
/// default stream.
extern "C" const char* ferry_copy(const DLManagedTensor* from, const DLManagedTensor* to,
                                  int on_gpu) {
  static std::string failure;
  try {
    if (on_gpu != 0) {
      static auto& gpu = *new ferry::engine{cudaStreamLegacy};
      copy_on(gpu, from->dl_tensor, to->dl_tensor);
    } else {
      static ferry::basic_engine<ferry::backend::host> host;
      copy_on(host, from->dl_tensor, to->dl_tensor);
    }
    return nullptr;
  } catch (const std::exception& thrown) {
    return (failure = thrown.what()).c_str();
  }
}
