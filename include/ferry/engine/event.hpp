#pragma once

#include <ferry/backend/handles.hpp>

#include <memory>
#include <utility>

namespace ferry {

/// A point in an engine's stream, from `record()`. Copies name the same point, any thread may use
/// them, and they may outlive the engine. The default one is always ready.
class event {
 public:
  event() = default;
  explicit event(detail::fence recorded)
      : fence_{std::make_shared<const detail::fence>(std::move(recorded))} {}

  /// Whether all work before the point is done. Throws if the device has faulted.
  [[nodiscard]] bool ready() const {
    if (!fence_) return true;
    const detail::driver_scope scope{fence_->maker()};
    return fence_->ready();
  }

  /// Blocks until it is.
  void wait() const {
    if (!fence_) return;
    const detail::driver_scope scope{fence_->maker()};
    fence_->synchronize();
  }

  friend const detail::fence* fence_of(const event& point) noexcept { return point.fence_.get(); }

 private:
  std::shared_ptr<const detail::fence> fence_;
};

}  // namespace ferry
