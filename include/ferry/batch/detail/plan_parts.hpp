#pragma once

#include <ferry/batch/detail/batch_plan.hpp>
#include <ferry/batch/detail/copy_part.hpp>
#include <ferry/batch/detail/kernel_parts.hpp>
#include <ferry/staging/transfer.hpp>

#include <algorithm>
#include <cstddef>
#include <type_traits>

namespace ferry::detail {

/// The steps of a planned batch, chunk by chunk.
///
/// Its staged bytes are three parts, end to end: the descriptors for a kernel that uses pinned
/// memory in place, the runs for the copy engine, and the segments for a kernel. A chunk may cover
/// more than one part. A unit is the size of a descriptor, so that no descriptor is cut.
class plan_parts {
 public:
  static constexpr std::size_t unit = sizeof(copy_descriptor);

  plan_parts() = default;
  plan_parts(direction way, const batch_plan& plan, std::size_t max_blocks,
             std::size_t threads) noexcept
      : way_{way},
        plan_{&plan},
        in_place_{way, max_blocks, plan, threads},
        segments_{way, max_blocks, plan, threads},
        copies_at_{round_up(in_place_.bytes(), device_alignment)},
        segments_at_{round_up(copies_at_ + plan.staged_bytes, unit)} {}

  /// Call it before any step.
  void copy_runs_with(copy_routine copy) noexcept { copies_ = {way_, *plan_, copy}; }

  /// Whether any of the batch's data goes through the slots, and not only descriptors.
  [[nodiscard]] bool stages_data() const noexcept {
    return plan_->staged_bytes + segments_.bytes() != 0;
  }
  [[nodiscard]] bool packs() const noexcept {
    return way_ == direction::up || plan_->uses_kernels();
  }
  [[nodiscard]] bool unpacks() const noexcept { return way_ == direction::down && stages_data(); }

  [[nodiscard]] std::size_t units() const noexcept {
    return divide_up(stages_data() ? segments_at_ + segments_.bytes() : in_place_.bytes(), unit);
  }
  [[nodiscard]] std::size_t extra_slot_bytes() const noexcept {
    return segments_.extra_slot_bytes();
  }

  [[nodiscard]] std::size_t pack(const staging::chunk& whole, std::size_t first,
                                 std::size_t count) const noexcept {
    std::size_t packed = 0;
    for_each_part(
        *this, whole, first, count,
        [&](const auto& part, const staging::chunk& own, std::size_t at, std::size_t bytes) {
          part.pack(own, at, bytes);
          packed += bytes;
        });
    return packed;
  }

  void unpack(const staging::chunk& whole, std::size_t first, std::size_t count) const noexcept {
    for_each_part(*this, whole, first, count,
                  [](const auto& part, auto... piece) { part.unpack(piece...); });
  }

  /// Queues the operations that take no slot, unless they must keep their place among staged ones.
  void queue_unstaged(driver& device, stream_ref stream, bool capturing) {
    queue_bulk(device, stream, *plan_, capturing);
    if (plan_->staged_bytes == 0) copies_.queue(device, {}, stream, capturing);
  }

  /// Call it once for each chunk, in order.
  void queue(driver& device, const staging::chunk& whole, stream_ref stream, bool capturing) {
    for_each_part(*this, whole, whole.first, whole.count,
                  [&]<class Part>(Part& part, const staging::chunk& own, std::size_t, std::size_t) {
                    if constexpr (std::is_same_v<Part, copy_part>) {
                      part.queue(device, own, stream, capturing);
                    } else {
                      part.queue(device, own, stream);
                    }
                  });
  }

 private:
  /// Calls `visit(part, chunk, first, count)` for each part that has some of these units. The
  /// arguments count the bytes of that part alone.
  template <class Self, class Visit>
  static void for_each_part(Self& self, const staging::chunk& whole, std::size_t first,
                            std::size_t count, Visit visit) {
    const auto visit_one = [&](auto& part, std::size_t at) {
      const auto clip = [&](std::size_t units) {
        return std::clamp(units * unit, at, at + part.bytes()) - at;
      };
      if (clip(first) == clip(first + count)) return;
      const std::size_t begin = clip(whole.first);
      visit(part,
            staging::chunk{whole.index, begin, clip(whole.first + whole.count) - begin,
                           whole.slot + (at + begin - whole.first * unit), whole.packed_bytes},
            clip(first), clip(first + count) - clip(first));
    };
    visit_one(self.in_place_, 0);
    visit_one(self.copies_, self.copies_at_);
    visit_one(self.segments_, self.segments_at_);
  }

  direction way_ = direction::up;
  const batch_plan* plan_ = nullptr;
  in_place_part in_place_;
  copy_part copies_;
  segment_part segments_;
  std::size_t copies_at_ = 0;
  std::size_t segments_at_ = 0;
};

}  // namespace ferry::detail
