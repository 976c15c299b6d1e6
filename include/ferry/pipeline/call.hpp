#pragma once

// A function on the host as a stage, for libraries such as cuFFT and CUB.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/device_span.hpp>
#include <ferry/pipeline/detail/chunk_view.hpp>
#include <ferry/pipeline/stage.hpp>

#include <concepts>
#include <tuple>
#include <type_traits>
#include <utility>

namespace ferry {

/// How a `call` stage is chunked.
struct call_options {
  any_size halo = 0;         ///< As in `stage_shape`.
  any_size multiple_of = 1;  ///< As in `stage_shape`.
  any_size takes = 1;        ///< The stage writes `gives` elements for every `takes` it reads.
  any_size gives = 1;
};

namespace detail {

template <class In, class Out, class Function>
struct call_stage {
  static constexpr stage_kind kind = stage_kind::positional;

  template <class>
  using output = Out;

  template <class Backend>
  using view = chunk_view<Backend, std::tuple<device_span<const In>>, std::tuple<device_span<Out>>>;

  template <class Previous>
  static constexpr auto diagnose() {
    return unless<std::is_same_v<Previous, In>,
                  because::stage_does_not_take_the_previous_output<Function, Previous>>{};
  }

  call_options shape;
  Function function;
};

template <class Stage>
inline constexpr bool is_call_stage = false;
template <class In, class Out, class Function>
inline constexpr bool is_call_stage<call_stage<In, Out, Function>> = true;

template <class Backend, class Stage>
constexpr auto diagnose_call_on() {
  if constexpr (is_call_stage<Stage>) {
    using function = decltype(Stage::function);
    return unless<std::is_invocable_v<const function&, typename Stage::template view<Backend>&>,
                  because::call_needs_a_const_function_that_takes_auto_ref<function>>{};
  } else {
    return fine{};
  }
}

template <class In, class Out, class Function>
using why_no_call = decltype(first_of(
    why_no_buffer<In>{}, why_no_buffer<Out>{},
    unless<std::copy_constructible<Function>,
           because::call_copies_its_function_capture_plans_by_reference<Function>>{}));

}  // namespace detail

/// A function that can be copied, for a stage from one `buffer_element` to another.
template <class Function, class In, class Out>
concept call_function = detail::accepted<detail::why_no_call<In, Out, Function>>;

/// A stage that calls `function(chunk)` on the thread of `run`, as `for_each_chunk` does, to queue
/// the work that writes all of the chunk's one output.
template <class In, class Out = In, call_function<In, Out> Function>
[[nodiscard]] detail::call_stage<In, Out, Function> call(const call_options& how,
                                                         Function function) {
  return {how, std::move(function)};
}

/// The same with the default options.
template <class In, class Out = In, call_function<In, Out> Function>
[[nodiscard]] detail::call_stage<In, Out, Function> call(Function function) {
  return {{}, std::move(function)};
}

// clang-format off
template <class In, class Out = In, class F, class Why = detail::why_no_call<In, Out, F>> requires(!detail::accepted<Why>)
void call(const call_options&, F) = delete;
template <class In, class Out = In, class F, class Why = detail::why_no_call<In, Out, F>> requires(!detail::accepted<Why>)
void call(F) = delete;
template <int = 0, class F, class Why = detail::because::call_needs_its_input_and_output_types_in_angle_brackets>
detail::because::call_needs_its_input_and_output_types_in_angle_brackets call(const call_options&, F) = delete;
template <int = 0, class F, class Why = detail::because::call_needs_its_input_and_output_types_in_angle_brackets>
detail::because::call_needs_its_input_and_output_types_in_angle_brackets call(F) = delete;
// clang-format on

}  // namespace ferry
