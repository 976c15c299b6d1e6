#pragma once

// Views of another library's tensors. They own nothing and order no stream: the tensor's memory
// must outlive them, and be ready on the engine's stream.
//
// Each throws `errc::wrong_memory_space` for a tensor on the other side, and
// `errc::invalid_argument` for another element type, a writable view of a read-only tensor, or a
// layout that the view cannot express.

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/interop/detail/strides.hpp>
#include <ferry/interop/dlpack/types.hpp>
#include <ferry/memory/make_pitched.hpp>
#include <ferry/pipeline/detail/function_transfer.hpp>
#include <ferry/pipeline/source.hpp>
#include <ferry/strided.hpp>
#include <ferry/strided/detail/strided_bytes.hpp>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace ferry {

/// A `dlpack_element`, or `std::byte` for the bytes of any type.
template <class T>
concept dlpack_view_element =
    std::is_same_v<std::remove_const_t<T>, std::byte> || dlpack_element<T>;

namespace detail {

inline std::string text_of(const DLDataType& type) {
  return join("{code ", type.code, ", bits ", type.bits, ", lanes ", type.lanes, "}");
}

inline void check_side(const char* call, const DLDevice& device, memory_kind wanted) {
  const auto type = static_cast<int>(device.device_type);
  const bool on_host = wanted == memory_kind::host;
  if (type == kDLCUDAManaged || (on_host ? type == kDLCPU || type == kDLCUDAHost : type == kDLCUDA))
    return;
  fail(errc::wrong_memory_space, "ferry::", call, ": the tensor is not in ",
       on_host ? "host" : "CUDA device", " memory: its DLPack device type is ", type);
}

/// A tensor whose description has been checked: no size or address in it overflows.
struct foreign_tensor {
  /// With `padded`, each element starts at a byte even if it does not fill its last one.
  foreign_tensor(const char* call, const DLTensor& given, bool padded) {
    const auto refuse = [&](const char* why) {
      fail(errc::invalid_argument, "ferry::", call, ": ", why);
    };
    const std::size_t bits = std::size_t{given.dtype.bits} * given.dtype.lanes;
    if (bits == 0) refuse("the tensor's elements have no bits");
    if (given.ndim < 0) refuse("the tensor's rank is negative");
    if (given.ndim > 0 && given.shape == nullptr) refuse("the tensor has no shape");
    // If elements share bytes, the sizes and steps count bits until `regroup_into_bytes`.
    const bool in_bits = bits % CHAR_BIT != 0 && !padded;
    element_bytes = in_bits ? bits : divide_up(bits, CHAR_BIT);
    bytes = element_bytes;
    std::size_t reach = element_bytes;
    for (int i = given.ndim - 1; i >= 0; --i) {
      if (given.shape[i] < 0) refuse("the tensor has a negative extent");
      const auto length = static_cast<std::size_t>(given.shape[i]);
      auto step = static_cast<std::ptrdiff_t>(bytes);
      // Along an extent of one, any stride will do.
      if (given.strides != nullptr && length > 1 && !step_of(given.strides[i], step))
        reach = SIZE_MAX;
      const auto distance = static_cast<std::size_t>(step);
      if (length > 1) reach = plus(reach, times(length - 1, std::min(distance, 0 - distance)));
      axes.push_back({length, step});
      bytes = times(bytes, length);
    }
    if (bytes != 0 && (bytes > max_bytes || plus(reach, given.byte_offset) > max_bytes)) {
      fail(errc::size_overflow, "ferry::", call,
           ": the tensor's extents or strides overflow a size");
    }
    if (in_bits && !regroup_into_bytes())
      refuse("the tensor's elements share bytes, and its strides cut through them");
    if (bytes == 0) return;
    if (given.data == nullptr) refuse("the tensor has elements, but its data is null");
    data = untyped(given.data) + given.byte_offset;
  }

