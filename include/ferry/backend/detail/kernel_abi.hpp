#pragma once

// What the host and ferry's own kernels (gpu/kernels.cu) agree on.

#include <cstddef>
#include <cstdint>

namespace ferry::detail {

inline constexpr unsigned kernel_block_threads = 256;

/// The bytes that a thread moves at once.
inline constexpr unsigned word_bytes = 16;

/// The longest pattern that a kernel repeats.
inline constexpr std::size_t max_pattern_bytes = 256;

struct fill_pattern {
  std::byte bytes[max_pattern_bytes];  // NOLINT(modernize-avoid-c-arrays): device code indexes it
  unsigned size;
};

/// The most bytes that one team of threads moves in a turn.
inline constexpr unsigned max_move_bytes = 4096;

/// One copy for the scatter and gather kernel. Either side may be pinned or device memory.
struct alignas(word_bytes) copy_descriptor {
  const std::byte* from;
  std::byte* to;
  unsigned size;
  unsigned period;  ///< If not 0, `from` is a pattern of so many bytes, to repeat.
};

/// Copies that overlap nowhere, and how to share them out.
struct descriptor_table {
  const copy_descriptor* orders;  ///< In pinned memory.
  std::size_t count;
  unsigned turns;  ///< The turns that the longest order takes.
  unsigned team;   ///< The threads that share a turn: a power of two, up to a warp.
  /// If not 0, so many bytes from `orders` on hold their final values, and may be read at once.
  std::size_t settled_bytes = 0;
};

/// The start of a small slot, as a launch parameter. That saves the kernel two trips over the link.
struct alignas(word_bytes) slot_image {
  static constexpr std::size_t capacity = 1024;

  std::byte bytes[capacity];  // NOLINT(modernize-avoid-c-arrays): device code indexes it
};

/// Bytes `[first, first + count)` of a box, counted without padding, from one layout to another.
struct box_descriptor {
  struct side {
    std::uintptr_t address;
    std::size_t pitch;
    std::size_t slice;
  };

  side from;
  side to;
  std::size_t row_bytes;
  std::size_t rows;  ///< In each slice.
  std::size_t first;
  std::size_t count;
  unsigned step;  ///< A power of two, up to a word, that divides all these bytes.
};

/// The steps that a thread of that kernel has in flight.
inline constexpr unsigned box_depth = 4;

}  // namespace ferry::detail
