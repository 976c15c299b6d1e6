#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/backend/gpu.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stream_ref.hpp>

#include <cstddef>
#include <optional>

namespace ferry::detail {

/// The device of a built-in policy: the one given to `attach`. A policy that is used without an
/// engine opens the GPU of the first stream that it sees, or with no stream the current GPU.
class lazy_device {
 public:
  void set(const backend::any_device& device) noexcept { device_ = device; }

  /// The device for a request, which it checks.
  [[gnu::noinline]] const backend::any_device& for_request(const std::optional<stream_ref>& stream,
                                                           std::size_t alignment) {
    if (alignment > device_alignment) {
      fail(errc::invalid_argument, "an alignment of ", alignment, " bytes is over the limit of ",
           device_alignment);
    }
    if (!device_) open(stream);
    if (stream) check_stream(*driver_of(get()), *stream);
    return get();
  }

  /// Call it only after `set` or `for_request`.
  [[nodiscard]] const backend::any_device& get() const noexcept {
    return *device_;  // NOLINT(bugprone-unchecked-optional-access)
  }

 private:
  [[gnu::cold]] void open(const std::optional<stream_ref>& stream) {
    device_.emplace(backend::gpu::open(std::nullopt, stream));
  }

  std::optional<backend::any_device> device_;
};

}  // namespace ferry::detail
