#pragma once

#include <ferry/core/detail/config.hpp>
#include <ferry/core/representable.hpp>

#include <cstddef>
#include <type_traits>

namespace ferry {

/// What a device pointer or view may point to. It may still be incomplete, so that a node can
/// point to its own kind; whether it is `device_representable` is checked where it is transferred.
template <class T>
concept pointee = std::is_object_v<T> && !std::is_volatile_v<T>;

namespace detail {

/// `From` is `To`, or `To` adds `const` to it.
template <class From, class To>
concept qualifies_to = std::is_same_v<From, To> || std::is_same_v<const From, To>;

}  // namespace detail

/// A pointer to device memory. It owns nothing, and only device code can dereference it.
template <pointee T>
class device_ptr {
 public:
  using element_type = T;

  constexpr device_ptr() = default;
  FERRY_DETAIL_HOST_DEVICE constexpr device_ptr(std::nullptr_t) noexcept {}
  FERRY_DETAIL_HOST_DEVICE constexpr explicit device_ptr(T* pointer) noexcept : raw_{pointer} {}

  template <detail::qualifies_to<T> U>
  FERRY_DETAIL_HOST_DEVICE constexpr device_ptr(device_ptr<U> other) noexcept : raw_{other.get()} {}

  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr T* get() const noexcept { return raw_; }

  FERRY_DETAIL_HOST_DEVICE constexpr explicit operator bool() const noexcept {
    return raw_ != nullptr;
  }

#ifdef __CUDACC__
  __device__ T& operator*() const noexcept { return *raw_; }
  __device__ T* operator->() const noexcept { return raw_; }
  __device__ T& operator[](std::size_t index) const noexcept { return raw_[index]; }
#endif

  friend FERRY_DETAIL_HOST_DEVICE constexpr device_ptr operator+(device_ptr p, std::ptrdiff_t n) {
    return device_ptr{p.raw_ + n};
  }
  friend FERRY_DETAIL_HOST_DEVICE constexpr device_ptr operator-(device_ptr p, std::ptrdiff_t n) {
    return device_ptr{p.raw_ - n};
  }
  friend FERRY_DETAIL_HOST_DEVICE constexpr std::ptrdiff_t operator-(device_ptr a, device_ptr b) {
    return a.raw_ - b.raw_;
  }
  friend FERRY_DETAIL_HOST_DEVICE constexpr bool operator==(device_ptr a, device_ptr b) noexcept {
    return a.raw_ == b.raw_;
  }

 private:
  T* raw_ = nullptr;
};

template <class T>
inline constexpr bool enable_device_representable<device_ptr<T>> = true;

template <class T>
inline constexpr bool enable_zero_representable<device_ptr<T>> = true;

}  // namespace ferry
