#pragma once

#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

namespace ferry::detail {

inline constexpr std::size_t huge_page_bytes = 2 * mib;

/// The pages that lie wholly in `range`. If there are none, it is an empty part of `range`.
inline std::span<const std::byte> whole_pages_in(std::span<const std::byte> range) noexcept {
  const auto page = static_cast<std::size_t>(::getpagesize());
  const std::size_t head = std::min(-address_of(range.data()) % page, range.size());
  return range.subspan(head, (range.size() - head) / page * page);
}

/// An anonymous mapping of untouched zero pages. From 2 MiB up it asks for huge pages, which
/// are several times cheaper to fault in and to pin.
class host_pages {
 public:
  enum class kind : unsigned char {
    ordinary,
    sparse,       ///< They will hardly be touched, so they may exceed the host's memory.
    shared,       ///< A forked child sees the same pages, and gets no copy when they are pinned.
    parent_only,  ///< A forked child does not get them.
  };

  explicit host_pages(std::size_t bytes, kind use = kind::ordinary) : bytes_{bytes} {
    const bool huge = bytes >= huge_page_bytes && use != kind::sparse;
    // The system aligns shared pages by itself, where it gives them huge ones.
    const std::size_t slack = huge && use != kind::shared ? huge_page_bytes : 0;
    void* const base = ::mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE,
                              (use == kind::shared ? MAP_SHARED : MAP_PRIVATE) | MAP_ANONYMOUS |
                                  (use == kind::sparse ? MAP_NORESERVE : 0),
                              -1, 0);
    if (base == MAP_FAILED) fail(errc::out_of_memory, "no host memory for ", bytes, " bytes");
    data_ = static_cast<std::byte*>(base);
    if (slack != 0) {
      const std::size_t before = round_up(address_of(base), huge_page_bytes) - address_of(base);
      data_ += before;
      unmap(base, before);
      unmap(data_ + round_up(bytes, static_cast<std::size_t>(::getpagesize())), slack - before);
    }
    if (use == kind::parent_only) ::madvise(data_, bytes, MADV_DONTFORK);
    // Only whole huge pages, so that the tail is not rounded up. On failure, small pages are used.
    if (huge) ::madvise(data_, bytes - bytes % huge_page_bytes, MADV_HUGEPAGE);
  }

  host_pages(const host_pages&) = delete;
  host_pages& operator=(const host_pages&) = delete;
  ~host_pages() { unmap(data_, bytes_); }

  [[nodiscard]] std::byte* data() const noexcept { return data_; }

  /// Asks for pages on that NUMA node while it has memory. A memory policy of the calling thread,
  /// such as `numactl` sets, comes first. A node that is unknown or forbidden is ignored.
  void prefer_node(int node) const noexcept {
    constexpr int default_policy = 0;  // MPOL_DEFAULT and MPOL_PREFERRED, without libnuma's header
    constexpr int preferred = 1;
    int policy = -1;
    if (node < 0 || node >= 64) return;
    ::syscall(SYS_get_mempolicy, &policy, nullptr, 0UL, nullptr, 0UL);
    const unsigned long nodes = 1UL << node;
    if (policy == default_policy) ::syscall(SYS_mbind, data_, bytes_, preferred, &nodes, 65UL, 0U);
  }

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
