// The kernel of strided copies and conversions. It reaches users as the PTX in kernels_ptx.hpp.
// After a change here, in kernel_abi.hpp or in number_conversion.hpp, run cmake/embed-kernels.

#include <ferry/strided/detail/kernel_abi.hpp>
#include <ferry/strided/detail/number_conversion.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace ferry::detail {

/// Calls `visit` with a value of the type that has so many bytes.
template <class Visit>
static __device__ void with_word(unsigned bytes, Visit visit) {
  if (bytes == sizeof(unsigned)) {
    visit(0U);
  } else if (bytes == sizeof(std::uint16_t)) {
    visit(std::uint16_t{});
  } else if (bytes == sizeof(uint4)) {
    visit(uint4{});
  } else if (bytes == sizeof(uint2)) {
    visit(uint2{});
  } else {
    visit(std::uint8_t{});
  }
}

template <class T>
static __device__ T& cell_as(std::byte* cell) {
  return *reinterpret_cast<T*>(cell);
}

/// Returns whether an integer did not fit.
template <class Wide>
static __device__ unsigned narrow_into(std::byte* cell, Wide value, number_type to) {
  unsigned misfit = 0;
  const auto store = [&]<class To>(To) { cell_as<To>(cell) = converted<To>(value, misfit); };
  if (to == number_type::float32) {
    store(float{});
  } else if (to == number_type::bfloat16) {
    store(bfloat16_bits{});
  } else if (to == number_type::half) {
    store(half_bits{});
  } else if (to == number_type::float64) {
    store(double{});
  } else if constexpr (std::is_integral_v<Wide>) {
    // clang-format off
    switch (to) {
      case number_type::int8: store(std::int8_t{}); break;
      case number_type::uint8: store(std::uint8_t{}); break;
      case number_type::int16: store(std::int16_t{}); break;
      case number_type::uint16: store(std::uint16_t{}); break;
      case number_type::int32: store(std::int32_t{}); break;
      case number_type::uint32: store(std::uint32_t{}); break;
      case number_type::int64: store(std::int64_t{}); break;
      default: store(std::uint64_t{});
    }
    // clang-format on
  }
  return misfit;
}

/// Converts a number in place, by way of the widest type of its kind.
static __device__ unsigned convert_cell(std::byte* cell, number_type from, number_type to) {
  if (from == number_type::float64) return narrow_into(cell, cell_as<double>(cell), to);
  if (from == number_type::uint64) return narrow_into(cell, cell_as<std::uint64_t>(cell), to);
  if (from >= number_type::half) {
    float value = cell_as<float>(cell);
    if (from == number_type::half) value = widened(cell_as<half_bits>(cell));
    if (from == number_type::bfloat16) value = widened(cell_as<bfloat16_bits>(cell));
    return narrow_into(cell, value, to);
  }
  const unsigned unused = 64 - (8U << (static_cast<unsigned>(from) / 2));
  const std::uint64_t top =
      (from == number_type::int64 ? cell_as<std::uint64_t>(cell) : cell_as<std::uint32_t>(cell))
      << unused;
  const bool is_signed = static_cast<unsigned>(from) % 2 == 0;
  return narrow_into(cell,
                     is_signed ? static_cast<std::int64_t>(top) >> unused
                               : static_cast<std::int64_t>(top >> unused),
                     to);
}

/// One thread's share of each tile.
class tile_thread {  // NOLINT(misc-use-internal-linkage)
 public:
  __device__ explicit tile_thread(const tile_descriptor& all)
      : own_{all, threadIdx.x, tile_threads} {}

  static __device__ std::byte* cell(unsigned index, unsigned bytes) {
    extern __shared__ uint4 cells[];  // NOLINT(modernize-avoid-c-arrays)
    return reinterpret_cast<std::byte*>(cells) + padded_index(index) * bytes;
  }

  /// Past the tile's end the offsets wrap around, so the loads need no test.
  template <class Word>
  __device__ void load(std::uintptr_t start, unsigned each) const {
    const auto* const source =
        reinterpret_cast<const Word*>(start);  // NOLINT(performance-no-int-to-ptr)
    std::byte* const first = cell(threadIdx.x, each);
#pragma unroll
    for (unsigned i = 0; i < tile_depth; ++i)
      cell_as<Word>(first + padded_index(i * tile_threads) * each) =
          __ldg(source + anew(own_.from[i]));
  }

  template <class Word>
  __device__ void store(std::uintptr_t start, unsigned each, unsigned words) const {
    auto* const target = reinterpret_cast<Word*>(start);  // NOLINT(performance-no-int-to-ptr)
#pragma unroll
    for (unsigned i = 0; i < tile_depth; ++i) {
      if (threadIdx.x + i * tile_threads < words)
        __stwb(target + anew(own_.to[i]), cell_as<Word>(cell(anew(own_.index[i]), each)));
    }
  }

 private:
  /// The compiler would otherwise keep an address for each size of word, and run out of registers.
  template <class T>
  static __device__ T anew(T value) {
    asm volatile("" : "+r"(value));
    return value;
  }

  tile_places<tile_depth> own_;
};

extern "C" __global__ void __launch_bounds__(tile_threads, 4)
    ferry_move_tiles(const __grid_constant__ tile_descriptor all) {
  const tile_thread own{all};
  const unsigned each = cell_bytes(all);
#pragma unroll 1
  for (std::size_t tile = blockIdx.x; tile < all.tiles; tile += gridDim.x) {
    const tile_start start{all, tile};
    with_word(all.from_bytes, [&]<class Word>(Word) { own.load<Word>(start.from, each); });
    if (all.change) {
      // The cells are written and read as different types.
      asm volatile("" : : : "memory");
#pragma unroll 1
      for (unsigned at = threadIdx.x; at < all.tile_words; at += tile_threads) {
        if (convert_cell(tile_thread::cell(at, each), all.change.from, all.change.to) != 0)
          *all.report = all.change.misfit_report;
      }
    }
    __syncthreads();
    with_word(all.to_bytes,
              [&]<class Word>(Word) { own.store<Word>(start.to, each, all.tile_words); });
    __syncthreads();
  }
}

}  // namespace ferry::detail
