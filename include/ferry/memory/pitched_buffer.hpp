#pragma once

#include <ferry/core/extents.hpp>
#include <ferry/memory/device_buffer.hpp>
#include <ferry/memory/pitched_view.hpp>

#include <algorithm>
#include <cstddef>
#include <iosfwd>
#include <utility>

namespace ferry {
namespace detail {

inline constexpr std::size_t buffer_row_alignment = 256;

/// A buffer's layout. Where it costs little, the pitch is also a whole number of elements, which
/// libraries that count strides in elements need.
template <class T>
constexpr layout buffer_layout(const triple& size) noexcept {
  constexpr std::size_t aligned = std::max(buffer_row_alignment, alignof(T));
  // The least common multiple, which nvcc cannot get from std::lcm at compile time.
  constexpr std::size_t both = aligned / std::min(aligned, sizeof(T) & (0 - sizeof(T))) * sizeof(T);
  constexpr std::size_t step = both <= 8 * aligned ? both : aligned;
  const std::size_t pitch = times(divide_up(times(size.x, sizeof(T)), step), step);
  return {size, pitch, times(pitch, size.y)};
}

}  // namespace detail

/// Owns pitched device memory, from an engine. It lives and dies as a `device_buffer` does.
template <buffer_element T, any_extent Extent = extent2>
class pitched_buffer {
 public:
  using value_type = T;
  using extent_type = Extent;
  static constexpr std::size_t rank = Extent::rank;
  static constexpr std::size_t row_alignment = detail::buffer_row_alignment;
  using view_type = device_pitched_view<T, Extent, pitch_bytes, row_alignment>;
  using const_view_type = device_pitched_view<const T, Extent, pitch_bytes, row_alignment>;

  pitched_buffer() = default;

  pitched_buffer(detail::trusted_t, device_buffer<std::byte> storage,
                 const detail::layout& shape) noexcept
      : storage_{std::move(storage)},
        whole_{detail::trusted_t{}, reinterpret_cast<T*>(tracked_view(storage_).data()), shape,
               origin_of(tracked_view(storage_))} {}

  pitched_buffer(pitched_buffer&& other) noexcept
      : storage_{std::move(other.storage_)}, whole_{std::exchange(other.whole_, {})} {}

  pitched_buffer& operator=(pitched_buffer&& other) noexcept {
    storage_ = std::move(other.storage_);
    whole_ = std::exchange(other.whole_, {});
    return *this;
  }

  /// The raw device address, for other libraries.
  [[nodiscard]] T* data() noexcept { return escaped().data(); }
  [[nodiscard]] const T* data() const noexcept { return escaped().data(); }
  [[nodiscard]] Extent extent() const noexcept { return whole_.extent(); }
  [[nodiscard]] pitch_bytes pitch() const noexcept { return whole_.pitch(); }
  [[nodiscard]] slice_bytes slice_pitch() const noexcept
    requires(rank == 3)
  {
    return whole_.slice_pitch();
  }
  [[nodiscard]] std::size_t size() const noexcept { return whole_.size(); }
  [[nodiscard]] bool empty() const noexcept { return whole_.empty(); }

  /// A view of all rows. `row`, `slice` and `subview` are those of this view.
  [[nodiscard]] view_type view() & noexcept { return escaped(); }
  [[nodiscard]] const_view_type view() const& noexcept { return escaped(); }

  [[nodiscard]] device_span<T> row(any_size y, any_size z = 0) & { return view().row(y, z); }
  [[nodiscard]] device_span<const T> row(any_size y, any_size z = 0) const& {
    return view().row(y, z);
  }

  // clang-format off
  [[nodiscard]] auto slice(any_size z) & requires(rank == 3) { return view().slice(z); }
  [[nodiscard]] auto slice(any_size z) const& requires(rank == 3) { return view().slice(z); }
  // clang-format on

  template <class Offset = detail::dynamic_offset_of<rank>,
            class Part = detail::dynamic_extent_of<rank>>
    requires subview_of<Offset, Part, Extent>
  [[nodiscard]] device_pitched_view<T, Part> subview(const Offset& at, const Part& part) & {
    return view().subview(at, part);
  }

  template <class Offset = detail::dynamic_offset_of<rank>,
            class Part = detail::dynamic_extent_of<rank>>
    requires subview_of<Offset, Part, Extent>
  [[nodiscard]] device_pitched_view<const T, Part> subview(const Offset& at,
                                                           const Part& part) const& {
    return view().subview(at, part);
  }

  // clang-format off
  template <class O = detail::dynamic_offset_of<rank>, class E = detail::dynamic_extent_of<rank>, class Why = detail::why_no_subview<Extent, O, E>> requires(!detail::accepted<Why>)
  void subview(const O&, const E&) const& = delete;
  // A view of a temporary buffer would dangle.
  template <class O = detail::dynamic_offset_of<rank>, class E = detail::dynamic_extent_of<rank>>
  void subview(const O&, const E&) const&& = delete;
  void view() const&& = delete;
  void row(any_size, any_size = 0) const&& = delete;
  void slice(any_size) const&& = delete;
  // clang-format on

  /// As `device_buffer::used_on`.
  void used_on(stream_ref stream) const { storage_.used_on(stream); }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      const pitched_buffer& buffer) {
    return out << buffer.whole_;
  }

  friend const view_type& tracked_view(const pitched_buffer& buffer) noexcept {
    return buffer.whole_;
  }

 private:
  [[nodiscard]] const view_type& escaped() const noexcept {
    origin_of(whole_).escape();
    return whole_;
  }

  device_buffer<std::byte> storage_;
  view_type whole_;
};

}  // namespace ferry
