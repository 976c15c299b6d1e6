#pragma once

#include <ferry/core/because.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/pipeline/map.hpp>

#include <boost/hana/append.hpp>
#include <boost/hana/basic_tuple.hpp>

#include <utility>

namespace ferry {
namespace detail {

template <class Stage, class In>
constexpr auto diagnose_stage() {
  if constexpr (requires { Stage::template diagnose<In>(); }) {
    return Stage::template diagnose<In>();
  } else {
    return because::not_a_stage_wrap_it_in_ferry_map<Stage>{};
  }
}

template <class Stage, class In>
using why_no_stage = decltype(diagnose_stage<Stage, In>());

}  // namespace detail

/// A stage that takes elements of exactly `In`, and gives `device_representable` ones.
template <class Stage, class In>
concept stage_after = detail::accepted<detail::why_no_stage<Stage, In>>;

namespace detail {

/// Stages that turn elements of `In` into elements of `Out`. It is a value: store it and run it
/// again, on any engine.
template <class In, class Out, class... Stages>
struct pipeline_of {
  using input_type = In;
  using output_type = Out;

  /// This pipeline with one more stage at its end.
  template <stage_after<Out> Stage>
  [[nodiscard]] constexpr auto operator|(Stage stage) const {
    return pipeline_of<In, typename Stage::template output<Out>, Stages..., Stage>{
        boost::hana::append(stages, std::move(stage))};
  }

  template <class Stage, class Why = why_no_stage<Stage, Out>>
    requires(!accepted<Why>)
  pipeline_of operator|(Stage) const = delete;

  boost::hana::basic_tuple<Stages...> stages;
};

}  // namespace detail

/// The start of a pipeline over elements of `In`. Add stages with `|`.
template <buffer_element In>
using pipeline = detail::pipeline_of<In, In>;

}  // namespace ferry
