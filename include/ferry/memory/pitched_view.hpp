#pragma once

#include <ferry/core/extents.hpp>
#include <ferry/memory/detail/layout.hpp>
#include <ferry/memory/device_span.hpp>
#include <ferry/memory/pinned_span.hpp>

#include <bit>
#include <cstddef>
#include <iosfwd>
#include <span>
#include <type_traits>

namespace ferry {

/// An offset and an extent of the parent's rank, which lie inside it as far as the compiler knows.
template <class Offset, class Extent, class Parent>
concept subview_of = detail::accepted<detail::why_no_subview<Parent, Offset, Extent>>;

namespace detail {

/// A power of two.
template <std::size_t Bytes>
concept valid_alignment = std::has_single_bit(Bytes);

enum class memory_kind : unsigned char { host, pinned, device };

template <class Pitch, std::size_t Bytes>
constexpr auto diagnose_alignment() {
  if constexpr (is_static_pitch<Pitch>) {
    return unless<Pitch::value % Bytes == 0,
                  because::the_pitch_is_not_a_multiple_of_the_alignment<Pitch::value, Bytes>>{};
  } else {
    return fine{};
  }
}

template <class Pitch, std::size_t Bytes>
using why_not_aligned = decltype(diagnose_alignment<Pitch, Bytes>());

/// A view of rows that need not be packed, in two or three dimensions. It owns nothing, and is
/// never a flat range. Every row starts at a multiple of `Alignment` bytes.
///
/// Indexing is unchecked. A row, slice or sub-view out of range throws, or traps in a kernel.
template <memory_kind Kind, pointee T, any_extent Extent, any_pitch Pitch, std::size_t Alignment>
  requires valid_alignment<Alignment>
class pitched_view {
 public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using extent_type = Extent;
  using pitch_type = Pitch;
  static constexpr std::size_t rank = Extent::rank;
  static constexpr std::size_t row_alignment = Alignment;

  /// An empty view.
  constexpr pitched_view() = default;

  FERRY_DETAIL_HOST_DEVICE constexpr pitched_view(trusted_t, T* data, const layout& shape,
                                                  origin from) noexcept
      : data_{data}, layout_{shape}, origin_{from} {}

  /// Converts from a stricter view: no `const`, static sizes, a stricter alignment, pinned memory.
  template <memory_kind K, qualifies_to<T> U, class E, class P, std::size_t A>
    requires((K == Kind || (K == memory_kind::pinned && Kind == memory_kind::host)) &&
             is_one_of<Extent, E, dynamic_extent_of<E::rank>> && is_one_of<Pitch, P, pitch_bytes> &&
             A >= Alignment)
  FERRY_DETAIL_HOST_DEVICE constexpr pitched_view(const pitched_view<K, U, E, P, A>& other) noexcept
      : data_{other.data()}, layout_{layout_in(other)}, origin_{origin_of(other)} {}

  /// The address of the first element.
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr T* data() const noexcept { return data_; }

  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr Extent extent() const noexcept {
    if constexpr (is_static_extent<Extent>) {
      return {};
    } else if constexpr (rank == 2) {
      return {layout_.size.x, layout_.size.y};
    } else {
      return {layout_.size.x, layout_.size.y, layout_.size.z};
    }
  }

  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr Pitch pitch() const noexcept {
    if constexpr (is_static_pitch<Pitch>) {
      return {};
    } else {
      return Pitch{layout_.pitch};
    }
  }

  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr slice_bytes slice_pitch() const noexcept
    requires(rank == 3)
  {
    return slice_bytes{layout_.slice};
  }

  /// The number of elements, without padding.
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr std::size_t size() const noexcept {
    return layout_.size.x * layout_.size.y * layout_.size.z;
  }
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE constexpr bool empty() const noexcept {
    return size() == 0;
  }

  T& operator()(std::size_t x, std::size_t y, std::size_t z = 0) const noexcept
    requires(Kind != memory_kind::device)
  {
    return *address({x, y, z});
  }

#ifdef __CUDACC__
  template <memory_kind K = Kind>
    requires(K == memory_kind::device)
  __device__ T& operator()(std::size_t x, std::size_t y, std::size_t z = 0) const noexcept {
    return *address({x, y, z});
  }
#endif

  /// One row, as a flat view in the same memory.
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE device_span<T> row(any_size y, any_size z = 0) const
    requires(Kind == memory_kind::device)
  {
    return {trusted_t{}, checked_address({0, y, z}, {0, 1, 1}), layout_.size.x, origin_};
  }

  [[nodiscard]] auto row(any_size y, any_size z = 0) const
    requires(Kind != memory_kind::device)
  {
    using flat = std::conditional_t<Kind == memory_kind::pinned, pinned_span<T>, std::span<T>>;
    return flat{checked_address({0, y, z}, {0, 1, 1}), layout_.size.x};
  }

  /// One slice of a volume, as an image.
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE auto slice(any_size z) const
    requires(rank == 3)
  {
    const triple size{layout_.size.x, layout_.size.y, 1};
    return pitched_view<Kind, T, extent2, Pitch, Alignment>{trusted_t{},
                                                            checked_address({0, 0, z}, size),
                                                            {size, layout_.pitch, layout_.slice},
                                                            origin_};
  }

