#pragma once

#include <ferry/core/size.hpp>
#include <ferry/memory/detail/host_pages.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <utility>

namespace ferry::detail {

/// The path by which Linux opens a descriptor's file again, wherever that has moved.
inline std::string path_of(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

/// A huge page for one direct read. That is one segment of the disk's request, and a fifth faster
/// than small pages. Clearing a new page costs more than the copy out of it, so spare pages are
/// kept.
class direct_buffer {
 public:
  direct_buffer() {
    for (std::atomic<std::byte*>& each : spare) {
      if (data_ == nullptr) data_ = each.exchange(nullptr);
    }
    if (data_ == nullptr) data_ = host_pages{huge_page_bytes}.release();
  }

  direct_buffer(const direct_buffer&) = delete;
  direct_buffer& operator=(const direct_buffer&) = delete;

  ~direct_buffer() {
    for (std::atomic<std::byte*>& each : spare) {
      if (std::byte* none = nullptr; each.compare_exchange_strong(none, data_)) return;
    }
    host_pages::unmap(data_, huge_page_bytes);
  }

  [[nodiscard]] std::byte* data() const noexcept { return data_; }

  static void free_spares() noexcept {
    for (std::atomic<std::byte*>& each : spare) {
      if (std::byte* const kept = each.exchange(nullptr)) host_pages::unmap(kept, huge_page_bytes);
    }
  }

 private:
  static inline std::array<std::atomic<std::byte*>, 32> spare{};

  std::byte* data_ = nullptr;
};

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
    direct_buffer::free_spares();
    if (direct_ >= 0) ::close(direct_);
    if (mapping_ != MAP_FAILED) ::munmap(mapping_, size_);
  }

  /// Returns the bytes at the start of `to` that it has read. It leaves a cached range, and any
  /// failure, to an ordinary read.
  [[nodiscard]] std::size_t read(std::span<std::byte> to, std::size_t offset) const {
    if (direct_ < 0 || offset + to.size() > size_ || is_cached(offset + to.size() / 2)) return 0;
    // Direct I/O takes whole blocks, to memory that is aligned as they are.
    const direct_buffer blocks;
    std::size_t done = 0;
    while (done < to.size()) {
      const std::size_t before = (offset + done) % page_;
      const std::size_t bytes = std::min(to.size() - done, huge_page_bytes - before);
      const ::ssize_t got = ::pread(direct_, blocks.data(), round_up(before + bytes, page_),
                                    static_cast<::off_t>(offset + done - before));
      if (std::cmp_less(got, before + bytes)) break;
      std::memcpy(to.data() + done, blocks.data() + before, bytes);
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
