#pragma once

#include <ferry/core/size.hpp>

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstddef>
#include <span>
#include <utility>

namespace ferry::detail {

/// A range of a file, mapped read-only for a device to read. The CPU must never read it, since that
/// raises SIGBUS if the file has shrunk.
class file_mapping {
 public:
  file_mapping(int descriptor, std::size_t offset, std::size_t bytes) noexcept
      : descriptor_{descriptor},
        end_{offset + bytes},
        skipped_{offset % page_},
        size_{skipped_ + bytes},
        base_{::mmap(nullptr, size_, PROT_READ, MAP_SHARED, descriptor,
                     static_cast<::off_t>(offset - skipped_))} {}

  file_mapping(const file_mapping&) = delete;
  file_mapping& operator=(const file_mapping&) = delete;
  ~file_mapping() {
    if (base_ != MAP_FAILED) ::munmap(base_, size_);
  }

  /// Whether it is mapped, and a sample of its pages is in the page cache.
  [[nodiscard]] bool is_cached() const noexcept {
    constexpr std::size_t samples = 64;
    if (base_ == MAP_FAILED) return false;
    const std::size_t last_page = (size_ - 1) / page_;
    for (std::size_t sample = 0; sample <= samples; ++sample) {
      unsigned char resident = 0;
      if (::mincore(at(last_page * sample / samples * page_), 1, &resident) != 0 ||
          (resident & 1U) == 0)
        return false;
    }
    return true;
  }

  [[nodiscard]] std::span<std::byte> bytes() const noexcept {
    return {at(skipped_), size_ - skipped_};
  }

  /// Returns the whole pages that hold some of `bytes()`. It fills their page tables, which pinning
  /// would do with CUDA's lock held.
  [[nodiscard]] std::span<const std::byte> populate(std::span<std::byte> some) const noexcept {
    constexpr int populate_read = 22;  // MADV_POPULATE_READ, which Linux before 5.14 refuses
    const std::size_t before = address_of(some.data()) % page_;
    const std::span pages{some.data() - before, round_up(before + some.size(), page_)};
    ::madvise(pages.data(), pages.size(), populate_read);
    return pages;
  }

  /// Whether the file still holds all of the range.
  [[nodiscard]] bool is_whole() const noexcept {
    struct stat status{};
    return ::fstat(descriptor_, &status) == 0 && std::cmp_greater_equal(status.st_size, end_);
  }

 private:
  [[nodiscard]] std::byte* at(std::size_t offset) const noexcept {
    return static_cast<std::byte*>(base_) + offset;
  }

  const std::size_t page_ = static_cast<std::size_t>(::getpagesize());
  int descriptor_;
  std::size_t end_;
  std::size_t skipped_;  ///< The bytes of its first page that come before the range.
  std::size_t size_;
  void* base_;
};

}  // namespace ferry::detail
