#pragma once

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <utility>

namespace ferry::detail {

inline constexpr std::size_t huge_page_bytes = 2 * mib;

/// Whole pages of zeros that nothing has touched yet. From 2 MiB up they ask for huge pages, which
/// are several times cheaper to fault in and to pin.
class host_pages {
 public:
  /// `sparse` ones will hardly be touched, so there may be more of them than the host has memory.
  explicit host_pages(std::size_t bytes, bool sparse = false) : bytes_{bytes} {
    const bool huge = bytes >= huge_page_bytes && !sparse;
    const std::size_t slack = huge ? huge_page_bytes : 0;
    void* const base = ::mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | (sparse ? MAP_NORESERVE : 0), -1, 0);
    if (base == MAP_FAILED) fail(errc::out_of_memory, "no host memory for ", bytes, " bytes");
    data_ = static_cast<std::byte*>(base);
    if (!huge) return;
    const std::size_t before = round_up(address_of(base), huge_page_bytes) - address_of(base);
    data_ += before;
    unmap(base, before);
    unmap(data_ + round_up(bytes, static_cast<std::size_t>(::getpagesize())), slack - before);
    // Only whole huge pages, so that the tail is not rounded up. Where it fails, small ones do.
    ::madvise(data_, bytes - bytes % huge_page_bytes, MADV_HUGEPAGE);
  }

  host_pages(const host_pages&) = delete;
  host_pages& operator=(const host_pages&) = delete;
  ~host_pages() { unmap(data_, bytes_); }

  [[nodiscard]] std::byte* data() const noexcept { return data_; }

  /// Leaves it to the caller to `unmap` them.
  std::byte* release() noexcept {
    bytes_ = 0;
    return std::exchange(data_, nullptr);
  }

  static void unmap(void* data, std::size_t bytes) noexcept {
    if (bytes != 0) ::munmap(data, bytes);
  }

 private:
  std::size_t bytes_;
  std::byte* data_ = nullptr;
};

}  // namespace ferry::detail
