#pragma once

// The steps that stages are made of, as tasks of `backend::host`.

#include <ferry/backend/detail/host/checking.hpp>
#include <ferry/backend/host.hpp>
#include <ferry/pipeline/detail/chunk_frame.hpp>
#include <ferry/pipeline/detail/fuse.hpp>
#include <ferry/pipeline/stencil.hpp>

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>

namespace ferry::detail {

struct host_steps {
  /// Sets `out[i]` to the stages' result for `in[i]`, or to zero bytes if a filter drops it. With
  /// a filter, `passed[i]` says whether it was kept.
  template <class Stages, class In, class Out>
  static void pass(chunk_frame& frame, const Stages& stages, const In* in, Out* out, bool* passed,
                   std::size_t count) {
    enqueue(frame, [=] {
      touch(in, count, access::read);
      touch(out, count, access::write);
      if (passed != nullptr) touch(passed, count, access::write);
      for (std::size_t i = 0; i < count; ++i) {
        bool present = false;
        pass_on_host(stages, in[i], [&](const Out& result) {
          // In place, `in` and `out` are one range under two types.
          std::memmove(static_cast<void*>(out + i), &result, sizeof(Out));
          present = true;
        });
        if (!present) std::memset(static_cast<void*>(out + i), 0, sizeof(Out));
        if (passed != nullptr) passed[i] = present;
      }
    });
  }

  template <class Window, class Bound, class In, class Out>
  static void stencil(chunk_frame& frame, std::type_identity<Window>, const Bound& stage,
                      const stencil_area& area, const In* in, Out* out, std::size_t count) {
    enqueue(frame, [=] {
      touch(in, area.rows * area.width, access::read);
      touch(out, count, access::write);
      observer* const checker = host_activity::get().task_of;
      bool past_halo = false;
      stencil_area watched = area;
      if (checker != nullptr) watched.past_halo = &past_halo;
      for (std::size_t i = 0; i < count; ++i) out[i] = call_on_host(stage, Window{in, watched, i});
      if (past_halo) checker->observe({observation::kind::past_halo});
    });
  }

  /// Packs the elements that `passed` into `out`, and leaves their number in `*kept`.
  template <class T>
  static void select(chunk_frame& frame, std::span<std::byte> /*storage*/, const T* in,
                     const bool* passed, T* out, std::size_t* kept, std::size_t count) {
    enqueue(frame, [=] {
      touch(in, count, access::read);
      touch(passed, count, access::read);
      *kept = 0;
      for (std::size_t i = 0; i < count; ++i) {
        if (passed[i]) out[(*kept)++] = in[i];
      }
      touch(out, *kept, access::write);
      touch(kept, 1, access::write);
    });
  }

  /// Folds the previous total and the chunk's elements into `*out`.
  template <class T, class Stored, class Stages, class Function>
  static void reduce(chunk_frame& frame, std::span<std::byte> /*storage*/, const Function& function,
                     const reduce_input<T, Stored, Stages>& input, maybe<T>* out) {
    enqueue(frame, [=] {
      touch(input.data, input.count, access::read);
      touch(input.previous_total, 1, access::read);
      touch(out, 1, access::write);
      *out = *input.previous_total;
      for (std::size_t i = 0; i < input.count; ++i) {
        pass_on_host(input.stages, input.data[i],
                     [&](const T& value) { out->value = function(out->value, value); });
      }
    });
  }

 private:
  /// Reports an access to the race checker, if there is one.
  template <class T>
  static void touch(const T* data, std::size_t count, access kind) noexcept {
    if (host_activity::get().task_of != nullptr)
      host_activity::get().task_of->observe(
          {observation::kind::touch, {}, data, count * sizeof(T), kind});
  }

  /// On the host a stage can throw, and the latch carries its exception to the caller.
  template <class Task>
  static void enqueue(chunk_frame& frame, const Task& task) {
    backend::host::enqueue(frame.stream, [&failure = frame.failure, task] { failure.guard(task); });
  }
};

}  // namespace ferry::detail
