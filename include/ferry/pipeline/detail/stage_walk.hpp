#pragma once

// Queues a pipeline's stages on one chunk.

#include <ferry/core/error.hpp>
#include <ferry/memory/device_span.hpp>
#include <ferry/pipeline/detail/chunk_frame.hpp>
#include <ferry/pipeline/detail/fuse.hpp>
#include <ferry/pipeline/kernel.hpp>
#include <ferry/pipeline/reduce.hpp>
#include <ferry/pipeline/stage.hpp>
#include <ferry/pipeline/stencil.hpp>

#include <boost/hana/fold_left.hpp>

#include <cstddef>
#include <type_traits>

namespace ferry::detail {

/// Elements on the device, and the maps and filters that have not been run on them yet. Those turn
/// each `Stored` into a `T`.
template <class T, class Stored = T, class Deferred = unfused>
struct deferred_range {
  const Stored* data;
  element_range range;
  Deferred deferred;
};

/// What follows a `reduce`: nothing is left to write to the output.
struct reduction_queued {};

/// Maps and filters are deferred. They become one kernel when a later stage or the output needs
/// their result, and a `reduce` applies them as it reads. The scratch that is taken does not depend
/// on how many elements a filter keeps, so a dry run counts the same bytes. Each stage with a halo
/// writes fewer elements than it reads, and the last one writes exactly the chunk's own.
template <class Steps>
class stage_walk {
 public:
  /// `halo` is the sum of the stages' halos, each rounded up to whole `record`s. `total` holds
  /// the result of a closing `reduce` so far.
  stage_walk(chunk_frame& frame, std::size_t record, std::size_t halo, void* total) noexcept
      : frame_{frame}, record_{record}, halo_left_{halo}, total_{total} {}

  template <class In, class... Stages>
  void queue(const boost::hana::basic_tuple<Stages...>& stages) {
    stages_left_ = sizeof...(Stages);
    const deferred_range<In> first{
        reinterpret_cast<const In*>(frame_.inputs.front().remote), frame_.shown, {}};
    finish(boost::hana::fold_left(stages, first, [this](const auto& input, const auto& stage) {
      --stages_left_;
      return this->add_stage(input, stage);
    }));
  }

 private:
  template <class T, class Stored, class Deferred, class Stage>
    requires(Stage::kind == stage_kind::map || Stage::kind == stage_kind::filter)
  deferred_range<typename Stage::template output<T>, Stored, fused<Deferred, Stage>> add_stage(
      const deferred_range<T, Stored, Deferred>& input, const Stage& stage) {
    return {input.data, input.range, {input.deferred, stage}};
  }

  template <class T, class Stored, class Deferred, class Stage>
    requires(Stage::kind == stage_kind::kernel || Stage::kind == stage_kind::positional)
  deferred_range<typename Stage::template output<T>> add_stage(
      const deferred_range<T, Stored, Deferred>& input, const Stage& stage) {
    using result = typename Stage::template output<T>;
    const deferred_range<T> array = materialise(input);
    const std::size_t halo = halo_elements(stage.shape, frame_.length);
    halo_left_ -= round_up(halo, record_);
    // After a filter, positions in the input are lost, and no stage has a halo.
    const element_range written =
        filtered_ ? array.range : frame_.own.widened(halo_left_, frame_.length);
    const element_range read = written.widened(halo, frame_.length);
    result* const out =
        stages_left_ == 0 ? output<result>() : frame_.take_array<result>(frame_.capacity);
    if (written.size() != 0)
      apply(stage, array.data + (read.begin - array.range.begin), read, out, written);
    return {out, written, {}};
  }

  template <class T, class Stored, class Deferred, class Function>
  reduction_queued add_stage(const deferred_range<T, Stored, Deferred>& input,
                             const reduce_stage<T, Function>& stage) {
    auto* const previous = frame_.take_array<maybe<T>>(1);
    const auto storage = frame_.take_cub_storage<T>();
    if (input.range.size() == 0) return {};
    // CUB's output may not overlap its input, so the running total goes in as a copy.
    frame_.engine.device.copy(frame_.stream, total_, previous, sizeof(maybe<T>));
    const reduce_input<T, Stored, Deferred> terms{input.deferred, input.data, input.range.size(),
                                                  previous};
    Steps::reduce(frame_, storage, stage.function, terms, static_cast<maybe<T>*>(total_));
    return {};
  }

