#pragma once

#include <ferry/core/detail/members.hpp>
#include <ferry/core/detail/numbers.hpp>

#include <type_traits>

namespace ferry {

/// Specialise as `true` for a union or class whose bytes mean the same on the device. It has no
/// effect on a class with a destructor or a virtual function.
template <class T>
inline constexpr bool enable_device_representable = false;

/// Specialise as `true` for a union or class of which all-zero bytes are a valid value.
template <class T>
inline constexpr bool enable_zero_representable = false;

namespace detail {

/// ferry copies elements as bytes, so what a destructor frees would be freed twice.
template <class T>
concept has_destructor =
    (std::is_class_v<T> || std::is_union_v<T>) && !std::is_trivially_destructible_v<T>;

template <class T>
concept may_opt_in =
    (std::is_union_v<T> || (std::is_class_v<T> && !std::is_polymorphic_v<T>)) && !has_destructor<T>;

template <class T>
using innermost = std::remove_cv_t<std::remove_all_extents_t<T>>;

template <class T>
struct is_device_representable
    : std::disjunction<std::bool_constant<any_number<innermost<T>> ||
                                          (enable_device_representable<innermost<T>> &&
                                           may_opt_in<innermost<T>>)>,
                       aggregate_of<innermost<T>, is_device_representable>,
                       pair_passes<innermost<T>, is_device_representable>> {};

template <class T>
struct is_zero_representable
    : std::disjunction<
          std::bool_constant<any_number<innermost<T>> || enable_zero_representable<innermost<T>>>,
          aggregate_of<innermost<T>, is_zero_representable>,
          pair_passes<innermost<T>, is_zero_representable>> {};

}  // namespace detail

/// A type whose bytes mean the same on the host and the device: numbers, enums, CUDA's vector
/// types, `device_ptr`, `device_span`, arrays, pairs and aggregates of these, and what opts in.
template <class T>
concept device_representable = detail::is_device_representable<T>::value;

/// A `device_representable` type of which all-zero bytes are a valid value.
template <class T>
concept zero_representable = device_representable<T> && detail::is_zero_representable<T>::value;

/// What a buffer may hold.
template <class T>
concept buffer_element = device_representable<T> && !std::is_const_v<T> && !std::is_volatile_v<T>;

}  // namespace ferry
