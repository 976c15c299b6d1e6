// ferry's own kernels. They reach users as the PTX in kernels_ptx.hpp, so that a program needs no
// nvcc to run them. After a change here or in kernel_abi.hpp, run cmake/embed-kernels.

#include <ferry/backend/detail/kernel_abi.hpp>

#include <cstddef>
#include <cstdint>

namespace ferry::detail {

static __device__ unsigned misalignment(const void* address) {
  return static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(address) % word_bytes);
}

/// A destination as whole aligned words, with unaligned bytes before and after them.
template <class Size>
struct word_split {  // NOLINT(misc-use-internal-linkage)
  __device__ word_split(std::byte* to, Size size) {
    const Size to_boundary = (word_bytes - misalignment(to)) % word_bytes;
    head = to_boundary < size ? to_boundary : size;
    words = (size - head) / word_bytes;
    tail = head + words * word_bytes;
    body = reinterpret_cast<uint4*>(to + head);
  }

  Size head;
  Size words;
  Size tail;
  uint4* body;
};

/// Sixteen bytes of `pattern`, from `phase` on, wrapping at `period`.
static __device__ uint4 word_of(const std::byte* pattern, unsigned phase, unsigned period) {
  const auto next_four = [&] {
    unsigned four = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
      four |= static_cast<unsigned>(pattern[phase]) << shift;
      phase = phase + 1 == period ? 0 : phase + 1;
    }
    return four;
  };
  return {next_four(), next_four(), next_four(), next_four()};
}

/// There are at least as many threads as the pattern has bytes.
extern "C" __global__ void ferry_fill(std::byte* to, std::size_t size,
                                      const __grid_constant__ fill_pattern pattern) {
  const unsigned rank = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned threads = gridDim.x * blockDim.x;
  const word_split<std::size_t> split{to, size};
  if (rank < split.head) to[rank] = pattern.bytes[rank % pattern.size];
  if (const std::size_t i = split.tail + rank; i < size) to[i] = pattern.bytes[i % pattern.size];

  // With a stride of whole periods, a thread stores the same word every time.
  const unsigned stride = threads - threads % pattern.size;
  if (rank >= stride) return;
  const unsigned phase = (static_cast<unsigned>(split.head) + rank * word_bytes) % pattern.size;
  const uint4 value = word_of(pattern.bytes, phase, pattern.size);
#pragma unroll 1
  for (std::size_t i = rank; i < split.words; i += stride) split.body[i] = value;
}

/// Each load may cross the link, so a thread has several in flight before it stores any.
static __device__ void copy_words(const uint4* from, uint4* to, unsigned words, unsigned rank,
                                  unsigned group_size) {
#pragma unroll 1
  for (unsigned first = rank; first < words; first += copy_depth * group_size) {
    uint4 held[copy_depth];  // NOLINT(modernize-avoid-c-arrays)
#pragma unroll
    for (unsigned i = 0; i < copy_depth; ++i) {
      if (first + i * group_size < words) held[i] = from[first + i * group_size];
    }
#pragma unroll
    for (unsigned i = 0; i < copy_depth; ++i) {
      if (first + i * group_size < words) to[first + i * group_size] = held[i];
    }
  }
}

static __device__ void run_copy(const copy_descriptor& copy, unsigned rank, unsigned group_size) {
  const word_split<unsigned> split{copy.to, copy.size};
  const unsigned period = copy.period != 0 ? copy.period : copy.size;
  if (copy.period == 0 && misalignment(copy.from) == misalignment(copy.to)) {
    copy_words(reinterpret_cast<const uint4*>(copy.from + split.head), split.body, split.words,
               rank, group_size);
  } else {
#pragma unroll 1
    for (unsigned i = rank; i < split.words; i += group_size) {
      split.body[i] = word_of(copy.from, (split.head + i * word_bytes) % period, period);
    }
  }
#pragma unroll 1
  for (unsigned loose = rank; loose < copy.size - split.words * word_bytes; loose += group_size) {
    const unsigned i = loose < split.head ? loose : loose + split.words * word_bytes;
    copy.to[i] = copy.from[i % period];
  }
}

