#pragma once

#include <ferry/allocator/detail/any_allocator.hpp>
#include <ferry/allocator/detail/memory_manager.hpp>
#include <ferry/allocator/detail/stream_set.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/object_pool.hpp>
#include <ferry/core/options.hpp>
#include <ferry/fusion/detail/any_fusion.hpp>
#include <ferry/pinned/detail/cache.hpp>
#include <ferry/pinned/detail/store.hpp>
#include <ferry/staging/detail/any_staging.hpp>
#include <ferry/staging/detail/staging_area.hpp>
#include <ferry/staging/detail/upload_hint.hpp>
#include <ferry/staging/detail/workers.hpp>
#include <ferry/streams/detail/any_streams.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

namespace ferry::detail {

/// Device memory that is kept only because a later call may want it.
struct idle_scratch {
  virtual ~idle_scratch() = default;
};

/// The policies that only answer questions.
struct strategies {
  std::unique_ptr<const any_streams> streams;
  std::unique_ptr<const planner> staging;
  std::unique_ptr<const any_fusion> fusion;
};

/// What an engine shares with its forks. The policies are erased, so that the rest of the engine is
/// compiled once for all of them.
class shared_state final : public page_supply {
 public:
  shared_state(driver_ptr opened, const options& given, std::unique_ptr<any_allocator> allocator,
               std::shared_ptr<pinned_store> pinner, strategies chosen)
      : device{std::move(opened)},
        sizes{given},
        policies{std::move(chosen)},
        streams{std::make_shared<stream_set>(device)},
        memory{std::make_shared<memory_manager>(
            device, std::move(allocator), streams,
            memory_rules{.forks = given.protect_forks ? fork_use::raw_addresses : fork_use::none,
                         .budget = given.device_budget})},
        pinned{std::move(pinner)},
        // With no helpers, a checked run depends on its seed alone.
        crew{given.threads, device->checker() != nullptr} {}

  std::shared_ptr<void> obtain(std::size_t bytes) override {
    return {pinned->allocate(bytes, pinned_use::staging),
            [store = pinned, bytes](void* data) { store->deallocate(data, bytes); }};
  }

  /// It is made on first use, so that other programs do not compile its cache.
  memory_manager& pinned_buffers() {
    const std::lock_guard lock{mutex_};
    if (!pinned_buffers_) {
      pinned_buffers_ = std::make_shared<memory_manager>(
          device, std::make_unique<pinned_cache>(pinned, sizes.pinned_cache), streams,
          memory_rules{.forks = sizes.protect_forks ? fork_use::any : fork_use::borrows,
                       .idle_limit = sizes.pinned_cache});
    }
    return *pinned_buffers_;
  }

  /// An area for a new engine alone: that of a fork which has gone, if there is one.
  std::unique_ptr<staging_area> take_area() {
    if (auto area = spare_areas.take()) return area;
    return std::make_unique<staging_area>(device, *this, sizes.pinned_budget);
  }

  /// Runs `take`, and if device memory is short, once more after idle scratch has made way.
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
  const strategies policies;
  const std::shared_ptr<stream_set> streams;
  const std::shared_ptr<memory_manager> memory;
  const std::shared_ptr<pinned_store> pinned;
  workers crew;
  traffic uploads;
  object_pool<staging_area> spare_areas;  ///< Unpinning one would wait for the whole device.
  object_pool<idle_scratch> scratch;

 private:
  std::mutex mutex_;
  std::shared_ptr<memory_manager> pinned_buffers_;
};

}  // namespace ferry::detail
