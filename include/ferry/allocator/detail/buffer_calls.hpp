#pragma once

// What a user can ask of a live buffer: `used_on` and `release`. None of it is virtual, so only a
// program that makes these calls compiles them.

#include <ferry/allocator/detail/block.hpp>
#include <ferry/allocator/detail/fork_table.hpp>
#include <ferry/allocator/detail/memory_manager.hpp>
#include <ferry/allocator/detail/stream_set.hpp>
#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/stream_ref.hpp>
#include <ferry/memory/detail/allocation.hpp>

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>

namespace ferry::detail {

/// The streams that users have named, on whichever device. Such a stream has no engine, so it gets
/// an event only when a user names it again.
template <class Lazy = void>
class named_streams {
 public:
  static stream_state_ptr state_of(stream_set& streams, stream_ref stream) {
    const std::uint64_t id = streams.driver_->id_of(stream);
    const std::lock_guard lock{streams.mutex_};
    if (!streams.named_) streams.named_ = std::make_shared<named_streams>();
    return static_cast<named_streams*>(streams.named_.get())
        ->find_or_add(streams.driver_, stream, id);
  }

 private:
  stream_state_ptr find_or_add(const driver_ptr& own, stream_ref stream, std::uint64_t id) {
    if (by_id_.size() >= sweep_at_) {
      for (auto at = by_id_.begin(); at != by_id_.end();)
        at = at->second.use_count() == 1 ? by_id_.erase(at) : std::next(at);
      sweep_at_ = 2 * by_id_.size() + 16;
    }
    if (const auto known = by_id_.find(id); known != by_id_.end()) return known->second;
    const driver_ptr peer = own->peer_for(stream);
    auto made = std::make_shared<stream_state>(peer ? peer : own, stream, true);
    by_id_.emplace(id, made);
    return made;
  }

  std::map<std::uint64_t, stream_state_ptr> by_id_;
  std::size_t sweep_at_ = 16;
};

template <class Lazy = void>
struct buffer_calls {
  /// Keeps the memory from reuse until the work that is queued on `stream` now is done.
  static void used_on(allocation& record, stream_ref stream) {
    auto& used = static_cast<block&>(record);
    stream_set& streams = streams_of(used);
    as_call("used_on", 0, [&] {
      driver& device = *streams.device();
      const driver_scope scope{device, "used_on"};
      check_stream(device, stream);
      if (device.capturing(stream))
        fail(errc::capture_refused, "a buffer must outlive the graphs that use it");
      const stream_state_ptr named = named_streams<Lazy>::state_of(streams, stream);
      const driver_scope its_own{named->device()};
      used.add_use(named, 0, named->record(stream));
    });
  }

  /// Waits for all work on the memory, which is then the caller's. Returns what frees it.
  [[gnu::cold]] static std::function<void(void*)> disown(allocation& record) {
    auto& leaving = static_cast<block&>(record);
    auto& manager = static_cast<memory_manager&>(*leaving.owner);
    auto frees = as_call("release", leaving.bytes, [&] {
      const driver_scope scope{manager.driver_, "release"};
      auto deleter = leaving.deleter ? leaving.deleter : deleter_for(manager.upstream_, leaving);
      wait_for_uses(manager, leaving);
      return deleter;
    });
    manager.usage().subtract(leaving.bytes);
    leaving.invalidate_views();
    leaving.owner.reset();
    leaving.recycle();
    return frees;
  }

  static stream_set& streams_of(const block& live) noexcept {
    return *static_cast<memory_manager&>(*live.owner).streams_;
  }

 private:
  static std::function<void(void*)> deleter_for(const std::shared_ptr<upstream>& from,
                                                const block& leaving) {
    return [from, bytes = leaving.bytes, alignment = leaving.alignment](void* data) {
      tear_down(from->device(), [&] {
        const std::lock_guard lock{from->mutex};
        from->deallocate(from->idle_stream(), data, bytes, alignment);
      });
    };
  }

  static void wait_for_uses(const memory_manager& manager, const block& used) {
    use_list uses = used.uses;
    reclaimer::request_own_events(used, uses);
    if (manager.freed_.waits_for_forks(used)) {
      manager.streams_->for_each_engine([&](const stream_state_ptr& fork) {
        if (fork != used.home) request_fork_event(fork, manager.forks_, uses);
      });
    }
    for (const stream_use& use : uses) {
      if (!use.stream->recorded(use.event) && use.stream->capturing())
        fail(errc::capture_refused, "a stream that may use the buffer cannot be waited for now");
    }
    for (const stream_use& use : uses) use.stream->wait(use.event);
  }
};

/// A user's stream that is named now, and that uses a block until a later time.
///
/// That time may come on another thread. There the stream may be in the middle of a capture, and
/// the per-thread handle names another stream. So only the naming thread touches it. For any other,
/// the block waits until the stream is named again, or for the whole device.
template <class Lazy = void>
class later_use {
 public:
  later_use() = default;

  later_use(block& used, stream_ref stream)
      : block_{&used},
        stream_{stream},
        state_{name(buffer_calls<Lazy>::streams_of(used), stream)} {}

  /// As `used_on`. Call it before the block is released.
  void end() const {
    if (block_ == nullptr) return;
    if (thread_ == this_thread_id() &&
        attempt([this] { buffer_calls<Lazy>::used_on(*block_, stream_); }))
      return;
    block_->add_use(state_, stream_use::any_call);
  }

 private:
  /// It also records the event that earlier blocks wait for on that stream.
  static stream_state_ptr name(stream_set& streams, stream_ref stream) {
    const driver_ptr& device = streams.device();
    const driver_scope scope{*device};
    if (device->capturing(stream)) return std::make_shared<stream_state>(device, stream, true);
    stream_state_ptr named = named_streams<Lazy>::state_of(streams, stream);
    const driver_scope its_own{named->device()};
    if (named->has_requests()) named->record(stream);
    return named;
  }

  block* block_ = nullptr;
  stream_ref stream_ = nullptr;
  stream_state_ptr state_;
  ::pid_t thread_ = this_thread_id();
};

}  // namespace ferry::detail
