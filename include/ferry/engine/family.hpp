#pragma once

#include <ferry/allocator/any_allocator.hpp>
#include <ferry/allocator/heap.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/batch/batch_planner.hpp>
#include <ferry/core/options.hpp>
#include <ferry/fusion/packed.hpp>
#include <ferry/pinned/store.hpp>
#include <ferry/staging/stager.hpp>
#include <ferry/staging/staging_area.hpp>
#include <ferry/staging/workers.hpp>
#include <ferry/streams/lanes.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <type_traits>
#include <utility>
#include <vector>

namespace ferry::detail {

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
        crew{given.threads} {}

  virtual ~family() = default;

  /// Whether the policy is `fusion::packed`, whose answer for a disjoint batch is known unasked.
  [[nodiscard]] virtual bool fusion_is_packed() const noexcept = 0;

  std::shared_ptr<void> obtain(std::size_t bytes) override {
    return {pinned->allocate(bytes),
            [store = pinned, bytes](void* data) { store->deallocate(data, bytes); }};
  }

  /// An area for a new engine alone: that of a fork which has gone, if there is one.
  std::unique_ptr<staging_area> take_area() {
    const std::lock_guard lock{mutex_};
    if (spare_areas_.empty()) {
      return std::make_unique<staging_area>(device, *this, sizes.pinned_budget);
    }
    auto area = std::move(spare_areas_.back());
    spare_areas_.pop_back();
    return area;
  }

  /// Keeps an idle area, because unpinning it would wait for the whole device.
  void keep_area(std::unique_ptr<staging_area> area) {
    const std::lock_guard lock{mutex_};
    spare_areas_.push_back(std::move(area));
  }

  void drop_spare_areas() {
    std::vector<std::unique_ptr<staging_area>> dropped;
    const std::lock_guard lock{mutex_};
    dropped.swap(spare_areas_);
  }

  const driver_ptr device;
  const options sizes;
  const std::shared_ptr<heap> memory;
  const std::shared_ptr<pinned_store> pinned;
  const std::shared_ptr<heap> pinned_buffers;
  workers crew;

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<staging_area>> spare_areas_;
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
