#pragma once

#include <ferry/core/size.hpp>

#include <algorithm>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <memory>

namespace ferry::detail {

/// The first address from `data` on that is in a private mapping of a file. Linux copies each such
/// page before it pins it, even for reading.
inline std::uintptr_t first_private_file_from(const void* data) {
  const auto close = [](std::FILE* opened) { std::fclose(opened); };
  const std::unique_ptr<std::FILE, decltype(close)> maps{std::fopen("/proc/self/maps", "re")};
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;
  char sharing = 0;
  std::uintmax_t inode = 0;
  // The lines are in ascending order: "begin-end rwxp offset device inode path".
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the kernel writes them
  while (maps && std::fscanf(maps.get(), "%" SCNxPTR "-%" SCNxPTR " %*3c%c %*s %*s %ju%*[^\n]",
                             &begin, &end, &sharing, &inode) == 4) {
    if (end > address_of(data) && sharing == 'p' && inode != 0)
      return std::max(begin, address_of(data));
  }
  return UINTPTR_MAX;
}

}  // namespace ferry::detail
