// ferry's own kernels. They reach users as the PTX in kernels_ptx.hpp, so that a program needs no
// nvcc to run them. After a change here or in kernel_abi.hpp, run cmake/embed-kernels.

#include <ferry/backend/detail/kernel_abi.hpp>

#include <cstddef>
#include <cstdint>

namespace ferry::detail {

static __device__ unsigned misalignment(const void* address) {
  return static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(address) % word_bytes);
}

/// A destination as whole aligned words, with loose bytes before and after them.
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

/// Sixteen bytes of `pattern`, from `phase` on and round again at `period`.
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
                                  unsigned team) {
  constexpr unsigned depth = 4;
#pragma unroll 1
  for (unsigned first = rank; first < words; first += depth * team) {
    uint4 held[depth];  // NOLINT(modernize-avoid-c-arrays)
#pragma unroll
    for (unsigned i = 0; i < depth; ++i) {
      if (first + i * team < words) held[i] = from[first + i * team];
    }
#pragma unroll
    for (unsigned i = 0; i < depth; ++i) {
      if (first + i * team < words) to[first + i * team] = held[i];
    }
  }
}

static __device__ void carry_out(const copy_descriptor& order, unsigned rank, unsigned team) {
  const word_split<unsigned> split{order.to, order.size};
  const unsigned period = order.period != 0 ? order.period : order.size;
  if (order.period == 0 && misalignment(order.from) == misalignment(order.to)) {
    copy_words(reinterpret_cast<const uint4*>(order.from + split.head), split.body, split.words,
               rank, team);
  } else {
#pragma unroll 1
    for (unsigned i = rank; i < split.words; i += team) {
      split.body[i] = word_of(order.from, (split.head + i * word_bytes) % period, period);
    }
  }
#pragma unroll 1
  for (unsigned loose = rank; loose < order.size - split.words * word_bytes; loose += team) {
    const unsigned i = loose < split.head ? loose : loose + split.words * word_bytes;
    order.to[i] = order.from[i % period];
  }
}

/// Scatters and gathers alike. An order longer than a turn is no fill. `image` is a copy of the
/// table's settled bytes, which hold all the orders, or is the table itself.
static __device__ void carry_out_all(const descriptor_table& table, const std::byte* image) {
  const auto* const orders = reinterpret_cast<const copy_descriptor*>(image);
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned teams = gridDim.x * blockDim.x / table.team;
  const std::size_t turns = table.count * table.turns;
  std::size_t turn = thread / table.team;
  if (turn >= turns) return;
  // Reading an order crosses the link, so the next one is on its way while this one is carried out.
  for (copy_descriptor next = orders[turn / table.turns]; turn < turns; turn += teams) {
    copy_descriptor order = next;
    if (turn + teams < turns) next = orders[(turn + teams) / table.turns];
    const unsigned skip = static_cast<unsigned>(turn % table.turns) * max_move_bytes;
    if (skip >= order.size) continue;
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(order.from) -
                               reinterpret_cast<std::uintptr_t>(table.orders);
    if (offset < table.settled_bytes &&
        offset + (order.period != 0 ? order.period : order.size) <= table.settled_bytes)
      order.from = image + offset;
    order.from += skip;
    order.to += skip;
    order.size = min(order.size - skip, max_move_bytes);
    carry_out(order, thread % table.team, table.team);
  }
}

extern "C" __global__ void __launch_bounds__(kernel_block_threads)
    ferry_move(const descriptor_table table) {
  carry_out_all(table, reinterpret_cast<const std::byte*>(table.orders));
}

extern "C" __global__ void __launch_bounds__(kernel_block_threads)
    ferry_move_few(const descriptor_table table, const __grid_constant__ slot_image image) {
  carry_out_all(table, image.bytes);
}

template <class Step>
static __device__ void copy_box_in(const box_descriptor& order) {
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  const std::size_t steps = order.count / sizeof(Step);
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
      const std::size_t byte = order.first + (first + i * threads) * sizeof(Step);
      const std::size_t row = byte / order.row_bytes;
      const std::size_t x = byte - row * order.row_bytes;
      const std::size_t z = row / order.rows;
      const std::size_t y = row - z * order.rows;
      held[i] = *at(order.from, x, y, z);
      to[i] = at(order.to, x, y, z);
    }
#pragma unroll
    for (unsigned i = 0; i < box_depth; ++i) {
      if (first + i * threads < steps) *to[i] = held[i];
    }
  }
}

/// Neighbouring threads take neighbouring bytes, so a packed side moves in whole lines.
extern "C" __global__ void __launch_bounds__(kernel_block_threads)
    ferry_move_box(const box_descriptor order) {
  if (order.step == sizeof(uint4)) {
    copy_box_in<uint4>(order);
  } else if (order.step == sizeof(uint2)) {
    copy_box_in<uint2>(order);
  } else if (order.step == sizeof(unsigned)) {
    copy_box_in<unsigned>(order);
  } else {
    copy_box_in<std::byte>(order);
  }
}

}  // namespace ferry::detail
