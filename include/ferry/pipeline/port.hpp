#pragma once

// The ends of a chunked job, with their types erased, and the checks on them.

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/engine/context.hpp>
#include <ferry/engine/on_device.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/pipeline/host_function.hpp>
#include <ferry/pipeline/source.hpp>
#include <ferry/staging/in_place.hpp>

#include <cstddef>
#include <optional>
#include <span>

namespace ferry::detail {

/// One input or output: device memory, host memory or a function.
struct port {
  std::size_t size = 0;
  std::size_t element_bytes = 0;
  std::byte* data = nullptr;
  std::optional<origin> device = std::nullopt;
  bool said_pinned = false;
  host_function function{};

  // Known once the job is planned.
  residence where = residence::pageable;
  std::size_t slot_offset = 0;
  std::byte* remote = nullptr;  ///< The device side of the chunk that is being sent.

  /// Whether its elements pass through the slots.
  [[nodiscard]] bool staged() const noexcept { return !device && needs_staging(where); }
  [[nodiscard]] std::byte* at(std::size_t element) const noexcept {
    return data + element * element_bytes;
  }
};

template <class X>
using input_value = value_t<as_input<X>>;
template <class X>
using output_value = value_t<as_output<X>>;

template <class X>
using why_no_input =
    decltype(first_of(why_no_source<side::either, as_input<X>>{}, why_not_flat<X>{}));
template <class X>
using why_no_output =
    decltype(first_of(why_no_destination<side::either, as_output<X>>{}, why_not_flat<X>{}));

template <flat_range X>
port port_of(const char* call, X& range) {
  const auto bytes = bytes_of(call, range);
  port end{.size = size_of(range), .element_bytes = sizeof(element_t<X>), .data = bytes.data};
  if constexpr (device_range<X>) {
    end.device = bytes.from;
  } else {
    end.said_pinned = bytes.said_pinned;
  }
  return end;
}

template <class T, class Function>
port port_of(const char*, const source_of<T, Function>& source) {
  return {.size = source.size(), .element_bytes = sizeof(T), .function = erased(source)};
}

template <class T, class Function>
port port_of(const char*, const sink_of<T, Function>& sink) {
  return {.size = max_bytes / sizeof(T), .element_bytes = sizeof(T), .function = erased(sink)};
}

/// Finds out where its memory is, and refuses what the engine cannot use. Call it within `perform`.
inline void open(context& engine, port& end) {
  if (end.function) return;
  const std::size_t bytes = end.size * end.element_bytes;
  if (end.device) {
    admit_for_kernel(engine, {end.data, bytes, *end.device});
  } else {
    end.where = residence_of(engine.device, {end.data, bytes, end.said_pinned});
  }
}

inline bool overlap(const port& a, const port& b) noexcept {
  return !a.function && !b.function && a.size != 0 && b.size != 0 &&
         overlap(a.data, a.size * a.element_bytes, b.data, b.size * b.element_bytes);
}

/// Whether an output is one of the inputs. Any other overlap with an output is refused.
inline bool works_in_place(std::span<const port> inputs, std::span<const port> outputs) {
  bool in_place = false;
  for (const port& output : outputs) {
    for (const port& input : inputs) {
      if (!overlap(input, output)) continue;
      if (input.data != output.data || input.element_bytes != output.element_bytes) {
        fail(errc::overlap, "an input and an output overlap, and are not the same elements");
      }
      in_place = true;
    }
    for (const port* other = outputs.data(); other != &output; ++other) {
      if (overlap(*other, output)) fail(errc::overlap, "two outputs overlap");
    }
  }
  return in_place;
}

}  // namespace ferry::detail
