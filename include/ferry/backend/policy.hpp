#pragma once

#include <ferry/backend/handles.hpp>
#include <ferry/core/stream_ref.hpp>

#include <concepts>
#include <optional>
#include <type_traits>

namespace ferry {
namespace backend {

/// The axis of the policies that decide what runs the work.
struct axis {};

}  // namespace backend

/// Opens a device: the one given, else that of a lent stream, else the current one.
template <class Policy>
concept backend_policy =
    std::same_as<typename Policy::axis, backend::axis> &&
    requires(Policy& policy, std::optional<int> device, std::optional<stream_ref> lent) {
      { policy.open(device, lent) } -> std::same_as<detail::driver_ptr>;
      typename std::bool_constant<Policy::runs_kernels>;
    };

namespace detail {

template <class Backend>
concept dry_backend = Backend::is_dry;

}  // namespace detail
}  // namespace ferry
