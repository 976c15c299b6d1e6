#pragma once

// `run`: a pipeline as a chunked job.

#include <ferry/backend/detail/pattern.hpp>
#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/long_double.hpp>
#include <ferry/core/run_options.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/member_views.hpp>
#include <ferry/engine/runnable.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/pipeline/detail/chunk_job.hpp>
#include <ferry/pipeline/detail/gpu_steps.cuh>
#include <ferry/pipeline/detail/host_steps.hpp>
#include <ferry/pipeline/detail/stage_walk.hpp>
#include <ferry/pipeline/pipeline.hpp>

#include <boost/hana/back.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/unpack.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

namespace ferry::detail {

/// For a dry run, and for a pipeline that launches no kernel of ferry's.
struct no_steps {
  static void pass(auto&&...) noexcept {}
  static void stencil(auto&&...) noexcept {}
  static void select(auto&&...) noexcept {}
  static void reduce(auto&&...) noexcept {}
};

#ifdef __CUDACC__
using kernel_steps = gpu_steps;
#else
using kernel_steps = void;
#endif

/// Whether the user's functions queue all the work, so that ferry needs no kernel of its own.
template <class... Stages>
inline constexpr bool only_calls = sizeof...(Stages) != 0 && (is_call_stage<Stages> && ...);

/// The steps that run stages on a backend, or `void` if they need nvcc and this is not nvcc.
template <class Backend, class... Stages>
using steps_for =
    std::conditional_t<dry_backend<Backend> || only_calls<Stages...>, no_steps,
                       std::conditional_t<Backend::runs_kernels, kernel_steps, host_steps>>;

template <class Stage>
concept launched_stage = requires(const Stage& stage) { stage.launch; };

template <class Stage>
concept resizing_stage = requires(const Stage& stage) { stage.shape.takes; };

template <class Stage>
stage_layout layout_of([[maybe_unused]] const Stage& stage) {
  if constexpr (resizing_stage<Stage>) {
    return {Stage::kind, stage.shape.halo, stage.shape.multiple_of, stage.shape.takes,
            stage.shape.gives};
  } else if constexpr (requires { stage.shape; }) {
    return {Stage::kind, stage.shape.halo, stage.shape.multiple_of};
  } else {
    return {Stage::kind};
  }
}

template <class Backend, class In, class... Stages>
class pipeline_job final : public chunk_job {
 public:
  using last = outcome_of<In, Stages...>;
  using total_type = maybe<typename last::output>;

  /// `total` has the initial value of a closing `reduce`, and gets its result.
  pipeline_job(engine_state& owner, std::span<endpoint> source, std::span<endpoint> destination,
               const job_rules& rules, const boost::hana::basic_tuple<Stages...>& stages,
               std::span<const stage_layout> layouts, total_type* total)
      : chunk_job{owner, source, destination, rules},
        stages_{stages},
        layouts_{layouts},
        record_{rules.record},
        total_{total} {
    if (!(is_call_stage<Stages> && ...) && !built_in(engine.device.backend()))
      fail(errc::backend_failure,
           "stages run only on ferry's backends and their wrappers: use for_each_chunk");
    boost::hana::for_each(stages, [&]<class Stage>([[maybe_unused]] const Stage& stage) {
      if constexpr (launched_stage<Stage>) {
        stage.check(owner);
      } else {
        track_member_views(owner, "run", stage.function);
      }
      if constexpr (requires { stage.arguments; } && !launched_stage<Stage>)
        static_cast<void>(stage.bound(owner));
      if constexpr (Stage::kind == stage_kind::reduce)
        track_member_views(owner, "run", stage.initial);
    });
  }

  void after_chunks() override {
    if (total_ == nullptr) return;
    // The total is pageable, and a copy that waits in the driver stalls those of other threads.
    engine.device.synchronize(engine.stream);
    engine.device.copy(engine.stream, running_total_, total_, sizeof(total_type));
  }

 private:
  void before_chunks(scratch_pool& pool) override {
    if (total_ == nullptr) return;
    running_total_ = pool.take(engine, pool.common, sizeof(total_type));
    queue_pattern(engine.device, engine.stream, running_total_, sizeof(total_type),
                  std::as_bytes(std::span{total_, 1}));
  }

  void compute(chunk_frame& frame) override {
    if constexpr (accepted<why_not_in_kernels<In>>) {
      stage_walk<Backend, steps_for<Backend, Stages...>>{frame, layouts_, record_, running_total_}
          .template queue<In>(stages_);
    } else {
      // No stage takes this type, so the pipeline only copies. A kernel would lose bytes of it.
      const std::byte* const from = frame.inputs.front().remote;
      std::byte* const to = frame.outputs.front().remote;
      if (from != to) engine.device.copy(frame.stream, from, to, frame.own.size() * sizeof(In));
    }
  }

