#pragma once

#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/long_double.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/pipeline/overrides.hpp>
#include <ferry/pipeline/stage.hpp>

#include <boost/hana/append.hpp>
#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/fold_left.hpp>
#include <boost/hana/type.hpp>

#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

template <class In, class Overrides, class... Stages>
class pipeline_of;

template <class X>
concept any_stage = std::is_same_v<decltype(X::kind), const stage_kind>;

/// The output type and properties of a list of stages. `Why` is the first error among them, if any.
template <class Out, bool Filtered = false, bool Reduced = false, class Why = fine>
struct outcome {
  using output = Out;
  using why = Why;
  static constexpr bool filtered = Filtered;
  static constexpr bool reduced = Reduced;
};

template <class In, class Stage>
constexpr auto diagnose_stage_types() {
  using own = decltype(Stage::template diagnose<In>());
  if constexpr (!accepted<own>) {
    return own{};
  } else {
    return first_of(why_not_in_kernels<In>{},
                    why_not_in_kernels<typename Stage::template output<In>>{});
  }
}

template <class Before, class Stage>
constexpr auto diagnose_stage() {
  if constexpr (!accepted<typename Before::why>) {
    return typename Before::why{};
  } else if constexpr (!any_stage<Stage>) {
    return because::not_a_stage_wrap_it_in_ferry_map<Stage>{};
  } else if constexpr (Before::reduced) {
    return because::no_stage_may_follow_reduce<Stage>{};
  } else if constexpr (Before::filtered && Stage::kind == stage_kind::positional) {
    return because::positions_are_lost_after_a_filter_put_this_stage_before_it<Stage>{};
  } else {
    return diagnose_stage_types<typename Before::output, Stage>();
  }
}

struct next_outcome {
  template <class Before, class Type>
  constexpr auto operator()(Before, Type) const {
    using stage = typename Type::type;
    using why = decltype(diagnose_stage<Before, stage>());
    if constexpr (!accepted<why>) {
      return outcome<void, false, false, why>{};
    } else {
      return outcome<typename stage::template output<typename Before::output>,
                     Before::filtered || stage::kind == stage_kind::filter,
                     stage::kind == stage_kind::reduce>{};
    }
  }
};

template <class In, class... Stages>
using outcome_of = decltype(boost::hana::fold_left(
    boost::hana::make_basic_tuple(boost::hana::type_c<Stages>...), outcome<In>{}, next_outcome{}));

/// Why `Next`, a stage or a pipeline, cannot follow these stages.
template <class Next, class In, class... Stages>
struct append_check {
  using why = typename outcome_of<In, Stages..., Next>::why;
};

template <class NextIn, class Overrides, class... More, class In, class... Stages>
struct append_check<pipeline_of<NextIn, Overrides, More...>, In, Stages...> {
  using previous = typename outcome_of<In, Stages...>::output;
  using why = decltype(first_of(
      unless<std::is_same_v<NextIn, previous>,
             because::pipeline_does_not_take_the_previous_output<NextIn, previous>>{},
      unless<std::is_same_v<Overrides, no_overrides>,
             because::only_the_first_pipeline_may_have_policies<Overrides>>{},
      typename outcome_of<In, Stages..., More...>::why{}));
};

}  // namespace detail

/// A stage or a pipeline that takes exactly what `Pipeline` gives, and may come after it.
template <class Next, class Pipeline>
concept stage_after = detail::accepted<typename Pipeline::template why_not_before<Next>>;

namespace detail {

template <class Instance, class Overrides>
concept overriding_instance = Overrides::template has<Instance>;

/// Stages over elements of `In`. It is a value: store it and run it again, on any engine.
template <class In, class Overrides, class... Stages>
class pipeline_of {
 public:
  using input_type = In;
  using output_type = typename outcome_of<In, Stages...>::output;

  template <class Next>
  using why_not_before = typename append_check<Next, In, Stages...>::why;

  /// Takes the policies that have state, in any order.
  template <overriding_instance<Overrides>... Instances>
    requires(sizeof...(Stages) == 0)
  explicit(sizeof...(Instances) != 0) pipeline_of(Instances... policies)
      : overrides_{policies...} {}

  pipeline_of(trusted_t, Overrides policies, boost::hana::basic_tuple<Stages...> stages)
      : overrides_{std::move(policies)}, stages_{std::move(stages)} {}

  /// This pipeline with one more stage at its end, or with all those of another pipeline.
  template <stage_after<pipeline_of> Next>
  [[nodiscard]] auto operator|(const Next& next) const {
    if constexpr (any_stage<Next>) {
      return pipeline_of<In, Overrides, Stages..., Next>{trusted_t{}, overrides_,
                                                         boost::hana::append(stages_, next)};
    } else {
      return boost::hana::fold_left(
          stages_of(next), *this,
          [](const auto& front, const auto& stage) { return front | stage; });
    }
  }

  template <class Next, class Why = why_not_before<Next>>
    requires(!accepted<Why>)
  pipeline_of operator|(const Next&) const = delete;

  friend const Overrides& overrides_of(const pipeline_of& self) noexcept { return self.overrides_; }
  friend const boost::hana::basic_tuple<Stages...>& stages_of(const pipeline_of& self) noexcept {
    return self.stages_;
  }

 private:
  Overrides overrides_;
  boost::hana::basic_tuple<Stages...> stages_;
};

}  // namespace detail

/// The start of a pipeline over elements of `In`. Add stages with `|`. Its policies replace
/// the engine's while it runs.
template <buffer_element In, class... Policies>
  requires pipeline_policy_list<Policies...>
using pipeline = detail::pipeline_of<In, typename detail::sorted_overrides<Policies...>::type>;

}  // namespace ferry
