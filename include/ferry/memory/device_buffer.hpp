#pragma once

#include <ferry/allocator/detail/buffer_calls.hpp>
#include <ferry/core/representable.hpp>
#include <ferry/core/size.hpp>
#include <ferry/core/stream_ref.hpp>
#include <ferry/memory/device_span.hpp>

#include <cstddef>
#include <functional>
#include <utility>

namespace ferry {

/// Device memory that no buffer owns. Call `deleter(data)` once, when all work on it is done, or
/// give all three to `adopt`.
template <buffer_element T>
struct raw_allocation {
  T* data = nullptr;
  std::size_t size = 0;
  std::function<void(void*)> deleter = [](void*) {};
};

/// Owns device memory, from an engine. It may outlive that engine, and die on any thread.
///
/// Destruction does not wait. The memory is reused only after the work of every call that was given
/// the buffer. Once its address or a view of it has been taken, reuse also waits for all that its
/// engine and the forks have queued before the destruction.
template <buffer_element T>
class device_buffer {
 public:
  using value_type = T;

  device_buffer() = default;
  device_buffer(detail::trusted_t, device_span<T> whole) noexcept : whole_{whole} {}
  device_buffer(device_buffer&& other) noexcept : whole_{std::exchange(other.whole_, {})} {}

  device_buffer& operator=(device_buffer&& other) noexcept {
    device_buffer taken{std::move(other)};
    std::swap(whole_, taken.whole_);
    return *this;
  }

  ~device_buffer() {
    if (detail::allocation* record = origin_of(whole_).record) record->release();
  }

  /// The raw device address, for other libraries.
  [[nodiscard]] T* data() noexcept { return escaped().data(); }
  [[nodiscard]] const T* data() const noexcept { return escaped().data(); }
  [[nodiscard]] std::size_t size() const noexcept { return whole_.size(); }
  [[nodiscard]] std::size_t size_bytes() const noexcept { return whole_.size_bytes(); }
  [[nodiscard]] bool empty() const noexcept { return whole_.empty(); }

  /// A view of all elements. Engines refuse a view once its buffer has been destroyed.
  [[nodiscard]] device_span<T> view() & noexcept { return escaped(); }
  [[nodiscard]] device_span<const T> view() const& noexcept { return escaped(); }
  operator device_span<T>() & noexcept { return escaped(); }
  operator device_span<const T>() const& noexcept { return escaped(); }

  /// Sub-views throw `errc::out_of_range` unless they lie inside the buffer.
  [[nodiscard]] device_span<T> subspan(any_size offset) & { return view().subspan(offset); }
  [[nodiscard]] device_span<const T> subspan(any_size offset) const& {
    return view().subspan(offset);
  }
  [[nodiscard]] device_span<T> subspan(any_size offset, any_size count) & {
    return view().subspan(offset, count);
  }
  [[nodiscard]] device_span<const T> subspan(any_size offset, any_size count) const& {
    return view().subspan(offset, count);
  }
  [[nodiscard]] device_span<T> first(any_size count) & { return view().first(count); }
  [[nodiscard]] device_span<const T> first(any_size count) const& { return view().first(count); }

  // A view of a temporary buffer would dangle.
  void view() const&& = delete;
  void subspan(any_size, any_size = 0) const&& = delete;
  void first(any_size) const&& = delete;
  operator device_span<const T>() const&& = delete;

  /// Keeps the memory from reuse until the work queued on `stream` so far is done too.
  /// Call it after queuing your own work on the buffer.
  void used_on(stream_ref stream) const {
    if (detail::allocation* record = origin_of(whole_).record)
      detail::buffer_calls<>::used_on(*record, stream);
  }

  /// Waits for all queued work on the buffer, and hands its memory to the caller. Its views count
  /// as dangling from here on. If it throws, the buffer is as it was.
  [[nodiscard]] raw_allocation<T> release() && {
    detail::allocation* const record = origin_of(whole_).record;
    if (record == nullptr) return {};
    raw_allocation<T> raw{whole_.data(), size(), detail::buffer_calls<>::disown(*record)};
    whole_ = {};
    return raw;
  }

  /// For ferry's own calls, which keep track of the streams that they use it on.
  friend const device_span<T>& tracked_view(const device_buffer& buffer) noexcept {
    return buffer.whole_;
  }

 private:
  [[nodiscard]] const device_span<T>& escaped() const noexcept {
    origin_of(whole_).escape();
    return whole_;
  }

  device_span<T> whole_;
};

}  // namespace ferry
