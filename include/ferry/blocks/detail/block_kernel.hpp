#pragma once

// The kernel of block pools, on every backend.

#include <ferry/backend/detail/builtin_kernel.hpp>
#include <ferry/backend/detail/gpu/kernel_library.hpp>
#include <ferry/blocks/detail/kernel_abi.hpp>
#include <ferry/blocks/detail/kernels_ptx.hpp>
#include <ferry/core/size.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

namespace ferry::detail {

/// Reads an id of `bytes` bytes, and extends it to 64 bits.
inline std::int64_t widened_id(const void* id, unsigned bytes, bool is_signed) noexcept {
  std::uint64_t bits = 0;
  std::memcpy(&bits, id, bytes);  // CUDA's hosts are little-endian
  const unsigned unused = 64 - 8 * bytes;
  return is_signed ? static_cast<std::int64_t>(bits << unused) >> unused
                   : static_cast<std::int64_t>(bits);
}

/// What `ferry_move_blocks` does.
inline void move_blocks_on_host(const void* parameter, const kernel_memory& memory) noexcept {
  const auto& all = *static_cast<const block_descriptor*>(parameter);
  const auto offset_of = [&](const block_side& side, std::size_t pair,
                             unsigned side_bit) -> std::optional<std::size_t> {
    if (side.id_bytes == 0) return (all.first_pair + pair) * side.stride;
    const std::uintptr_t at = side.ids + pair * side.id_bytes;
    std::uint64_t bits = 0;
    if (side.ids_in_table) {
      std::memcpy(&bits, pointer_to(address_of(all.table) + at), side.id_bytes);
    } else {
      memory.read(pointer_to(at), &bits, side.id_bytes);
    }
    const std::int64_t id = widened_id(&bits, side.id_bytes, side.signed_ids);
    if (names_a_block(id, side.blocks)) return static_cast<std::size_t>(id) * side.stride;
    if (id >= 0 || !side.signed_ids)
      std::atomic_ref{* all.bad_id} = bad_id_report(all.first_pair + pair, side_bit);
    return std::nullopt;
  };
  // Backwards, so that code which relies on the order of the pairs fails its tests.
  for (std::size_t pair = all.pairs; pair-- != 0;) {
    const std::optional<std::size_t> from = offset_of(all.from, pair, 0);
    const std::optional<std::size_t> to = offset_of(all.to, pair, bad_id_in_destination);
    for (std::size_t plane = 0; from && to && plane < all.planes; ++plane) {
      memory.copy(pointer_to(all.table[plane] + *from),
                  pointer_to(all.table[all.planes + plane] + *to), all.block_bytes);
    }
  }
}

inline const void* move_blocks_on_gpu() {
  static const void* const kernel = ptx_library{blocks_ptx}.find("ferry_move_blocks");
  return kernel;
}

inline constexpr builtin_kernel block_kernel{move_blocks_on_gpu, move_blocks_on_host};

}  // namespace ferry::detail
