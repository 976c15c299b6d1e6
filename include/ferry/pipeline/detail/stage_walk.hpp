#pragma once

// Queues a pipeline's stages on one chunk.

#include <ferry/core/error.hpp>
#include <ferry/memory/device_span.hpp>
#include <ferry/pipeline/call.hpp>
#include <ferry/pipeline/detail/chunk_frame.hpp>
#include <ferry/pipeline/detail/fuse.hpp>
#include <ferry/pipeline/detail/stage_layout.hpp>
#include <ferry/pipeline/kernel.hpp>
#include <ferry/pipeline/reduce.hpp>
#include <ferry/pipeline/stage.hpp>
#include <ferry/pipeline/stencil.hpp>

#include <boost/hana/fold_left.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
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
template <class Backend, class Steps>
class stage_walk {
 public:
  /// `record` is the job's. `total` holds the result of a closing `reduce` so far.
  stage_walk(chunk_frame& frame, std::span<const stage_layout> layouts, std::size_t record,
             void* total) noexcept
      : frame_{frame},
        layouts_{layouts},
        own_{frame.own.begin / record, frame.own.end / record},
        records_{frame.length / record},
        largest_{frame.largest / record},
        total_{total} {
    for (const stage_layout& each : layouts)
      halo_left_ += divide_up(each.halo_elements, each.record);
  }

  template <class In, class... Stages>
  void queue(const boost::hana::basic_tuple<Stages...>& stages) {
    const deferred_range<In> first{
        reinterpret_cast<const In*>(frame_.inputs.front().remote), frame_.shown, {}};
    finish(boost::hana::fold_left(stages, first, [this](const auto& input, const auto& stage) {
      layout_ = &layouts_.front();
      layouts_ = layouts_.subspan(1);
      return this->add_stage(input, stage);
    }));
  }

 private:
  template <class T, class Stored, class Deferred, class Stage>
    requires(Stage::kind == stage_kind::map || Stage::kind == stage_kind::filter)
  auto add_stage(const deferred_range<T, Stored, Deferred>& input, const Stage& stage) {
    const auto bound = stage.bound(frame_.engine);
    using all = fused<Deferred, Stage::kind, std::remove_const_t<decltype(bound)>>;
    return deferred_range<typename Stage::template output<T>, Stored, all>{
        input.data, input.range, {input.deferred, bound}};
  }

  template <class T, class Stored, class Deferred, class Stage>
    requires(Stage::kind == stage_kind::kernel || Stage::kind == stage_kind::positional)
  deferred_range<typename Stage::template output<T>> add_stage(
      const deferred_range<T, Stored, Deferred>& input, const Stage& stage) {
    using result = typename Stage::template output<T>;
    const deferred_range<T> array = materialise(input);
    const stage_layout& layout = *layout_;
    halo_left_ -= divide_up(layout.halo_elements, layout.record);
    const element_range records = own_.widened(halo_left_, records_);
    // After a filter, positions in the input are lost, and no stage has a halo.
    const element_range own =
        filtered_ ? array.range
                  : element_range{records.begin * layout.record, records.end * layout.record};
    const chunk_extent extent{
        own, own.widened(layout.halo_elements, records_ * layout.record),
        std::min((largest_ + 2 * halo_left_) * layout.record, frame_.capacity)};
    const element_range written{layout.output_for(own.begin), layout.output_for(own.end)};
    frame_.capacity = checked_bytes("run", frame_.capacity / layout.takes, layout.gives);
    result* const out =
        layouts_.empty() ? output<result>() : frame_.take_array<result>(frame_.capacity);
    if (written.size() != 0) {
      apply(stage, extent,
            device_span<const T>{trusted_t{},
                                 array.data + (extent.shown.begin - array.range.begin),
                                 extent.shown.size(),
                                 {}},
            device_span<result>{trusted_t{}, out, written.size(), {}});
    }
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

  template <class Function, std::size_t Halo, class... Arguments, class In, class Out>
  void apply(const stencil_stage<Function, Halo, Arguments...>& stage, const chunk_extent& extent,
             device_span<const In> in, device_span<Out> out) {
    using view = typename stencil_stage<Function, Halo, Arguments...>::template window_on<In>;
    const std::size_t width = layout_->multiple_of;
    const stencil_area area{width, layout_->halo, in.size() / width,
                            (extent.own.begin - extent.shown.begin) / width,
                            extent.own.begin / width};
    Steps::stencil(frame_, std::type_identity<view>{}, stage.bound(frame_.engine), area, in.data(),
                   out.data(), out.size());
  }

  template <class Kernel, class... Arguments, class In, class Out>
  void apply(const kernel_stage<Kernel, Arguments...>& stage, const chunk_extent& extent,
             device_span<const In> in, device_span<Out> out) {
    stage.queue(frame_.engine, frame_.stream, in, out,
                {layout_->output_for(extent.own.begin), extent.own.begin - extent.shown.begin,
                 records_ * layout_->record});
  }

  template <class In, class Out, class Function>
  void apply(const call_stage<In, Out, Function>& stage, const chunk_extent& extent,
             device_span<const In> in, device_span<Out> out) {
    typename call_stage<In, Out, Function>::template view<Backend> chunk{
        frame_, {in}, {out}, extent, nullptr};
    as_users_code([&] { stage.function(chunk); });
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
  std::span<const stage_layout> layouts_;  ///< Those of the stages after the current one.
  const stage_layout* layout_ = nullptr;
  // These four count the job's records.
  element_range own_;
  std::size_t records_;
  std::size_t largest_;
  std::size_t halo_left_ = 0;  ///< The sum of the halos of the stages still to come.
  void* total_;
  bool filtered_ = false;
};

}  // namespace ferry::detail