  /// As the constructor of `strided_bytes` needs it, an empty tensor has no axes.
  [[nodiscard]] strided_bytes walk() const {
    return {data, element_bytes, std::span{axes}.first(bytes == 0 ? 0 : axes.size())};
  }

  [[nodiscard]] std::optional<storage_layout> storage() const {
    if (bytes == 0) return std::nullopt;
    return walk().storage();
  }

  std::byte* data = nullptr;
  std::size_t element_bytes = 0;
  std::size_t bytes = 0;
  std::vector<strided_axis> axes;  ///< Innermost first.
  bool rows_share_bytes = false;

 private:
  /// False if it overflows. CuPy 14 divides a negative step by the element's size as an unsigned
  /// number, which an unsigned product undoes.
  [[nodiscard]] bool step_of(std::int64_t stride, std::ptrdiff_t& step) const noexcept {
    std::size_t as_unsigned = 0;
    return !__builtin_mul_overflow(stride, element_bytes, &step) ||
           !__builtin_mul_overflow(stride, element_bytes, &as_unsigned);
  }

  /// Turns a description in bits into one of single bytes. The innermost axes are joined until they
  /// make whole bytes. False if a byte holds both elements of the tensor and others between them.
  bool regroup_into_bytes() {
    constexpr std::ptrdiff_t byte_bits = CHAR_BIT;
    const bool empty = bytes == 0;
    std::size_t run = std::exchange(element_bytes, 1);
    bytes = divide_up(bytes, CHAR_BIT);
    auto outer = axes.begin();
    for (; outer != axes.end() && run % CHAR_BIT != 0; ++outer) {
      if (!empty && outer->length != 1 && std::cmp_not_equal(outer->step, run)) return false;
      if (outer != axes.begin() && outer->length > 1) rows_share_bytes = true;
      run = times(run, outer->length);
      if (outer->length != 0) outer->length = 1;
    }
    for (; outer != axes.end(); ++outer) {
      if (!empty && outer->length != 1 && outer->step % byte_bits != 0) return false;
      outer->step /= byte_bits;
    }
    if (axes.empty()) {
      element_bytes = bytes;
    } else if (axes.front().length != 0) {
      axes.front() = {divide_up(run, CHAR_BIT), 1};
    }
    return true;
  }
};

template <dlpack_tensor Tensor>
const DLTensor& description_of([[maybe_unused]] const char* call, const Tensor& given,
                               [[maybe_unused]] bool written) {
  if constexpr (std::is_same_v<Tensor, DLManagedTensorVersioned>) {
    if (given.version.major != 1) {
      fail(errc::invalid_argument, "ferry::", call, ": the tensor is of DLPack ",
           given.version.major, ", not 1");
    }
    if (written && (given.flags & dlpack_read_only_flag) != 0) {
      fail(errc::invalid_argument, "ferry::", call,
           ": the tensor is read-only, so it can only be a source or a view of const elements");
    }
  }
  if constexpr (dlpack_managed<Tensor>) {
    return given.dl_tensor;
  } else {
    return given;  // NOLINT(bugprone-return-const-ref-from-parameter)
  }
}

template <dlpack_tensor Tensor>
bool has_padded_elements([[maybe_unused]] const Tensor& given) noexcept {
  if constexpr (std::is_same_v<Tensor, DLManagedTensorVersioned>) {
    return (given.flags & dlpack_padded_flag) != 0;
  } else {
    return false;
  }
}

template <class T, class Tensor>
foreign_tensor checked_tensor(const char* call, const Tensor& given, memory_kind side) {
  const DLTensor& tensor = description_of(call, given, !std::is_const_v<T>);
  check_side(call, tensor.device, side);
  if constexpr (dlpack_element<T>) {
    constexpr DLDataType wanted = dlpack_type<std::remove_const_t<T>>;
    const DLDataType& found = tensor.dtype;
    if (found.code != wanted.code || found.bits != wanted.bits || found.lanes != wanted.lanes) {
      fail(errc::invalid_argument, "ferry::", call, ": the element types differ: the tensor has ",
           text_of(found), ", not ", text_of(wanted));
    }
  }
  const bool padded = has_padded_elements(given);
  if (dlpack_element<T> && padded && tensor.dtype.bits % CHAR_BIT != 0) {
    fail(errc::invalid_argument, "ferry::", call,
         ": the tensor's elements are padded; ask for std::byte");
  }
  return {call, tensor, padded};
}

template <class View>
View view_packed(const char* call, const foreign_tensor& tensor, const char* remedy) {
  using element = typename View::element_type;
  check_aligned(call, tensor.data, alignof(element));
  if (!tensor.walk().packed()) {
    fail(errc::invalid_argument, "ferry::", call,
         ": the tensor is not packed in row-major order; use ", remedy);
  }
  return View{reinterpret_cast<element*>(tensor.data), tensor.bytes / sizeof(element)};
}

template <memory_kind Kind, class T, class Extent>
auto view_rows(const char* call, foreign_tensor tensor) {
  // Axes of length one do not count against the rank. The outermost are dropped first.
  for (auto axis = tensor.axes.end();
       axis != tensor.axes.begin() && tensor.axes.size() > Extent::rank;) {
    if ((--axis)->length == 1) axis = tensor.axes.erase(axis);
  }
  if (tensor.axes.size() != Extent::rank) {
    fail(errc::invalid_argument, "ferry::", call, ": the ranks differ: the tensor has ",
         tensor.axes.size(), ", not ", Extent::rank);
  }
  if (tensor.rows_share_bytes)
    fail(errc::invalid_argument, "ferry::", call, ": a row is no whole number of bytes");
  check_aligned(call, tensor.data, alignof(T));
  const auto length = [&](std::size_t axis) {
    return axis < Extent::rank ? tensor.axes[axis].length : 1;
  };
  layout shape = strided_layout(
      call, {length(0), length(1), length(2)}, tensor.element_bytes, [&](std::size_t axis) {
        if (tensor.axes[axis].step < 0)
          fail(errc::invalid_argument, "ferry::", call, ": a stride is negative");
        return static_cast<std::size_t>(tensor.axes[axis].step);
      });
  shape.size.x = times(shape.size.x, tensor.element_bytes) / sizeof(T);  // `T` may be a byte
  return view_layout<Kind, T, Extent, pitch_bytes>(call, tensor.data, SIZE_MAX, shape);
}

/// If `T` is `std::byte` and an element is wider, the element's bytes become a further axis.
template <memory_kind Kind, class T>
strided_view<Kind, T> view_axes(const char* call, foreign_tensor tensor) {
  if (tensor.element_bytes != sizeof(T))
    tensor.axes.insert(tensor.axes.begin(), {tensor.element_bytes, 1});
  strided_shape shape{0, {}, {}};
  std::ranges::reverse(tensor.axes);
  for (const strided_axis& axis : tensor.axes) {
    shape.lengths.push_back(axis.length);
    shape.strides.push_back(axis.step / static_cast<std::ptrdiff_t>(sizeof(T)));
  }
  return view_shape<Kind, T>(call, std::move(shape), tensor.data);
}

/// `extent2` or `extent3`.
template <class Extent>
concept run_time_extent = is_one_of<Extent, extent2, extent3>;

}  // namespace detail

