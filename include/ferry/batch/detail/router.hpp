#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/batch/detail/batch_plan.hpp>
#include <ferry/batch/detail/interval_tree.hpp>
#include <ferry/core/size.hpp>
#include <ferry/staging/detail/residence.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace ferry::detail {

// A kernel moves any run at nearly the link's speed, while the copy engine has a fixed cost for
// each run. From these sizes up, that cost is too small to matter.
inline constexpr std::size_t copy_engine_from_staged = 64 * kib;
inline constexpr std::size_t copy_engine_from_pinned = 128 * kib;
inline constexpr std::size_t own_fill_from = 64 * kib;

/// This many copies take no longer than one launch.
inline constexpr std::size_t copies_per_launch = 4;

/// The routes that a submit may use.
struct routing {
  direction way = direction::up;
  bool ordered = true;           ///< Runs may overlap, so they must keep their order.
  bool kernels = false;          ///< Small runs go by a kernel.
  bool only_kernels = false;     ///< Large ones too.
  bool kernels_in_place = true;  ///< A kernel may be given the caller's pinned memory.
  bool staging = true;           ///< Without it, each piece goes from where it is.
  bool other_device = false;     ///< Some of the device memory is on another device.
};

/// Gives each run a route.
///
/// A run is first cut into stretches, each of which is one operation: a fill, or the longest series
/// of pieces whose host memory is all pageable or all in one registration.
class router {
 public:
  router(const routing& rules, batch_plan& out) noexcept : rules_{rules}, out_{out} {
    out.clear();
    out.ordered = rules.ordered;
    out.other_device = rules.other_device;
  }

  /// The pieces of one run, by ascending device address.
  void add_run(std::span<const piece> pieces) {
    while (!pieces.empty()) {
      const piece& first = pieces.front();
      const std::byte* end = first.device + first.size;
      bool contiguous = true;
      std::size_t count = 1;
      for (; count < pieces.size() && joins(first, end, pieces[count]); ++count) {
        const piece& next = pieces[count];
        contiguous = contiguous && next.device == end &&
                     address_of(next.host) - address_of(first.host) ==
                         address_of(end) - address_of(first.device);
        end = std::max<const std::byte*>(end, next.device + next.size);
      }
      piece whole = first;
      whole.size = static_cast<std::size_t>(end - first.device);
      add_stretch(whole, contiguous ? std::span{&whole, 1} : pieces.first(count));
      pieces = pieces.subspan(count);
    }
  }

  /// A run of one piece.
  void add_run(const piece& only) { add_stretch(only, {&only, 1}); }

  /// Call it after the last run.
  void finish() noexcept { build_interval_tree(out_.parts, 0, out_.parts.size()); }

 private:
  static bool joins(const piece& first, const std::byte* end, const piece& next) noexcept {
    return first.period == 0 && next.period == 0 && next.registration == first.registration &&
           next.device <= end;
  }

  void add_stretch(const piece& whole, std::span<const piece> pieces) {
    if (whole.period != 0) {
      add_fill(whole);
    } else if (whole.registration != 0 && !worth_gathering(whole, pieces)) {
      for (const piece& each : pieces) add_pinned(each);
    } else if (!rules_.staging) {
      for (const piece& each : pieces) add_in_place(each, &route_stats::driver);
    } else if (by_kernel(whole.size, copy_engine_from_staged)) {
      for (const piece& each : pieces) add_segments(each);
      count_operation(out_.moved, &route_stats::kernel, whole.size);
    } else {
      add_staged(whole, pieces);
    }
  }

  [[nodiscard]] bool by_kernel(std::size_t size, std::size_t limit) const noexcept {
    return rules_.kernels && (size < limit || rules_.only_kernels);
  }

  /// One copy through staging beats a copy for each small pinned piece.
  [[nodiscard]] bool worth_gathering(const piece& whole,
                                     std::span<const piece> pieces) const noexcept {
    return pieces.size() > copies_per_launch && !rules_.kernels && rules_.staging &&
           whole.size / pieces.size() < 32 * kib;
  }

  void add_fill(const piece& fill) {
    if (rules_.kernels && fill.size < own_fill_from && fill.period <= max_pattern_bytes) {
      add_segments(fill);
    } else {
      out_.operations.push_back({fill, out_.staged_bytes});
    }
    count_operation(out_.filled, &route_stats::kernel, fill.size);
  }

  void add_pinned(const piece& pinned) {
    if (rules_.kernels_in_place && by_kernel(pinned.size, copy_engine_from_pinned)) {
      for (std::size_t done = 0; done < pinned.size; done += max_move_bytes) {
        out_.in_place.push_back({pinned.device + done, address_of(pinned.host + done),
                                 std::min<std::size_t>(max_move_bytes, pinned.size - done)});
      }
      out_.in_place_bytes += pinned.size;
      out_.borrows_in_place = true;
      count_operation(out_.moved, &route_stats::kernel, pinned.size);
    } else if (!rules_.ordered) {
      out_.add_bulk(ends_of(rules_.way, pinned.host, pinned.device), pinned.size);
    } else {
      add_in_place(pinned, &route_stats::direct);
    }
  }

  void add_in_place(const piece& each, route_counter route) {
    out_.operations.push_back({each, out_.staged_bytes});
    out_.borrows_in_place = true;
    count_operation(out_.moved, route, each.size);
  }

  void add_segments(const piece& each) {
    for (std::size_t done = 0; done < each.size; done += max_move_bytes) {
      const std::size_t size = std::min<std::size_t>(max_move_bytes, each.size - done);
      if (each.period == 0) {
        out_.segments.add(each.device + done, each.host + done, size);
      } else {
        out_.segments.add(each.device + done, each.host, size, each.period,
                          (each.phase + done) % each.period);
      }
    }
  }

  void add_staged(const piece& whole, std::span<const piece> pieces) {
    const std::size_t offset =
        round_up(out_.staged_bytes, whole.size < 4 * kib ? word_bytes : device_alignment);
    out_.operations.push_back({{whole.device, nullptr, whole.size, 0, 0, 0}, offset});
    for (const piece& each : pieces) {
      const std::size_t at = offset + static_cast<std::size_t>(each.device - whole.device);
      out_.staged_bytes = std::max(out_.staged_bytes, at + each.size);
      out_.parts.push_back({each.host, at, each.size, 0});
    }
    if (whole.registration != 0) out_.reads_pinned = true;
    count_operation(out_.moved, &route_stats::ring, whole.size);
  }

  routing rules_;
  batch_plan& out_;
};

}  // namespace ferry::detail