/// Runs a table of scatters or gathers. A fill is at most one segment long. `image` points to the
/// descriptors: either `table.copies`, or a copy of its first `settled_bytes`.
static __device__ void run_table(const descriptor_table& table, const std::byte* image) {
  const auto* const copies = reinterpret_cast<const copy_descriptor*>(image);
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned groups = gridDim.x * blockDim.x / table.group_size;
  const std::size_t segments = table.count * table.segments;
  std::size_t segment = thread / table.group_size;
  if (segment >= segments) return;
  // Descriptors are read over PCIe, so the next one is prefetched while this one runs.
  for (copy_descriptor next = copies[segment / table.segments]; segment < segments;
       segment += groups) {
    copy_descriptor copy = next;
    if (segment + groups < segments) next = copies[(segment + groups) / table.segments];
    const unsigned skip = static_cast<unsigned>(segment % table.segments) * max_move_bytes;
    if (skip >= copy.size) continue;
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(copy.from) -
                               reinterpret_cast<std::uintptr_t>(table.copies);
    if (offset < table.settled_bytes &&
        offset + (copy.period != 0 ? copy.period : copy.size) <= table.settled_bytes)
      copy.from = image + offset;
    copy.from += skip;
    copy.to += skip;
    copy.size = min(copy.size - skip, max_move_bytes);
    run_copy(copy, thread % table.group_size, table.group_size);
  }
}

extern "C" __global__ void __launch_bounds__(max_block_threads)
    ferry_move(const descriptor_table table) {
  run_table(table, reinterpret_cast<const std::byte*>(table.copies));
}

extern "C" __global__ void __launch_bounds__(max_block_threads)
    ferry_move_few(const descriptor_table table, const __grid_constant__ slot_image image) {
  run_table(table, image.bytes);
}

template <class Step>
static __device__ void copy_box_in(const box_descriptor& box) {
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  const std::size_t steps = box.count / sizeof(Step);
  const auto at = [](const box_descriptor::side& side, std::size_t x, std::size_t y,
                     std::size_t z) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<Step*>(side.address + z * side.slice + y * side.pitch + x);
  };
#pragma unroll 1
  for (std::size_t first = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; first < steps;
       first += box_depth * threads) {
    Step held[box_depth];  // NOLINT(modernize-avoid-c-arrays)
    Step* to[box_depth];   // NOLINT(modernize-avoid-c-arrays)
#pragma unroll
    for (unsigned i = 0; i < box_depth; ++i) {
      if (first + i * threads >= steps) break;
      const std::size_t byte = box.first + (first + i * threads) * sizeof(Step);
      const std::size_t row = byte / box.row_bytes;
      const std::size_t x = byte - row * box.row_bytes;
      const std::size_t z = row / box.rows;
      const std::size_t y = row - z * box.rows;
      held[i] = *at(box.from, x, y, z);
      to[i] = at(box.to, x, y, z);
    }
#pragma unroll
    for (unsigned i = 0; i < box_depth; ++i) {
      if (first + i * threads < steps) *to[i] = held[i];
    }
  }
}

/// Neighbouring threads take neighbouring bytes, so accesses to a packed side are coalesced.
extern "C" __global__ void __launch_bounds__(kernel_block_threads)
    ferry_move_box(const box_descriptor box) {
  if (box.step == sizeof(uint4)) {
    copy_box_in<uint4>(box);
  } else if (box.step == sizeof(uint2)) {
    copy_box_in<uint2>(box);
  } else if (box.step == sizeof(unsigned)) {
    copy_box_in<unsigned>(box);
  } else {
    copy_box_in<std::byte>(box);
  }
}

}  // namespace ferry::detail
