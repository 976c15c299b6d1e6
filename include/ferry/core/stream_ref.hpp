#pragma once

#include <concepts>
#include <cstdint>

struct CUstream_st;  // what cudaStream_t points to

namespace ferry {
namespace detail {

/// Which backend made a stream, an event or a buffer. Engines refuse those of another. The id of a
/// user's backend is an address: see `backend::make_stream_ref`.
enum class backend_id : std::uintptr_t { gpu, host, dry };

constexpr bool built_in(backend_id backend) noexcept { return backend <= backend_id::dry; }

constexpr const char* name_of(backend_id backend) noexcept {
  if (!built_in(backend)) return "a user's backend";
  if (backend == backend_id::dry) return "backend::dry";
  return backend == backend_id::gpu ? "backend::gpu" : "backend::host";
}

/// Another library's stream type, such as `cuda::stream_ref`: its `get()` is a `cudaStream_t`.
template <class Stream>
concept stream_wrapper = requires(const Stream& stream) {
  { stream.get() } -> std::same_as<CUstream_st*>;
};

}  // namespace detail

/// Names a stream without owning it. It converts to and from `cudaStream_t`.
class stream_ref {
 public:
  constexpr stream_ref(CUstream_st* stream) noexcept : handle_{stream} {}

  template <detail::stream_wrapper Stream>
  constexpr stream_ref(const Stream& stream) : handle_{stream.get()} {}

  constexpr stream_ref(CUstream_st* handle, detail::backend_id backend) noexcept
      : handle_{handle}, backend_{backend} {}

  /// The `cudaStream_t`. For a stream of another backend it is only an identity: CUDA cannot use
  /// it.
  [[nodiscard]] constexpr CUstream_st* get() const noexcept { return handle_; }
  constexpr operator CUstream_st*() const noexcept { return handle_; }

  friend constexpr detail::backend_id backend_of(stream_ref stream) noexcept {
    return stream.backend_;
  }

 private:
  CUstream_st* handle_;
  detail::backend_id backend_ = detail::backend_id::gpu;
};

}  // namespace ferry
