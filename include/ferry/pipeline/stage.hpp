#pragma once

// The parts that all stages have in common.
//
// A stage has `output<In>`, `diagnose<In>()` and a `kind`. A stage that works on spans has a
// `shape` too.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/long_double.hpp>
#include <ferry/core/size.hpp>

#include <type_traits>

namespace ferry {

/// What a stage needs to see at once.
struct stage_shape {
  any_size halo = 0;         ///< The records read on each side of the records written.
  any_size multiple_of = 1;  ///< The elements of a record, such as a row. Records are never split.
};

namespace detail {

enum class stage_kind {
  map,
  filter,
  kernel,      ///< It works on whole spans.
  positional,  ///< The same, and it uses their position in the input.
  reduce,
};

// nvcc wraps an extended lambda for the host, so the wrapper's traits say little of the lambda.
#ifdef __CUDACC_EXTENDED_LAMBDA__
template <class Function>
inline constexpr bool is_extended_lambda =
    __nv_is_extended_device_lambda_closure_type(Function) ||
    __nv_is_extended_host_device_lambda_closure_type(Function);
template <class Function>
inline constexpr bool hides_its_result =
    __nv_is_extended_device_lambda_closure_type(Function) &&
    !__nv_is_extended_device_lambda_with_preserved_return_type(Function);
#else
template <class Function>
inline constexpr bool is_extended_lambda = false;
template <class Function>
inline constexpr bool hides_its_result = false;
#endif

template <class Function>
using why_no_stage_function = decltype(first_of(
    unless<is_extended_lambda<Function> ||
               (std::is_class_v<Function> && std::is_trivially_copy_constructible_v<Function>),
           because::stage_needs_a_trivially_copyable_function_object<Function>>{},
    unless<!hides_its_result<Function>,
           because::device_lambda_needs_a_trailing_return_type<Function>>{},
    why_not_in_kernels<Function>{}));

/// The reference through which a stage calls its function. An extended lambda's wrapper has no
/// const call operator.
template <class Function>
using callee = std::conditional_t<is_extended_lambda<Function>, Function&, const Function&>;

template <class Function, class... Arguments>
using result_of = std::remove_cvref_t<std::invoke_result_t<callee<Function>, const Arguments&...>>;

template <class Result, class Function, class... Parameters, bool Noexcept>
auto parameters_of(Result (Function::*)(Parameters...) const noexcept(Noexcept))
    -> void (*)(std::remove_cvref_t<Parameters>...);

/// A function with one signature must name these types itself: a conversion would hide a mismatch.
template <class Function, class... Arguments>
constexpr bool takes() {
  if constexpr (requires { parameters_of(&Function::operator()); }) {
    return std::is_same_v<decltype(parameters_of(&Function::operator())), void (*)(Arguments...)>;
  } else {
    return std::is_invocable_v<callee<Function>, const Arguments&...>;
  }
}

}  // namespace detail

/// A function object that can be copied to the device, and whose result the host can know. For a
/// GPU its call operator is `__device__`; to run on `backend::host` too, `__host__ __device__`.
template <class Function>
concept stage_function = detail::accepted<detail::why_no_stage_function<Function>>;

}  // namespace ferry
