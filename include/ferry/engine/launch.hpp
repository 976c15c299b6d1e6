#pragma once

// Launching a user's kernel, with its arguments checked against its signature.

#include <ferry/backend/detail/gpu/kernel_handle.hpp>
#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/long_double.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/launch_shape.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/member_views.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/memory/transferable.hpp>

#include <array>
#include <cstddef>
#include <limits>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

template <class Parameter>
concept memory_parameter =
    std::is_pointer_v<Parameter> || is_device_ptr<Parameter> || device_view<Parameter>;

/// What an argument offers a memory parameter: a view, a `device_ptr`, null, or nothing.
template <class Argument>
auto as_device_memory(Argument& argument) {
  using plain = std::remove_cv_t<Argument>;
  if constexpr (on_device<Argument>) {
    return view_of(argument);
  } else if constexpr (is_device_ptr<plain> || std::is_null_pointer_v<plain>) {
    return argument;
  }
}

template <class Parameter, class Memory>
constexpr bool binds_memory() {
  if constexpr (std::is_void_v<Memory>) {
    return false;
  } else if constexpr (std::is_null_pointer_v<Memory> || device_view<Parameter> ||
                       is_pitched_view<Memory>) {
    return std::is_convertible_v<Memory, Parameter>;
  } else {
    using element = typename Memory::element_type;
    if constexpr (is_device_ptr<Parameter>) {
      return qualifies_to<element, typename Parameter::element_type>;
    } else {
      // Not to a base class, whose elements would have another size.
      using target = std::remove_pointer_t<Parameter>;
      return std::is_convertible_v<element*, Parameter> &&
             is_one_of<std::remove_cv_t<target>, std::remove_cv_t<element>, void>;
    }
  }
}

/// Between integers the value decides, at run time.
template <class Parameter, class Argument>
constexpr bool converts_without_loss() {
  if constexpr (std::is_same_v<Parameter, Argument> || (integer<Parameter> && integer<Argument>)) {
    return true;
  } else if constexpr (std::is_arithmetic_v<Argument>) {
    return std::is_floating_point_v<Parameter> &&
           std::numeric_limits<Parameter>::digits >= std::numeric_limits<Argument>::digits;
  } else {
    return std::is_convertible_v<const Argument&, Parameter>;
  }
}

template <class Parameter, class Argument>
constexpr auto diagnose_argument() {
  using plain = std::remove_cv_t<Argument>;
  if constexpr (!accepted<why_not_in_kernels<Parameter>>) {
    return why_not_in_kernels<Parameter>{};
  } else if constexpr (memory_parameter<Parameter>) {
    using memory = decltype(as_device_memory(std::declval<Argument&>()));
    return unless<binds_memory<Parameter, memory>(),
                  because::kernel_parameter_needs_a_device_buffer_or_view<Parameter, Argument>>{};
  } else if constexpr (!device_representable<Parameter> && !std::is_empty_v<Parameter>) {
    return why_not_representable<Parameter>{};
  } else {
    return unless<converts_without_loss<Parameter, plain>(),
                  because::argument_does_not_convert_without_loss<Parameter, plain>>{};
  }
}

template <class Backend, class... Arguments, class... Parameters>
constexpr auto diagnose_launch(void (*)(Parameters...)) {
  if constexpr (!Backend::runs_kernels) {
    return because::backend_runs_no_kernels_use_backend_gpu<Backend>{};
  } else if constexpr (sizeof...(Parameters) != sizeof...(Arguments)) {
    return because::kernel_takes_another_number_of_arguments<sizeof...(Parameters),
                                                             sizeof...(Arguments)>{};
  } else {
    return first_of(fine{}, diagnose_argument<Parameters, std::remove_reference_t<Arguments>>()...);
  }
}

template <class Backend, class Kernel, class... Arguments>
using why_no_launch = decltype(diagnose_launch<Backend, Arguments...>(std::declval<Kernel>()));