/// All the elements of a device tensor of any rank, which is packed in row-major order.
template <dlpack_view_element T, dlpack_tensor Tensor>
[[nodiscard]] device_span<T> device_view(const Tensor& tensor) {
  using namespace detail;
  return view_packed<device_span<T>>("device_view",
                                     checked_tensor<T>("device_view", tensor, memory_kind::device),
                                     "device_strided or device_pitched");
}

/// The same for a host tensor.
template <dlpack_view_element T, dlpack_tensor Tensor>
[[nodiscard]] std::span<T> host_view(const Tensor& tensor) {
  using namespace detail;
  return view_packed<std::span<T>>("host_view",
                                   checked_tensor<T>("host_view", tensor, memory_kind::host),
                                   "host_strided, host_pitched, dlpack_source or dlpack_sink");
}

/// A device tensor with any rank and strides. If `T` is `std::byte` and an element is wider, the
/// element's bytes are a last axis.
template <dlpack_view_element T, dlpack_tensor Tensor>
[[nodiscard]] device_strided_view<T> device_strided(const Tensor& tensor) {
  using namespace detail;
  return view_axes<memory_kind::device, T>(
      "device_strided", checked_tensor<T>("device_strided", tensor, memory_kind::device));
}

/// The same for a host tensor.
template <dlpack_view_element T, dlpack_tensor Tensor>
[[nodiscard]] host_strided_view<T> host_strided(const Tensor& tensor) {
  using namespace detail;
  return view_axes<memory_kind::host, T>(
      "host_strided", checked_tensor<T>("host_strided", tensor, memory_kind::host));
}

