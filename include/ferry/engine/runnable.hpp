#pragma once

// What the engine knows of pipelines, which <ferry/pipeline.cuh> defines.

#include <ferry/core/because.hpp>

namespace ferry {
namespace detail {

/// A pipeline specialises it, with a diagnosis and `run(context&, pipeline, source, destination)`.
template <class Pipeline>
struct runner {
  template <class Backend, class Source, class Destination>
  using why_not = because::not_a_pipeline_start_with_ferry_pipeline<Pipeline>;
};

template <class Backend, class Pipeline, class Source, class Destination>
using why_no_run = typename runner<Pipeline>::template why_not<Backend, Source, Destination>;

}  // namespace detail

/// A pipeline that `Backend` can run from `Source` to `Destination`.
template <class Pipeline, class Backend, class Source, class Destination>
concept runnable_on = detail::accepted<detail::why_no_run<Backend, Pipeline, Source, Destination>>;

}  // namespace ferry
