#pragma once

#include <ferry/core/detail/config.hpp>
#include <ferry/core/error.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace ferry {

/// Any integer type but `bool`, up to the width of `std::size_t`.
template <class N>
concept integer = std::integral<N> && !std::same_as<N, bool> && sizeof(N) <= sizeof(std::size_t);

/// A count or an offset as a parameter: it takes any integer, so callers need no cast.
/// A negative one throws `errc::invalid_argument`.
class any_size {
 public:
  constexpr any_size() = default;

  template <integer N>
  FERRY_DETAIL_HOST_DEVICE constexpr any_size(N n) : value_{static_cast<std::size_t>(n)} {
    if constexpr (std::is_signed_v<N>) {
      if (n < 0) FERRY_DETAIL_FAIL(errc::invalid_argument, "ferry: a size of ", n, " is negative");
    }
  }

  FERRY_DETAIL_HOST_DEVICE constexpr operator std::size_t() const noexcept { return value_; }

 private:
  std::size_t value_ = 0;
};

namespace detail {

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = kib * kib;

/// No object is larger, so a valid size can be rounded up or doubled without overflow.
inline constexpr std::size_t max_bytes = PTRDIFF_MAX;

FERRY_DETAIL_HOST_DEVICE inline std::uintptr_t address_of(const void* pointer) noexcept {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

inline std::byte* pointer_to(std::uintptr_t address) noexcept {
  return reinterpret_cast<std::byte*>(address);  // NOLINT(performance-no-int-to-ptr)
}

FERRY_DETAIL_HOST_DEVICE constexpr std::size_t divide_up(std::size_t n, std::size_t step) noexcept {
  return n / step + (n % step != 0 ? 1 : 0);
}

FERRY_DETAIL_HOST_DEVICE constexpr std::size_t round_up(std::size_t n, std::size_t step) noexcept {
  return divide_up(n, step) * step;
}

inline bool overlap(const void* a, std::size_t a_bytes, const void* b,
                    std::size_t b_bytes) noexcept {
  return address_of(a) < address_of(b) + b_bytes && address_of(b) < address_of(a) + a_bytes;
}

FERRY_DETAIL_HOST_DEVICE constexpr std::size_t checked_bytes([[maybe_unused]] const char* call,
                                                             std::size_t count, std::size_t each) {
  if (count > max_bytes / each) {
    FERRY_DETAIL_FAIL(errc::size_overflow, "ferry::", call, ": ", count, " elements of ", each,
                      " bytes overflow a size");
  }
  return count * each;
}

/// The bytes of a range that a user described by pointer and count.
FERRY_DETAIL_HOST_DEVICE inline std::size_t checked_range(const char* call, const void* data,
                                                          std::size_t count, std::size_t each) {
  const std::size_t bytes = checked_bytes(call, count, each);
  if (data == nullptr && count != 0) {
    FERRY_DETAIL_FAIL(errc::invalid_argument, "ferry::", call, ": a null pointer with ", count,
                      " elements");
  }
  if (address_of(data) > UINTPTR_MAX - bytes) {
    FERRY_DETAIL_FAIL(errc::size_overflow, "ferry::", call, ": ", bytes,
                      " bytes run past the end of the address space");
  }
  return bytes;
}

FERRY_DETAIL_HOST_DEVICE constexpr void check_subspan(std::size_t offset, std::size_t count,
                                                      std::size_t size) {
  if (offset > size || count > size - offset) {
    FERRY_DETAIL_FAIL(errc::out_of_range, "ferry::subspan: ", count, " elements at offset ", offset,
                      " leave a view of ", size);
  }
}

/// The elements from `offset` to the end.
FERRY_DETAIL_HOST_DEVICE constexpr std::size_t checked_rest(std::size_t offset, std::size_t size) {
  check_subspan(offset, 0, size);
  return size - offset;
}

inline void check_aligned(const char* call, const void* data, std::size_t alignment) {
  if (const std::size_t off = address_of(data) % alignment; off != 0) {
    fail(errc::invalid_argument, "ferry::", call, ": the address is ", off,
         " bytes past an alignment of ", alignment);
  }
}

inline void check_fits(const char* call, std::size_t source, std::size_t destination) {
  if (source > destination) {
    fail(errc::out_of_range, "ferry::", call,
         ": the destination is shorter than the source: ", destination, " elements for ", source);
  }
}

}  // namespace detail
}  // namespace ferry
