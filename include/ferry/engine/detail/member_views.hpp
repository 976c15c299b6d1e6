#pragma once

// The device views inside a kernel's argument or a stage's function object.

#include <ferry/core/detail/member_search.hpp>
#include <ferry/core/detail/member_visit.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/memory/operand.hpp>

#include <type_traits>

namespace ferry::detail {

template <class X>
concept device_view = is_device_span<X> || is_pitched_view_of<X, memory_kind::device>;

template <class T>
struct holds_view;

template <class T>
constexpr bool finds_view() {
  if constexpr (device_view<T>) {
    return true;
  } else {
    return has_wanted_part<T, holds_view>();
  }
}

template <class T>
struct holds_view : std::bool_constant<finds_view<std::remove_const_t<T>>()> {};

/// Checks and tracks the buffer of each view that can be seen in `object`. A view with no buffer
/// passes: it may be a placeholder that the kernel never reads, or mapped host memory.
template <class T>
void track_member_views([[maybe_unused]] engine_state& engine, [[maybe_unused]] const char* call,
                        [[maybe_unused]] const T& object) {
  if constexpr (device_view<T>) {
    if (origin_of(object).record != nullptr)
      track_kernel_use(engine, reach_of(bytes_of(call, object)));
  } else if constexpr (holds_view<T>::value) {
    for_each_part(object, [&](const auto& part) { track_member_views(engine, call, part); });
  }
}

}  // namespace ferry::detail
