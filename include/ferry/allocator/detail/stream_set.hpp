#pragma once

#include <ferry/allocator/detail/stream_state.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/size.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// The streams that may use the memory of an engine and its forks. For any thread.
class stream_set {
 public:
  explicit stream_set(driver_ptr device) noexcept : driver_{std::move(device)} {}

  void add_engine(const stream_state_ptr& stream) {
    const std::lock_guard lock{mutex_};
    engines_.emplace(key_of(stream), stream);
    engine_count_ = engines_.size();
  }

  void remove_engine(const stream_state_ptr& stream) noexcept {
    const std::lock_guard lock{mutex_};
    engines_.erase(key_of(stream));
    engine_count_ = engines_.size();
  }

  [[nodiscard]] std::size_t engine_count() const noexcept { return engine_count_; }

  /// Whether `stream` is one of the engines'.
  [[nodiscard]] bool has_engine_on(stream_ref stream) {
    if (driver_->per_thread(stream)) return false;
    const std::lock_guard lock{mutex_};
    const auto found = engines_.lower_bound({address_of(stream.get()), 0});
    return found != engines_.end() && found->second->handle() == stream;
  }

  template <class Visit>
  void for_each_engine(Visit visit) {
    const std::lock_guard lock{mutex_};
    for (const auto& engine : engines_) visit(engine.second);
  }

  /// The state of a stream that a user names now, on whichever device. It has no engine, so it gets
  /// an event only when a user names it again.
  stream_state_ptr named(stream_ref stream) {
    const std::uint64_t id = driver_->id_of(stream);
    const std::lock_guard lock{mutex_};
    if (named_.size() >= sweep_at_) {
      for (auto at = named_.begin(); at != named_.end();)
        at = at->second.use_count() == 1 ? named_.erase(at) : std::next(at);
      sweep_at_ = 2 * named_.size() + 16;
    }
    if (const auto known = named_.find(id); known != named_.end()) return known->second;
    const driver_ptr peer = driver_->peer_for(stream);
    const auto made = std::make_shared<stream_state>(peer ? peer : driver_, stream, true);
    named_.emplace(id, made);
    return made;
  }

 private:
  using engine_key = std::pair<std::uintptr_t, std::uintptr_t>;

  static engine_key key_of(const stream_state_ptr& stream) noexcept {
    return {address_of(stream->handle().get()), address_of(stream.get())};
  }

  driver_ptr driver_;
  std::mutex mutex_;
  std::map<engine_key, stream_state_ptr> engines_;
  std::atomic<std::size_t> engine_count_{0};
  std::map<std::uint64_t, stream_state_ptr> named_;
  std::size_t sweep_at_ = 16;
};

}  // namespace ferry::detail
