#pragma once

#include <ferry/core/detail/because.hpp>
#include <ferry/pipeline/stage.hpp>
#include <ferry/pipeline/stage_arguments.hpp>

#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

template <class Function, class... Stored>
struct filter_stage : stage_call<Function, Stored...> {
  static constexpr stage_kind kind = stage_kind::filter;

  template <class In>
  using output = In;

  template <class In>
  static constexpr auto diagnose() {
    using why = decltype(filter_stage::template diagnose_call<In, In>());
    if constexpr (!accepted<why>) {
      return why{};
    } else {
      using answer = typename stage_call<Function, Stored...>::template result<In>;
      return unless<std::is_same_v<answer, bool>,
                    because::filter_must_return_bool<Function, answer>>{};
    }
  }
};

}  // namespace detail

/// A stage that keeps the elements for which `function` is true, in their order. It takes further
/// `arguments` as `map` does.
template <class Function, class... Arguments>
  requires stage_function_with<Function, Arguments...>
[[nodiscard]] constexpr detail::filter_stage<Function, detail::stored_t<Arguments>...> filter(
    Function function, Arguments&&... arguments) {
  return {{std::move(function), {detail::stored_argument(arguments)...}}};
}

template <class Function, class... Arguments,
          class Why = detail::why_no_stage_call<Function, Arguments...>>
  requires(!detail::accepted<Why>)
detail::filter_stage<Function> filter(Function, Arguments&&...) = delete;

}  // namespace ferry
