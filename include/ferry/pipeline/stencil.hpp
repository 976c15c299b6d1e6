#pragma once

#include <ferry/pipeline/stage.hpp>
#include <ferry/pipeline/stage_arguments.hpp>
#include <ferry/pipeline/window.hpp>

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace ferry {

/// What a `stencil<Halo>` needs beside its halo.
struct stencil_options {
  any_size multiple_of = 1;  ///< As in `stage_shape`.
};

namespace detail {

/// `Halo` is `std::dynamic_extent` if the halo is known only at run time.
template <class Function, std::size_t Halo, class... Stored>
struct stencil_stage : stage_call<Function, Stored...> {
  static constexpr stage_kind kind = stage_kind::positional;

  template <class In>
  using window_on =
      std::conditional_t<Halo == std::dynamic_extent, window<In>, static_window<In, Halo>>;

  template <class In>
  using output = typename stage_call<Function, Stored...>::template result<window_on<In>>;

  template <class In>
  static constexpr auto diagnose() {
    using misfit = because::stencil_function_must_take_this_window<Function, window_on<In>>;
    using why = decltype(stencil_stage::template diagnose_transform<window_on<In>, In>());
    constexpr bool other_window =
        std::is_same_v<why, because::stage_does_not_take_the_previous_output<Function, In>>;
    return std::conditional_t<other_window && Halo != std::dynamic_extent, misfit, why>{};
  }

  stage_shape shape;
};

template <class Function, class... Arguments>
using why_no_static_stencil =
    decltype(first_of(why_no_stage_call<Function, Arguments...>{}, why_holds_pointer<Function>{}));

}  // namespace detail

/// A `stage_function_with` those arguments, in which no pointer can be seen.
template <class Function, class... Arguments>
concept static_stencil_function =
    detail::accepted<detail::why_no_static_stencil<Function, Arguments...>>;

/// A stage that gives `function` a `static_window` on each element, with `Halo` records on each
/// side. It takes further `arguments` as `map` does.
template <std::size_t Halo, class Function, class... Arguments>
  requires static_stencil_function<Function, Arguments...>
[[nodiscard]] constexpr detail::stencil_stage<Function, Halo, detail::stored_t<Arguments>...>
stencil(const stencil_options& how, Function function, Arguments&&... arguments) {
  return {{std::move(function), {detail::stored_argument(arguments)...}}, {Halo, how.multiple_of}};
}

/// The same with the default options.
template <std::size_t Halo, class Function, class... Arguments>
  requires(!std::is_same_v<Function, stencil_options> &&
           static_stencil_function<Function, Arguments...>)
[[nodiscard]] constexpr auto stencil(Function function, Arguments&&... arguments) {
  return ferry::stencil<Halo>(stencil_options{}, std::move(function),
                              std::forward<Arguments>(arguments)...);
}

/// The same with a halo that is known only at run time, and a `window`.
template <class Function, class... Arguments>
  requires stage_function_with<Function, Arguments...>
[[nodiscard]] constexpr detail::stencil_stage<Function, std::dynamic_extent,
                                              detail::stored_t<Arguments>...>
stencil(const stage_shape& shape, Function function, Arguments&&... arguments) {
  return {{std::move(function), {detail::stored_argument(arguments)...}}, shape};
}

// clang-format off
template <std::size_t Halo, class F, class... A, class Why = detail::why_no_static_stencil<F, A...>> requires(!detail::accepted<Why>)
detail::stencil_stage<F, Halo> stencil(const stencil_options&, F, A&&...) = delete;
template <std::size_t Halo, class F, class... A, class Why = detail::why_no_static_stencil<F, A...>> requires(!std::is_same_v<F, stencil_options> && !detail::accepted<Why>)
detail::stencil_stage<F, Halo> stencil(F, A&&...) = delete;
template <class F, class... A, class Why = detail::why_no_stage_call<F, A...>> requires(!detail::accepted<Why>)
detail::stencil_stage<F, std::dynamic_extent> stencil(const stage_shape&, F, A&&...) = delete;
// clang-format on

}  // namespace ferry
