#pragma once

#include <ferry/allocator/detail/event_queue.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/late_errors.hpp>
#include <ferry/core/detail/spin.hpp>
#include <ferry/core/detail/thread_id.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// Numbers the calls of one engine, from 1.
using call_number = std::uint64_t;

/// What buffers and pendings know of a stream. Any thread may use it, even after the stream is
/// gone.
///
/// CUDA crashes if one thread uses a stream while another begins or ends a capture on it. So:
/// - A *private* stream is one whose handle no user has. It cannot be captured, and any thread may
///   record an event on it.
/// - An *exposed* stream was lent, or handed out by `stream()`. Other code only requests an event
///   on it, and the engine records that event at its next call.
/// - Where that is too late, the thread that made the engine's last call may record it sooner.
///   Every other thread waits for the whole device instead, which touches no stream.
class stream_state {
 public:
  stream_state(driver_ptr device, stream_ref stream, bool lent)
      : driver_{std::move(device)},
        stream_{stream},
        per_thread_{driver_->per_thread(stream)},
        thread_{per_thread_ ? this_thread_id() : no_thread},
        exposed_{lent},
        raw_addresses_{lent},
        events_{*driver_},
        stamps_{lent},
        caught_up_{lent} {}

  [[nodiscard]] driver& device() const noexcept { return *driver_; }
  [[nodiscard]] stream_ref handle() const noexcept { return stream_; }

  // For the engine's own calls.

  /// False on the wrong thread for a per-thread stream, where the handle names another stream.
  [[nodiscard]] bool reachable_from_this_thread() const noexcept {
    return !per_thread_ || thread_ == this_thread_id();
  }

  /// Lets this thread, and no other, touch the stream once it is exposed. True if it could already.
  bool bind_to_this_thread() noexcept {
    if (thread_ == this_thread_id()) return true;
    if (per_thread_) return false;
    const std::lock_guard lock{mutex_};
    thread_ = this_thread_id();
    return false;
  }

  [[nodiscard]] bool exposed() const noexcept { return exposed_; }

  /// From now on the stream may be captured, and may hold work that ferry knows nothing of.
  void expose() noexcept {
    if (exposed_) return;
    attempt([this] { stamp_allocations(); });
    const std::lock_guard lock{mutex_};
    thread_ = this_thread_id();
    exposed_ = raw_addresses_ = true;
  }

  /// From now on its work may use memory by its address alone, with no buffer to name it.
  void use_raw_addresses() noexcept { raw_addresses_.store(true, std::memory_order_relaxed); }
  [[nodiscard]] bool uses_raw_addresses() const noexcept { return raw_addresses_; }

  /// Call it after `bind_to_this_thread`.
  [[nodiscard]] capture_id capture() const {
    return exposed_ ? driver_->capture_of(stream_) : capture_id::none;
  }

  /// True if the stream is known to be idle.
  bool begin_call() noexcept {
    const bool was_idle = idle();
    call_.store(call() + 1, std::memory_order_relaxed);
    return was_idle;
  }

  [[nodiscard]] call_number call() const noexcept { return call_.load(std::memory_order_relaxed); }

  /// Waits until the stream is idle. The current call must queue nothing afterwards.
  void drain() {
    followed_ = false;
    // Another thread must still see the stream-ordered frees during the wait. Those that are queued
    // meanwhile are not covered by it.
    advance_frees(frees::queued, frees::awaited);
    wait_surely([this] { driver_->synchronize(stream_); });
    advance_frees(frees::awaited, frees::none);
    finish_call();
  }

  /// The work of the current call is done, and so is that of all earlier ones.
  void finish_call() noexcept { finished_call_.store(call(), std::memory_order_release); }

  /// While it is set, users queue work on side streams that this one has not waited for. It refers
  /// to `stream_pool::fork`, and not to forks of the engine.
  void set_forked(bool forked) noexcept {
    const std::lock_guard lock{mutex_};
    forked_ = forked;
  }

  [[nodiscard]] bool has_requests() const noexcept {
    return requests_.load(std::memory_order_relaxed) != 0;
  }

  /// Records an event, which answers every request so far. The stream must not be capturing.
  event_number record(stream_ref stream) {
    const std::lock_guard lock{mutex_};
    return record_locked(stream);
  }

