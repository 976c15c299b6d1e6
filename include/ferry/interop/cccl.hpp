#pragma once

// Flat memory to and from Thrust's vectors and cuda::std::span. Nothing is copied, no ownership
// changes, and no stream is ordered.

#include <ferry/core/detail/because.hpp>
#include <ferry/memory/device_span.hpp>
#include <ferry/memory/operand.hpp>

#include <thrust/device_ptr.h>
#include <thrust/host_vector.h>
#include <cuda/std/span>

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

/// A container whose `data()` is a `thrust::device_ptr`, such as `thrust::device_vector`.
template <class Vector>
concept thrust_device_vector = requires(Vector& vector) {
  {
    vector.data()
  } -> std::same_as<thrust::device_ptr<std::remove_pointer_t<decltype(vector.data().get())>>>;
  { vector.size() } -> integer;
};

/// Flat device memory that outlives the call.
template <class X>
concept lasting_device_range = device_range<X> && outlives_call<X>;

}  // namespace detail

/// A device vector's elements, which are `const` if the vector is. The view lasts until the vector
/// reallocates.
template <detail::thrust_device_vector Vector>
[[nodiscard]] auto device_view(Vector& vector) {
  return device_span{vector.data().get(), vector.size()};
}

/// The same for a `thrust::host_vector`, whose iterators do not say that it is contiguous.
template <pointee T, class Allocator>
[[nodiscard]] std::span<T> host_view(thrust::host_vector<T, Allocator>& vector) {
  return {thrust::raw_pointer_cast(vector.data()), vector.size()};
}

template <pointee T, class Allocator>
[[nodiscard]] std::span<const T> host_view(const thrust::host_vector<T, Allocator>& vector) {
  return {thrust::raw_pointer_cast(vector.data()), vector.size()};
}

/// A span of device memory, with its extent. Without this, an engine takes a span for host memory.
template <pointee T, std::size_t Extent>
[[nodiscard]] device_span<T, Extent> device_view(cuda::std::span<T, Extent> memory) {
  return {memory.data(), memory.size()};
}

/// A span of host memory. A temporary one needs this as a destination, because only the standard
/// library's spans say that they own nothing.
template <pointee T, std::size_t Extent>
[[nodiscard]] std::span<T, Extent> host_view(cuda::std::span<T, Extent> memory) {
  return std::span<T, Extent>{memory.data(), memory.size()};
}

/// The same memory as a `cuda::std::span`, which only device code may index.
template <detail::lasting_device_range X>
[[nodiscard]] auto to_cuda_span(X&& range) {
  const auto view = detail::view_of(range);
  return cuda::std::span<detail::element_t<X>, decltype(view)::extent>{view.data(), view.size()};
}

/// The begin and the end of device memory, as a pair of `thrust::device_ptr`.
template <detail::lasting_device_range X>
[[nodiscard]] auto to_thrust(X&& range) {
  const auto view = detail::view_of(range);
  using pointer = thrust::device_ptr<detail::element_t<X>>;
  return std::pair{pointer{view.data()}, pointer{view.data() + view.size()}};
}

// clang-format off
template <detail::thrust_device_vector X, class Why = detail::because::borrows_a_temporary_give_it_a_name<X>>
void device_view(const X&&) = delete;
template <class T, class A, class Why = detail::because::borrows_a_temporary_give_it_a_name<thrust::host_vector<T, A>>>
void host_view(const thrust::host_vector<T, A>&&) = delete;
template <device_range X, class Why = detail::because::borrows_a_temporary_give_it_a_name<X>> requires(!detail::outlives_call<X>)
void to_cuda_span(X&&) = delete;
template <device_range X, class Why = detail::because::borrows_a_temporary_give_it_a_name<X>> requires(!detail::outlives_call<X>)
void to_thrust(X&&) = delete;
// clang-format on

}  // namespace ferry
