#pragma once

// Fields of one width below 64 bits, end to end in words, lowest bit first.

#include <ferry/codec/group.hpp>
#include <ferry/core/detail/config.hpp>

#include <cstdint>

namespace ferry::detail {

FERRY_DETAIL_HOST_DEVICE constexpr std::uint64_t low_bits(unsigned count) noexcept {
  return (std::uint64_t{1} << count) - 1;
}

FERRY_DETAIL_HOST_DEVICE inline std::uint64_t field_at(const std::uint64_t* words, unsigned index,
                                                       unsigned width) noexcept {
  const unsigned word = index * width / 64;
  const unsigned shift = index * width % 64;
  std::uint64_t bits = words[word] >> shift;
  if (shift + width > 64) bits |= words[word + 1] << (64 - shift);
  return bits & low_bits(width);
}

/// Fills `count` words with `field(0)`, `field(1)` and so on. Each thread builds whole words.
/// The last field must end with the last word.
template <class Field>
FERRY_DETAIL_HOST_DEVICE void pack_fields(codec::group threads, std::uint64_t* words,
                                          unsigned count, unsigned width, Field field) noexcept {
  for (unsigned word = threads.rank(); word < count; word += threads.size()) {
    unsigned index = word * 64 / width;
    std::uint64_t bits = field(index) >> (word * 64 - index * width);
    for (unsigned shift = ++index * width - word * 64; shift < 64; shift += width)
      bits |= field(index++) << shift;
    words[word] = bits;
  }
}

}  // namespace ferry::detail
