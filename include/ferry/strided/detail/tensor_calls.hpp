#pragma once

// The overloads by which an engine's calls and a batch's take a strided view or a conversion.

#include <ferry/strided/detail/on_device.hpp>
#include <ferry/strided/detail/tensor_entries.hpp>
#include <ferry/strided/detail/tensor_transfer.hpp>

#include <cstddef>
#include <span>

namespace ferry::detail {

template <class X>
concept tensor_source = tensor<X> || tensor_function<X>;

template <class Source, class Destination>
concept moves_a_tensor = tensor_source<Source> || tensor<Destination>;

template <class Source, class Destination>
tensor_operands tensor_operands_of(const char* call, Source& source, Destination& destination) {
  return planning(
      call, [&] { return paired(call, tensor_of(call, source), tensor_of(call, destination)); });
}

template <class Source, class Destination>
  requires moves_a_tensor<Source, Destination>
tensor_operands upload_operands(const char* call, Source& source, Destination& destination) {
  return tensor_operands_of(call, source, destination);
}

template <class Source, class Destination>
  requires moves_a_tensor<Source, Destination>
tensor_operands download_operands(const char* call, Source& source, Destination& destination) {
  return tensor_operands_of(call, source, destination);
}

template <class Source, class Destination>
  requires moves_a_tensor<Source, Destination>
void copy_call(engine_state& engine, Source& source, Destination& destination) {
  const tensor_operands what = tensor_operands_of("copy", source, destination);
  if (what.size != 0)
    engine.perform("copy", bytes_in(what), under_capture::works, [&] { queue_copy(engine, what); });
}

template <tensor Destination>
void fill_call(engine_state& engine, Destination& destination, std::span<const std::byte> pattern) {
  planning("fill", [&] { fill(engine, tensor_of("fill", destination), pattern); });
}

/// A flat buffer of the source's elements, which `move` fills.
template <class Source, class Move>
auto make_row_major(engine_state& engine, const char* call, Source& source, Move move) {
  using element = typename Source::value_type;
  // The checks come before the allocation, so they see a buffer at address 0.
  const device_bytes unplaced{nullptr, source.size() * sizeof(element), {}};
  tensor_operands what = planning(call, [&] {
    return paired(call, tensor_of(call, source), flat_tensor(unplaced, sizeof(element)));
  });
  return make_buffer<element>(engine, call, what.size, [&](const device_bytes& to) {
    what.to.from = to.from;
    what.pairs.to += address_of(to.data);
    move(what);
  });
}

template <tensor_source Source>
auto uploaded(engine_state& engine, Source& source) {
  return make_row_major(engine, "to_device", source,
                        [&](const tensor_operands& what) { execute(engine, what); });
}

template <tensor Source>
auto cloned(engine_state& engine, Source& source) {
  return make_row_major(engine, "clone", source,
                        [&](const tensor_operands& what) { queue_copy(engine, what); });
}

template <tensor Source>
auto downloaded(engine_state& engine, Source& source) {
  host_buffer<typename Source::value_type> result{trusted_t{}, source.size(), engine.device.dry()};
  tensor_operands what = tensor_operands_of("to_host", source, result);
  what.untouched_host = result.size_bytes() >= huge_page_bytes;
  blocking_call(engine, "to_host", what);
  return result;
}

template <class Source, class Destination>
void record_tensor(entry_list& batch, const char* call, Source& source, Destination& destination,
                   entry_kind kind) {
  add_tensor(batch, tensor_operands_of(call, source, destination), kind);
}

template <tensor Destination>
void record_fill(entry_list& batch, Destination& destination, std::span<const std::byte> pattern) {
  add_tensor_fill(batch, tensor_of("fill", destination), pattern);
}

}  // namespace ferry::detail
