#pragma once

#include <ferry/core/size.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <string>

namespace ferry::detail {

/// The path by which Linux opens a descriptor's file again, wherever that has moved.
inline std::string path_of(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

/// Reads the parts of a file that are not in the page cache with `O_DIRECT`. That takes a fraction
/// of the CPU time, and several threads then keep a fast disk busier than readahead does.
class direct_reader {
 public:
  /// A shorter read gains from the kernel's readahead.
  static constexpr std::size_t least_bytes = 128 * kib;

  direct_reader(int descriptor, std::size_t size)
      : size_{size},
        direct_{::open(path_of(descriptor).c_str(), O_RDONLY | O_DIRECT | O_CLOEXEC)},
        mapping_{::mmap(nullptr, size, PROT_NONE, MAP_SHARED, descriptor, 0)} {}

  direct_reader(const direct_reader&) = delete;
  direct_reader& operator=(const direct_reader&) = delete;

  ~direct_reader() {
    if (direct_ >= 0) ::close(direct_);
    if (mapping_ != MAP_FAILED) ::munmap(mapping_, size_);
  }

  /// Returns the bytes at the start of `to` that it has read. It leaves a cached range, and any
  /// failure, to an ordinary read.
  [[nodiscard]] std::size_t read(std::span<std::byte> to, std::size_t offset) const noexcept {
    if (direct_ < 0 || offset + to.size() > size_ || is_cached(offset + to.size() / 2)) return 0;
    // Direct I/O takes whole blocks, to memory that is aligned as they are.
    const std::size_t room = round_up(std::min(to.size(), 2 * mib), page_) + page_;
    const std::unique_ptr<std::byte, void (*)(void*)> blocks{
        static_cast<std::byte*>(std::aligned_alloc(page_, room)), std::free};
    std::size_t done = 0;
    while (blocks && done < to.size()) {
      const std::size_t before = (offset + done) % page_;
      const std::size_t bytes = std::min(to.size() - done, room - before);
      const ::ssize_t got = ::pread(direct_, blocks.get(), round_up(before + bytes, page_),
                                    static_cast<::off_t>(offset + done - before));
      if (std::cmp_less(got, before + bytes)) break;
      std::memcpy(to.data() + done, blocks.get() + before, bytes);
      done += bytes;
    }
    return done;
  }

 private:
  [[nodiscard]] bool is_cached(std::size_t offset) const noexcept {
    unsigned char resident = 0;
    return mapping_ == MAP_FAILED ||
           ::mincore(static_cast<std::byte*>(mapping_) + offset / page_ * page_, 1, &resident) !=
               0 ||
           (resident & 1U) != 0;
  }

  const std::size_t page_ = static_cast<std::size_t>(::getpagesize());
  std::size_t size_;
  int direct_;
  void* mapping_;  ///< Only `mincore` uses it.
};

}  // namespace ferry::detail