  /// The elements of extent `part` that begin at `at`. Its type promises only `alignof(T)`.
  template <class Offset = dynamic_offset_of<rank>, class Part = dynamic_extent_of<rank>>
    requires subview_of<Offset, Part, Extent>
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE pitched_view<Kind, T, Part, Pitch, alignof(T)> subview(
      const Offset& at, const Part& part) const {
    const triple size = triple_of(part);
    return {trusted_t{},
            checked_address(triple_of(at), size),
            {size, layout_.pitch, layout_.slice},
            origin_};
  }

  /// The same view, whose type says that its rows are aligned to `Bytes`. Throws if they are not.
  template <std::size_t Bytes>
    requires valid_alignment<Bytes> && accepted<why_not_aligned<Pitch, Bytes>>
  [[nodiscard]] pitched_view<Kind, T, Extent, Pitch, Bytes> aligned() const {
    if (layout_.pitch % Bytes != 0) {
      fail(errc::invalid_argument,
           "ferry::aligned: the pitch is not a multiple of the alignment: ", layout_.pitch,
           " bytes for ", Bytes);
    }
    if ((address_of(data_) | (layout_.size.z > 1 ? layout_.slice : 0)) % Bytes != 0) {
      fail(errc::invalid_argument, "ferry::aligned: a slice does not start at a multiple of ",
           Bytes, " bytes");
    }
    return {trusted_t{}, data_, layout_, origin_};
  }

  // clang-format off
  template <class O = dynamic_offset_of<rank>, class E = dynamic_extent_of<rank>, class Why = why_no_subview<Extent, O, E>> requires(!accepted<Why>)
  void subview(const O&, const E&) const = delete;
  template <std::size_t Bytes, class Why = why_not_aligned<Pitch, Bytes>> requires(!accepted<Why>)
  void aligned() const = delete;
  // clang-format on

  friend FERRY_DETAIL_HOST_DEVICE constexpr const layout& layout_in(
      const pitched_view& view) noexcept {
    return view.layout_;
  }
  friend FERRY_DETAIL_HOST_DEVICE constexpr origin origin_of(const pitched_view& view) noexcept {
    return view.origin_;
  }

  /// For debugging: "640 x 480 of 3 bytes, pitch 2304, at 0x7f3a40000000".
  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      const pitched_view& view) {
    const layout& shape = view.layout_;
    return out << join(shape.size, " of ", sizeof(T), " bytes, pitch ", shape.pitch,
                       rank == 3 ? join(", slice pitch ", shape.slice) : "", ", at ")
               << static_cast<const void*>(view.data_);
  }

 private:
  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE T* address(const triple& at) const noexcept {
    using byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
    return reinterpret_cast<T*>(reinterpret_cast<byte*>(data_) + at.z * layout_.slice +
                                at.y * pitch().value) +
           at.x;
  }

  [[nodiscard]] FERRY_DETAIL_HOST_DEVICE T* checked_address(const triple& at,
                                                            const triple& size) const {
    if (!lies_within(at, size, layout_.size)) {
      FERRY_DETAIL_FAIL(errc::out_of_range,
                        "ferry::subview: the subview is outside its parent: ", size, " at (", at.x,
                        ", ", at.y, rank == 3 ? join(", ", at.z) : "", ") in ", layout_.size);
    }
    return empty() ? data_ : address(at);
  }

  T* data_ = nullptr;
  layout layout_;
  origin origin_;
};

template <class X>
inline constexpr bool is_pitched_view = false;
template <memory_kind Kind, class T, class Extent, class Pitch, std::size_t Alignment>
inline constexpr bool is_pitched_view<pitched_view<Kind, T, Extent, Pitch, Alignment>> = true;

template <class X, memory_kind Kind>
inline constexpr bool is_pitched_view_of = false;
template <memory_kind Kind, class T, class Extent, class Pitch, std::size_t Alignment>
inline constexpr bool is_pitched_view_of<pitched_view<Kind, T, Extent, Pitch, Alignment>, Kind> =
    true;

}  // namespace detail

/// A pitched view of device memory. Kernels take it by value, and only they can index it.
template <pointee T, any_extent Extent = extent2, any_pitch Pitch = pitch_bytes,
          std::size_t Alignment = alignof(T)>
using device_pitched_view =
    detail::pitched_view<detail::memory_kind::device, T, Extent, Pitch, Alignment>;

/// A pitched view of host memory. One of pinned memory converts to it.
template <pointee T, any_extent Extent = extent2, any_pitch Pitch = pitch_bytes,
          std::size_t Alignment = alignof(T)>
using host_pitched_view =
    detail::pitched_view<detail::memory_kind::host, T, Extent, Pitch, Alignment>;

/// A pitched view or buffer whose type says that each row starts at a multiple of `Bytes`.
template <class X, std::size_t Bytes>
concept rows_aligned_to = std::remove_cvref_t<X>::row_alignment % Bytes == 0;

template <class T, class Extent, class Pitch, std::size_t Alignment>
inline constexpr bool enable_device_representable<
    detail::pitched_view<detail::memory_kind::device, T, Extent, Pitch, Alignment>> = true;

}  // namespace ferry
