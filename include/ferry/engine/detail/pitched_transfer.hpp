#pragma once

#include <ferry/backend/detail/box_copy.hpp>
#include <ferry/engine/detail/flat_transfer.hpp>
#include <ferry/engine/detail/on_device.hpp>
#include <ferry/staging/detail/row_copy.hpp>

#include <algorithm>
#include <cstddef>

namespace ferry::detail {

/// Pitched memory, in either direction. Slots hold packed rows, so padding never crosses the link.
/// A unit is a row, or a byte where a row might not fit a slot.
template <class Lazy = void>
class pitched_transfer final : public engine_transfer {
 public:
  /// `pair` has the host's strides first.
  pitched_transfer(engine_state& owner, const pitched_operands& what, const box_pair& pair) noexcept
      : engine_transfer{owner},
        what_{what},
        shape_{pair.shape},
        host_{address_of(what.host.reach.data), pair.first},
        remote_{address_of(what.remote.reach.data), pair.second} {
    const std::size_t unit_bytes = shape_.row_bytes <= 16 * kib ? shape_.row_bytes : 1;
    hints.fresh_pages = what.untouched_host;
    describe(what.way, shape_.bytes() / unit_bytes, unit_bytes);
    copy_ = one_way_copy();
    // A narrow row costs a thread a whole cache line.
    const std::size_t line = std::min<std::size_t>(host_.steps.pitch, 64);
    if (shape_.row_bytes < line)
      hints.max_piece_bytes = hints.max_piece_bytes / line * shape_.row_bytes;
  }

  void validate() override {
    where_ = residence_of(engine.device, what_.host.reach);
    track_kernel_use(engine, what_.remote.reach);
    pageable = needs_staging(where_);
    staged = !engine.capturing() && (where_ != residence::pinned || (!async && has_tiny_rows()));
    if (!staged) return;
    reads_pinned = !async && up() && may_be_written(engine, what_.host.reach, where_);
    by_kernel_ = remote_.steps != packed_strides(shape_) &&
                 wants_kernel(shape_, narrow_when_staged) &&
                 engine.device.kernels_reach_pinned_memory();
    // Threads gather tiny rows only as fast as the host's memory allows, so the device reads the
    // last fifth of them in place meanwhile.
    if (where_ == residence::pinned && up() && kernels_reach_host()) {
      edit_traits().units -= traits().units / 5;
      waits_at_end = true;
    }
  }

  void observe(host_use use) const noexcept override {
    for (std::size_t row = 0; row < shape_.all_rows(); ++row)
      observe_range(engine, use, what_.way, host_.at(shape_, {row, 0, 0, 0}), shape_.row_bytes);
  }

  std::size_t pack(const staging::chunk& part, std::size_t first,
                   std::size_t count) noexcept override {
    const std::size_t each = traits().unit_bytes;
    pack_rows(shape_, what_.host.reach.data, host_.steps, first * each, count * each,
              part.slot + (first - part.first) * each, copy_);
    return count * each;
  }

  void unpack(const staging::chunk& part, std::size_t first, std::size_t count) noexcept override {
    const std::size_t each = traits().unit_bytes;
    unpack_rows(shape_, what_.host.reach.data, host_.steps, first * each, count * each,
                part.slot + (first - part.first) * each, copy_);
  }

  void queue_unstaged() override {
    waits_at_end = true;
    by_kernel_ = where_ == residence::pinned && wants_kernel(shape_, narrow_in_place) &&
                 kernels_reach_host();
    const host_bytes& host = what_.host.reach;
    if (what_.untouched_host && engine.device.dry()) return;
    const driver_copy_scope scope{host.data, pageable ? host.size : 0};
    if (where_ == residence::pinned ||
        (where_ == residence::pageable &&
         !engine.device.locate(host.data + host.size - 1).in_place())) {
      copy_box(engine.device, engine.stream, by_kernel_, shape_, up() ? host_ : remote_,
               up() ? remote_ : host_, 0, shape_.bytes());
      return;
    }
    // One copy may not cross the end of a registration.
    for (std::size_t row = 0; row < shape_.all_rows(); ++row) {
      const slab one{row, 0, shape_.row_bytes, 1};
      copy_in_place(engine.device, engine.stream, what_.way, host_.at(shape_, one),
                    remote_.at(shape_, one), one.width, residence::partly_pinned);
    }
  }

  void count() override {
    const bool kernel = by_kernel_ && !(async && via == staging::method::callback);
    count_request(counts_for(what_.way), kernel || split_ ? &route_stats::kernel : route(),
                  shape_.bytes());
  }

 private:
  [[nodiscard]] bool up() const noexcept { return what_.way == direction::up; }

  /// Each of many tiny host rows would be a transaction of its own on the link.
  [[nodiscard]] bool has_tiny_rows() const noexcept {
    return shape_.row_bytes < 32 && host_.steps.pitch != shape_.row_bytes &&
           shape_.all_rows() >= 64 * kib;
  }

  /// The host memory must lie within one registration.
  [[nodiscard]] bool kernels_reach_host() const {
    return engine.device.locate(what_.host.reach.data).same_address &&
           engine.device.kernels_reach_pinned_memory();
  }

  void on_begin(std::size_t) override {
    const std::size_t in_slots = traits().units * traits().unit_bytes;
    split_ = in_slots != shape_.bytes();
    if (!split_) return;
    copy_box_by_kernel(engine.device, engine.stream, shape_, host_, remote_, in_slots,
                       shape_.bytes() - in_slots);
  }

  void on_queue(const staging::chunk& part, const streams::chunk_streams& on) override {
    const std::size_t first = part.first * traits().unit_bytes;
    const std::size_t count = part.count * traits().unit_bytes;
    const box_side slot{address_of(part.slot) - first, packed_strides(shape_)};
    if (remote_.steps == slot.steps) {
      copy_across(engine.device, on.stream, what_.way, part.slot,
                  remote_.at(shape_, {0, first, 0, 0}), count);
    } else {
      copy_box(engine.device, on.stream, by_kernel_, shape_, up() ? slot : remote_,
               up() ? remote_ : slot, first, count);
    }
  }

  pitched_operands what_;
  box shape_;
  box_side host_;
  box_side remote_;
  residence where_ = residence::pageable;
  copy_routine copy_;
  bool by_kernel_ = false;
  bool split_ = false;  ///< A kernel reads the rows that are past the last unit.
};

inline std::size_t bytes_in(const pitched_operands& what) noexcept {
  return what.host.shape.bytes();
}

/// Memory that is packed on both sides makes a flat transfer.
template <class Execute>
auto with_transfer(engine_state& engine, const pitched_operands& what, Execute execute) {
  const box_pair pair = simplified({what.host.shape, what.host.steps, what.remote.steps});
  if (!pair.flat()) return execute(pitched_transfer<>{engine, what, pair});
  return execute(
      flat_transfer{engine, {what.way, what.host.reach, what.remote.reach, what.untouched_host}});
}

}  // namespace ferry::detail
