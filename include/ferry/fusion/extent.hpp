#pragma once

#include <cstddef>
#include <cstdint>

namespace ferry::fusion {

/// The bytes that one entry of a batch touches. It is never empty.
struct extent {
  std::uintptr_t allocation;  ///< An identity. Extents of different allocations never overlap.
  std::uintptr_t address;
  std::size_t size;

  [[nodiscard]] constexpr std::uintptr_t end() const noexcept { return address + size; }
};

/// An extent's place in its batch. Where extents overlap, the higher index wins.
using index = std::uint32_t;

}  // namespace ferry::fusion
