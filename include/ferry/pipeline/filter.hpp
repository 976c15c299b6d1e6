#pragma once

#include <ferry/core/detail/because.hpp>
#include <ferry/pipeline/stage.hpp>

#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

template <class Function>
struct filter_stage {
  static constexpr stage_kind kind = stage_kind::filter;

  template <class In>
  using output = In;

  template <class In>
  static constexpr auto diagnose() {
    if constexpr (!takes<Function, In>()) {
      return because::stage_does_not_take_the_previous_output<Function, In>{};
    } else {
      return unless<std::is_same_v<result_of<Function, In>, bool>,
                    because::filter_must_return_bool<Function, result_of<Function, In>>>{};
    }
  }

  Function function;
};

}  // namespace detail

/// A stage that keeps the elements for which `function` is true, in their order.
template <stage_function Function>
[[nodiscard]] constexpr detail::filter_stage<Function> filter(Function function) {
  return {std::move(function)};
}

template <class Function, class Why = detail::why_no_stage_function<Function>>
  requires(!stage_function<Function>)
detail::filter_stage<Function> filter(Function) = delete;

}  // namespace ferry
