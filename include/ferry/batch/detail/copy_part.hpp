#pragma once

#include <ferry/backend/detail/pattern.hpp>
#include <ferry/batch/detail/batch_plan.hpp>
#include <ferry/batch/detail/interval_tree.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/detail/residence.hpp>
#include <ferry/staging/transfer.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace ferry::detail {

/// Queues a plan's pinned runs that keep no order. The driver's batch call cannot be captured.
inline void queue_bulk(driver& device, stream_ref stream, const batch_plan& plan, bool capturing) {
  if (capturing) {
    for (std::size_t i = 0; i < plan.bulk_sizes.size(); ++i)
      device.copy(stream, plan.bulk_from[i], plan.bulk_to[i], plan.bulk_sizes[i]);
  } else if (!plan.bulk_sizes.empty()) {
    device.copy_all(stream, plan.bulk_from, plan.bulk_to, plan.bulk_sizes);
  }
}

/// The part of a batch that the copy engine moves: a plan's operations, in their order. Its bytes
/// are the staged runs, each gathered. An operation with no staged bytes is queued with the chunk
/// that its place falls in.
class copy_part {
 public:
  copy_part() = default;
  copy_part(direction way, const batch_plan& plan, copy_routine copy) noexcept
      : way_{way}, plan_{&plan}, copy_{copy} {}

  [[nodiscard]] std::size_t bytes() const noexcept { return plan_->staged_bytes; }

  void pack(const staging::chunk& part, std::size_t first, std::size_t count) const noexcept {
    if (way_ == direction::up) copy_on_host(part, first, count);
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) const noexcept {
    copy_on_host(part, first, count);
  }

  void queue(driver& device, const staging::chunk& part, stream_ref stream, bool capturing) {
    // The driver takes copies that need no order several times cheaper together.
    constexpr std::size_t capacity = 16;
    std::array<const void*, capacity> sources;
    std::array<void*, capacity> targets;
    std::array<std::size_t, capacity> sizes;
    std::size_t held = 0;
    const auto flush = [&] {
      if (const std::size_t count = std::exchange(held, 0); count != 0)
        device.copy_all(stream, {sources.data(), count}, {targets.data(), count},
                        {sizes.data(), count});
    };
    const std::size_t end = part.first + part.count;
    for (; next_ < plan_->operations.size(); ++next_) {
      const auto& [whole, offset] = plan_->operations[next_];
      if (whole.host != nullptr) {
        queue_unstaged(device, whole, stream);
        continue;
      }
      const std::size_t from = std::max(offset, part.first);
      const std::size_t to = std::min(offset + whole.size, end);
      if (from < to) {
        const copy_ends ends =
            ends_of(way_, part.slot + (from - part.first), whole.device + (from - offset));
        sources[held] = ends.from;
        targets[held] = ends.to;
        sizes[held++] = to - from;
        if (plan_->ordered || capturing || held == capacity) flush();
      }
      if (offset + whole.size > end) break;
    }
    flush();
  }

 private:
  void copy_on_host(const staging::chunk& part, std::size_t first,
                    std::size_t count) const noexcept {
    for_each_overlapping(plan_->parts, first, first + count, [&, this](const staged_part& each) {
      const std::size_t from = std::max(each.offset, first);
      const std::size_t to = std::min(each.offset + each.size, first + count);
      const copy_ends ends =
          ends_of(way_, each.host + (from - each.offset), part.slot + (from - part.first));
      copy_piece(copy_, ends.from, ends.to, to - from);
    });
  }

  void queue_unstaged(driver& device, const piece& whole, stream_ref stream) const {
    if (whole.period != 0) {
      queue_pattern(device, stream, whole.device, whole.size, {whole.host, whole.period},
                    whole.phase);
    } else {
      copy_in_place(device, stream, way_, whole.host, whole.device, whole.size,
                    whole.registration != 0 ? residence::pinned : residence::partly_pinned);
    }
  }

  direction way_ = direction::up;
  const batch_plan* plan_ = nullptr;
  copy_routine copy_ = nullptr;
  std::size_t next_ = 0;  ///< The first operation that is not wholly queued.
};

}  // namespace ferry::detail
