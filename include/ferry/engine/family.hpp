#pragma once

#include <ferry/allocator/any_allocator.hpp>
#include <ferry/allocator/heap.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/batch/batch_planner.hpp>
#include <ferry/core/options.hpp>
#include <ferry/core/shelf.hpp>
#include <ferry/fusion/packed.hpp>
#include <ferry/pinned/store.hpp>
#include <ferry/staging/stager.hpp>
#include <ferry/staging/staging_area.hpp>
#include <ferry/staging/workers.hpp>
#include <ferry/streams/lanes.hpp>

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace ferry::detail {

/// Device memory that is kept only because a later call may want it.
struct idle_scratch {
  virtual ~idle_scratch() = default;
};

/// What an engine shares with its forks. The policies answer through the bases, so that the rest of
/// the engine is compiled once for all of them.
class family : public spread, public planner, public fuser, public page_supply {
 public:
  family(driver_ptr opened, const options& given, std::unique_ptr<any_allocator> allocator,
         std::shared_ptr<pinned_store> pinner)
      : device{std::move(opened)},
        sizes{given},
        memory{std::make_shared<heap>(device, std::move(allocator),
                                      heap_limits{.budget = given.device_budget})},
        pinned{std::move(pinner)},
        pinned_buffers{std::make_shared<heap>(
            device, std::make_unique<pinned_cache>(pinned, given.pinned_cache),
            heap_limits{.retired = given.pinned_cache})},
        // With no helpers, a checked run depends on its seed alone.
        crew{device->watcher() != nullptr ? 1 : std::size_t{given.threads}} {}

  virtual ~family() = default;

  /// Whether the policy is `fusion::packed`, whose answer for a disjoint batch is known unasked.
  [[nodiscard]] virtual bool fusion_is_packed() const noexcept = 0;

  std::shared_ptr<void> obtain(std::size_t bytes) override {
    return {pinned->allocate(bytes),
            [store = pinned, bytes](void* data) { store->deallocate(data, bytes); }};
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
  const std::shared_ptr<heap> memory;
  const std::shared_ptr<pinned_store> pinned;
  const std::shared_ptr<heap> pinned_buffers;
  workers crew;
  shelf<staging_area> spare_areas;  ///< Unpinning one would wait for the whole device.
  shelf<idle_scratch> scratch;
};

template <streams_policy Streams, staging_policy Staging, fusion_policy Fusion>
class family_with final : public family {
 public:
  family_with(driver_ptr opened, const options& given, std::unique_ptr<any_allocator> allocator,
              std::shared_ptr<pinned_store> pinner, Streams streams, Staging staging, Fusion fusion)
      : family{std::move(opened), given, std::move(allocator), std::move(pinner)},
        streams_{std::move(streams)},
        staging_{std::move(staging)},
        fusion_{std::move(fusion)} {}

  [[nodiscard]] std::size_t stream_count() const override { return streams_.count(); }
  [[nodiscard]] std::size_t stream_for(std::size_t chunk) const override {
    return streams_.stream_for(chunk);
  }
  [[nodiscard]] staging::plan plan_for(staging::request transfer) const override {
    return staging_.plan_for(transfer);
  }

  void fuse(fusion::request batch, fusion::runs& out) const override { fusion_.fuse(batch, out); }
  [[nodiscard]] bool fusion_is_packed() const noexcept override {
    return std::is_same_v<Fusion, fusion::packed>;
  }

 private:
  Streams streams_;
  Staging staging_;
  Fusion fusion_;
};

}  // namespace ferry::detail