template <class Parameter, class Argument>
Parameter bind_memory(engine_state& engine, Argument& argument) {
  const auto memory = as_device_memory(argument);
  using kind = std::remove_const_t<decltype(memory)>;
  if constexpr (std::is_null_pointer_v<kind>) {
    return nullptr;
  } else if constexpr (is_device_ptr<kind>) {
    return Parameter{memory.get()};
  } else {
    track_kernel_use(engine, reach_of(bytes_of("launch", memory)));
    if constexpr (device_view<Parameter>) {
      return memory;
    } else {
      return Parameter{memory.data()};
    }
  }
}

/// An integer, or an enumerator or a class such as `any_size` that converts to one by itself.
template <class Argument>
concept integer_valued = requires(Argument& argument) {
  { +argument } -> integer;
};

template <class Parameter, class Argument>
Parameter bind_argument(engine_state& engine, Argument& argument) {
  if constexpr (memory_parameter<Parameter>) {
    return bind_memory<Parameter>(engine, argument);
  } else if constexpr (integer<Parameter> && integer_valued<Argument>) {
    const auto narrowed = static_cast<Parameter>(argument);
    if (!std::cmp_equal(+narrowed, +argument)) {
      fail(errc::out_of_range, "the argument ", +argument, " does not fit its parameter");
    }
    return narrowed;
  } else if constexpr (holds_view<Parameter>::value) {
    Parameter bound = argument;
    track_member_views(engine, "launch", bound);
    return bound;
  } else {
    return argument;
  }
}

/// False if the grid is empty. The limits are those of every device that CUDA supports.
inline bool check_shape(const launch_shape& shape) {
  const auto& [grid, block, shared_bytes] = shape;
  const auto text = [](const launch_extent& extent) {
    return join(std::size_t{extent.x}, " x ", std::size_t{extent.y}, " x ", std::size_t{extent.z});
  };
  if (block.x > 1024 || block.y > 1024 || block.z > 64 || block.x * block.y * block.z > 1024 ||
      block.x * block.y * block.z == 0) {
    fail(errc::invalid_argument, "a block of ", text(block),
         " is outside 1 to 1024 threads, and 64 along z");
  }
  if (grid.x > std::size_t{std::numeric_limits<int>::max()} || grid.y > 65535 || grid.z > 65535) {
    fail(errc::invalid_argument, "a grid of ", text(grid),
         " is over the limit of 2147483647 x 65535 x 65535");
  }
  if (shared_bytes > mib) {
    fail(errc::invalid_argument, "no device has ", std::size_t{shared_bytes},
         " shared bytes a block");
  }
  return grid.x * grid.y * grid.z != 0;
}

/// The arguments have exactly the types of the parameters.
template <class... Parameters>
void launch_bound(driver& device, stream_ref stream, void (*kernel)(Parameters...),
                  const launch_shape& shape, std::type_identity_t<Parameters>... arguments) {
  std::array<void*, sizeof...(arguments)> addresses{
      static_cast<void*>(std::addressof(arguments))...};
  const auto* const function = reinterpret_cast<const void*>(kernel);
  device.launch(stream, device.dry() ? function : kernel_handle(function), shape, addresses.data());
}

/// Call it within `perform`.
template <class... Parameters, class... Arguments>
void queue_kernel(engine_state& engine, stream_ref stream, void (*kernel)(Parameters...),
                  const launch_shape& shape, Arguments&... arguments) {
  if (!check_shape(shape)) return;
  launch_bound(engine.device, stream, kernel, shape,
               bind_argument<Parameters>(engine, arguments)...);
}

template <class Kernel, class... Arguments>
void launch(engine_state& engine, Kernel* kernel, const launch_shape& shape,
            Arguments&... arguments) {
  engine.perform("launch", 0, under_capture::works,
                 [&] { queue_kernel(engine, engine.stream, kernel, shape, arguments...); });
}

}  // namespace detail

/// A pointer to a `__global__` function that `Backend` can launch with these arguments.
template <class Kernel, class Backend, class... Arguments>
concept launchable_on = detail::accepted<detail::why_no_launch<Backend, Kernel, Arguments...>>;

}  // namespace ferry
