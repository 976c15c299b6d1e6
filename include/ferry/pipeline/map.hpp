#pragma once

#include <ferry/core/because.hpp>
#include <ferry/core/representable.hpp>

#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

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
using why_no_map = decltype(first_of(
    unless<is_extended_lambda<Function> ||
               (std::is_class_v<Function> && std::is_trivially_copy_constructible_v<Function>),
           because::map_needs_a_trivially_copyable_function_object<Function>>{},
    unless<!hides_its_result<Function>,
           because::device_lambda_needs_a_trailing_return_type<Function>>{}));

/// How a stage sees its function. The wrapper of an extended lambda has no const call.
template <class Function>
using callee = std::conditional_t<is_extended_lambda<Function>, Function&, const Function&>;

template <class Result, class Function, class Parameter, bool Noexcept>
std::remove_cvref_t<Parameter> parameter_of(Result (Function::*)(Parameter)
                                                const noexcept(Noexcept));

/// A function with one signature must name `In` itself: a conversion would hide a mismatch.
template <class Function, class In>
constexpr bool takes() {
  if constexpr (requires { parameter_of(&Function::operator()); }) {
    return std::is_same_v<decltype(parameter_of(&Function::operator())), In>;
  } else {
    return std::is_invocable_v<callee<Function>, const In&>;
  }
}

template <class Function>
struct map_stage {
  template <class In>
  using output = std::remove_cvref_t<std::invoke_result_t<callee<Function>, const In&>>;

  template <class In>
  static constexpr auto diagnose() {
    if constexpr (!takes<Function, In>()) {
      return because::stage_does_not_take_the_previous_output<Function, In>{};
    } else {
      return unless<device_representable<output<In>>,
                    because::stage_result_is_not_device_representable<Function, output<In>>>{};
    }
  }

  Function function;
};

}  // namespace detail

/// A function object that can be copied to the device, and whose result the host can know.
template <class Function>
concept map_function = detail::accepted<detail::why_no_map<Function>>;

/// A stage that applies `function` to each element alone. Neighbouring maps become one kernel.
/// For a GPU its call operator is `__device__`; to run on `backend::host` too, `__host__
/// __device__`.
template <map_function Function>
[[nodiscard]] constexpr detail::map_stage<Function> map(Function function) {
  return {std::move(function)};
}

template <class Function, class Why = detail::why_no_map<Function>>
  requires(!map_function<Function>)
detail::map_stage<Function> map(Function) = delete;

}  // namespace ferry
