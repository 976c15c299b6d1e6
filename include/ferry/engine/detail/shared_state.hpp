#pragma once

#include <ferry/allocator/detail/make_manager.hpp>
#include <ferry/core/detail/object_pool.hpp>
#include <ferry/core/options.hpp>
#include <ferry/executor/detail/any_executor.hpp>
#include <ferry/pinned/detail/cache.hpp>
#include <ferry/pinned/detail/store.hpp>
#include <ferry/staging/detail/any_staging.hpp>
#include <ferry/staging/detail/staging_area.hpp>
#include <ferry/streams/detail/stream_pool.hpp>

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// Device memory that is kept only because a later call may want it.
struct idle_scratch {
  virtual ~idle_scratch() = default;

  idle_scratch* next_idle = nullptr;
};

/// Owns an object whose type only the calls that use it know, so that no other call compiles it.
using erased_ptr = std::unique_ptr<void, void (*)(void*)>;

template <class T, class... Arguments>
erased_ptr make_erased(Arguments&&... arguments) {
  return {new T(std::forward<Arguments>(arguments)...),
          [](void* made) { delete static_cast<T*>(made); }};
}

/// The policies that own no memory.
struct erased_policies {
  std::unique_ptr<const any_streams> streams;
  std::unique_ptr<const any_staging> staging;
  erased_ptr fusion;
  std::unique_ptr<any_executor> executor;
};

/// What an engine shares with its forks. The policies are erased, so that the rest of the engine is
/// compiled once for all of them.
class shared_state {
 public:
  [[gnu::cold]] shared_state(driver_ptr opened, const options& given,
                             std::unique_ptr<any_allocator> allocator,
                             std::shared_ptr<pinned_store> pinner, erased_policies chosen)
      : device{std::move(opened)},
        sizes{given},
        policies{std::move(chosen)},
        streams{std::make_shared<stream_set>(device)},
        memory{make_memory_manager(std::move(allocator), streams, given)},
        pinned{std::move(pinner)} {}

  shared_state(const shared_state&) = delete;
  shared_state& operator=(const shared_state&) = delete;
  [[gnu::cold]] ~shared_state() = default;

  /// It is made on first use, so that other programs do not compile its cache.
  template <class Lazy = void>
  memory_manager& pinned_buffers() {
    const std::lock_guard lock{mutex_};
    if (!pinned_buffers_) pinned_buffers_ = pinned_manager<Lazy>::make(pinned, streams, sizes);
    return *pinned_buffers_;
  }

  /// A staging area for a new engine. It reuses that of a destroyed fork, if there is one.
  std::unique_ptr<staging_area> take_area() {
    if (auto area = spare_areas.take()) return area;
    return std::make_unique<staging_area>(device, pinned, sizes.pinned_budget);
  }

  /// Runs `take`, and if device memory is short, frees the idle scratch and runs it again.
  template <class Take>
  decltype(auto) making_room(Take take) {
    try {
      return take();
    } catch (const error& failure) {
      if (failure.code() != errc::out_of_memory || !scratch.clear()) throw;
    }
    return take();
  }

  const driver_ptr device;
  const options sizes;
  const erased_policies policies;
  const std::shared_ptr<stream_set> streams;
  const std::shared_ptr<memory_manager> memory;
  const std::shared_ptr<pinned_store> pinned;
  std::atomic<const void*> long_uploader{nullptr};  ///< See `staging_state`.
  object_pool<staging_area> spare_areas;  ///< Unpinning one would wait for the whole device.
  object_pool<idle_scratch> scratch;

 private:
  std::mutex mutex_;
  std::shared_ptr<memory_manager> pinned_buffers_;
};

}  // namespace ferry::detail
