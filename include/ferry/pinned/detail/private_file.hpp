#pragma once

#include <ferry/core/size.hpp>

#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>

namespace ferry::detail {

/// Whether some of a range is a private mapping of a file. Linux copies each such page before it
/// pins it, even for reading.
inline bool maps_a_file_privately(const void* data, std::size_t bytes) {
  const auto close = [](std::FILE* opened) { std::fclose(opened); };
  const std::unique_ptr<std::FILE, decltype(close)> maps{std::fopen("/proc/self/maps", "re")};
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;
  char sharing = 0;
  std::uintmax_t inode = 0;
  // The lines are in ascending order: "begin-end rwxp offset device inode path".
  while (maps &&
         std::fscanf(maps.get(), "%" SCNxPTR "-%" SCNxPTR " %*3c%c %*s %*s %ju%*[^\n]", &begin,
                     &end, &sharing, &inode) == 4 &&
         begin < address_of(data) + bytes) {
    if (end > address_of(data) && sharing == 'p' && inode != 0) return true;
  }
  return false;
}

}  // namespace ferry::detail
