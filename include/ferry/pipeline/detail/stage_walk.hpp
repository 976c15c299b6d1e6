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

/// Elements on the device, and the fused stages that have yet to make them a `T` each.
template <class T, class Stored = T, class Owed = unfused>
struct flow {
  const Stored* data;
  element_range range;
  Owed owed;
};

/// The last stage has written the output.
struct flow_end {};

/// Maps and filters are only collected, and become one kernel when another stage or the end needs
/// their result. Scratch is taken whatever a filter leaves, so that a dry run counts the same. Each
/// stage with a halo leaves fewer elements, and the last leaves the chunk's own.
template <class Steps>
class stage_walk {
 public:
  /// `margin` is the sum of the stages' halos, each rounded up to whole `record`s. `total` holds
  /// the result of a closing `reduce` so far.
  stage_walk(chunk_frame& frame, std::size_t record, std::size_t margin, void* total) noexcept
      : frame_{frame}, record_{record}, margin_{margin}, total_{total} {}

  template <class In, class... Stages>
  void queue(const boost::hana::basic_tuple<Stages...>& stages) {
    left_ = sizeof...(Stages);
    const flow<In> first{
        reinterpret_cast<const In*>(frame_.inputs.front().remote), frame_.shown, {}};
    finish(boost::hana::fold_left(stages, first, [this](const auto& so_far, const auto& stage) {
      --left_;
      return this->then(so_far, stage);
    }));
  }

 private:
  template <class T, class Stored, class Owed, class Stage>
    requires(Stage::kind == stage_kind::map || Stage::kind == stage_kind::filter)
  flow<typename Stage::template output<T>, Stored, fused<Owed, Stage>> then(
      const flow<T, Stored, Owed>& so_far, const Stage& stage) {
    return {so_far.data, so_far.range, {so_far.owed, stage}};
  }

  template <class T, class Stored, class Owed, class Stage>
    requires(Stage::kind == stage_kind::kernel || Stage::kind == stage_kind::placed)
  flow<typename Stage::template output<T>> then(const flow<T, Stored, Owed>& so_far,
                                                const Stage& stage) {
    using result = typename Stage::template output<T>;
    const flow<T> ready = settle(so_far);
    const std::size_t halo = halo_elements(stage.shape, frame_.length);
    margin_ -= round_up(halo, record_);
    // Past a filter the places mean nothing, and no stage has a halo.
    const element_range written =
        filtered_ ? ready.range : frame_.own.widened(margin_, frame_.length);
    const element_range read = written.widened(halo, frame_.length);
    result* const out = left_ == 0 ? output<result>() : frame_.take_array<result>(frame_.capacity);
    if (written.size() != 0)
      apply(stage, ready.data + (read.begin - ready.range.begin), read, out, written);
    return {out, written, {}};
  }

  template <class T, class Stored, class Owed, class Function>
  flow_end then(const flow<T, Stored, Owed>& so_far, const reduce_stage<T, Function>& stage) {
    const std::size_t count = so_far.range.size();
    auto* const terms = frame_.take_array<maybe<T>>(frame_.capacity + 1);
    const auto storage = frame_.take_for_algorithm<T>();
    if (count == 0) return {};
    Steps::pass(frame_, fused<Owed, map_stage<as_present>>{so_far.owed, {}}, so_far.data, terms,
                nullptr, count);
    frame_.engine.device.copy(frame_.stream, total_, terms + count, sizeof(maybe<T>));
    Steps::reduce(frame_, storage, stage.function, terms, static_cast<maybe<T>*>(total_),
                  count + 1);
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

  /// Runs the owed stages, for a stage that needs whole spans.
  template <class T, class Stored, class Owed>
  flow<T> settle(const flow<T, Stored, Owed>& so_far) {
    if constexpr (std::is_same_v<Owed, unfused>) {
      return so_far;
    } else {
      T* const out = frame_.take_array<T>(frame_.capacity);
      std::size_t* const kept = Owed::filters ? frame_.take_array<std::size_t>(1) : nullptr;
      pay(so_far, out, kept);
      if (!Owed::filters) return {out, so_far.range, {}};
      // A launch needs its size, so here alone the host waits within a chunk.
      std::size_t count = 0;
      frame_.engine.streams.drain_on_failure([&, this] {
        // The count is pageable, so its copy must not be what waits.
        frame_.engine.device.synchronize(frame_.stream);
        frame_.engine.device.copy(frame_.stream, kept, &count, sizeof count);
        frame_.engine.device.synchronize(frame_.stream);
      });
      filtered_ = true;
      return {out, {0, count}, {}};
    }
  }

  /// With a filter among the stages, it leaves the number of results in `*kept`.
  template <class T, class Stored, class Owed>
  void pay(const flow<T, Stored, Owed>& so_far, T* out, [[maybe_unused]] std::size_t* kept) {
    const std::size_t count = so_far.range.size();
    if constexpr (Owed::filters) {
      auto* const all = frame_.take_array<T>(frame_.capacity);
      auto* const passed = frame_.take_array<bool>(frame_.capacity);
      const auto storage = frame_.take_for_algorithm<T>();
      if (count == 0) {
        frame_.set(kept, 0);
        return;
      }
      Steps::pass(frame_, so_far.owed, so_far.data, all, passed, count);
      Steps::select(frame_, storage, all, passed, out, kept, count);
    } else if (count != 0) {
      Steps::pass(frame_, so_far.owed, so_far.data, out, nullptr, count);
    }
  }

  template <class T, class Stored, class Owed>
  void finish(const flow<T, Stored, Owed>& last) {
    if (!std::is_same_v<Owed, unfused> || static_cast<const void*>(last.data) != output<T>())
      pay(last, output<T>(), frame_.kept);
    if (filtered_ && !Owed::filters) frame_.set(frame_.kept, last.range.size());
  }

  static void finish(flow_end) noexcept {}

  template <class T>
  [[nodiscard]] T* output() const noexcept {
    return reinterpret_cast<T*>(frame_.outputs.front().remote);
  }

  chunk_frame& frame_;
  std::size_t record_;
  std::size_t margin_;  ///< What the stages still to come read beyond the chunk, on each side.
  void* total_;
  std::size_t left_ = 0;  ///< The stages after the current one.
  bool filtered_ = false;
};

}  // namespace ferry::detail
