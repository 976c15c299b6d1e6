#pragma once

#include "arena.hpp"

#include <ferry/blocks.hpp>
#include <ferry/ferry.hpp>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

namespace bench {

/// A swap of 128 MiB between two pools of 1 GiB, each of 64 planes, with shuffled ids.
struct paged_cache {
  static constexpr std::size_t planes = 64;
  static constexpr std::size_t plane_bytes = gib / planes;
  static constexpr std::size_t bytes = 128 * mib;

  paged_cache(ferry::engine& engine, way to, std::size_t block_bytes, std::span<std::byte> all)
      : gpu{engine}, direction{to}, block{block_bytes}, host{all} {
    gpu.synchronize();
  }

  /// Queues the swap.
  [[nodiscard]] ferry::pending queue(const auto& on_host, const auto& on_device) const {
    return direction == way::up
               ? gpu.upload_async(spill.select(on_host), cache.select(on_device))
               : gpu.download_async(cache.select(on_device), spill.select(on_host));
  }
  [[nodiscard]] ferry::pending queue() const {
    return queue(host_ids_on_device, device_ids_on_device);
  }

  /// Calls `visit(host block, device block)` for each block of the swap.
  void for_each_block(auto visit) const {
    for (std::size_t first = 0; first < gib; first += plane_bytes) {
      for (std::size_t i = 0; i < host_ids.size(); ++i) {
        visit(
            host.subspan(first + static_cast<std::size_t>(host_ids[i]) * block, block),
            memory.device.subspan(first + static_cast<std::size_t>(device_ids[i]) * block, block));
      }
    }
  }

  /// `work` must return when the swap is done.
  void check(const auto& work) const {
    for_each_block([](std::span<std::byte> near, auto) { arena::scramble(near); });
    work();
    static const ferry::pinned_buffer<std::byte> all = gpu.allocate_pinned<std::byte>(gib);
    auto* const seen = const_cast<std::byte*>(all.data());
    memory.copy(seen, memory.device.data(), gib);
    for_each_block([&](std::span<std::byte> near, ferry::device_span<std::byte> far) {
      require(std::memcmp(near.data(), seen + (far.data() - memory.device.data()), block) == 0);
    });
  }

  arena& memory = arena::get();
  ferry::engine& gpu;
  way direction;
  std::size_t block;
  std::span<std::byte> host;
  std::vector<int> host_ids = shuffled(1);
  std::vector<int> device_ids = shuffled(2);
  ferry::device_buffer<int> host_ids_on_device = gpu.to_device(host_ids);
  ferry::device_buffer<int> device_ids_on_device = gpu.to_device(device_ids);
  ferry::host_block_pool<std::byte> spill = pool_in(host);
  ferry::device_block_pool<std::byte> cache = pool_in(memory.device);

 private:
  [[nodiscard]] std::vector<int> shuffled(unsigned seed) const {
    std::vector<int> ids(plane_bytes / block);
    std::iota(ids.begin(), ids.end(), 0);
    std::shuffle(ids.begin(), ids.end(), std::minstd_rand{seed});
    ids.resize(bytes / planes / block);
    return ids;
  }

  template <class View>
  [[nodiscard]] ferry::detail::block_pool<View> pool_in(View all) const {
    std::vector<View> views;
    views.reserve(planes);
    for (std::size_t i = 0; i < planes; ++i)
      views.push_back(all.subspan(i * plane_bytes, plane_bytes));
    return ferry::blocks(gpu, views, {.length = block});
  }
};

}  // namespace bench
