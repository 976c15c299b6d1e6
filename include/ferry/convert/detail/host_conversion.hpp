#pragma once

// Converts packed numbers on the host. The loops have fixed lengths and no branches, so that
// compilers vectorise them from -O2 on.

#include <ferry/core/detail/numbers.hpp>
#include <ferry/core/size.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/strided/detail/kernel_abi.hpp>
#include <ferry/strided/detail/number_conversion.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <type_traits>

namespace ferry::detail {

/// Returns whether an integer did not fit. Neither side need be aligned.
template <class To, class From>
[[gnu::always_inline]] inline unsigned convert_numbers(const std::byte* __restrict from,
                                                       std::byte* __restrict to,
                                                       std::size_t count) noexcept {
  unsigned misfit = 0;
  for (std::size_t i = 0; i < count; ++i) {
    From given{};
    std::memcpy(&given, from + i * sizeof(From), sizeof given);
    const To result = converted<To>(given, misfit);
    std::memcpy(to + i * sizeof(To), &result, sizeof result);
  }
  return misfit;
}

/// This many numbers are whole cache lines, whatever their type.
inline constexpr std::size_t conversion_step = 64;

template <class To, class From>
[[gnu::noinline]] bool convert_portably(const std::byte* from, std::byte* to, std::size_t count,
                                        bool /*streaming*/) noexcept {
  unsigned misfit = 0;
  for (; count >= conversion_step; count -= conversion_step) {
    misfit |= convert_numbers<To, From>(from, to, conversion_step);
    from += conversion_step * sizeof(From);
    to += conversion_step * sizeof(To);
  }
  return (misfit | convert_numbers<To, From>(from, to, count)) == 0;
}

#if defined(__x86_64__) && !defined(__CUDA_ARCH__)

/// Converts eight numbers with the instructions of F16C. Those keep the sign and the payload of a
/// NaN, so each NaN is given CUDA's bits as a `float`.
template <class To>
[[gnu::always_inline]] inline void convert_eight_halves(const std::byte* from,
                                                        std::byte* to) noexcept {
  constexpr bool narrows = std::is_same_v<To, half_bits>;
  asm volatile(
      ".if %c2\n\t"
      "vmovups {(%0), %%ymm0|ymm0, [%0]}\n\t"
      ".else\n\t"
      "vcvtph2ps {(%0), %%ymm0|ymm0, [%0]}\n\t"
      ".endif\n\t"
      "vcmpunordps {%%ymm0, %%ymm0, %%ymm1|ymm1, ymm0, ymm0}\n\t"
      "vorps {%%ymm1, %%ymm0, %%ymm0|ymm0, ymm0, ymm1}\n\t"
      "vpslld {$31, %%ymm1, %%ymm1|ymm1, ymm1, 31}\n\t"
      "vxorps {%%ymm1, %%ymm0, %%ymm0|ymm0, ymm0, ymm1}\n\t"
      ".if %c2\n\t"
      "vcvtps2ph {$0, %%ymm0, (%1)|[%1], ymm0, 0}\n\t"
      ".else\n\t"
      "vmovups {%%ymm0, (%1)|[%1], ymm0}\n\t"
      ".endif"
      :
      : "r"(from), "r"(to), "i"(narrows ? 1 : 0)
      : "xmm0", "xmm1", "memory");
}

template <class To, class From>
[[gnu::always_inline]] inline unsigned convert_step(const std::byte* from, std::byte* to) noexcept {
  if constexpr (is_one_of<half_bits, To, From> && is_one_of<float, To, From>) {
    for (std::size_t i = 0; i < conversion_step; i += 8)
      convert_eight_halves<To>(from + i * sizeof(From), to + i * sizeof(To));
    return 0;
  } else {
    return convert_numbers<To, From>(from, to, conversion_step);
  }
}

/// Converts whole steps, from several places in turn as `copy_places` does.
template <class To, class From>
[[gnu::noinline, gnu::target("avx2")]] bool convert_places(const std::byte* from, std::byte* to,
                                                           std::size_t places, std::size_t each,
                                                           bool streaming) noexcept {
  constexpr std::size_t from_step = conversion_step * sizeof(From);
  constexpr std::size_t to_step = conversion_step * sizeof(To);
  constexpr std::size_t steps_ahead = std::max<std::size_t>(2, 2 * copy_step / from_step);
  alignas(cache_line) std::array<std::byte, to_step> lines;
  unsigned misfit = 0;
  for (std::size_t done = 0; done < each; ++done) {
    for (std::size_t step = done; step < places * each; step += each) {
      std::byte* const target = to + step * to_step;
      if (done + steps_ahead < each) {
        for (std::size_t at = 0; at < from_step; at += cache_line)
          __builtin_prefetch(from + (step + steps_ahead) * from_step + at, 0, 2);
        for (std::size_t at = 0; at < to_step && !streaming; at += cache_line)
          prefetch_for_writing(target + steps_ahead * to_step + at);
      }
      misfit |= convert_step<To, From>(from + step * from_step, streaming ? lines.data() : target);
      for (std::size_t at = 0; at < to_step && streaming; at += cache_line)
        copy_line<stores::streaming>(lines.data() + at, target + at);
    }
  }
  store_fence();
  leave_avx();
  return misfit == 0;
}

template <class To, class From>
bool convert_with_avx2(const std::byte* from, std::byte* to, std::size_t count,
                       bool streaming) noexcept {
  // Streaming stores need whole lines.
  streaming = streaming && address_of(to) % sizeof(To) == 0;
  bool fits = true;
  const auto advance = [&](std::size_t done, bool fitted) {
    from += done * sizeof(From);
    to += done * sizeof(To);
    count -= done;
    fits = fits && fitted;
  };
  const std::size_t head = std::min(-address_of(to) % cache_line / sizeof(To), count);
  advance(head, convert_portably<To, From>(from, to, head, false));
  for (const std::size_t places : {interleaved_places, std::size_t{1}}) {
    std::size_t each = count / (places * conversion_step);
    if (each == 0 || (places != 1 && count * sizeof(From) < 64 * kib)) continue;
    if (places != 1) each = (each - 1) | 1;
    advance(places * each * conversion_step,
            convert_places<To, From>(from, to, places, each, streaming));
  }
  return convert_portably<To, From>(from, to, count, false) && fits;
}

#endif

/// This CPU's best routine.
template <class To, class From>
convert_routine host_conversion() noexcept {
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("f16c"))
    return convert_with_avx2<To, From>;
#endif
  return convert_portably<To, From>;
}

}  // namespace ferry::detail
