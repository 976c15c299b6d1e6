#pragma once

#include <ferry/codec/default_for.hpp>
#include <ferry/codec/policy.hpp>
#include <ferry/core/detail/because.hpp>
#include <ferry/encoded/detail/encode_transfer.hpp>
#include <ferry/encoded/encoded_buffer.hpp>
#include <ferry/engine/basic_engine.hpp>
#include <ferry/memory/transferable.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace ferry {
namespace detail {

template <class Source>
using why_no_encoding =
    decltype(first_of(why_no_source<side::either, Source>{}, why_not_flat<Source>{}));

template <class Backend, class Source, class Codec>
constexpr auto diagnose_codec() {
  if constexpr (!accepted<why_no_encoding<Source>>) {
    return why_no_encoding<Source>{};
  } else if constexpr (!codec_policy<Codec>) {
    return because::codec_needs_value_type_and_static_noexcept_encode_and_decode<Codec>{};
  } else {
    using word = typename Codec::value_type;
    return first_of(
        unless<(sizeof(value_t<Source>) % sizeof(word) == 0),
               because::an_element_must_be_a_whole_number_of_codec_values<value_t<Source>, word>>{},
        why_no_kernels<Backend, Codec>{});
  }
}

template <class Engine, class Source, class Codec>
using why_no_codec = decltype(diagnose_codec<typename Engine::backend_type, Source, Codec>());

template <class Source, class Destination>
constexpr auto diagnose_decoding() {
  if constexpr (!encoded_memory<Source>) {
    return because::not_encoded_memory_pass_an_encoded_buffer_or_encoded_span<
        std::remove_cvref_t<Source>>{};
  } else {
    return why_no_blocks<side::host, checked_as<Source>, side::host, Destination>{};
  }
}

template <class Source, class Destination>
using why_no_decoding = decltype(diagnose_decoding<Source, Destination>());

}  // namespace detail

/// Flat host or device memory with `device_representable` elements.
template <class Source>
concept encodable = detail::accepted<detail::why_no_encoding<Source>>;

/// `encodable` memory whose elements are a whole number of that codec's values, for an engine that
/// can run the codec.
template <class Source, class Codec, class Engine>
concept encodable_with = detail::accepted<detail::why_no_codec<Engine, Source, Codec>>;

/// Encoded memory, and writable flat host memory of its element type.
template <class Source, class Destination>
concept decodable_to = detail::accepted<detail::why_no_decoding<Source, Destination>>;

/// Stores `source` in new pinned memory, with no loss. The engine's threads encode host memory, and
/// the device encodes its own, after the stream's earlier work. On return the source is free.
/// Throws `errc::out_of_memory` if the result cannot be pinned.
template <transfer_engine Engine, class Source, class Codec>
  requires encodable_with<Source, Codec, Engine>
[[nodiscard]] encoded_buffer<detail::value_t<Source>> encode(Engine& gpu, Source&& source, Codec) {
  using namespace detail;
  using transfer =
      std::conditional_t<device_range<Source>, device_encode_transfer, host_encode_transfer>;
  engine_state& state = state_of(gpu);
  const auto bytes = bytes_of("encode", source);
  if (bytes.size == 0) return {};
  return state.perform("encode", bytes.size, under_capture::refused, [&] {
    transfer work{state, bytes, erased_codec<typename Engine::backend_type, Codec>};
    detail::execute(static_cast<engine_transfer&>(work));
    return encoded_buffer<value_t<Source>>{trusted_t{}, std::move(work.storage), work.result};
  });
}

/// The same with the element type's default codec.
template <transfer_engine Engine, encodable Source>
[[nodiscard]] encoded_buffer<detail::value_t<Source>> encode(Engine& gpu, Source&& source) {
  return ferry::encode(gpu, source, codec::default_for<detail::value_t<Source>>{});
}

/// Decodes to the start of host memory, on this thread and with no engine.
template <class Source, class Destination>
  requires decodable_to<Source, Destination>
void decode(Source&& source, Destination&& destination) {
  using namespace detail;
  check_fits("decode", source.size(), size_of(destination));
  const host_bytes to = bytes_of("decode", destination, source.size());
  if (to.size == 0) return;
  as_call("decode", to.size, [&] { check_alive(encoded_bytes_of(source).stored.from); });
  encoded_bytes_of(source).decode_to(to.data);
}

// clang-format off
template <transfer_engine E, class S, class Why = detail::why_no_encoding<S>> requires(!detail::accepted<Why>)
void encode(E&, S&&) = delete;
template <transfer_engine E, class S, class C, class Why = detail::why_no_codec<E, S, C>> requires(!detail::accepted<Why>)
void encode(E&, S&&, C) = delete;
template <class S, class D, class Why = detail::why_no_decoding<S, D>> requires(!detail::accepted<Why>)
void decode(S&&, D&&) = delete;
// clang-format on

}  // namespace ferry
