#pragma once

#include <ferry/codec/detail/bit_fields.hpp>
#include <ferry/codec/policy.hpp>
#include <ferry/core/detail/config.hpp>
#include <ferry/core/detail/numbers.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace ferry::codec {

/// `__nv_bfloat16`, `__half` or `float`.
template <class T>
concept packable_float = detail::is_one_of<T, __nv_bfloat16, __half, float>;

/// Keeps each sign and mantissa, and replaces the exponent by its place in a window of 1, 3, 7 or
/// 15 exponents, which it chooses for the block. An exponent outside the window is an exception: it
/// gets the highest code, and a byte in a list.
///
/// The words are the window, a field of mantissa, sign and code for each value, and that list.
template <packable_float Float>
class exponent_window {
 public:
  using value_type = std::conditional_t<std::is_same_v<Float, float>, std::uint32_t, std::uint16_t>;

  FERRY_DETAIL_HOST_DEVICE static std::size_t encode(group threads, const value_type* values,
                                                     std::uint64_t* words,
                                                     std::size_t room) noexcept {
    const window chosen = best_window(threads, values);
    const auto is_exception = [=](unsigned i) {
      return chosen.code_of(values[i]) == chosen.escape();
    };
    const unsigned own = count_own(threads, is_exception);
    const std::size_t needed =
        1 + chosen.field_words() + static_cast<std::size_t>(threads.sum(own) + 7) / 8;
    if (needed > room) return needed;

    if (threads.rank() == 0) words[0] = chosen.lowest << 8 | chosen.code_bits;
    detail::pack_fields(threads, words + 1, chosen.field_words(), chosen.field_bits(),
                        [=](unsigned i) -> std::uint64_t {
                          const std::uint64_t code = chosen.code_of(values[i]);
                          const std::uint64_t sign = values[i] >> (mantissa_bits + exponent_bits);
                          return (code << 1 | sign) << mantissa_bits | (values[i] & mantissa_mask);
                        });
    auto* next = reinterpret_cast<unsigned char*>(words + 1 + chosen.field_words()) +
                 threads.exclusive_sum(own);
    for_own_values(threads, [&](unsigned i) {
      if (is_exception(i)) *next++ = static_cast<unsigned char>(exponent_of(values[i]));
    });
    return needed;
  }

  FERRY_DETAIL_HOST_DEVICE static void decode(group threads, const std::uint64_t* words,
                                              value_type* values) noexcept {
    const window used{static_cast<unsigned>(words[0] >> 8), static_cast<unsigned>(words[0] & 255)};
    const auto field = [=](unsigned i) {
      return detail::field_at(words + 1, i, used.field_bits());
    };
    // No thread needs the count of the last one.
    const unsigned own =
        threads.rank() + 1 == threads.size() ? 0 : count_own(threads, [=](unsigned i) {
          return field(i) >> (mantissa_bits + 1) == used.escape();
        });
    const auto* next = reinterpret_cast<const unsigned char*>(words + 1 + used.field_words()) +
                       threads.exclusive_sum(own);
    for_own_values(threads, [&](unsigned i) {
      const auto bits = static_cast<unsigned>(field(i));
      const unsigned code = bits >> (mantissa_bits + 1);
      const unsigned exponent = code == used.escape() ? *next++ : used.lowest + code;
      const unsigned sign = bits >> mantissa_bits & 1;
      values[i] = static_cast<value_type>((sign << exponent_bits | exponent) << mantissa_bits |
                                          (bits & mantissa_mask));
    });
  }

 private:
  static constexpr unsigned count = values_per_block<value_type>;
  static constexpr unsigned samples = 256;
  static constexpr unsigned exponent_bits = std::is_same_v<Float, __half> ? 5 : 8;
  static constexpr unsigned mantissa_bits = 8 * sizeof(value_type) - 1 - exponent_bits;
  static constexpr unsigned mantissa_mask = (1U << mantissa_bits) - 1;

  FERRY_DETAIL_HOST_DEVICE static unsigned exponent_of(unsigned value) noexcept {
    return value >> mantissa_bits & ((1U << exponent_bits) - 1);
  }

