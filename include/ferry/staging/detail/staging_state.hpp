#pragma once

#include <ferry/backend/any_device.hpp>
#include <ferry/core/options.hpp>
#include <ferry/core/stats.hpp>
#include <ferry/executor/detail/any_executor.hpp>
#include <ferry/staging/detail/call_monitor.hpp>
#include <ferry/staging/detail/chunk_layout.hpp>
#include <ferry/staging/detail/staging_area.hpp>
#include <ferry/streams/detail/stream_pool.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>

namespace ferry::detail {

/// Reports a staging strategy that broke its contract with the engine.
[[noreturn]] inline void refuse_strategy(const char* fault) {
  fail(errc::invalid_argument, "the staging strategy ", fault);
}

/// Pageable uploads up to this size are embedded in the command stream, and need no copy engine.
inline constexpr std::size_t max_embedded_upload = 64 * kib;

/// The most chunks that the ring has in flight.
inline constexpr std::size_t max_ring_depth = 32;

/// The slots that one transfer goes through. It has none if `area` is null.
struct slot_assignment {
  staging_area* area = nullptr;
  slot_ring ring;
  chunk_layout layout;
};

/// The two ends of a transfer whose bytes cross the link as they are.
struct flat_ends {
  staging::host_end host;
  std::byte* device;
  /// If there are any, these ranges take the bytes in turn, in place of `device`.
  std::span<const std::span<std::byte>> ranges{};  // NOLINT(readability-redundant-member-init)
};

/// What a strategy may move with no slots, and what it has done about that.
struct in_place_route {
  /// The device memory of the next bytes, or of as many of them as are contiguous there.
  std::span<std::byte> next_on_device(const flat_ends& own, std::size_t bytes) noexcept {
    if (own.ranges.empty()) return {own.device + queued_bytes, bytes};
    while (queued_bytes - range_begin == own.ranges[range].size())
      range_begin += own.ranges[range++].size();
    const std::span<std::byte> rest = own.ranges[range].subspan(queued_bytes - range_begin);
    return rest.first(std::min(bytes, rest.size()));
  }

  const staging::transfer* work = nullptr;
  std::optional<flat_ends> ends = std::nullopt;
  std::size_t queued_bytes = 0;
  bool queued = false;  ///< A copy that failed may have been queued in part.
  bool finished = false;
  std::size_t range = 0;
  std::size_t range_begin = 0;  ///< The bytes of the ranges before `range`.
};

/// One engine's staging memory, streams and executor. Strategies reach them through
/// `staging::resources`.
class staging_state {
 public:
  /// `long_uploader` is shared with the forks. See `behind_a_long_upload`.
  staging_state(const driver_ptr& opened, const options& given, any_executor& helpers,
                staging_area& pinned, stream_pool& side_streams, stats& counts,
                std::atomic<const void*>& long_uploader)
      : device{opened},
        sizes{given},
        executor{helpers},
        streams{side_streams},
        pinned_{pinned},
        pageable_{opened, nullptr, max_bytes},
        stats_{counts},
        long_uploader_{long_uploader} {}

  /// The size of a chunk, by the plan and the options.
  [[nodiscard]] std::size_t chunk_bytes(const staging::plan& plan,
                                        const transfer_hints& hints) const {
    if (sizes.chunk_bytes != 0) return sizes.chunk_bytes;
    if (plan.chunk_bytes == 0)
      fail(errc::invalid_argument, "the staging policy planned empty chunks");
    return std::min(plan.chunk_bytes, hints.max_chunk_bytes);
  }

  /// Halves the chunk until there are two pinned slots for it, or one if it is the only chunk.
  slot_assignment find_pinned_slots(const staging::transfer_traits& work,
                                    const transfer_hints& hints, const staging::plan& plan) {
    const std::size_t budget = sizes.pinned_budget;
    bool may_grow = true;
    for (std::size_t bytes = std::min(chunk_bytes(plan, hints), budget / 4); bytes != 0;
         bytes /= 2) {
      const chunk_layout layout{work, hints, bytes};
      const std::size_t slots =
          std::clamp<std::size_t>(std::min(plan.staging_bytes, budget) / layout.slot_bytes, 2,
                                  work.completes ? max_ring_depth : max_bytes);
      // It pins room for the next few calls of this size too, so that they need not wait.
      if (may_grow && !pinned_.grow(layout.slot_bytes, std::min(slots, 4 * layout.chunks))) {
        ++stats_.pin_failures;
        may_grow = false;
      }
      const slot_ring ring = pinned_.ring_of(layout.slot_bytes, slots);
      if (ring.count >= std::min<std::size_t>(2, layout.chunks)) return {&pinned_, ring, layout};
    }
    return {};
  }

  slot_assignment find_pageable_slots(const chunk_layout& layout, std::size_t slots) {
    const bool grown = pageable_.grow(layout.slot_bytes, std::min(slots, layout.chunks));
    const slot_ring ring = pageable_.ring_of(layout.slot_bytes, slots);
    if (!grown || ring.count < std::min<std::size_t>(2, layout.chunks))
      fail(errc::out_of_memory, "no host memory for a chunk of ", layout.slot_bytes, " bytes");
    return {&pageable_, ring, layout};
  }

  /// Pins what a plan will need.
  void warm_up(const staging::plan& plan) {
    const std::size_t bytes = std::min<std::size_t>(plan.staging_bytes, sizes.pinned_budget);
    if (plan.via == staging::method::driver || bytes == 0) return;
    if (!pinned_.grow(min_pinned_budget, bytes / min_pinned_budget)) ++stats_.pin_failures;
  }

  void note_long_upload() noexcept { long_uploader_.store(this, std::memory_order_relaxed); }

  /// Whether a fork has begun a long upload, and has not waited since. The copy engine serves one
  /// stream for as long as that stream has work, so this engine's uploads would queue behind it.
  [[nodiscard]] bool behind_a_long_upload() const noexcept {
    const void* const uploader = long_uploader_.load(std::memory_order_relaxed);
    return uploader != nullptr && uploader != this;
  }

  /// All work that the engine has queued is done.
  void note_idle() noexcept {
    pinned_.end_leases();
    pageable_.end_leases();
    if (long_uploader_.load(std::memory_order_relaxed) == this)
      long_uploader_.store(nullptr, std::memory_order_relaxed);
  }

  [[nodiscard]] bool in_use() const noexcept { return pinned_.on_lease() || pageable_.on_lease(); }

  /// Gives back all slots. No work may be queued.
  void trim() noexcept {
    pinned_.clear();
    pageable_.clear();
  }

  const backend::any_device device;
  const bool coherent = driver_of(device)->properties().coherent;
  const options& sizes;
  any_executor& executor;
  stream_pool& streams;
  bool waited = false;                       ///< The current call has waited for the device.
  std::atomic<std::size_t> user_threads{0};  ///< See `task::user_threads`.
  std::shared_ptr<call_monitor> monitor;     ///< It is null unless a task runs on the engine.

 private:
  staging_area& pinned_;
  staging_area pageable_;
  stats& stats_;
  std::atomic<const void*>& long_uploader_;
};

}  // namespace ferry::detail
