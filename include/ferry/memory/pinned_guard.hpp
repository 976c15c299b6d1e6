#pragma once

#include <ferry/memory/detail/allocation.hpp>
#include <ferry/memory/device_ptr.hpp>
#include <ferry/memory/pinned_span.hpp>

#include <memory>
#include <utility>

namespace ferry {

/// Keeps a user's own memory pinned, from `pin`. That memory must outlive it; the engine need not.
/// Guards may overlap. Destruction waits for the whole device, unless other guards keep all of
/// the memory pinned.
template <pointee T>
class [[nodiscard]] pinned_guard {
 public:
  pinned_guard() = default;
  pinned_guard(detail::trusted_t, pinned_span<T> whole, std::shared_ptr<void> registration) noexcept
      : whole_{whole}, registration_{std::move(registration)} {}

  pinned_guard(pinned_guard&&) noexcept = default;
  pinned_guard& operator=(pinned_guard&&) noexcept = default;

  /// The pinned memory. It is empty if the guard has been moved from.
  [[nodiscard]] pinned_span<T> view() const& noexcept {
    return registration_ ? whole_ : pinned_span<T>{};
  }

  // A temporary guard would unpin it at once.
  void view() const&& = delete;

 private:
  pinned_span<T> whole_;
  std::shared_ptr<void> registration_;
};

}  // namespace ferry
