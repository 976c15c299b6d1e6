#pragma once

// The ends of a chunked job, with their types erased, and the checks on them.

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/pipeline/detail/host_function.hpp>
#include <ferry/pipeline/detail/storage.hpp>
#include <ferry/pipeline/detail/storage_overlap.hpp>
#include <ferry/pipeline/source.hpp>
#include <ferry/staging/detail/residence.hpp>

#include <cstddef>
#include <optional>
#include <span>

namespace ferry::detail {

/// One input or output: device memory, host memory or a function.
struct endpoint {
  std::size_t size = 0;
  std::size_t element_bytes = 0;
  std::byte* data = nullptr;
  std::optional<origin> device = std::nullopt;
  bool said_pinned = false;
  host_function function{};
  const storage_layout* storage = nullptr;  ///< Where the function reads or writes, if known.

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
endpoint endpoint_of(const char* call, X& range) {
  const auto bytes = bytes_of(call, range);
  endpoint end{.size = size_of(range), .element_bytes = sizeof(element_t<X>), .data = bytes.data};
  if constexpr (device_range<X>) {
    end.device = bytes.from;
  } else {
    end.said_pinned = bytes.said_pinned;
  }
  return end;
}

template <class T, class Function>
endpoint endpoint_of(const char*, const source_of<T, Function>& source) {
  return {.size = source.size(),
          .element_bytes = sizeof(T),
          .function = erased(source),
          .storage = storage_of(source)};
}

template <class T, class Function>
endpoint endpoint_of(const char*, const sink_of<T, Function>& sink) {
  return {.size = max_bytes / sizeof(T),
          .element_bytes = sizeof(T),
          .function = erased(sink),
          .storage = storage_of(sink)};
}

/// A source reads a tensor on the CPU, and the stream's earlier work may still write a tensor that
/// is pinned or managed.
inline void finish_writes_to(engine_state& engine, const storage_layout* storage) {
  if (storage == nullptr || storage->id.kind != storage_id::medium::memory) return;
  if (engine.device.locate(pointer_to(storage->first)).kind != space::pageable)
    engine.finish_earlier_work();
}

/// Finds out where its memory is, and refuses what the engine cannot use. Call it within `perform`.
inline void open(engine_state& engine, endpoint& end) {
  finish_writes_to(engine, end.storage);
  if (end.function) return;
  const std::size_t bytes = end.size * end.element_bytes;
  if (end.device) {
    track_kernel_use(engine, {end.data, bytes, *end.device});
  } else {
    end.where = residence_of(engine.device, {end.data, bytes, end.said_pinned});
  }
}

/// Calls `compare` with the footprints of both ends. It is false if one is a user's own function.
template <class Compare>
bool compare_footprints(const endpoint& a, const endpoint& b, Compare compare) {
  if ((a.function && a.storage == nullptr) || (b.function && b.storage == nullptr)) return false;
  const storage_layout memory_a{{}, address_of(a.data)};
  const storage_layout memory_b{{}, address_of(b.data)};
  return compare(footprint{a.function ? *a.storage : memory_a, a.size, a.element_bytes},
                 footprint{b.function ? *b.storage : memory_b, b.size, b.element_bytes});
}

/// Whether `output` writes over `input`. It refuses an overlap that could corrupt the result.
inline bool writes_over(const endpoint& input, const endpoint& output) {
  return compare_footprints(input, output, [&](const footprint& read, const footprint& written) {
    if (!share_bytes(read, written)) return false;
    const std::size_t expansion = divide_up(output.size, input.size);
    // A staged input is read up to the end of a chunk before any output of that chunk is written.
    if (input.staged() && (input.function || output.function)) {
      if (overwrites_later_input(read, written, expansion))
        fail(errc::overlap, "an output overlaps input that may not have been read yet");
      // Such an output is known to stay behind its input however much it grows.
      return expansion == 1 || !input.function || !output.function;
    }
    if (!same_elements(read, written))
      fail(errc::overlap, "an input and an output overlap, and are not the same elements");
    return true;
  });
}

/// Whether an output writes over one of the inputs. A harmful overlap with an output is refused.
/// The outputs' sizes are the most that may be written.
inline bool works_in_place(std::span<const endpoint> inputs, std::span<const endpoint> outputs) {
  bool in_place = false;
  for (const endpoint& output : outputs) {
    for (const endpoint& input : inputs) in_place = writes_over(input, output) || in_place;
    for (const endpoint* other = outputs.data(); other != &output; ++other) {
      if (compare_footprints(*other, output, share_bytes))
        fail(errc::overlap, "two outputs overlap");
    }
  }
  return in_place;
}

}  // namespace ferry::detail