  const boost::hana::basic_tuple<Stages...>& stages_;
  std::span<const stage_layout> layouts_;
  std::size_t record_;
  total_type* total_;
  std::byte* running_total_ = nullptr;
};

template <class In, class Overrides, class... Stages>
struct runner<pipeline_of<In, Overrides, Stages...>> {
  using pipeline = pipeline_of<In, Overrides, Stages...>;
  using last = outcome_of<In, Stages...>;
  using output = typename last::output;

  template <class Backend, class Source>
  static constexpr auto diagnose_start() {
    if constexpr (!accepted<why_no_input<Source>>) {
      return why_no_input<Source>{};
    } else {
      return first_of(
          unless<std::is_same_v<input_value<Source>, In>,
                 because::source_is_not_the_pipeline_input_type<input_value<Source>, In>>{},
          unless<(Backend::runs_kernels || !(launched_stage<Stages> || ...)),
                 because::backend_runs_no_kernels_use_backend_gpu<Backend>>{},
          unless<!std::is_void_v<steps_for<Backend, Stages...>>,
                 because::stages_need_nvcc_on_this_backend_use_a_cu_file<Backend>>{},
          diagnose_call_on<Backend, Stages>()...);
    }
  }

  template <class Backend, class Source, class Destination>
  static constexpr auto diagnose_run() {
    using alone = decltype(first_of(
        unless<!last::reduced,
               because::pipeline_ends_in_reduce_run_it_with_no_destination<output>>{},
        diagnose_start<Backend, Source>(), why_no_output<Destination>{}));
    if constexpr (!accepted<alone>) {
      return alone{};
    } else {
      return first_of(
          unless<std::is_same_v<output_value<Destination>, output>,
                 because::destination_is_not_the_pipeline_output_type<output_value<Destination>,
                                                                      output>>{},
          diagnose_lengths<as_input<Source>, as_output<Destination>>());
    }
  }

  template <class Source, class Destination>
  static constexpr auto diagnose_lengths() {
    if constexpr (last::filtered || (resizing_stage<Stages> || ...) || !flat_range<Source> ||
                  !flat_range<Destination>) {
      return fine{};
    } else {
      return why_no_fit<Source, Destination>{};
    }
  }

  template <class Backend, class Source, class Destination>
  using why_no_run = decltype(diagnose_run<Backend, Source, Destination>());

  template <class Backend, class Source>
  using why_no_reduce = decltype(first_of(
      unless<last::reduced,
             because::pipeline_does_not_end_in_reduce_give_it_a_destination<output>>{},
      diagnose_start<Backend, Source>()));

  template <class Backend, class Source, class Destination>
  static std::size_t run(engine_state& engine, const pipeline& stages, Source& source,
                         Destination& destination, const run_options& how) {
    endpoint to = output_end("run", destination);
    return stream<Backend>(engine, stages, input_end("run", source), {&to, 1}, how, nullptr);
  }

  template <class Backend, class Source>
  static output reduce(engine_state& engine, const pipeline& stages, Source& source,
                       const run_options& how) {
    maybe<output> total{boost::hana::back(stages_of(stages)).initial, true};
    stream<Backend>(engine, stages, input_end("run", source), {}, how, &total);
    return total.value;
  }

 private:
  template <class Backend>
  static std::size_t stream(engine_state& engine, const pipeline& stages, endpoint from,
                            std::span<endpoint> to, const run_options& how, maybe<output>* total) {
    job_rules rules{how.on_progress, how.stop};
    auto layouts = boost::hana::unpack(stages_of(stages), [](const auto&... each) {
      return std::array<stage_layout, sizeof...(Stages)>{layout_of(each)...};
    });
    // A flat source takes the destination's row length, if each input gives exactly one output.
    const bool one_for_one = !last::filtered && !to.empty() && to.front().size == from.size &&
                             std::ranges::none_of(layouts, &stage_layout::resizes);
    lay_out(layouts, from.size, from.row == 0 && one_for_one ? to.front().row : from.row, rules);
    rules.varying = last::filtered && !last::reduced;
    rules.in_order = last::reduced;
    rules.elementwise = ((Stages::kind == stage_kind::map) && ...);
    overrides_of(stages).apply(rules);
    if (rules.fit("run", {&from, 1}, to) == 0) return 0;
    const auto work = [&] {
      return pipeline_job<Backend, In, Stages...>{engine,  {&from, 1}, to, rules, stages_of(stages),
                                                  layouts, total}
          .run();
    };
    return engine.perform("run", input_bytes({&from, 1}), under_capture::refused, [&] {
      return (is_call_stage<Stages> || ...) ? engine.lending_streams(work) : work();
    });
  }
};

}  // namespace ferry::detail
