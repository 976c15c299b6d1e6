#pragma once

// The kernel of strided copies, on every backend.

#include <ferry/backend/detail/builtin_kernel.hpp>
#include <ferry/backend/detail/gpu/kernel_library.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/strided_copy.hpp>
#include <ferry/strided/detail/float_environment.hpp>
#include <ferry/strided/detail/kernel_abi.hpp>
#include <ferry/strided/detail/kernels_ptx.hpp>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// Whether an earlier tile has that word of this one too.
inline bool in_earlier_tile(const tile_descriptor& all, std::size_t tile, unsigned word) noexcept {
  for (const tiled_axis& axis : std::span{all.axes, all.rank}) {
    if (tile % axis.tiles == axis.tiles - 1 &&
        word % axis.tile_length < axis.tiles * axis.tile_length - axis.length)
      return true;
    tile /= axis.tiles;
    word /= axis.tile_length;
  }
  return false;
}

/// What `ferry_move_tiles` does. It leaves out the stores that change nothing, which the race
/// checker would report.
inline void move_tiles_on_host(const void* parameter, const kernel_memory& memory) noexcept {
  const auto& all = *static_cast<const tile_descriptor*>(parameter);
  const default_float_environment rounding;
  std::array<std::uintptr_t, tile_capacity> from{};
  std::array<std::uintptr_t, tile_capacity> to{};
  for (unsigned word = 0; word < all.tile_words; ++word) {
    const tile_places<1> own{all, word, 0};
    from[word] = offset_of(all.from_bytes, own.from[0]);
    to[own.index[0]] = offset_of(all.to_bytes, own.to[0]);
  }
  for (std::size_t tile = 0; tile < all.tiles; ++tile) {
    const tile_start start{all, tile};
    for (unsigned word = 0; word < all.tile_words; ++word) {
      const std::byte* const source = pointer_to(start.from + from[word]);
      std::byte* const target = pointer_to(start.to + to[word]);
      if (source == target || in_earlier_tile(all, tile, word)) continue;
      if (!all.change) {
        memory.copy(source, target, all.from_bytes);
        continue;
      }
      std::array<std::byte, sizeof(double)> given{};
      std::array<std::byte, sizeof(double)> result{};
      memory.read(source, given.data(), all.from_bytes);
      if (!all.change.on_host(given.data(), result.data(), 1, false))
        std::atomic_ref{* all.report} = all.change.misfit_report;
      memory.write(result.data(), target, all.to_bytes);
    }
  }
}

inline const void* move_tiles_on_gpu() {
  static const void* const kernel = ptx_library{strided_ptx}.find("ferry_move_tiles");
  return kernel;
}

inline constexpr builtin_kernel tile_kernel{move_tiles_on_gpu, move_tiles_on_host};

}  // namespace ferry::detail
