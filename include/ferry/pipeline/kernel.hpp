#pragma once

// A user's `__global__` function as a stage.

#include <ferry/core/detail/because.hpp>
#include <ferry/core/launch_shape.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/launch.hpp>
#include <ferry/memory/device_span.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/pipeline/call.hpp>
#include <ferry/pipeline/stage.hpp>
#include <ferry/pipeline/stage_arguments.hpp>

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace ferry {

/// The position of a kernel stage's spans, in elements. A kernel may take it as its third
/// parameter.
struct chunk_place {
  std::size_t offset;  ///< The index of the output's first element in the whole output.
  std::size_t before;  ///< The input's halo in front: `out[0]` is made from `in[before]` on.
  /// The length of the whole input. For a source with no length, it counts only the input up to
  /// the end of this chunk and its halos.
  std::size_t total;
};

/// How a kernel stage is chunked and launched. It gets a thread for each output element, in whole
/// blocks.
struct kernel_options {
  any_size halo = 0;         ///< As in `stage_shape`. It needs a `chunk_place` parameter.
  any_size multiple_of = 1;  ///< As in `stage_shape`.
  any_size block = 256;
  any_size shared_bytes = 0;
  any_size takes = 1;  ///< The stage writes `gives` elements for every `takes` it reads.
  any_size gives = 1;
};

namespace detail {

/// A kernel's signature, in its parts.
template <class Kernel>
struct stage_signature {
  static constexpr bool valid = false;
};

template <class In, class Out, bool HasChunkPlace, class... Extra>
struct stage_parameters {
  static constexpr bool valid = !std::is_const_v<Out>;
  static constexpr bool has_chunk_place = HasChunkPlace;
  using input = In;
  using output = Out;
  using extra = void (*)(Extra...);
};

template <class In, class Out, class... Extra>
struct stage_signature<void(device_span<const In>, device_span<Out>, Extra...)>
    : stage_parameters<In, Out, false, Extra...> {};

template <class In, class Out, class... Extra>
struct stage_signature<void(device_span<const In>, device_span<Out>, chunk_place, Extra...)>
    : stage_parameters<In, Out, true, Extra...> {};

template <class Kernel, class... Arguments>
constexpr auto diagnose_kernel() {
  if constexpr (!stage_signature<Kernel>::valid) {
    return because::kernel_stage_must_start_with_a_const_and_a_writable_device_span<Kernel>{};
  } else {
    return why_not_bound<typename stage_signature<Kernel>::extra, Arguments...>{};
  }
}

template <class Kernel, class... Arguments>
using why_no_kernel = decltype(diagnose_kernel<Kernel, Arguments...>());

template <class Kernel, class... Arguments>
struct kernel_stage {
  using signature = stage_signature<Kernel>;
  static constexpr stage_kind kind =
      signature::has_chunk_place ? stage_kind::positional : stage_kind::kernel;

  template <class In>
  using output = typename signature::output;

  template <class In>
  static constexpr auto diagnose() {
    return first_of(
        unless<std::is_same_v<In, typename signature::input>,
               because::stage_does_not_take_the_previous_output<Kernel, In>>{},
        unless<device_representable<output<In>>,
               because::stage_result_is_not_device_representable<Kernel, output<In>>>{});
  }

  /// Throws for the arguments that `queue` would refuse, before anything is queued.
  void check(engine_state& engine) const {
    check_shape({.block = launch.block, .shared_bytes = launch.shared_bytes});
    check_arguments(engine, typename signature::extra{}, std::index_sequence_for<Arguments...>{});
  }

  void queue(engine_state& engine, stream_ref stream,
             device_span<const typename signature::input> in,
             device_span<typename signature::output> out,
             [[maybe_unused]] const chunk_place& place) const {
    launch_shape whole = launch;
    whole.grid = divide_up(out.size(), launch.block.x);
    const auto with = [&, this](auto&... leading) {
      std::apply(
          [&, this](auto&... extra) {
            queue_kernel(engine, stream, function, whole, leading..., extra...);
          },
          arguments);
    };
    if constexpr (signature::has_chunk_place) {
      with(in, out, place);
    } else {
      with(in, out);
    }
  }

  call_options shape;
  launch_shape launch;
  Kernel* function;
  std::tuple<Arguments...> arguments;

 private:
  template <class... Extra, std::size_t... I>
  void check_arguments([[maybe_unused]] engine_state& engine, void (*)(Extra...),
                       std::index_sequence<I...>) const {
    (static_cast<void>(bind_argument<Extra>(engine, std::get<I>(arguments))), ...);
  }
};

}  // namespace detail

/// `void(device_span<const A>, device_span<B>, ...)`, whose further parameters, after any
/// `chunk_place`, take these arguments as `launch` would.
template <class Kernel, class... Arguments>
concept stage_kernel = detail::accepted<detail::why_no_kernel<Kernel, Arguments...>>;

/// A stage that launches a `__global__` function on each chunk, to write every element of its
/// output. It copies the arguments, and borrows the device memory among them. Throws
/// `errc::invalid_argument` for a halo if the kernel takes no `chunk_place`.
template <class Kernel, class... Arguments>
  requires stage_kernel<Kernel, Arguments...>
[[nodiscard]] auto kernel(const kernel_options& how, Kernel* function, Arguments&&... arguments) {
  if (how.halo != 0 && !detail::stage_signature<Kernel>::has_chunk_place) {
    detail::fail(errc::invalid_argument,
                 "ferry::kernel: with a halo, its third parameter must be a chunk_place");
  }
  // No designated initialisers here: clang warns about the code that nvcc makes of them.
  return detail::kernel_stage<Kernel, detail::stored_t<Arguments>...>{
      {how.halo, how.multiple_of, how.takes, how.gives},
      {1, std::size_t{how.block}, how.shared_bytes},
      function,
      {detail::stored_argument(arguments)...}};
}

/// The same with the default options.
template <class Kernel, class... Arguments>
  requires stage_kernel<Kernel, Arguments...>
[[nodiscard]] auto kernel(Kernel* function, Arguments&&... arguments) {
  return ferry::kernel(kernel_options{}, function, std::forward<Arguments>(arguments)...);
}

// clang-format off
template <class K, class... A, class Why = detail::why_no_kernel<K, A...>> requires(!detail::accepted<Why>)
void kernel(const kernel_options&, K*, A&&...) = delete;
template <class K, class... A, class Why = detail::why_no_kernel<K, A...>> requires(!detail::accepted<Why>)
void kernel(K*, A&&...) = delete;
// clang-format on

}  // namespace ferry
