#pragma once

#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/config.hpp>
#include <ferry/pipeline/stage.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

struct sum {
  template <class T>
  FERRY_DETAIL_HOST_DEVICE auto operator()(const T& a, const T& b) const
      -> decltype(static_cast<T>(a + b)) {
    return static_cast<T>(a + b);
  }
};

template <class T, class Function>
struct reduce_stage {
  static constexpr stage_kind kind = stage_kind::reduce;

  template <class In>
  using output = T;

  template <class In>
  static constexpr auto diagnose() {
    using misfit = because::reduce_needs_a_function_from_two_elements_to_one<Function, T>;
    if constexpr (!std::is_same_v<T, In>) {
      return because::initial_value_of_reduce_is_not_the_previous_output<T, In>{};
    } else if constexpr (!takes<Function, T, T>()) {
      return misfit{};
    } else {
      return unless<std::is_same_v<result_of<Function, T, T>, T>, misfit>{};
    }
  }

  T initial;
  Function function;
};

}  // namespace detail

/// A closing stage that folds all elements into `initial`, which it uses once. `function` must be
/// associative and commutative, and adds by default.
template <std::semiregular T, stage_function Function = detail::sum>
[[nodiscard]] constexpr detail::reduce_stage<T, Function> reduce(T initial,
                                                                 Function function = {}) {
  return {std::move(initial), std::move(function)};
}

template <class T, class Function, class Why = detail::why_no_stage_function<Function>>
  requires(!stage_function<Function>)
detail::reduce_stage<T, Function> reduce(T, Function) = delete;

}  // namespace ferry
