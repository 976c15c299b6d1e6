#pragma once

#include <ferry/core/detail/config.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/allocation.hpp>
#include <ferry/memory/device_ptr.hpp>

#include <cstddef>
#include <span>
#include <type_traits>

namespace ferry {

/// A view of contiguous device memory. It owns nothing, and only device code can index it.
/// Kernels take it by value. A sub-view out of range throws, or traps in a kernel.
template <pointee T, std::size_t Extent = std::dynamic_extent>
class device_span {
 public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  static constexpr std::size_t extent = Extent;

  /// An empty view. With a static extent it is a placeholder, which engines refuse.
  constexpr device_span() = default;

  /// Views a user's own device memory. Engines refuse it if the backend knows no such memory.
  FERRY_DETAIL_HOST_DEVICE device_span(T* data, any_size count) : data_{data}, size_{count} {
    detail::checked_range("device_span", data, size_, sizeof(T));
    if (Extent != std::dynamic_extent && size_ != Extent) {
      FERRY_DETAIL_FAIL(errc::out_of_range, "ferry::device_span: ", size_,
                        " elements for a static extent of ", Extent);
    }
  }

  FERRY_DETAIL_HOST_DEVICE device_span(device_ptr<T> data, any_size count)
      : device_span{data.get(), count} {}

  template <detail::qualifies_to<T> U, std::size_t N>
    requires(Extent == std::dynamic_extent || Extent == N)
  FERRY_DETAIL_HOST_DEVICE constexpr device_span(const device_span<U, N>& other) noexcept
      : data_{other.data()}, size_{other.size()}, origin_{origin_of(other)} {}

  FERRY_DETAIL_HOST_DEVICE constexpr device_span(detail::trusted_t, T* data, std::size_t count,
                                                 detail::origin from) noexcept
      : data_{data}, size_{count}, origin_{from} {}

  /// The raw device address, for other libraries.
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr T* data() const noexcept { return data_; }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr std::size_t size() const noexcept {
    return size_;
  }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr std::size_t size_bytes() const noexcept {
    return size_ * sizeof(T);
  }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr bool empty() const noexcept {
    return size_ == 0;
  }

  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr device_span<T> subspan(any_size offset,
                                                                          any_size count) const {
    detail::check_subspan(offset, count, size_);
    return {detail::trusted_t{}, data_ + offset, count, origin_};
  }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr device_span<T> subspan(any_size offset) const {
    return subspan(offset, detail::checked_rest(offset, size_));
  }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr device_span<T> first(any_size count) const {
    return subspan(0, count);
  }

  /// The first `Count` elements, with a static extent.
  template <std::size_t Count>
    requires(Count <= Extent)
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr device_span<T, Count> first() const {
    detail::check_subspan(0, Count, size_);
    return {detail::trusted_t{}, data_, Count, origin_};
  }

#ifdef __CUDACC__
  __device__ T& operator[](std::size_t index) const noexcept { return data_[index]; }
  __device__ T* begin() const noexcept { return data_; }
  __device__ T* end() const noexcept { return data_ + size_; }
#endif

  friend FERRY_DETAIL_HOST_DEVICE constexpr detail::origin origin_of(
      const device_span& view) noexcept {
    return view.origin_;
  }

 private:
  T* data_ = nullptr;
  std::size_t size_ = Extent == std::dynamic_extent ? 0 : Extent;
  detail::origin origin_;
};

template <class T>
device_span(T*, any_size) -> device_span<T>;

template <class T, std::size_t Extent>
inline constexpr bool enable_device_representable<device_span<T, Extent>> = true;

template <class T>
inline constexpr bool enable_zero_representable<device_span<T>> = true;

}  // namespace ferry
