// The kernel of block pools. It reaches users as the PTX in kernels_ptx.hpp. After a change here or
// in either kernel_abi.hpp, run cmake/embed-kernels.

#include <ferry/backend/detail/kernel_abi.hpp>
#include <ferry/blocks/detail/kernel_abi.hpp>

#include <cstddef>
#include <cstdint>

namespace ferry::detail {

template <class Id>
static __device__ std::int64_t id_as(const void* ids, std::size_t pair) {
  return static_cast<std::int64_t>(static_cast<const Id*>(ids)[pair]);
}

/// The id of a pair, as wide as it can be.
static __device__ std::int64_t id_of(const block_descriptor& all, const block_side& side,
                                     std::size_t pair) {
  const void* const ids = side.ids_in_table
                              ? reinterpret_cast<const std::byte*>(all.table) + side.ids
                              // NOLINTNEXTLINE(performance-no-int-to-ptr)
                              : reinterpret_cast<const std::byte*>(side.ids);
  if (side.id_bytes == 0) return static_cast<std::int64_t>(all.first_pair + pair);
  if (side.id_bytes == 8) return id_as<std::int64_t>(ids, pair);
  if (side.id_bytes == 4)
    return side.signed_ids ? id_as<std::int32_t>(ids, pair) : id_as<std::uint32_t>(ids, pair);
  if (side.id_bytes == 2)
    return side.signed_ids ? id_as<std::int16_t>(ids, pair) : id_as<std::uint16_t>(ids, pair);
  return side.signed_ids ? id_as<std::int8_t>(ids, pair) : id_as<std::uint8_t>(ids, pair);
}

/// Whether the id names a block. One that neither does nor is negative is reported.
static __device__ bool is_block(const block_descriptor& all, const block_side& side,
                                std::int64_t id, std::size_t pair, unsigned side_bit) {
  if (names_a_block(id, side.blocks)) return true;
  if (id >= 0 || !side.signed_ids) *all.bad_id = bad_id_report(all.first_pair + pair, side_bit);
  return false;
}

/// Each load may cross the link, so a thread has several in flight before it stores any. The data
/// is used once, so it should not push other kernels' data out of the caches.
template <class Step>
static __device__ void copy_segment(std::uintptr_t from, std::uintptr_t to, unsigned bytes,
                                    unsigned rank) {
  constexpr unsigned group_size = group_size_for(sizeof(Step));
  // NOLINTBEGIN(performance-no-int-to-ptr, modernize-avoid-c-arrays)
  const Step* const source = reinterpret_cast<const Step*>(from) + rank;
  Step* const target = reinterpret_cast<Step*>(to) + rank;
  Step held[block_depth]{};
  // NOLINTEND(performance-no-int-to-ptr, modernize-avoid-c-arrays)
  const unsigned steps = bytes / sizeof(Step);
#pragma unroll
  for (unsigned i = 0; i < block_depth; ++i) {
    if (rank + i * group_size < steps) held[i] = __ldcs(source + i * group_size);
  }
#pragma unroll
  for (unsigned i = 0; i < block_depth; ++i) {
    if (rank + i * group_size < steps) __stcs(target + i * group_size, held[i]);
  }
}

/// A segment is as much of one block as a group of threads has in flight. Segments are numbered
/// within a block, then by pair, and then by plane.
extern "C" __global__ void __launch_bounds__(max_block_threads)
    ferry_move_blocks(const __grid_constant__ block_descriptor all) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned group_size = group_size_for(all.step);
  const unsigned rank = thread % group_size;
  const unsigned groups = gridDim.x * blockDim.x / group_size;
  const unsigned segment_bytes = group_size * block_depth * all.step;
  const std::size_t per_block = (all.block_bytes + segment_bytes - 1) / segment_bytes;
  const std::size_t segments = per_block * all.pairs * all.planes;
#pragma unroll 1
  for (std::size_t segment = thread / group_size; segment < segments; segment += groups) {
    const std::size_t block = segment / per_block;
    const std::size_t plane = block / all.pairs;
    const std::size_t pair = block - plane * all.pairs;
    const std::int64_t from_id = id_of(all, all.from, pair);
    const std::int64_t to_id = id_of(all, all.to, pair);
    const bool has_source = is_block(all, all.from, from_id, pair, 0);
    if (!is_block(all, all.to, to_id, pair, bad_id_in_destination) || !has_source) continue;
    const std::size_t skip = (segment - block * per_block) * segment_bytes;
    const std::uintptr_t from =
        all.table[plane] + static_cast<std::size_t>(from_id) * all.from.stride + skip;
    const std::uintptr_t to =
        all.table[all.planes + plane] + static_cast<std::size_t>(to_id) * all.to.stride + skip;
    const auto bytes =
        static_cast<unsigned>(min(all.block_bytes - skip, std::size_t{segment_bytes}));
    if (all.step == sizeof(uint4)) {
      copy_segment<uint4>(from, to, bytes, rank);
    } else if (all.step == sizeof(unsigned)) {
      copy_segment<unsigned>(from, to, bytes, rank);
    } else {
      copy_segment<unsigned char>(from, to, bytes, rank);
    }
  }
}

}  // namespace ferry::detail