  struct window {
    [[nodiscard]] FERRY_DETAIL_HOST_DEVICE unsigned escape() const noexcept {
      return (1U << code_bits) - 1;
    }
    [[nodiscard]] FERRY_DETAIL_HOST_DEVICE unsigned code_of(unsigned value) const noexcept {
      const unsigned place = exponent_of(value) - lowest;
      return place < escape() ? place : escape();
    }
    [[nodiscard]] FERRY_DETAIL_HOST_DEVICE unsigned field_bits() const noexcept {
      return mantissa_bits + 1 + code_bits;
    }
    [[nodiscard]] FERRY_DETAIL_HOST_DEVICE unsigned field_words() const noexcept {
      return count / 64 * field_bits();
    }

    unsigned lowest;
    unsigned code_bits;
  };

  /// Visits a thread's values in the order of the list of exceptions. That order is column by
  /// column of a matrix with 128 columns, so that device threads read different banks.
  template <class Visit>
  FERRY_DETAIL_HOST_DEVICE static void for_own_values(group threads, Visit visit) noexcept {
    const unsigned columns = detail::codec_threads / threads.size();
    for (unsigned column = threads.rank() * columns; column < (threads.rank() + 1) * columns;
         ++column) {
      for (unsigned i = column; i < count; i += detail::codec_threads) visit(i);
    }
  }

  template <class Predicate>
  FERRY_DETAIL_HOST_DEVICE static unsigned count_own(group threads, Predicate holds) noexcept {
    unsigned own = 0;
    for_own_values(threads, [&](unsigned i) { own += holds(i) ? 1U : 0U; });
    return own;
  }

  /// Visits the exponents of a thread's share of the samples. Their step is odd, so that it follows
  /// no row length.
  template <class Visit>
  FERRY_DETAIL_HOST_DEVICE static void for_own_samples(group threads, const value_type* values,
                                                       Visit visit) noexcept {
    for (unsigned i = threads.rank(); i < samples; i += threads.size())
      visit(exponent_of(values[i * (count / samples + 1) % count]));
  }

  /// The mean leaves out zeros and subnormals, which would pull it away from the other values.
  FERRY_DETAIL_HOST_DEVICE static unsigned mean_exponent(group threads,
                                                         const value_type* values) noexcept {
    std::int64_t own = 0;  // their number in the upper half, and their sum in the lower
    for_own_samples(threads, values, [&](unsigned exponent) {
      own += std::int64_t{exponent != 0 ? 1 : 0} << 32 | exponent;
    });
    const std::int64_t all = threads.sum(own);
    return all == 0 ? 0 : static_cast<unsigned>(all) / static_cast<unsigned>(all >> 32);
  }

  /// The window that takes the fewest bits for the samples, among the 16 exponents round their
  /// mean.
  FERRY_DETAIL_HOST_DEVICE static window best_window(group threads,
                                                     const value_type* values) noexcept {
    const unsigned mean = mean_exponent(threads, values);
    const unsigned first = mean > 7 ? mean - 7 : 0;
    // NOLINTBEGIN(modernize-avoid-c-arrays): std::array is not for kernels
    std::int64_t histogram[4]{};  // each has four counters of 16 bits, so all stay in registers
    unsigned below[17]{};
    // NOLINTEND(modernize-avoid-c-arrays)
    for_own_samples(threads, values, [&](unsigned exponent) {
      const unsigned bin = exponent - first;
      for (unsigned k = 0; k < 4; ++k)
        histogram[k] += std::int64_t{bin / 4 == k ? 1 : 0} << bin % 4 * 16;
    });
    for (std::int64_t& four : histogram) four = threads.sum(four);
    for (unsigned bin = 0; bin < 16; ++bin)
      below[bin + 1] = below[bin] + static_cast<std::uint16_t>(histogram[bin / 4] >> bin % 4 * 16);

    window best{};
    unsigned fewest = ~0U;
    for (unsigned bits = 1; bits <= 4; ++bits) {
      for (unsigned bin = 0, end = (1U << bits) - 1; end <= 16; ++bin, ++end) {
        const unsigned cost = samples * bits + 8 * (samples - (below[end] - below[bin]));
        if (cost >= fewest) continue;
        fewest = cost;
        best = {first + bin, bits};
      }
    }
    return best;
  }
};

static_assert(codec_policy<exponent_window<float>>);

}  // namespace ferry::codec
