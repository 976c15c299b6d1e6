#pragma once

#include <ferry/allocator/detail/buffer_calls.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/core/size.hpp>
#include <ferry/core/stream_ref.hpp>
#include <ferry/memory/detail/allocation.hpp>
#include <ferry/memory/detail/host_array.hpp>
#include <ferry/memory/pinned_span.hpp>

#include <cstddef>

namespace ferry {

/// Owns pinned host memory, from `allocate_pinned`. It may outlive its engine.
///
/// Its memory is reused only after all that the engine and its forks have queued so far.
/// Destruction waits for the whole device if more than `options::pinned_cache` would stay idle.
template <buffer_element T>
class pinned_buffer : public detail::host_array<T> {
 public:
  pinned_buffer() = default;
  pinned_buffer(detail::trusted_t, detail::allocation& record, void* data, std::size_t count)
      : detail::host_array<T>{{data, [&record](void*) { record.release(); }}, count},
        record_{&record} {}

  /// As for a `device_buffer`: call it after queuing work on the buffer on a stream of your own, or
  /// of an unrelated engine.
  void used_on(stream_ref stream) const {
    if (!this->empty()) detail::buffer_calls<>::used_on(*record_, stream);
  }

  /// A view of all elements. The buffer must outlive it.
  [[nodiscard]] pinned_span<T> view() & { return {this->data(), this->size()}; }
  [[nodiscard]] pinned_span<const T> view() const& { return {this->data(), this->size()}; }
  operator pinned_span<T>() & { return view(); }
  operator pinned_span<const T>() const& { return view(); }

  /// Sub-views throw `errc::out_of_range` unless they lie inside the buffer.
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
  [[nodiscard]] pinned_span<T> first(any_size count) & { return view().first(count); }
  [[nodiscard]] pinned_span<const T> first(any_size count) const& { return view().first(count); }

  // A view of a temporary buffer would dangle.
  void view() const&& = delete;
  void subspan(any_size, any_size = 0) const&& = delete;
  void first(any_size) const&& = delete;
  operator pinned_span<const T>() const&& = delete;

 private:
  detail::allocation* record_ = nullptr;
};

}  // namespace ferry
