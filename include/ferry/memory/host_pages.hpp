#pragma once

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <sys/mman.h>

#include <cstddef>

namespace ferry::detail {

inline constexpr std::size_t huge_page_bytes = 2 * mib;

/// Whole pages of host memory that nothing has touched yet. From 2 MiB up they ask for huge pages,
/// which are several times cheaper to fault in and to pin.
class host_pages {
 public:
  explicit host_pages(std::size_t bytes)
      : bytes_{bytes}, mapped_{bytes + (bytes >= huge_page_bytes ? huge_page_bytes : 0)} {
    base_ = ::mmap(nullptr, mapped_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (base_ == MAP_FAILED) fail(errc::out_of_memory, "no host memory for ", bytes, " bytes");
    data_ = static_cast<std::byte*>(base_);
    if (bytes >= huge_page_bytes) {
      data_ += round_up(address_of(base_), huge_page_bytes) - address_of(base_);
      // Only whole huge pages, so that the tail is not rounded up. Where it fails, small ones do.
      ::madvise(data_, bytes - bytes % huge_page_bytes, MADV_HUGEPAGE);
    }
  }

  host_pages(const host_pages&) = delete;
  host_pages& operator=(const host_pages&) = delete;
  ~host_pages() { ::munmap(base_, mapped_); }

  [[nodiscard]] std::byte* data() const noexcept { return data_; }
  [[nodiscard]] std::size_t size() const noexcept { return bytes_; }

 private:
  std::size_t bytes_;
  std::size_t mapped_;
  void* base_ = nullptr;
  std::byte* data_ = nullptr;
};

}  // namespace ferry::detail
