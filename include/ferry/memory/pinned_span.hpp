#pragma once

#include <ferry/core/size.hpp>
#include <ferry/memory/device_ptr.hpp>

#include <cstddef>
#include <span>  // and with it the range traits, since <ranges> is slow to parse
#include <type_traits>

namespace ferry {

/// A view of pinned host memory: a contiguous range that the device can read and write in place.
/// Engines refuse one whose memory is not pinned, where any other range would be staged.
template <pointee T>
class pinned_span {
 public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using iterator = T*;

  constexpr pinned_span() = default;

  /// Views memory that the caller has pinned. Throws for a null pointer, unless `count` is 0.
  pinned_span(T* data, any_size count) : data_{data}, size_{count} {
    detail::checked_range("pinned_span", data, size_, sizeof(T));
  }

  template <detail::qualifies_to<T> U>
  constexpr pinned_span(pinned_span<U> other) noexcept : data_{other.data()}, size_{other.size()} {}

  [[nodiscard]] constexpr T* data() const noexcept { return data_; }
  [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }
  [[nodiscard]] constexpr std::size_t size_bytes() const noexcept { return size_ * sizeof(T); }
  [[nodiscard]] constexpr bool empty() const noexcept { return size_ == 0; }
  [[nodiscard]] constexpr T* begin() const noexcept { return data_; }
  [[nodiscard]] constexpr T* end() const noexcept { return data_ + size_; }
  constexpr T& operator[](std::size_t index) const noexcept { return data_[index]; }

  /// Throws `errc::out_of_range` unless the sub-view lies inside this one.
  [[nodiscard]] pinned_span subspan(any_size offset, any_size count) const {
    detail::check_subspan(offset, count, size_);
    return {data_ + offset, count};
  }
  [[nodiscard]] pinned_span subspan(any_size offset) const {
    return subspan(offset, detail::checked_rest(offset, size_));
  }
  [[nodiscard]] pinned_span first(any_size count) const { return subspan(0, count); }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace ferry

template <class T>
inline constexpr bool std::ranges::enable_borrowed_range<ferry::pinned_span<T>> = true;

template <class T>
inline constexpr bool std::ranges::enable_view<ferry::pinned_span<T>> = true;
