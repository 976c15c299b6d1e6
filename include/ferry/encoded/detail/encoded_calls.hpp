#pragma once

// The overloads by which an engine's calls take encoded memory.

#include <ferry/encoded/detail/decode_transfer.hpp>
#include <ferry/encoded/encoded_buffer.hpp>
#include <ferry/engine/detail/buffers.hpp>
#include <ferry/pipeline/detail/endpoint.hpp>
#include <ferry/pipeline/detail/shaped_end.hpp>

#include <cstddef>
#include <memory>

namespace ferry::detail {

template <encoded_memory Source, flat_range Destination>
encoded_operands upload_operands(const char* call, Source& source, Destination& destination) {
  check_fits(call, source.size(), size_of(destination));
  return {encoded_bytes_of(source), bytes_of(call, destination, source.size())};
}

template <encoded_memory Source>
auto uploaded(engine_state& engine, Source& source) {
  // A dead buffer is refused before anything is allocated.
  as_call("to_device", 0, [&] { check_alive(encoded_bytes_of(source).stored.from); });
  return make_buffer<typename Source::value_type>(
      engine, "to_device", source.size(), [&](const device_bytes& to) {
        execute(engine, encoded_operands{encoded_bytes_of(source), to});
      });
}

/// An encoded input of `run` or `for_each_chunk`.
class encoded_chunks final : public shaped_end {
 public:
  encoded_chunks(const encoded_bytes& range, std::size_t element_bytes) noexcept : range_{range} {
    stored_bytes = element_bytes;
  }

  void prepare(engine_state& engine) override {
    if (check_encoded(engine, range_)) link_bytes = range_.link_bytes();
  }

  void pack(std::size_t first, std::size_t count, std::byte* slot, copy_routine) override {
    if (count != 0) elements(first, count).decode_to(slot);
  }

  void queue(driver& device, stream_ref stream, std::size_t first, std::size_t count,
             std::byte* packed) override {
    queue_encoded(device, stream, direction::up, elements(first, count), packed, nullptr);
  }

 private:
  [[nodiscard]] encoded_bytes elements(std::size_t first, std::size_t count) const noexcept {
    return range_.part(first * stored_bytes, count * stored_bytes);
  }

  encoded_bytes range_;
};

template <encoded_memory Source>
endpoint endpoint_of(const char*, Source& source) {
  constexpr std::size_t element_bytes = sizeof(typename Source::value_type);
  return {.size = source.size(),
          .element_bytes = element_bytes,
          .shaped = std::make_shared<encoded_chunks>(encoded_bytes_of(source), element_bytes),
          .encoded = true};
}

}  // namespace ferry::detail
