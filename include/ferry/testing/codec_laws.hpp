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
class codec_law_checker {
 public:
  /// The law that the codec breaks on `block`, or nothing.
  const char* broken_by(const plain_block& block) {
    const auto* const values = reinterpret_cast<const value*>(block.bytes.data());
    std::vector<std::uint64_t> alone(2 * most_words, noise);
    const std::size_t needed = Codec::encode({}, values, alone.data(), 0);
    if (!only_noise_from(alone, 0)) return "encode wrote with no room";
    // A group as large as the device's is slow on the host. So only every 32nd block that shrinks
    // gets one, and every 32nd that does not.
    const bool shrinks = needed <= most_words;
    const unsigned size = (shrinks ? shrunk : declined_)++ % 32 == 0 ? codec_threads : 4;
    if (const char* law = encode_together({size, false}, values, alone, 0, needed)) return law;
    if (!shrinks) return nullptr;

    if (needed != 0 && (Codec::encode({}, values, alone.data(), needed - 1) != needed ||
                        !only_noise_from(alone, 0)))
      return "with too little room, encode wrote or returned another size";
    if (const char* law = encode_together({1, false}, values, alone, needed, needed)) return law;
    if (!decodes_to(block, alone, 1, false)) return "decode did not give back the values";
    for (const bool descending : {false, true}) {
      if (!decodes_to(block, alone, size, descending))
        return "several threads did not decode what one thread encoded";
      std::vector<std::uint64_t> together(alone.size(), noise);
      if (const char* law = encode_together({size, descending}, values, together, needed, needed))
        return law;
      if (!decodes_to(block, together, 1, false))
        return "one thread did not decode what several threads encoded";
    }
    return nullptr;
  }

  std::size_t shrunk = 0;  ///< The blocks that the codec has encoded.

 private:
  using value = typename Codec::value_type;

  /// A block that needs more is stored raw.
  static constexpr std::size_t most_words = (plain_block_bytes - stored_alignment) / 8;
  static constexpr std::uint64_t noise = 0xA5C3'96E1'7B2D'48F7;

  static bool only_noise_from(const std::vector<std::uint64_t>& words, std::size_t first) {
    return std::ranges::all_of(std::span{words}.subspan(first),
                               [](std::uint64_t word) { return word == noise; });
  }

  static const char* encode_together(lockstep_group&& group, const value* values,
                                     std::vector<std::uint64_t>& words, std::size_t room,
                                     std::size_t needed) {
    std::fill_n(words.begin(), room, 0);
    bool same_size = true;
    if (!group.run([&](codec::group threads) {
          if (Codec::encode(threads, values, words.data(), room) != needed) same_size = false;
        }))
      return "the threads made different calls of their group";
    if (!same_size) return "the size depends on the room, the thread or the group's size";
    return only_noise_from(words, room) ? nullptr : "encode wrote more words than it returned";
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

  std::size_t declined_ = 0;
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
  using value = typename Codec::value_type;
  detail::codec_law_checker<Codec> check;
  for (std::size_t first = 0; first < samples.size(); first += codec::values_per_block<value>) {
    detail::plain_block block{};
    for (std::size_t i = 0; i < codec::values_per_block<value>; ++i) {
      std::memcpy(&block.bytes[i * sizeof(value)],
                  &samples[std::min(first + i, samples.size() - 1)], sizeof(value));
    }
    if (const char* law = check.broken_by(block))
      return detail::join(law, " (the samples from ", first, " on)");
  }
  std::mt19937_64 random{seed};
  for (std::size_t round = 0; round < rounds; ++round) {
    const detail::plain_block block = detail::random_block(random, sizeof(value));
    if (const char* law = check.broken_by(block))
      return detail::join(law, " (seed ", seed, ", round ", round, ")");
  }
  return check.shrunk != 0 ? "" : "no block shrank, so nothing was decoded: pass samples that do";
}

}  // namespace testing
}  // namespace ferry
