#pragma once

// The ends (inputs and outputs) of a chunked job, with their types erased, and the checks on them.

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>
#include <ferry/engine/detail/engine_state.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/memory/operand.hpp>
#include <ferry/memory/transferable.hpp>
#include <ferry/pipeline/detail/host_function.hpp>
#include <ferry/pipeline/detail/offset_column.hpp>
#include <ferry/pipeline/detail/shaped_end.hpp>
#include <ferry/pipeline/detail/storage.hpp>
#include <ferry/pipeline/detail/storage_overlap.hpp>
#include <ferry/pipeline/source.hpp>
#include <ferry/staging/detail/residence.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>

namespace ferry::detail {

/// Elements `[begin, end)` of a whole input or output.
struct element_range {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] constexpr std::size_t size() const noexcept { return end - begin; }

  /// With `margin` more on each side, as far as `length` goes.
  [[nodiscard]] constexpr element_range widened(std::size_t margin,
                                                std::size_t length) const noexcept {
    return {begin - std::min(margin, begin), end + std::min(margin, length - end)};
  }
};

/// What the stored elements of an end are.
enum class column_part : unsigned char {
  rows,     ///< One for each of the job's elements.
  bits,     ///< Bytes, with one bit for each of the job's elements.
  offsets,  ///< With `values`, the two parts of a ragged column.
  values,
};

/// One input or output: device memory, host memory or a function.
struct endpoint {
  std::size_t size = 0;
  std::size_t element_bytes = 0;
  std::byte* data = nullptr;
  std::optional<origin> device = std::nullopt;
  bool said_pinned = false;
  host_function function{};
  const storage_layout* storage = nullptr;  ///< Where a function or a shaped end lies, if known.
  /// For a source with no length, in place of `function.call`. It returns the elements it wrote.
  std::size_t (*read_some)(void* target, std::byte* slot, std::size_t most) = nullptr;

  std::shared_ptr<shaped_end> shaped = nullptr;  ///< It is null for packed elements.
  bool encoded = false;                          ///< Its `shaped` decodes it.
  bool has_shape = false;
  std::size_t row = 0;  ///< The innermost extent, if there are several.

  column_part part = column_part::rows;
  std::size_t rows = 0;  ///< The length, for bits and ragged columns.
  std::size_t first_bit = 0;
  offset_column offsets{};  // NOLINT(readability-redundant-member-init)

  // Known once the job is planned.
  residence where = residence::pageable;
  std::size_t slot_offset = 0;  ///< Where an output lies in a slot.
  std::byte* remote = nullptr;  ///< The device side of the chunk that is being sent.

  /// Whether its elements pass through the slots.
  [[nodiscard]] bool staged() const noexcept { return !device && needs_staging(where); }
  /// Whether `shaped` reads the elements on the chunk's kernel stream, so that no upload is needed.
  [[nodiscard]] bool read_by_kernel() const noexcept {
    return shaped && (device || (encoded && !staged()));
  }
  [[nodiscard]] std::byte* at(std::size_t element) const noexcept {
    return data + element * element_bytes;
  }
  [[nodiscard]] std::size_t length() const noexcept {
    return part == column_part::rows ? size : rows;
  }
  [[nodiscard]] std::span<std::byte> memory() const noexcept {
    return shaped ? shaped->reach : std::span{data, size * element_bytes};
  }

  /// The stored elements that hold the job's elements `wanted`.
  [[nodiscard]] element_range stored(element_range wanted) const noexcept {
    switch (part) {
      case column_part::bits:
        return {(first_bit + wanted.begin) / 8, divide_up(first_bit + wanted.end, 8)};
      case column_part::offsets:
        return {wanted.begin, wanted.end + 1};
      case column_part::values:
        return {static_cast<std::size_t>(offsets[wanted.begin]),
                static_cast<std::size_t>(offsets[wanted.end])};
      default:
        return wanted;
    }
  }

  /// Those stored elements on the device, for the current chunk.
  template <class T>
  [[nodiscard]] device_span<T> chunk_span(element_range wanted) const noexcept {
    return {trusted_t{}, reinterpret_cast<T*>(remote), stored(wanted).size(), {}};
  }
};

template <class X>
constexpr auto diagnose_input() {
  if constexpr (unsized_source<X>) {
    return fine{};
  } else {
    return why_no_source<side::either, as_source<X>>{};
  }
}

