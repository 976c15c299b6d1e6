#pragma once

// `for_each_chunk`: its typed ends, and what a user's function is given.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/detail/finally.hpp>
#include <ferry/core/run_options.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/launch.hpp>
#include <ferry/engine/runnable.hpp>
#include <ferry/memory/device_ptr.hpp>
#include <ferry/memory/device_span.hpp>
#include <ferry/pipeline/detail/chunk_frame.hpp>
#include <ferry/pipeline/detail/chunk_job.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

/// Named ends by reference, and temporaries by value.
template <class... Ends>
struct input_list {
  mutable std::tuple<Ends...> ends;
};

template <class... Ends>
struct output_list {
  mutable std::tuple<Ends...> ends;
};

template <class... Ends>
using why_no_inputs = decltype(first_of(fine{}, why_no_input<Ends>{}...));
template <class... Ends>
using why_no_outputs = decltype(first_of(fine{}, why_no_output<Ends>{}...));

template <class Backend, class In, class Out>
class chunk_view;

/// One chunk of `for_each_chunk`. Its views are for work that is queued on `stream` before the
/// function returns.
template <class Backend, class... In, class... Out>
class chunk_view<Backend, std::tuple<In...>, std::tuple<Out...>> {
 public:
  chunk_view(chunk_frame& frame, std::size_t expansion)
      : in{views<const In...>(frame.inputs, frame.shown.size(), std::index_sequence_for<In...>{})},
        out{views<Out...>(frame.outputs, frame.own.size() * expansion,
                          std::index_sequence_for<Out...>{})},
        offset{frame.own.begin},
        size{frame.own.size()},
        before{frame.own.begin - frame.shown.begin},
        stream{frame.stream},
        kept{frame.kept},
        frame_{frame} {}

  chunk_view(const chunk_view&) = delete;
  chunk_view& operator=(const chunk_view&) = delete;

  /// Device memory for this chunk alone, aligned to 256 bytes. Each call gives another.
  [[nodiscard]] device_span<std::byte> scratch(any_size bytes) const {
    return {trusted_t{}, frame_.take_array<std::byte>(bytes), bytes, {}};
  }

  /// Sets `*kept` to a count that the host knows.
  void keep(any_size count) const {
    if (!kept) fail(errc::invalid_argument, "chunk.keep needs chunk_options::varying");
    frame_.set(frame_.kept, count);
  }

  /// As the engine's `launch`, on `stream`.
  template <class Kernel, class... Arguments>
    requires launchable_on<Kernel*, Backend, Arguments...>
  void launch(Kernel* kernel, const launch_shape& shape, Arguments&&... arguments) const {
    queue_kernel(frame_.engine, stream, kernel, shape, arguments...);
  }

  // clang-format off
  template <class K, class... A, class Why = why_no_launch<Backend, K*, A...>> requires(!accepted<Why>)
  void launch(K*, const launch_shape&, A&&...) const = delete;
  // clang-format on

  const std::tuple<device_span<const In>...> in;  ///< With their halos.
  const std::tuple<device_span<Out>...> out;
  const std::size_t offset;  ///< The place of the chunk's first element in the whole inputs.
  const std::size_t size;    ///< Its elements, without halos.
  const std::size_t before;  ///< The halo elements that come before them in `in`.
  const stream_ref stream;
  /// With varying outputs, where the work leaves the number of elements that it wrote to each.
  const device_ptr<std::size_t> kept;

 private:
  template <class... T, std::size_t... I>
  static std::tuple<device_span<T>...> views([[maybe_unused]] std::span<const endpoint> ends,
                                             [[maybe_unused]] std::size_t count,
                                             std::index_sequence<I...>) {
    return std::tuple<device_span<T>...>{
        device_span<T>{trusted_t{}, reinterpret_cast<T*>(ends[I].remote), count, {}}...};
  }

  chunk_frame& frame_;
};

template <class View, class Work>
class users_job final : public chunk_job {
 public:
  users_job(engine_state& owner, std::span<endpoint> inputs, std::span<endpoint> outputs,
            const job_rules& rules, Work& work)
      : chunk_job{owner, inputs, outputs, rules}, expansion_{rules.expansion}, work_{work} {}

 private:
  void compute(chunk_frame& frame) override {
    View view{frame, expansion_};
    as_users_code([&, this] { work_(view); });
  }

  std::size_t expansion_;
  Work& work_;
};

template <class... Inputs, class... Outputs>
struct chunker<input_list<Inputs...>, output_list<Outputs...>> {
  template <class Backend>
  using view =
      chunk_view<Backend, std::tuple<input_value<Inputs>...>, std::tuple<output_value<Outputs>...>>;

  template <class Backend, class Work>
  using why_not = unless<std::is_invocable_v<Work&, view<Backend>&>,
                         because::chunk_function_must_take_auto_ref<std::remove_cvref_t<Work>>>;

  template <class Backend, class Work>
  static std::size_t run(engine_state& engine, const input_list<Inputs...>& inputs,
                         const output_list<Outputs...>& outputs, const chunk_options& how,
                         Work& work) {
    auto from = endpoints(inputs.ends);
    auto to = endpoints(outputs.ends);
    job_rules rules{how.on_progress, how.stop,      how.halo,    how.multiple_of,
                    how.varying,     how.expansion, how.in_order};
    const std::size_t length = rules.fit(call, from, to);
    if (length == 0) return 0;
    return engine.perform(call, length * side_summary{from}.bytes, under_capture::refused, [&] {
      return engine.lending_streams(
          [&] { return users_job<view<Backend>, Work>{engine, from, to, rules, work}.run(); });
    });
  }

 private:
  static constexpr const char* call = "for_each_chunk";

  template <class... Ends>
  static std::array<endpoint, sizeof...(Ends)> endpoints(std::tuple<Ends...>& ends) {
    return std::apply(
        [](auto&... each) {
          return std::array<endpoint, sizeof...(Ends)>{endpoint_of(call, each)...};
        },
        ends);
  }
};

}  // namespace detail

/// Flat host or device memory with `device_representable` elements, or a `source`.
template <class X>
concept chunk_input = detail::accepted<detail::why_no_input<X>>;

/// Such memory that is writable and no temporary buffer, or a `sink`.
template <class X>
concept chunk_output = detail::accepted<detail::why_no_output<X>>;

/// The inputs of `for_each_chunk`, which have one length. It borrows those that have a name.
template <chunk_input First, chunk_input... Rest>
[[nodiscard]] detail::input_list<First, Rest...> inputs(First&& first, Rest&&... rest) {
  return {{std::forward<First>(first), std::forward<Rest>(rest)...}};
}

/// Its outputs, of which there may be none.
template <chunk_output... Ends>
[[nodiscard]] detail::output_list<Ends...> outputs(Ends&&... ends) {
  return {std::tuple<Ends...>{std::forward<Ends>(ends)...}};
}

// clang-format off
template <class... Ends, class Why = detail::why_no_inputs<Ends...>> requires(!detail::accepted<Why>)
void inputs(Ends&&...) = delete;
template <class... Ends, class Why = detail::why_no_outputs<Ends...>> requires(!detail::accepted<Why>)
void outputs(Ends&&...) = delete;
// clang-format on

}  // namespace ferry
