#pragma once

// `inputs` and `outputs`, and the job that `for_each_chunk` makes of them.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/run_options.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/runnable.hpp>
#include <ferry/memory/device_span.hpp>
#include <ferry/pipeline/columns.hpp>
#include <ferry/pipeline/detail/chunk_frame.hpp>
#include <ferry/pipeline/detail/chunk_job.hpp>
#include <ferry/pipeline/detail/chunk_view.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

/// Holds lvalues by reference, and temporaries by value.
template <class... Ends>
struct input_list {
  mutable std::tuple<Ends...> ends;
};

template <class... Ends>
struct output_list {
  mutable std::tuple<Ends...> ends;
};

/// Gives an ordinary input the interface of `bit_column` and `ragged_column`.
template <class T>
struct plain_column {
  using view = device_span<const T>;

  static view view_of(const endpoint* parts, element_range rows) noexcept {
    return parts->chunk_span<const T>(rows);
  }

  std::array<endpoint, 1> parts;
};

template <class X>
auto as_column(X& input) {
  if constexpr (arrow_column<X>) {
    return input;
  } else {
    return plain_column<input_value<X&>>{{input_end("for_each_chunk", input)}};
  }
}

template <class X>
using column_t = decltype(as_column(std::declval<X&>()));

template <class X>
using why_no_column = std::conditional_t<arrow_column<X>, fine, why_no_input<X>>;

/// A source with no length must be the only input, because the lengths could not be compared.
template <class X, bool Alone>
using why_not_among = std::conditional_t<unsized_source<X> && !Alone,
                                         why_no_source<side::either, X>, why_no_column<X>>;

template <class... Ends>
using why_no_inputs = decltype(first_of(fine{}, why_not_among<Ends, sizeof...(Ends) == 1>{}...));
template <class... Ends>
using why_no_outputs = decltype(first_of(fine{}, why_no_output<Ends>{}...));

template <class... Inputs, class... Outputs>
struct chunker<input_list<Inputs...>, output_list<Outputs...>> {
  using in_views = std::tuple<typename column_t<Inputs>::view...>;
  using out_views = std::tuple<device_span<output_value<Outputs>>...>;

  template <class Backend>
  using view = chunk_view<Backend, in_views, out_views>;

  template <class Backend, class Work>
  using why_not = unless<std::is_invocable_v<Work&, view<Backend>&>,
                         because::chunk_function_must_take_auto_ref<std::remove_cvref_t<Work>>>;

  template <class Backend, class Work>
  static std::size_t run(engine_state& engine, const input_list<Inputs...>& inputs,
                         const output_list<Outputs...>& outputs, const chunk_options& how,
                         Work& work) {
    std::array<endpoint, (parts_of<Inputs> + ...)> from;
    std::apply(
        [next = from.begin()](auto&... each) mutable {
          ((next = std::ranges::copy(as_column(each).parts, next).out), ...);
        },
        inputs.ends);
    auto to = std::apply(
        [](auto&... each) {
          return std::array<endpoint, sizeof...(Outputs)>{output_end(call, each)...};
        },
        outputs.ends);
    job_rules rules{how.on_progress, how.stop,      how.halo,    how.multiple_of,
                    how.varying,     how.expansion, how.in_order};
    for (const endpoint& input : from) {
      if (rules.record == 1 && input.row != 0) rules.record = input.row;
    }
    if (rules.fit(call, from, to) == 0) return 0;
    return engine.perform(call, input_bytes(from), under_capture::refused, [&] {
      return engine.lending_streams(
          [&] { return job<Backend, Work>{engine, from, to, rules, work}.run(); });
    });
  }

 private:
  static constexpr const char* call = "for_each_chunk";

  template <class Input>
  static constexpr std::size_t parts_of = std::tuple_size_v<decltype(column_t<Input>::parts)>;

  template <class Backend, class Work>
  class job final : public chunk_job {
   public:
    job(engine_state& owner, std::span<endpoint> inputs, std::span<endpoint> outputs,
        const job_rules& rules, Work& work)
        : chunk_job{owner, inputs, outputs, rules}, expansion_{rules.expansion}, work_{work} {}

   private:
    void compute(chunk_frame& frame) override {
      const endpoint* input = frame.inputs.data();
      [[maybe_unused]] const endpoint* output = frame.outputs.data();
      [[maybe_unused]] const element_range room{0, frame.own.size() * expansion_};
      // The elements of a braced list are evaluated in order.
      view<Backend> chunk{frame,
                          in_views{column_t<Inputs>::view_of(
                              std::exchange(input, input + parts_of<Inputs>), frame.shown)...},
                          out_views{std::exchange(output, output + 1)
                                        ->template chunk_span<output_value<Outputs>>(room)...},
                          {frame.own, frame.shown, frame.largest},
                          frame.kept};
      as_users_code([&, this] { work_(chunk); });
    }

    std::size_t expansion_;
    Work& work_;
  };
};

}  // namespace detail

/// Host or device memory of any layout with `device_representable` elements, a `source`, a
/// conversion of those, `bits` or a `ragged` column.
template <class X>
concept chunk_input = detail::accepted<detail::why_no_column<X>>;

/// `chunk_input`s, of which a source with no length must be the only one.
template <class... X>
concept chunk_inputs = detail::accepted<detail::why_no_inputs<X...>>;

/// Memory of any layout that is writable and no temporary buffer, or a `sink`.
template <class X>
concept chunk_output = detail::accepted<detail::why_no_output<X>>;

/// The inputs of `for_each_chunk`, which must all have the same length. Lvalues are borrowed, and
/// temporaries are moved in.
template <class First, class... Rest>
  requires chunk_inputs<First, Rest...>
[[nodiscard]] detail::input_list<First, Rest...> inputs(First&& first, Rest&&... rest) {
  return {{std::forward<First>(first), std::forward<Rest>(rest)...}};
}

/// The outputs of `for_each_chunk`, held in the same way. There may be none.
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
