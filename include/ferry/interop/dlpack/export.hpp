#pragma once

// ferry's memory as another library's tensors.

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/buffer_calls.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stream_ref.hpp>
#include <ferry/engine/engine.hpp>
#include <ferry/interop/detail/strides.hpp>
#include <ferry/interop/dlpack/types.hpp>
#include <ferry/memory/operand.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace ferry {

/// Flat or pitched memory of a `dlpack_element`, and no `const` temporary buffer. It is writable,
/// unless `Managed` is `DLManagedTensorVersioned`, which alone can say that it is read-only.
template <class X, class Managed = DLManagedTensor>
concept dlpack_exportable =
    detail::operand<X> && dlpack_element<detail::element_t<X>> &&
    (!std::is_const_v<detail::element_t<X>> || std::is_same_v<Managed, DLManagedTensorVersioned>) &&
    (std::is_lvalue_reference_v<X> || std::is_move_constructible_v<X>);

/// A tensor's extents, outermost first.
using dlpack_shape = std::vector<std::int64_t>;

namespace detail {

struct tensor_layout {
  dlpack_shape shape;
  std::vector<std::int64_t> strides;
};

inline tensor_layout packed_layout(std::size_t size, const std::optional<dlpack_shape>& given) {
  tensor_layout made{given.value_or(dlpack_shape{static_cast<std::int64_t>(size)}), {}};
  made.strides.resize(made.shape.size());
  std::size_t elements = 1;
  for (std::size_t i = made.shape.size(); i-- > 0;) {
    if (made.shape[i] < 0) fail(errc::invalid_argument, "the shape has a negative extent");
    made.strides[i] = static_cast<std::int64_t>(std::min(elements, max_bytes));
    elements = times(elements, static_cast<std::size_t>(made.shape[i]));
  }
  if (elements != size)
    fail(errc::out_of_range, "the shape has ", elements, " elements, and the memory ", size);
  return made;
}

inline tensor_layout pitched_layout(const layout& given, std::size_t rank,
                                    std::size_t element_bytes) {
  const auto elements = [&](std::size_t bytes) {
    return static_cast<std::int64_t>(stride_of(bytes, element_bytes));
  };
  tensor_layout made{
      {static_cast<std::int64_t>(given.size.y), static_cast<std::int64_t>(given.size.x)},
      {elements(given.pitch), 1}};
  if (rank == 3) {
    made.shape.insert(made.shape.begin(), static_cast<std::int64_t>(given.size.z));
    made.strides.insert(made.strides.begin(), elements(given.slice));
  }
  return made;
}

template <class X>
tensor_layout layout_for_dlpack(X& range, const std::optional<dlpack_shape>& shape) {
  if constexpr (pitched_range<X>) {
    if (shape) fail(errc::invalid_argument, "pitched memory has a shape of its own");
    return pitched_layout(layout_in(view_of(range)), view_t<X>::rank, sizeof(element_t<X>));
  } else {
    return packed_layout(size_of(range), shape);
  }
}

/// Makes `consumer` follow `ready`, and returns the device that holds `memory`.
inline DLDevice hand_over(const event& ready, stream_ref consumer, const device_bytes& memory) {
  const recorded_event& point = *event_of(ready);
  driver& device = point.maker();
  const driver_scope scope{device};
  check_stream(device, consumer);
  if (memory.from.record != nullptr && memory.from.record->generation != memory.from.generation) {
    fail(errc::dangling_view, "the view's buffer has been destroyed");
  }
  const int ordinal =
      memory.size == 0 ? device.device() : locate_device_range(device, memory).device;
  device.wait(consumer, point.handle());
  return {kDLCUDA, ordinal};
}

/// What a tensor's `manager_ctx` points to. `Kept` is an owner that was moved in, or a view.
template <class Managed, class Kept>
struct exported_tensor {
  Kept kept;
  tensor_layout described;
  later_use<> consumer;
  Managed managed{};  // NOLINT(bugprone-invalid-enum-default-initialization): filled at once

  static void destroy(Managed* tensor) noexcept {
    auto* const self = static_cast<exported_tensor*>(tensor->manager_ctx);
    // A deleter cannot report a failure, and a leak is safer than reusing memory that a kernel
    // reads.
    if (attempt([&] { self->consumer.end(); })) delete self;
  }
};

template <class Managed, class X>
dlpack_ptr<Managed> export_tensor(X&& range, tensor_layout described, DLDevice device,
                                  const later_use<>& consumer) {
  auto* const self = [&] {
    if constexpr (outlives_call<X>) {
      return new exported_tensor<Managed, view_t<X>>{view_of(range), std::move(described),
                                                     consumer};
    } else {
      return new exported_tensor<Managed, X>{std::forward<X>(range), std::move(described),
                                             consumer};
    }
  }();
  Managed& managed = self->managed;
  if constexpr (std::is_same_v<Managed, DLManagedTensorVersioned>) {
    managed.version = {1, 1};
    managed.flags = std::is_const_v<element_t<X>> ? dlpack_read_only_flag : 0;
  }
  managed.manager_ctx = self;
  managed.deleter = self->destroy;
  managed.dl_tensor = {untyped(view_of(self->kept).data()),
                       device,
                       static_cast<int>(self->described.shape.size()),
                       dlpack_type<value_t<X>>,
                       self->described.shape.data(),
                       self->described.strides.data(),
                       0};
  return dlpack_ptr<Managed>{&managed};
}

}  // namespace detail

/// Device memory as a tensor that is ready on `consumer`: that stream follows all that `gpu` has
/// queued so far, and the host does not wait.
///
/// The tensor owns a buffer that is moved in. Its memory is reused only after the work that is
/// queued on `consumer` when the tensor is deleted, so that stream must outlive it. Anything else
/// is borrowed. Flat memory takes any `shape` of its length, by default of rank 1. Pitched memory
/// gives its own, with strides. If the call throws, the buffer is as it was. `const` elements give
/// a read-only tensor.
template <dlpack_managed Managed = DLManagedTensor, transfer_engine Engine,
          dlpack_exportable<Managed> X>
  requires device_source<X>
[[nodiscard]] dlpack_ptr<Managed> to_dlpack(
    Engine& gpu, X&& memory, stream_ref consumer,
    const std::optional<dlpack_shape>& shape = std::nullopt) {
  const detail::device_bytes bytes = reach_of(detail::bytes_of("to_dlpack", memory));
  const event ready = gpu.record();
  return detail::as_call("to_dlpack", 0, [&] {
    detail::tensor_layout described = detail::layout_for_dlpack(memory, shape);
    const DLDevice device = detail::hand_over(ready, consumer, bytes);
    detail::later_use<> use;
    if (!detail::outlives_call<X> && bytes.from.record != nullptr)
      use = {static_cast<detail::block&>(*bytes.from.record), consumer};
    return detail::export_tensor<Managed>(std::forward<X>(memory), std::move(described), device,
                                          use);
  });
}

/// The same for host memory, such as `to_host` gives, which needs no stream.
template <dlpack_managed Managed = DLManagedTensor, dlpack_exportable<Managed> X>
  requires host_source<X>
[[nodiscard]] dlpack_ptr<Managed> to_dlpack(
    X&& memory, const std::optional<dlpack_shape>& shape = std::nullopt) {
  return detail::as_call("to_dlpack", 0, [&] {
    detail::tensor_layout described = detail::layout_for_dlpack(memory, shape);
    return detail::export_tensor<Managed>(std::forward<X>(memory), std::move(described),
                                          {kDLCPU, 0}, {});
  });
}

}  // namespace ferry
