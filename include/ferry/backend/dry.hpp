#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/backend/detail/dry_driver.hpp>
#include <ferry/backend/policy.hpp>
#include <ferry/core/stream_ref.hpp>

#include <concepts>
#include <memory>
#include <optional>

namespace ferry::backend {

/// Checks and counts as `gpu` does, with no GPU and no device memory, at any size. It moves
/// nothing: downloads yield zeros, and kernels, sources and sinks are skipped.
struct dry {
  using axis = backend::axis;
  static constexpr bool runs_kernels = true;
  static constexpr bool is_dry = true;

  /// The devices that it models.
  [[nodiscard]] static int device_count() noexcept { return 64; }

  /// Opens device 0 unless another is given. One that does not exist throws `errc::no_device`.
  template <std::same_as<void> Lazy = void>
  static any_device open(std::optional<int> device, const std::optional<stream_ref>&) {
    return {std::make_shared<detail::dry_driver<Lazy>>(
        detail::checked_device(device.value_or(0), device_count()))};
  }
};

static_assert(backend_policy<dry>);

}  // namespace ferry::backend
