#pragma once

#include "support/support.hpp"

#include <ferry/encoded.hpp>
#include <ferry/testing/codec_laws.hpp>

#include <cstdint>
#include <cstring>
#include <random>
#include <span>
#include <vector>

namespace test {

/// Runs of every kind: constant, random, and alike in most bits. They need not end with a block.
inline bytes mixed_bytes(std::mt19937_64& random, std::size_t size, std::size_t word_bytes) {
  bytes all;
  while (all.size() < size) {
    const std::size_t length = random() % 3 == 0 ? 16 * (random() % 512) : 8 * kib;
    bytes run = random_bytes(8 * kib);
    if (const std::uint64_t kind = random() % 6; kind == 0) {
      for (std::size_t i = word_bytes; i < run.size(); ++i) run[i] = run[i - word_bytes];
    } else if (kind != 1) {
      std::memcpy(run.data(), ferry::detail::random_block(random, word_bytes).bytes.data(),
                  8 * kib);
    }
    for (std::uint64_t times = 1 + random() % 3; times != 0; --times)
      all.insert(all.end(), run.begin(), run.begin() + static_cast<std::ptrdiff_t>(length));
  }
  all.resize(size);
  return all;
}

/// Integers from 0 up to `end`.
inline std::vector<std::int64_t> integers_below(std::uint64_t end, std::size_t count) {
  const bytes raw = random_bytes(count * 8);
  std::vector<std::int64_t> all(count);
  std::memcpy(all.data(), raw.data(), raw.size());
  for (std::int64_t& each : all)
    each = static_cast<std::int64_t>(static_cast<std::uint64_t>(each) % end);
  return all;
}

/// NaNs are equal here, and the two zeros are not.
inline verdict same_bits(const auto& got, const auto& wanted) {
  return same(ferry::view_as<std::uint8_t>(got), ferry::view_as<std::uint8_t>(wanted));
}

template <class Encoded>
auto decoded(const Encoded& source) {
  std::vector<typename Encoded::value_type> all(source.size());
  ferry::decode(source, all);
  return all;
}

}  // namespace test
