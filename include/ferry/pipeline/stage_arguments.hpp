#pragma once

// The further arguments of a stage, which are checked and bound as those of `launch` are.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/member_search.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/engine/launch.hpp>
#include <ferry/pipeline/stage.hpp>

#include <cstddef>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <utility>

namespace ferry::detail {

/// Stands in for the backend, which is not known when a stage is made.
struct any_gpu {
  static constexpr bool runs_kernels = true;
};

/// A stage keeps a view of device memory, and a copy of anything else.
template <class Argument>
constexpr auto stored_argument(Argument& argument) {
  if constexpr (on_device<Argument>) {
    return view_of(argument);
  } else {
    return argument;
  }
}

template <class Argument>
using stored_t = decltype(stored_argument(std::declval<Argument&>()));

/// `Parameters` is a pointer to a function.
template <class Parameters, class... Arguments>
using why_not_bound = decltype(first_of(
    why_no_launch<any_gpu, Parameters, Arguments...>{},
    std::conditional_t<on_device<Arguments>, why_no_borrow<Arguments>, fine>{}...));

template <class First, class... Rest>
auto without_first(void (*)(First, Rest...)) -> void (*)(Rest...);

/// What a function takes after its element. A generic one takes the arguments as they are stored.
template <class Function, class... Stored>
auto further_parameters() {
  if constexpr (requires { without_first(parameters_of(&Function::operator())); }) {
    return decltype(without_first(parameters_of(&Function::operator()))){};
  } else {
    return static_cast<void (*)(Stored...)>(nullptr);
  }
}

/// Whether `T` is, or visibly contains, a raw pointer or a view such as `std::span`.
template <class T>
struct holds_pointer
    : std::bool_constant<!device_representable<std::remove_cv_t<T>> &&
                         (std::is_pointer_v<T> ||
                          std::ranges::enable_borrowed_range<std::remove_cv_t<T>> ||
                          has_wanted_part<std::remove_cv_t<T>, holds_pointer>())> {};

template <class Function>
using why_holds_pointer =
    unless<!holds_pointer<Function>::value,
           because::function_holds_a_pointer_pass_its_memory_as_a_further_argument<Function>>;

template <class Function, class... Arguments>
constexpr auto diagnose_arguments() {
  using why =
      why_not_bound<decltype(further_parameters<Function, stored_t<Arguments>...>()), Arguments...>;
  return unless<accepted<why>, because::further_arguments_of_this_stage<Function, why>>{};
}

/// A function with no further arguments may hold a pointer, which may well be to device memory.
template <class Function, class... Arguments>
constexpr auto diagnose_stage_call() {
  if constexpr (!stage_function<Function> || sizeof...(Arguments) == 0) {
    return why_no_stage_function<Function>{};
  } else {
    return first_of(why_holds_pointer<Function>{}, diagnose_arguments<Function, Arguments...>());
  }
}

template <class Function, class... Arguments>
using why_no_stage_call = decltype(diagnose_stage_call<Function, Arguments...>());

template <std::size_t Index, class T>
struct bound_argument {
  T value;
};

/// A function with its arguments, as a plain struct that a kernel can take.
template <class Function, class Indices, class... Parameters>
struct bound_function;

template <class Function, std::size_t... I, class... Parameters>
// NOLINTNEXTLINE(misc-multiple-inheritance): a `std::tuple` cannot be read in a kernel
struct bound_function<Function, std::index_sequence<I...>, Parameters...>
    : bound_argument<I, Parameters>... {
  Function function;
};

// The host and the device each have their own function. Within one `__host__ __device__` function,
// nvcc would not refuse a stage that cannot run on that side.

template <class Function, std::size_t... I, class... Parameters, class Element>
decltype(auto) call_on_host(
    const bound_function<Function, std::index_sequence<I...>, Parameters...>& bound,
    const Element& element) {
  return bound.function(element, static_cast<const bound_argument<I, Parameters>&>(bound).value...);
}

#ifdef __CUDACC__
template <class Function, std::size_t... I, class... Parameters, class Element>
__device__ decltype(auto) call_on_device(
    const bound_function<Function, std::index_sequence<I...>, Parameters...>& bound,
    const Element& element) {
  return bound.function(element, static_cast<const bound_argument<I, Parameters>&>(bound).value...);
}
#endif

/// What a map, a filter and a stencil have in common.
template <class Function, class Parameters, class... Stored>
struct stage_call_with;

template <class Function, class... Parameters, class... Stored>
struct stage_call_with<Function, void (*)(Parameters...), Stored...> {
  template <class Element>
  using result = result_of<Function, Element, Parameters...>;

  /// `In` is the previous stage's output. `Element` is what the function gets: `In`, or a window on
  /// it.
  template <class Element, class In>
  static constexpr auto diagnose_call() {
    if constexpr (sizeof...(Parameters) != sizeof...(Stored)) {
      return diagnose_arguments<Function, Stored...>();
    } else {
      return unless<takes<Function, Element, Parameters...>(),
                    because::stage_does_not_take_the_previous_output<Function, In>>{};
    }
  }

  /// The same for a function whose result is the next element.
  template <class Element, class In>
  static constexpr auto diagnose_transform() {
    if constexpr (!accepted<decltype(diagnose_call<Element, In>())>) {
      return diagnose_call<Element, In>();
    } else {
      return unless<device_representable<result<Element>>,
                    because::stage_result_is_not_device_representable<Function, result<Element>>>{};
    }
  }

  /// Throws for a view of a destroyed buffer, or an integer that does not fit.
  [[nodiscard]] auto bound(engine_state& engine) const {
    return bound(engine, std::index_sequence_for<Stored...>{});
  }

  Function function;
  std::tuple<Stored...> arguments;

 private:
  template <std::size_t... I>
  bound_function<Function, std::index_sequence<I...>, Parameters...> bound(
      [[maybe_unused]] engine_state& engine, std::index_sequence<I...>) const {
    return {
        bound_argument<I, Parameters>{bind_argument<Parameters>(engine, std::get<I>(arguments))}...,
        function};
  }
};

template <class Function, class... Stored>
using stage_call =
    stage_call_with<Function, decltype(further_parameters<Function, Stored...>()), Stored...>;

}  // namespace ferry::detail

namespace ferry {

/// A `stage_function` whose parameters after the first take these arguments as `launch` would.
template <class Function, class... Arguments>
concept stage_function_with = detail::accepted<detail::why_no_stage_call<Function, Arguments...>>;

}  // namespace ferry
