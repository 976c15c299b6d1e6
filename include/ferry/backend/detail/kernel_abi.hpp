#pragma once

// The parameters and constants that the host shares with ferry's own kernels (gpu/kernels.cu).

#include <cstddef>
#include <cstdint>

namespace ferry::detail {

inline constexpr unsigned kernel_block_threads = 256;
/// The kernels that copy over the link may have blocks up to this size. See `link_shape`.
inline constexpr unsigned max_block_threads = 1024;
/// The loads that each thread of the scatter and gather kernel has in flight.
inline constexpr unsigned copy_depth = 4;

/// The bytes that a thread moves at once.
inline constexpr unsigned word_bytes = 16;

/// The longest pattern that a kernel repeats.
inline constexpr std::size_t max_pattern_bytes = 256;

struct fill_pattern {
  std::byte bytes[max_pattern_bytes];  // NOLINT(modernize-avoid-c-arrays): device code indexes it
  unsigned size;
};

/// The copy kernel splits each copy into segments of this size. One thread group moves a segment.
inline constexpr unsigned max_move_bytes = 4096;

/// One copy for the scatter and gather kernel. Either side may be pinned or device memory.
struct alignas(word_bytes) copy_descriptor {
  const std::byte* from;
  std::byte* to;
  unsigned size;
  unsigned period;  ///< If not 0, `from` is a pattern of so many bytes, to repeat.
};

/// Copies that overlap nowhere, and how they are divided among the threads.
struct descriptor_table {
  const copy_descriptor* copies;  ///< In pinned memory.
  std::size_t count;
  unsigned segments;    ///< In the longest copy.
  unsigned group_size;  ///< The threads that share a segment: a power of two, up to a warp.
  /// This many bytes from `copies` on are already written at launch, so the launch may copy them.
  std::size_t settled_bytes = 0;
};

/// A copy of the start of a small staging slot, passed as a launch parameter. It saves the kernel
/// two reads over PCIe: one for a descriptor, and one for its data.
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
  unsigned step;  ///< A power of two, up to a word, that divides every address and size here.
};

/// The loads that each thread of the box kernel has in flight.
inline constexpr unsigned box_depth = 4;

}  // namespace ferry::detail