template <class X>
using why_no_input = decltype(diagnose_input<X>());
template <class X>
using why_no_output = decltype(first_of(
    unless<!conversion_result<X>,
           because::a_conversion_is_no_destination_convert_the_source<std::remove_cvref_t<X>>>{},
    why_no_destination<side::either, as_range<as_output<X>>>{}));

template <class X>
struct input_value_type : std::type_identity<value_t<as_source<X>>> {};
template <unsized_source X>
struct input_value_type<X> : std::type_identity<typename std::remove_cvref_t<X>::value_type> {};

template <class X>
using input_value = typename input_value_type<X>::type;
template <class X>
using output_value = value_t<as_range<as_output<X>>>;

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

/// The size of this endpoint is only an upper bound, which keeps every count of the job's bytes in
/// range.
template <class T, class Function>
endpoint endpoint_of(const char*, const unsized_source_of<T, Function>& source) {
  return {.size = (max_bytes >> 12) / sizeof(T),
          .element_bytes = sizeof(T),
          .function = erased(source),
          .read_some = &unsized_source_of<T, Function>::read_some};
}

/// `strided/detail/chunk_ends.hpp` defines it.
template <class X>
struct shaped_operand_support;

template <class Value, class X>
endpoint end_of(const char* call, direction way, X& end) {
  if constexpr (pitched_range<X> || tensor<X> || tensor_function<X>) {
    return shaped_operand_support<X>::open(call, way, end, sizeof(Value));
  } else {
    return endpoint_of(call, end);
  }
}

template <class X>
endpoint input_end(const char* call, X& end) {
  return end_of<input_value<X&>>(call, direction::up, end);
}

template <class X>
endpoint output_end(const char* call, X& end) {
  return end_of<output_value<X&>>(call, direction::down, end);
}

/// A source reads a tensor on the CPU, and the stream's earlier work may still write a tensor that
/// is pinned or managed.
inline void finish_writes_to(engine_state& engine, const storage_layout* storage) {
  if (storage == nullptr || storage->id.kind != storage_id::medium::memory) return;
  if (engine.device.locate(pointer_to(storage->first)).kind != space::pageable)
    engine.finish_earlier_work();
}

/// Finds out where the end's memory is, and refuses what the engine cannot use. Call it within
/// `perform`.
inline void open(engine_state& engine, endpoint& end) {
  const std::span<std::byte> memory = end.function ? std::span<std::byte>{} : end.memory();
  if (end.function) {
    finish_writes_to(engine, end.storage);
  } else if (end.device) {
    track_kernel_use(engine, {memory.data(), memory.size(), *end.device});
    if (end.shaped) end.shaped->prepare(engine);
  } else if (end.encoded) {
    end.shaped->prepare(engine);
    if (end.shaped->link_bytes != 0) end.where = residence::pinned;
  } else if (!memory.empty()) {
    end.where = residence_of(engine.device, {memory.data(), memory.size(), end.said_pinned});
    const bool through_slots =
        end.part == column_part::offsets ||
        (end.shaped && (!end.shaped->has_long_rows || end.where != residence::pinned));
    if (through_slots && !end.staged()) end.where = residence::partly_pinned;
  }
}

/// Calls `compare` with the footprints of both ends. Returns false instead if an end is a user's
/// own function, or encoded memory, which nothing can write.
template <class Compare>
bool compare_footprints(const endpoint& a, const endpoint& b, Compare compare) {
  for (const endpoint* end : {&a, &b}) {
    if (end->encoded || (end->function && end->storage == nullptr)) return false;
  }
  const storage_layout memory_a{{}, address_of(a.data)};
  const storage_layout memory_b{{}, address_of(b.data)};
  const auto footprint_of = [](const endpoint& end, const storage_layout& flat) {
    return footprint{end.storage != nullptr ? *end.storage : flat, end.size,
                     end.shaped ? end.shaped->stored_bytes : end.element_bytes};
  };
  return compare(footprint_of(a, memory_a), footprint_of(b, memory_b));
}

/// Whether `output` writes over `input`. It refuses an overlap that could corrupt the result.
inline bool writes_over(const endpoint& input, const endpoint& output) {
  return compare_footprints(input, output, [&](const footprint& read, const footprint& written) {
    if (!share_bytes(read, written)) return false;
    if (input.part != column_part::rows)
      fail(errc::overlap, "an output overlaps bits or a ragged column");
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
