#pragma once

#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/stream_ref.hpp>

#include <concepts>
#include <optional>
#include <source_location>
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

/// The last parameter of an engine's calls. It is empty unless the backend asks where they stand.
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
