#pragma once

#include <ferry/pipeline/stage.hpp>

#include <utility>

namespace ferry {
namespace detail {

template <class Function>
struct map_stage {
  static constexpr stage_kind kind = stage_kind::map;

  template <class In>
  using output = result_of<Function, In>;

  template <class In>
  static constexpr auto diagnose() {
    return diagnose_transform<Function, In, In>();
  }

  Function function;
};

}  // namespace detail

/// A stage that applies `function` to each element alone. Neighbouring maps and filters become one
/// kernel.
template <stage_function Function>
[[nodiscard]] constexpr detail::map_stage<Function> map(Function function) {
  return {std::move(function)};
}

template <class Function, class Why = detail::why_no_stage_function<Function>>
  requires(!stage_function<Function>)
detail::map_stage<Function> map(Function) = delete;

}  // namespace ferry