  template <class Function, class In, class Out>
  void apply(const stencil_stage<Function>& stage, const In* in, element_range read, Out* out,
             element_range written) {
    const std::size_t width = stage.shape.multiple_of;
    const stencil_area area{width, stage.shape.halo, read.size() / width,
                            (written.begin - read.begin) / width, written.begin / width};
    Steps::stencil(frame_, stage.function, area, in, out, written.size());
  }

  template <class Kernel, class... Arguments, class In, class Out>
  void apply(const kernel_stage<Kernel, Arguments...>& stage, const In* in, element_range read,
             Out* out, element_range written) {
    stage.queue(frame_.engine, frame_.stream, {trusted_t{}, in, read.size(), {}},
                {trusted_t{}, out, written.size(), {}},
                {written.begin, written.begin - read.begin, frame_.length});
  }

  /// Runs the deferred stages into scratch memory, for a stage that needs its input as an array.
  template <class T, class Stored, class Deferred>
  deferred_range<T> materialise(const deferred_range<T, Stored, Deferred>& input) {
    if constexpr (std::is_same_v<Deferred, unfused>) {
      return input;
    } else {
      T* const out = frame_.take_array<T>(frame_.capacity);
      std::size_t* const kept = Deferred::filters ? frame_.take_array<std::size_t>(1) : nullptr;
      run_deferred(input, out, kept);
      if (!Deferred::filters) return {out, input.range, {}};
      // The next launch needs the filter's count. This is the only host wait within a chunk.
      std::size_t count = 0;
      frame_.engine.streams.drain_on_failure([&, this] {
        // A copy to pageable memory would wait inside the driver, so synchronise first.
        frame_.engine.device.synchronize(frame_.stream);
        frame_.engine.device.copy(frame_.stream, kept, &count, sizeof count);
        frame_.engine.device.synchronize(frame_.stream);
      });
      filtered_ = true;
      return {out, {0, count}, {}};
    }
  }

  /// Writes the results of the deferred stages to `out`. If one is a filter, their number goes to
  /// `*kept`.
  template <class T, class Stored, class Deferred>
  void run_deferred(const deferred_range<T, Stored, Deferred>& input, T* out,
                    [[maybe_unused]] std::size_t* kept) {
    const std::size_t count = input.range.size();
    if constexpr (Deferred::filters) {
      auto* const all = frame_.take_array<T>(frame_.capacity);
      auto* const passed = frame_.take_array<bool>(frame_.capacity);
      const auto storage = frame_.take_cub_storage<T>();
      if (count == 0) {
        frame_.set(kept, 0);
        return;
      }
      Steps::pass(frame_, input.deferred, input.data, all, passed, count);
      Steps::select(frame_, storage, all, passed, out, kept, count);
    } else if (count != 0) {
      Steps::pass(frame_, input.deferred, input.data, out, nullptr, count);
    }
  }

  template <class T, class Stored, class Deferred>
  void finish(const deferred_range<T, Stored, Deferred>& last) {
    if (!std::is_same_v<Deferred, unfused> || static_cast<const void*>(last.data) != output<T>())
      run_deferred(last, output<T>(), frame_.kept);
    if (filtered_ && !Deferred::filters) frame_.set(frame_.kept, last.range.size());
  }

  static void finish(reduction_queued) noexcept {}

  template <class T>
  [[nodiscard]] T* output() const noexcept {
    return reinterpret_cast<T*>(frame_.outputs.front().remote);
  }

  chunk_frame& frame_;
  std::size_t record_;
  std::size_t halo_left_;  ///< What the stages still to come read beyond the chunk, on each side.
  void* total_;
  std::size_t stages_left_ = 0;  ///< The number of stages after the current one.
  bool filtered_ = false;
};

}  // namespace ferry::detail