  /// Records an event behind an async call, which may have borrowed any pinned buffer.
  void note_borrow() { last_borrow_ = record(stream_); }

  /// For any thread: the last such event, or 0.
  [[nodiscard]] event_number last_borrow() const noexcept { return last_borrow_; }

  // Another engine must wait for a block's allocation, but an event for each allocation would cost
  // more than the allocation does. So a private stream records none until its engine is forked or
  // shares a buffer. Then one event follows all allocations so far, and each later allocation gets
  // an event of its own, its *stamp*.

  /// The event that follows an allocation which was just made, or none.
  [[nodiscard]] recorded_event stamp() const {
    return stamps_ ? recorded_event{driver_, stream_} : recorded_event{};
  }

  /// Starts to stamp allocations. Any thread may call it. False if the earlier allocations cannot
  /// get their event now.
  bool stamp_allocations() {
    stamps_ = true;
    const std::lock_guard lock{mutex_};
    if (caught_up_ || closed_) return true;
    const driver_scope scope{*driver_};
    if (!may_touch()) return false;
    unstamped_ = recorded_event{driver_, stream_};
    return caught_up_ = true;
  }

  /// After `stamp_allocations` gave true: the event that follows that call's allocations, or null
  /// if they are known to be done.
  [[nodiscard]] const recorded_event* after(call_number call) const noexcept {
    return finished(call) || !unstamped_ ? nullptr : &unstamped_;
  }

  /// The engine is being destroyed. With `drained` false its work may still run, and it records no
  /// event.
  void close(bool drained) noexcept {
    const std::lock_guard lock{mutex_};
    closed_ = drained;
    lost_ = !drained;
    if (drained) events_.complete(UINT64_MAX);
  }

  // For any thread.

  /// A wait has shown that the work of that call is done, and so is that of all earlier ones.
  void finish(call_number call) noexcept {
    for (call_number known = finished_call_; known < call;)
      finished_call_.compare_exchange_weak(known, call);
  }

  /// Whether the work of that call is known to be done.
  [[nodiscard]] bool finished(call_number call) const noexcept {
    return closed_ || call <= finished_call_.load(std::memory_order_acquire);
  }

