#pragma once

#include <ferry/core/representable.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/allocation.hpp>
#include <ferry/memory/host_array.hpp>
#include <ferry/memory/pinned_span.hpp>

#include <cstddef>
#include <memory>
#include <utility>

namespace ferry {

/// Owns pinned host memory, from `allocate_pinned`. It may outlive its engine.
/// Destruction waits for the whole device, so keep these buffers and reuse them.
template <buffer_element T>
class pinned_buffer : public detail::host_array<T> {
 public:
  pinned_buffer() = default;
  pinned_buffer(detail::trusted_t, std::shared_ptr<void> storage, std::size_t count) noexcept
      : detail::host_array<T>{std::move(storage), count} {}

  [[nodiscard]] pinned_span<T> view() & { return {this->data(), this->size()}; }
  [[nodiscard]] pinned_span<const T> view() const& { return {this->data(), this->size()}; }
  operator pinned_span<T>() & { return view(); }
  operator pinned_span<const T>() const& { return view(); }

  [[nodiscard]] pinned_span<T> subspan(any_size offset) & { return view().subspan(offset); }
  [[nodiscard]] pinned_span<const T> subspan(any_size offset) const& {
    return view().subspan(offset);
  }
  [[nodiscard]] pinned_span<T> subspan(any_size offset, any_size count) & {
    return view().subspan(offset, count);
  }
  [[nodiscard]] pinned_span<const T> subspan(any_size offset, any_size count) const& {
    return view().subspan(offset, count);
  }

  // A view of a temporary buffer would dangle.
  void view() const&& = delete;
  void subspan(any_size, any_size = 0) const&& = delete;
  operator pinned_span<const T>() const&& = delete;
};

}  // namespace ferry
