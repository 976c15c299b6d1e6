#pragma once

// What the engine knows of batches, pipelines and chunks. Other headers define them, so that a
// program compiles them only if it includes those.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/run_options.hpp>

#include <type_traits>

namespace ferry {

class write_batch;
class read_batch;
class prepared_batch;

namespace detail {

/// Submits a batch.
template <class Fusion>
struct batch_support;
/// Turns a prepared batch into operands.
template <class Lazy>
struct prepared_support;

/// A pipeline specialises it, with these diagnoses, `run` and `reduce`.
template <class Pipeline>
struct runner {
  template <class Backend, class Source, class Destination>
  using why_no_run = because::not_a_pipeline_start_with_ferry_pipeline<Pipeline>;
  template <class Backend, class Source>
  using why_no_reduce = because::not_a_pipeline_start_with_ferry_pipeline<Pipeline>;
};

/// The results of `inputs` and `outputs` specialise it, with this diagnosis and `run`.
template <class Inputs, class Outputs>
struct chunker {
  template <class Backend, class Work>
  using why_not = because::wrap_the_ranges_in_ferry_inputs_and_ferry_outputs<Inputs, Outputs>;
};

template <class Backend, class Pipeline, class Source, class Destination>
using why_no_run = typename runner<Pipeline>::template why_no_run<Backend, Source, Destination>;

template <class Backend, class Pipeline, class Source>
using why_no_reduce = typename runner<Pipeline>::template why_no_reduce<Backend, Source>;

template <class Backend, class Inputs, class Outputs, class Work>
using why_no_chunks = typename chunker<Inputs, Outputs>::template why_not<Backend, Work>;

template <class X>
concept options_for_run = std::is_same_v<std::remove_cvref_t<X>, run_options>;

}  // namespace detail

/// A pipeline that `Backend` can run from `Source` to `Destination`.
template <class Pipeline, class Backend, class Source, class Destination>
concept runnable_on = detail::accepted<detail::why_no_run<Backend, Pipeline, Source, Destination>>;

/// A pipeline that ends in `reduce`, and that `Backend` can run from `Source`.
template <class Pipeline, class Backend, class Source>
concept reducible_on = detail::accepted<detail::why_no_reduce<Backend, Pipeline, Source>>;

/// A function that takes the chunks of these `inputs` and `outputs`.
template <class Work, class Backend, class Inputs, class Outputs>
concept chunkable_on = detail::accepted<detail::why_no_chunks<Backend, Inputs, Outputs, Work>>;

}  // namespace ferry