/// A device tensor of the extent's rank, whose last index is contiguous and whose rows and slices
/// follow each other. Its indices run (y, x) or (z, y, x). It may have further axes of length one.
template <dlpack_view_element T, detail::run_time_extent Extent = extent2, dlpack_tensor Tensor>
[[nodiscard]] device_pitched_view<T, Extent> device_pitched(const Tensor& tensor) {
  using namespace detail;
  return view_rows<memory_kind::device, T, Extent>(
      "device_pitched", checked_tensor<T>("device_pitched", tensor, memory_kind::device));
}

/// The same for a host tensor.
template <dlpack_view_element T, detail::run_time_extent Extent = extent2, dlpack_tensor Tensor>
[[nodiscard]] host_pitched_view<T, Extent> host_pitched(const Tensor& tensor) {
  using namespace detail;
  return view_rows<memory_kind::host, T, Extent>(
      "host_pitched", checked_tensor<T>("host_pitched", tensor, memory_kind::host));
}

/// A `source` of a host tensor's elements in row-major order, whatever its rank and strides.
/// ferry's threads gather them straight into staging, as bytes, so they need not be aligned.
template <dlpack_view_element T, dlpack_tensor Tensor>
  requires buffer_element<T>
[[nodiscard]] auto dlpack_source(const Tensor& tensor) {
  const auto checked =
      detail::checked_tensor<const T>("dlpack_source", tensor, detail::memory_kind::host);
  auto made = source<T>(checked.bytes / sizeof(T),
                        [walk = checked.walk()](std::span<T> slot, std::size_t first) {
                          walk.gather(first * sizeof(T), std::as_writable_bytes(slot));
                        });
  set_storage(made, checked.storage());
  return made;
}

/// A `sink` that writes a host tensor's elements in row-major order. It refuses strides under which
/// elements may share memory. A call that brings more elements than the tensor has throws
/// `errc::out_of_range`, and writes nothing beyond.
template <dlpack_view_element T, dlpack_tensor Tensor>
  requires buffer_element<T>
[[nodiscard]] auto dlpack_sink(const Tensor& tensor) {
  const auto checked = detail::checked_tensor<T>("dlpack_sink", tensor, detail::memory_kind::host);
  if (checked.bytes != 0 && detail::overlaps_itself(checked.axes, checked.element_bytes)) {
    detail::fail(errc::overlap,
                 "ferry::dlpack_sink: the tensor's strides let its elements overlap");
  }
  auto made = sink<T>([walk = checked.walk(), size = checked.bytes / sizeof(T)](
                          std::span<const T> slot, std::size_t first) {
    if (first + slot.size() > size) {
      detail::fail(errc::out_of_range,
                   "the destination is shorter than the source: the tensor has ", size,
                   " elements");
    }
    walk.scatter(first * sizeof(T), std::as_bytes(slot));
  });
  set_storage(made, checked.storage());
  return made;
}

}  // namespace ferry
