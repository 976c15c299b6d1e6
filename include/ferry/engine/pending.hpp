#pragma once

#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/memory/detail/allocation.hpp>
#include <ferry/staging/detail/sleeping_wait.hpp>

#include <atomic>
#include <cstddef>
#include <exception>
#include <memory>
#include <utility>

namespace ferry {

/// An async transfer's borrow of host memory. Until it is done, nothing may touch the transfer's
/// host destination or change its host source. Destruction and assignment wait for that; a failure
/// there comes out of the engine's next call. The default one is done.
///
/// The calls that return one are `[[nodiscard]]`. If the class were, nvcc would warn of
/// assignments.
class pending {
 public:
  pending() = default;

  /// `kept` is what the queued work reads, and lives until `end` has passed. It owns
  /// `uncopied_bytes`, if there are host functions.
  pending(detail::recorded_event end, detail::stream_state_ptr engine,
          std::shared_ptr<const void> kept,
          const std::atomic<std::size_t>* uncopied_bytes = nullptr) noexcept
      : end_{std::move(end)},
        engine_{std::move(engine)},
        call_{engine_->call()},
        kept_{std::move(kept)},
        uncopied_bytes_{uncopied_bytes} {}

  pending(pending&&) noexcept = default;

  pending& operator=(pending&& other) noexcept {
    pending taken{std::move(other)};
    std::swap(end_, taken.end_);
    engine_.swap(taken.engine_);
    std::swap(call_, taken.call_);
    kept_.swap(taken.kept_);
    std::swap(uncopied_bytes_, taken.uncopied_bytes_);
    return *this;
  }

  ~pending() {
    try {
      wait();
    } catch (const std::exception&) {
      if (!engine_->device().in_forked_child()) engine_->report(std::current_exception());
    }
  }

  /// Whether it is done. Throws if the device has faulted.
  [[nodiscard]] bool ready() const {
    if (!end_) return true;
    return detail::as_call("pending::ready", 0, [this] {
      const detail::driver_scope scope{end_.maker()};
      return end_.ready();
    });
  }

  /// Blocks until it is done. It throws an error that a kernel of this call or an earlier one has
  /// found in its data, if no other wait has. The borrow has ended even if this throws.
  void wait() {
    if (!end_) return;
    detail::as_call("pending::wait", 0, [this] {
      // In a forked child it is never freed, which would wait for the parent's threads.
      if (end_.maker().in_forked_child()) std::construct_at(&kept_);
      const std::shared_ptr<const void> kept = std::move(kept_);
      const detail::recorded_event end = std::move(end_);
      detail::wait_surely([&, this] {
        const detail::driver_scope scope{end.maker(), "pending::wait"};
        if (uncopied_bytes_ != nullptr)
          detail::sleep_while_copying(end.maker(), *uncopied_bytes_, [&] { return end.ready(); });
        end.synchronize();
      });
      engine_->finish(call_);
      engine_->late_errors.throw_once(call_);
    });
  }

  /// Ends the `pending` of one step of a call with no wait, and returns what it kept alive. The
  /// `pending` of the whole call must follow that step, and keep the result.
  friend std::shared_ptr<const void> end_unwaited(detail::trusted_t, pending&& step) noexcept {
    step.end_ = {};
    return std::move(step.kept_);
  }

 private:
  detail::recorded_event end_;
  detail::stream_state_ptr engine_;
  detail::call_number call_ = 0;
  std::shared_ptr<const void> kept_;
  const std::atomic<std::size_t>* uncopied_bytes_ = nullptr;
};

}  // namespace ferry
