#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/backend/device.hpp>
#include <ferry/core/stream_ref.hpp>

#include <concepts>
#include <optional>
#include <source_location>
#include <type_traits>
#include <utility>

namespace ferry {
namespace backend {

/// The axis of the policies that decide what runs the work.
struct axis {};

}  // namespace backend

namespace detail {

template <class Policy>
using opened_by = decltype(std::declval<Policy&>().open(
    std::declval<std::optional<int>&>(), std::declval<std::optional<stream_ref>&>()));

template <class Policy>
concept opens_a_device = requires {
  typename opened_by<Policy>;
  typename std::bool_constant<Policy::runs_kernels>;
};

/// Whether a device has all that a built-in backend has, because it is or wraps one of theirs.
template <class Device>
concept complete_device = std::same_as<Device, driver_ptr> || backend::device_wrapper<Device>;

}  // namespace detail

/// `open(device, lent)` opens the device given, else that of the lent stream, else the current one.
/// It returns a movable `backend::device` or `backend::device_wrapper`. The constant `runs_kernels`
/// says whether `launch` and pipeline stages run as CUDA kernels.
template <class Policy>
concept backend_policy =
    std::same_as<typename Policy::axis, backend::axis> && detail::opens_a_device<Policy> &&
    std::is_object_v<detail::opened_by<Policy>> &&
    std::move_constructible<detail::opened_by<Policy>> &&
    (detail::complete_device<detail::opened_by<Policy>> ||
     (backend::device<detail::opened_by<Policy>> &&
      (!Policy::runs_kernels || backend::has_kernels<detail::opened_by<Policy>>)));

namespace detail {

/// Call this rather than `open`, whose result may be a user's own type.
template <backend_policy Policy>
driver_ptr open_device(Policy& policy, std::optional<int> device,
                       const std::optional<stream_ref>& lent) {
  return driver_of(backend::any_device{policy.open(device, lent)});
}

template <class Backend>
concept dry_backend = Backend::is_dry;

/// The last parameter of an engine's calls. It holds the caller's source location if the
/// backend wants that, and is empty otherwise.
template <class Backend>
struct call_site {
  void note() const noexcept {}
};

template <class Backend>
  requires requires(const Backend* backend, std::source_location where) {
    note_call_site(backend, where);
  }
struct call_site<Backend> {
  call_site(std::source_location given = std::source_location::current()) noexcept : where{given} {}
  void note() const noexcept { note_call_site(static_cast<const Backend*>(nullptr), where); }

  std::source_location where;
};

}  // namespace detail
}  // namespace ferry
