#pragma once

#include <ferry/backend/handles.hpp>
#include <ferry/core/error.hpp>

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

namespace ferry::detail {

/// An engine's stream, as buffers and pendings know it: from any thread, and after the engine and
/// the stream are gone.
class timeline {
 public:
  timeline(driver_ptr device, stream_ref stream, bool lent)
      : driver_{std::move(device)}, stream_{stream}, exposed_{lent} {
    if (driver_->per_thread(stream)) only_thread_ = std::this_thread::get_id();
    stamps_ = only_thread_.has_value();
  }

  [[nodiscard]] driver& device() const noexcept { return *driver_; }

  /// From now on the stream may become part of a capture. Until then, nobody need ask the driver.
  void expose() noexcept { exposed_ = true; }
  [[nodiscard]] capture_id capture() const {
    return exposed_ ? driver_->capture_of(stream_) : capture_id::none;
  }
  [[nodiscard]] bool capturing() const { return capture() != capture_id::none; }

  // Another engine must wait for a block's allocation, but an event for each would cost more than
  // the allocation does. So an engine only numbers them until it has company. Then one fence
  // follows all those so far, and each later one gets its own.

  /// Call it on the engine's thread, after the allocation.
  void stamp(fence& point, std::uint64_t& serial) {
    serial = ++allocations_;
    if (stamps_) point = fence{driver_, stream_};
  }

  /// The stream is idle. Call it on the engine's thread.
  void passed() noexcept { passed_ = allocations_.load(); }

  /// False if the earlier allocations cannot be marked now.
  bool stamp_allocations() {
    stamps_ = true;
    const std::lock_guard once{stamping_};
    if (!caught_up_) caught_up_ = passed_ == allocations_ || mark(unstamped_);
    return caught_up_;
  }

  /// After `stamp_allocations` gave true: what follows an allocation with no stamp, or null.
  [[nodiscard]] const fence* after(std::uint64_t serial) const noexcept {
    return serial <= passed_ || unstamped_.empty() ? nullptr : &unstamped_.front();
  }

  [[nodiscard]] bool reachable_from_this_thread() const noexcept {
    return !only_thread_ || *only_thread_ == std::this_thread::get_id();
  }

  /// Adds to `fences` the point that follows all the engine has queued so far.
  /// False if that cannot be named now: during a capture, or from the wrong thread.
  bool mark(std::vector<fence>& fences) {
    const std::lock_guard lock{mutex_};
    if (closed_) return true;
    const driver_scope scope{*driver_};
    if (!usable()) return false;
    fence now{driver_, stream_};
    // The engine's thread may have begun a capture in between, which would have taken the event.
    if (!usable()) return false;
    fences.push_back(std::move(now));
    return true;
  }

  /// Calls `action` with the stream, unless it is gone or cannot be used now.
  template <class Action>
  bool with_stream(Action action) {
    const std::lock_guard lock{mutex_};
    if (closed_ || !usable()) return false;
    action(stream_);
    return true;
  }

  /// Makes the engine's later work wait for `point`.
  void follow(const fence& point) {
    const driver_scope scope{*driver_};
    with_stream([&, this](stream_ref stream) { driver_->wait(stream, point.handle()); });
  }

  /// The engine is going. With `drained` false its work may still run, and can never be marked.
  void close(bool drained) noexcept {
    const std::lock_guard lock{mutex_};
    (drained ? closed_ : lost_) = true;
  }

  /// Keeps a destructor's failure for the engine's next call.
  void report(std::exception_ptr failure) noexcept {
    const std::lock_guard lock{mutex_};
    if (!failure_) failure_ = std::move(failure);
    failed_ = true;
  }

  void throw_reported() {
    if (!failed_) return;
    const std::lock_guard lock{mutex_};
    failed_ = false;
    std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  [[nodiscard]] bool usable() const {
    return !lost_ && reachable_from_this_thread() && !capturing();
  }

  driver_ptr driver_;
  stream_ref stream_;
  std::optional<std::thread::id> only_thread_;
  std::atomic<bool> exposed_;

  std::atomic<bool> stamps_{false};
  std::atomic<std::uint64_t> allocations_{0};
  std::atomic<std::uint64_t> passed_{0};
  std::mutex stamping_;
  bool caught_up_ = false;
  std::vector<fence> unstamped_;

  std::mutex mutex_;
  bool closed_ = false;
  bool lost_ = false;
  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;
};

using timeline_ptr = std::shared_ptr<timeline>;

}  // namespace ferry::detail
