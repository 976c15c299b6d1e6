#pragma once

#include <ferry/allocator/policy.hpp>
#include <ferry/backend/detail/gpu/status.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stream_ref.hpp>

#include <concepts>
#include <cstddef>
#include <exception>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

// Each spelling of cuda::mr. Its stream type converts from a cudaStream_t.
template <class R>
concept ordered_since_3_1 = requires(R& resource, CUstream_st* stream, void* data, std::size_t n) {
  { resource.allocate(stream, n, n) } -> std::same_as<void*>;
  resource.deallocate(stream, data, n, n);
};

template <class R>
concept ordered_in_3_0 = requires(R& resource, CUstream_st* stream, void* data, std::size_t n) {
  { resource.allocate_async(n, n, stream) } -> std::same_as<void*>;
  resource.deallocate_async(data, n, n, stream);
};

template <class R>
concept blocking_since_3_1 = requires(R& resource, void* data, std::size_t n) {
  { resource.allocate_sync(n, n) } -> std::same_as<void*>;
  resource.deallocate_sync(data, n, n);
};

template <class R>
concept blocking_in_3_0 = requires(R& resource, void* data, std::size_t n) {
  { resource.allocate(n, n) } -> std::same_as<void*>;
  resource.deallocate(data, n, n);
};

}  // namespace detail

/// A `cuda::mr` resource as CCCL 3.0 or a later one spells it, with streams or without, or a
/// pointer to one.
template <class R, class Target = std::remove_pointer_t<R>>
concept memory_resource = std::move_constructible<R> &&
                          (detail::ordered_since_3_1<Target> || detail::ordered_in_3_0<Target> ||
                           detail::blocking_since_3_1<Target> || detail::blocking_in_3_0<Target>);

namespace allocator {

/// Takes device memory from a `cuda::mr` resource. What a pointer or a `resource_ref` names must
/// outlive the engine and all its buffers.
template <memory_resource R>
class resource {
  using target = std::remove_pointer_t<R>;

 public:
  using axis = allocator::axis;
  static constexpr bool stream_ordered =
      detail::ordered_since_3_1<target> || detail::ordered_in_3_0<target>;

  resource()
    requires(std::default_initializable<R> && !std::is_pointer_v<R>)
  = default;

  // NOLINTNEXTLINE(performance-unnecessary-value-param): only some resources lack a move
  explicit resource(R upstream) : upstream_{std::move(upstream)} {
    if constexpr (std::is_pointer_v<R>) {
      if (upstream_ == nullptr)
        detail::fail(errc::invalid_argument, "ferry::resource: a null pointer");
    }
  }

  /// A `std::exception` from the resource, unless it is an `error`, becomes `errc::out_of_memory`.
  void* allocate([[maybe_unused]] stream_ref stream, std::size_t bytes, std::size_t alignment) try {
    if constexpr (detail::ordered_since_3_1<target>) {
      return get().allocate(stream.get(), bytes, alignment);
    } else if constexpr (detail::ordered_in_3_0<target>) {
      return get().allocate_async(bytes, alignment, stream.get());
    } else if constexpr (detail::blocking_since_3_1<target>) {
      return get().allocate_sync(bytes, alignment);
    } else {
      return get().allocate(bytes, alignment);
    }
  } catch (const error&) {
    throw;
  } catch (const std::exception& failure) {
    // Resources have no common type for exhaustion, and may leave it as CUDA's last error.
    if (backend_of(stream) == detail::backend_id::gpu) detail::discard(cudaErrorMemoryAllocation);
    detail::fail(errc::out_of_memory, "the resource refused: ", failure.what());
  }

  void deallocate([[maybe_unused]] stream_ref stream, void* data, std::size_t bytes,
                  std::size_t alignment) noexcept {
    if constexpr (detail::ordered_since_3_1<target>) {
      get().deallocate(stream.get(), data, bytes, alignment);
    } else if constexpr (detail::ordered_in_3_0<target>) {
      get().deallocate_async(data, bytes, alignment, stream.get());
    } else if constexpr (detail::blocking_since_3_1<target>) {
      get().deallocate_sync(data, bytes, alignment);
    } else {
      get().deallocate(data, bytes, alignment);
    }
  }

  /// Calls the resource's `trim()`, if it has one.
  void trim() {
    if constexpr (requires { get().trim(); }) get().trim();
  }

 private:
  target& get() noexcept {
    if constexpr (std::is_pointer_v<R>) {
      return *upstream_;
    } else {
      return upstream_;
    }
  }

  R upstream_{};
};

}  // namespace allocator
}  // namespace ferry
