#pragma once

#include <ferry/core/detail/because.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/core/size.hpp>
#include <ferry/encoded/detail/encoded_bytes.hpp>
#include <ferry/memory/pinned_buffer.hpp>
#include <ferry/memory/transferable.hpp>

#include <cstddef>
#include <span>
#include <utility>

namespace ferry {
namespace detail {

/// What `encoded_buffer` and `encoded_span` share.
template <class T>
class encoded_elements {
 public:
  using value_type = T;

  /// The elements, and their bytes once decoded.
  [[nodiscard]] std::size_t size() const noexcept { return range_.size / sizeof(T); }
  [[nodiscard]] std::size_t size_bytes() const noexcept { return range_.size; }
  [[nodiscard]] bool empty() const noexcept { return range_.size == 0; }

  friend const encoded_bytes& encoded_bytes_of(const encoded_elements& self) noexcept {
    return self.range_;
  }

 protected:
  encoded_elements() = default;
  explicit encoded_elements(const encoded_bytes& range) noexcept : range_{range} {}

  encoded_bytes take() noexcept { return std::exchange(range_, {}); }

 private:
  encoded_bytes range_;
};

}  // namespace detail

/// A view of any run of an `encoded_buffer`'s elements. Using one whose buffer is gone throws
/// `errc::dangling_view`.
template <buffer_element T>
class encoded_span : public detail::encoded_elements<T> {
 public:
  encoded_span() = default;
  encoded_span(detail::trusted_t, const detail::encoded_bytes& range) noexcept
      : detail::encoded_elements<T>{range} {}

  /// Throws `errc::out_of_range` unless the sub-view lies inside this one.
  [[nodiscard]] encoded_span subspan(any_size offset, any_size count) const {
    detail::check_subspan(offset, count, this->size());
    return {detail::trusted_t{},
            encoded_bytes_of(*this).part(offset * sizeof(T), count * sizeof(T))};
  }
  [[nodiscard]] encoded_span subspan(any_size offset) const {
    return subspan(offset, detail::checked_rest(offset, this->size()));
  }
  [[nodiscard]] encoded_span first(any_size count) const { return subspan(0, count); }
};

/// Owns elements that `encode` has stored in pinned host memory. They never change, so any engines
/// and threads may read them together. It may outlive its engine, and its memory is freed as a
/// `pinned_buffer`'s is.
template <buffer_element T>
class encoded_buffer : public detail::encoded_elements<T> {
 public:
  encoded_buffer() = default;
  encoded_buffer(detail::trusted_t, pinned_buffer<std::byte> storage,
                 const detail::encoded_bytes& range) noexcept
      : elements{range}, storage_{std::move(storage)} {}

  encoded_buffer(encoded_buffer&& other) noexcept
      : elements{other.take()}, storage_{std::move(other.storage_)} {}

  encoded_buffer& operator=(encoded_buffer&& other) noexcept {
    encoded_buffer taken{std::move(other)};
    elements::operator=(taken);
    storage_ = std::move(taken.storage_);
    return *this;
  }

  ~encoded_buffer() = default;

  /// The pinned memory that it holds.
  [[nodiscard]] std::size_t stored_bytes() const noexcept { return storage_.size(); }

  [[nodiscard]] encoded_span<T> view() const& {
    return {detail::trusted_t{}, encoded_bytes_of(*this)};
  }
  operator encoded_span<T>() const& { return view(); }

  [[nodiscard]] encoded_span<T> subspan(any_size offset) const& { return view().subspan(offset); }
  [[nodiscard]] encoded_span<T> subspan(any_size offset, any_size count) const& {
    return view().subspan(offset, count);
  }
  [[nodiscard]] encoded_span<T> first(any_size count) const& { return view().first(count); }

  // A view of a temporary buffer would dangle.
  void view() const&& = delete;
  void subspan(any_size, any_size = 0) const&& = delete;
  void first(any_size) const&& = delete;
  operator encoded_span<T>() const&& = delete;

 private:
  using elements = detail::encoded_elements<T>;

  pinned_buffer<std::byte> storage_;
};

namespace detail {

template <class T>
struct stand_in<encoded_buffer<T>> : encoded_stand_in<T> {
  using type = pinned_buffer<T>;
};

template <class T>
struct stand_in<encoded_span<T>> : encoded_stand_in<T> {
  using type = std::span<const T>;
};

}  // namespace detail
}  // namespace ferry
