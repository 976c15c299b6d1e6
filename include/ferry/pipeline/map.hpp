#pragma once

#include <ferry/pipeline/stage.hpp>
#include <ferry/pipeline/stage_arguments.hpp>

#include <utility>

namespace ferry {
namespace detail {

template <class Function, class... Stored>
struct map_stage : stage_call<Function, Stored...> {
  static constexpr stage_kind kind = stage_kind::map;

  template <class In>
  using output = typename stage_call<Function, Stored...>::template result<In>;

  template <class In>
  static constexpr auto diagnose() {
    return map_stage::template diagnose_transform<In, In>();
  }
};

}  // namespace detail

/// A stage that applies `function` to each element alone, and to the `arguments` after it. It
/// copies those, and borrows the device memory among them. Neighbouring maps and filters become one
/// kernel.
template <class Function, class... Arguments>
  requires stage_function_with<Function, Arguments...>
[[nodiscard]] constexpr detail::map_stage<Function, detail::stored_t<Arguments>...> map(
    Function function, Arguments&&... arguments) {
  return {{std::move(function), {detail::stored_argument(arguments)...}}};
}

template <class Function, class... Arguments,
          class Why = detail::why_no_stage_call<Function, Arguments...>>
  requires(!detail::accepted<Why>)
detail::map_stage<Function> map(Function, Arguments&&...) = delete;

}  // namespace ferry
