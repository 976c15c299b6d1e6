#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/backend/detail/pattern.hpp>
#include <ferry/batch/detail/batch_plan.hpp>
#include <ferry/batch/detail/copy_list.hpp>
#include <ferry/batch/detail/interval_tree.hpp>
#include <ferry/staging/detail/cargo.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/detail/in_place.hpp>

#include <algorithm>
#include <cstddef>

namespace ferry::detail {

/// A batch_plan's operations, in their order. Its units are the staged bytes, in which each staged
/// run lies gathered; operations that take none go with the chunk that they stand in.
class copy_cargo final : public cargo {
 public:
  copy_cargo(driver& device, direction way, const batch_plan& plan) noexcept
      : driver_{device}, way_{way}, plan_{plan} {
    units = plan.staged_bytes;
    packs = way == direction::up;
    unpacks = !packs;
    if (plan.ordered) lanes_are = lane_use::forbidden;
    copy_ = one_way_copy(request());
  }

  [[nodiscard]] staging::request request() const noexcept { return {units, packs, unpacks, true}; }

  void pack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    for_each_part(part, first, count,
                  [&, this](std::byte* host, std::byte* staged, std::size_t size) {
                    copy_piece(copy_, host, staged, size);
                  });
  }

  void send(const chunk& part, lane on) override {
    const std::size_t end = part.first + part.count;
    for (; next_ < plan_.operations.size(); ++next_) {
      const auto& [whole, offset] = plan_.operations[next_];
      if (whole.host != nullptr) {
        send_unstaged(whole, on.stream);
        continue;
      }
      const std::size_t from = std::max(offset, part.first);
      const std::size_t to = std::min(offset + whole.size, end);
      if (from < to) {
        held_.add(ends_of(way_, part.slot + (from - part.first), whole.device + (from - offset)),
                  to - from);
        if (plan_.ordered || held_.full()) held_.flush(driver_, on.stream);
      }
      if (offset + whole.size > end) break;
    }
    held_.flush(driver_, on.stream);
  }

  void unpack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    for_each_part(part, first, count,
                  [&, this](std::byte* host, std::byte* staged, std::size_t size) {
                    copy_piece(copy_, staged, host, size);
                  });
  }

 private:
  template <class Visit>
  void for_each_part(const chunk& part, std::size_t first, std::size_t count,
                     Visit visit) const noexcept {
    for_each_overlapping(plan_.parts, first, first + count, [&](const staged_part& each) {
      const std::size_t from = std::max(each.offset, first);
      const std::size_t to = std::min(each.offset + each.size, first + count);
      visit(each.host + (from - each.offset), part.slot + (from - part.first), to - from);
    });
  }

  void send_unstaged(const piece& whole, stream_ref stream) {
    if (whole.period != 0) {
      queue_pattern(driver_, stream, whole.device, whole.size, {whole.host, whole.period},
                    whole.phase);
    } else {
      copy_in_place(driver_, stream, way_, whole.host, whole.device, whole.size,
                    whole.registration != 0 ? residence::pinned : residence::partly_pinned);
    }
  }

  driver& driver_;
  direction way_;
  const batch_plan& plan_;
  copy_routine copy_;
  copy_list held_;
  std::size_t next_ = 0;  ///< The first operation that is not wholly sent.
};

}  // namespace ferry::detail
