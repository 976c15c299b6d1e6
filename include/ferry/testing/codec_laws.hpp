#pragma once

// The laws of a codec policy, for any test framework.

#include <ferry/codec/policy.hpp>
#include <ferry/core/error.hpp>
#include <ferry/testing/detail/lockstep_group.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace ferry {
namespace detail {

/// One block's bytes.
struct alignas(stored_alignment) plain_block {
  friend bool operator==(const plain_block&, const plain_block&) = default;

  std::array<std::byte, plain_block_bytes> bytes;
};

/// Values that differ in a random run of bits, near zero, an extreme or anywhere, with perhaps a
/// few outliers. As floats they have NaNs, infinities, subnormals and both zeros.
inline plain_block random_block(std::mt19937_64& random, std::size_t value_bytes) {
  const std::size_t bytes = std::min<std::size_t>(value_bytes, 8);
  const std::uint64_t top = std::uint64_t{1} << (8 * bytes - 1);
  const std::uint64_t width = random() % (8 * bytes);
  const std::uint64_t shift = random() % 2 == 0 ? 0 : random() % (8 * bytes - width);
  const std::uint64_t mask = ((std::uint64_t{2} << width) - 1) << shift;
  const std::array<std::uint64_t, 5> bases{0, 0 - mask / 2, top - mask / 2, top, random()};
  const std::uint64_t base = bases[random() % bases.size()];
  const std::uint64_t signs = random() % 3 == 0 ? top : 0;
  const std::uint64_t one_in = random() % 3 == 0 ? 1 + random() % 2000 : 0;
  plain_block block{};
  for (std::size_t at = 0; at < plain_block_bytes; at += bytes) {
    const bool outlier = one_in != 0 && random() % one_in == 0;
    const std::uint64_t value =
        outlier ? random() : (base + (random() & mask)) ^ (random() & signs);
    std::memcpy(&block.bytes[at], &value, bytes);
  }
  return block;
}

template <class Codec>
class codec_law_check {
 public:
  /// The law that the codec breaks on `block`, or nothing.
  static const char* broken_by(const plain_block& block) {
    const auto* const values = reinterpret_cast<const value*>(block.bytes.data());
    std::vector<std::uint64_t> alone(2 * most_words, noise);
    const std::size_t needed = Codec::encode({}, values, alone.data(), 0);
    if (!only_noise_from(alone, 0)) return "encode wrote with no room";
    if (needed > most_words) return nullptr;
    if (needed != 0 && (Codec::encode({}, values, alone.data(), needed - 1) != needed ||
                        !only_noise_from(alone, 0)))
      return "with too little room, encode wrote or returned another size";
    std::fill_n(alone.begin(), needed, 0);
    if (Codec::encode({}, values, alone.data(), needed) != needed)
      return "the size depends on the room";
    if (!only_noise_from(alone, needed)) return "encode wrote more words than it returned";
    if (!decodes_to(block, alone, 1, false)) return "decode did not give back the values";

    for (const bool descending : {false, true}) {
      if (!decodes_to(block, alone, 4, descending))
        return "several threads did not decode what one thread encoded";
      std::vector<std::uint64_t> together(alone.size(), noise);
      std::fill_n(together.begin(), needed, 0);
      bool same_size = true;
      if (!lockstep_group{4, descending}.run([&](codec::group threads) {
            if (Codec::encode(threads, values, together.data(), needed) != needed)
              same_size = false;
          }))
        return "the threads made different calls of their group";
      if (!same_size) return "the size depends on the thread or on the group's size";
      if (!only_noise_from(together, needed)) return "encode wrote more words than it returned";
      if (!decodes_to(block, together, 1, false))
        return "one thread did not decode what several threads encoded";
    }
    return nullptr;
  }

 private:
  using value = typename Codec::value_type;

  /// A block that needs more is stored raw.
  static constexpr std::size_t most_words = (plain_block_bytes - stored_alignment) / 8;
  static constexpr std::uint64_t noise = 0xA5C3'96E1'7B2D'48F7;

  static bool only_noise_from(const std::vector<std::uint64_t>& words, std::size_t first) {
    return std::ranges::all_of(std::span{words}.subspan(first),
                               [](std::uint64_t word) { return word == noise; });
  }

  static bool decodes_to(const plain_block& wanted, const std::vector<std::uint64_t>& words,
                         unsigned size, bool descending) {
    // The second block is a guard.
    std::vector<plain_block> got(2);
    for (plain_block& each : got) each.bytes.fill(std::byte{0xA5});
    const plain_block untouched = got.back();
    return lockstep_group{size, descending}.run([&](codec::group threads) {
      Codec::decode(threads, words.data(), reinterpret_cast<value*>(got.data()));
    }) && got.front() == wanted &&
           got.back() == untouched;
  }
};

}  // namespace detail

namespace testing {

/// Gives the codec each block of `samples`, and then `rounds` seeded random blocks. Returns the
/// first law of `codec_policy` that it breaks, with the block that shows it, or an empty string.
/// Only blocks that shrink are decoded, so pass samples of the data that the codec is for.
template <codec_policy Codec>
[[nodiscard]] std::string broken_codec_law(Codec,
                                           std::span<const typename Codec::value_type> samples = {},
                                           std::uint64_t seed = 0, std::size_t rounds = 200) {
  const std::span<const std::byte> bytes = std::as_bytes(samples);
  for (std::size_t first = 0; first < bytes.size(); first += detail::plain_block_bytes) {
    detail::plain_block block{};
    for (std::size_t i = 0; i < block.bytes.size(); ++i)
      block.bytes[i] = bytes[first + i % (bytes.size() - first)];
    if (const char* law = detail::codec_law_check<Codec>::broken_by(block))
      return detail::join(law, " (the samples from ", first / sizeof(samples[0]), " on)");
  }
  std::mt19937_64 random{seed};
  for (std::size_t round = 0; round < rounds; ++round) {
    const detail::plain_block block = detail::random_block(random, sizeof(samples[0]));
    if (const char* law = detail::codec_law_check<Codec>::broken_by(block))
      return detail::join(law, " (seed ", seed, ", round ", round, ")");
  }
  return {};
}

}  // namespace testing
}  // namespace ferry