  /// The number of an event that follows all work queued so far. It may not be recorded yet.
  [[gnu::noinline]] event_number request() {
    const std::lock_guard lock{mutex_};
    if (closed_ || idle()) return 0;
    if (!exposed_) {
      const driver_scope scope{*driver_};
      return record_locked(stream_);
    }
    // A capture that no call of the engine has seen may well be another thread's.
    if (!per_thread_ && thread_ == this_thread_id() && !lost_ && driver_->may_be_capturing(stream_))
      thread_ = no_thread;
    requests_.store(requests_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    return last_requested_ = events_.next();
  }

  /// One request for that event is no longer needed.
  void withdraw(event_number event) noexcept {
    const std::lock_guard lock{mutex_};
    if (event == events_.next() && has_requests()) --requests_;
  }

  /// Whether the event is recorded or complete, so that it needs nothing more from the host.
  [[nodiscard, gnu::noinline]] bool recorded(event_number event) const noexcept {
    const std::lock_guard lock{mutex_};
    return events_.recorded(event);
  }

  /// Whether it is complete. It does not wait.
  [[gnu::noinline]] bool poll(event_number event) {
    const std::lock_guard lock{mutex_};
    return events_.poll(event);
  }

  /// Answers the requests now, if this thread may. False if some are left.
  [[gnu::noinline]] bool try_to_record() {
    const std::lock_guard lock{mutex_};
    if (closed_ || !has_requests()) return true;
    const driver_scope scope{*driver_};
    if (!may_touch()) return false;
    record_locked(stream_);
    return true;
  }

  /// Whether the stream is known to be in a capture.
  [[nodiscard]] bool capturing() const {
    const std::lock_guard lock{mutex_};
    if (!exposed_ || closed_ || lost_ || !reachable_from_this_thread()) return false;
    const driver_scope scope{*driver_};
    return driver_->may_be_capturing(stream_);
  }

  /// Call these two before and after a wait for the whole device, which answers the requests too.
  event_number begin_device_wait() noexcept {
    const std::lock_guard lock{mutex_};
    return lost_ ? UINT64_MAX : events_.skip();
  }
  void end_device_wait(event_number answered) noexcept {
    const std::lock_guard lock{mutex_};
    events_.complete(answered);
    if (last_requested_ <= answered) requests_ = 0;
  }

  /// Makes sure that the event is recorded or complete. It may wait for the whole device.
  [[gnu::noinline]] void force(event_number event) {
    if (recorded(event) || try_to_record()) return;
    const event_number answered = begin_device_wait();
    const driver_scope scope{*driver_};
    driver_->synchronize_device();
    end_device_wait(answered);
  }

  /// Blocks until the event is complete.
  void wait(event_number event) {
    force(event);
    for (backoff pause; !poll(event);) pause();
  }

  /// Makes later work on `stream`, which is one of `device`'s, wait for the event.
  void precede(event_number event, driver& device, stream_ref stream) {
    force(event);
    const std::lock_guard lock{mutex_};
    if (!events_.known_complete(event)) device.wait(stream, events_.find(event));
  }

  /// Makes the engine's later work wait for `point`. False if this thread may not do that.
  bool follow(const recorded_event& point) {
    const std::lock_guard lock{mutex_};
    if (closed_) return true;
    const driver_scope scope{*driver_};
    if (!may_touch()) return false;
    driver_->wait(stream_, point.handle());
    return followed_ = true;
  }

  /// Calls `free` with the stream, unless that is exposed or gone.
  template <class Free>
  bool free_if_private(Free free) {
    const std::lock_guard lock{mutex_};
    if (closed_ || exposed_) return false;
    free(stream_);
    note_free_in_order();
    return true;
  }

  /// Notes a stream-ordered free, whose memory other streams cannot use until this one has run it.
  void note_free_in_order() noexcept {
    freed_in_order_.store(frees::queued, std::memory_order_relaxed);
  }
  /// Whether such a free may not have run yet. It clears the note.
  bool take_frees_in_order() noexcept {
    return freed_in_order_.exchange(frees::none) != frees::none;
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

  detail::late_errors late_errors;

 private:
  static constexpr ::pid_t no_thread = 0;

  enum class frees : unsigned char { none, queued, awaited };

  void advance_frees(frees from, frees to) noexcept {
    if (freed_in_order_.load(std::memory_order_relaxed) == from)
      freed_in_order_.compare_exchange_strong(from, to);
  }

  [[nodiscard]] bool idle() const noexcept { return !exposed_ && !followed_ && finished(call()); }

  /// Call it with the mutex held and the device entered.
  [[nodiscard]] bool may_touch() const {
    return !exposed_ || (!lost_ && !forked_ && thread_ == this_thread_id() &&
                         !driver_->may_be_capturing(stream_));
  }

  event_number record_locked(stream_ref stream) {
    const event_number event = events_.record(stream);
    requests_.store(0, std::memory_order_relaxed);
    return event;
  }

  const driver_ptr driver_;
  const stream_ref stream_;
  const bool per_thread_;

  std::atomic<call_number> call_{0};
  std::atomic<call_number> finished_call_{0};
  std::atomic<bool> followed_{false};  ///< Another engine has queued a wait on it.
  std::atomic<frees> freed_in_order_{frees::none};
  std::atomic<event_number> last_borrow_{0};

  // The mutex guards every write below, but for those of `raw_addresses_` and `stamps_`.
  mutable std::mutex mutex_;
  std::atomic<::pid_t> thread_;  ///< The one that may touch an exposed stream.
  std::atomic<bool> exposed_;
  std::atomic<bool> raw_addresses_;
  std::atomic<bool> forked_{false};
  std::atomic<bool> closed_{false};
  bool lost_ = false;  ///< Its engine is gone, but its work may still run.
  event_queue events_;
  std::atomic<std::size_t> requests_{0};  ///< For an event that is not recorded yet.
  event_number last_requested_ = 0;

  std::atomic<bool> stamps_;
  bool caught_up_;            ///< Every allocation so far has an event.
  recorded_event unstamped_;  ///< It follows the allocations that have no stamp.

  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;
};

using stream_state_ptr = std::shared_ptr<stream_state>;

/// For hash tables of streams.
inline std::size_t hash_of(const stream_state* stream) noexcept {
  return address_of(stream) * 0x9E3779B97F4A7C15U >> 32;
}

}  // namespace ferry::detail
