#pragma once

#include <ferry/codec/detail/bit_fields.hpp>
#include <ferry/codec/policy.hpp>
#include <ferry/core/detail/config.hpp>
#include <ferry/core/detail/numbers.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace ferry::codec {

/// `std::uint8_t`, `std::uint16_t`, `std::uint32_t` or `std::uint64_t`.
template <class T>
concept packable_integer =
    detail::is_one_of<T, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>;

/// Stores each value's offset from the block's minimum, in as many bits as the largest needs. It
/// serves signed and unsigned integers of that width alike.
///
/// The words are the minimum, the width, and the offsets.
template <packable_integer Integer>
struct bit_packed {
  using value_type = Integer;

  FERRY_DETAIL_HOST_DEVICE static std::size_t encode(group threads, const Integer* values,
                                                     std::uint64_t* words,
                                                     std::size_t room) noexcept {
    // Distances from the first value wrap round, so they do not depend on a sign.
    using distance = std::make_signed_t<Integer>;
    distance lowest = 0;
    distance highest = 0;
    for (unsigned i = threads.rank(); i < values_per_block<Integer>; i += threads.size()) {
      const auto each = static_cast<distance>(values[i] - values[0]);
      lowest = each < lowest ? each : lowest;
      highest = each > highest ? each : highest;
    }
    const auto below = static_cast<std::uint64_t>(threads.min(lowest));
    const std::uint64_t range = static_cast<std::uint64_t>(threads.max(highest)) - below;
    unsigned width = 1;
    while (width < 64 && range >> width != 0) ++width;
    const unsigned count = values_per_block<Integer> / 64 * width;
    if (header_words + count > room) return header_words + count;

    const auto minimum = static_cast<Integer>(values[0] + below);
    if (threads.rank() == 0) {
      words[0] = minimum;
      words[1] = width;
    }
    detail::pack_fields(
        threads, words + header_words, count, width,
        [=](unsigned i) -> std::uint64_t { return static_cast<Integer>(values[i] - minimum); });
    return header_words + count;
  }

  FERRY_DETAIL_HOST_DEVICE static void decode(group threads, const std::uint64_t* words,
                                              Integer* values) noexcept {
    const std::uint64_t minimum = words[0];
    const auto width = static_cast<unsigned>(words[1]);
    for (unsigned i = threads.rank(); i < values_per_block<Integer>; i += threads.size())
      values[i] = static_cast<Integer>(minimum + detail::field_at(words + header_words, i, width));
  }

 private:
  static constexpr unsigned header_words = 2;
};

static_assert(codec_policy<bit_packed<std::uint64_t>>);

}  // namespace ferry::codec
