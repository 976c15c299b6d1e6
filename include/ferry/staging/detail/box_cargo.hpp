#pragma once

#include <ferry/backend/detail/box_copy.hpp>
#include <ferry/memory/detail/box.hpp>
#include <ferry/staging/detail/cargo.hpp>
#include <ferry/staging/detail/in_place.hpp>
#include <ferry/staging/detail/row_copy.hpp>
#include <ferry/staging/policy.hpp>

#include <algorithm>
#include <cstddef>

namespace ferry::detail {

/// Pitched memory, going either way. Slots hold packed rows, so padding never crosses the link.
/// A unit is a row, or a byte where a row might not fit a slot.
class box_cargo final : public cargo {
 public:
  /// `pair` has the host's strides first.
  box_cargo(driver& device, direction way, std::byte* host, std::byte* remote, const box_pair& pair)
      : driver_{device},
        way_{way},
        host_{host},
        remote_{address_of(remote), pair.second},
        shape_{pair.shape},
        host_steps_{pair.first} {
    unit_bytes = shape_.row_bytes <= 16 * kib ? shape_.row_bytes : 1;
    units = shape_.bytes() / unit_bytes;
    packs = way == direction::up;
    unpacks = !packs;
    copy_ = one_way_copy(request());
    // A narrow row costs a thread a whole cache line.
    const std::size_t line = std::min<std::size_t>(host_steps_.pitch, 64);
    if (shape_.row_bytes < line) max_piece_bytes = max_piece_bytes / line * shape_.row_bytes;
    by_kernel_ = pair.second != packed_strides(shape_) && wants_kernel(shape_, narrow_below) &&
                 device.kernels_reach_pinned_memory();
  }

  [[nodiscard]] staging::request request() const noexcept {
    return {shape_.bytes(), packs, unpacks, true};
  }
  [[nodiscard]] bool by_kernel() const noexcept { return by_kernel_; }

  void pack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    pack_rows(shape_, host_, host_steps_, first * unit_bytes, count * unit_bytes,
              part.slot + (first - part.first) * unit_bytes, copy_);
  }

  void send(const chunk& part, lane on) override {
    const std::size_t first = part.first * unit_bytes;
    const std::size_t count = part.count * unit_bytes;
    const box_side slot{address_of(part.slot) - first, packed_strides(shape_)};
    if (remote_.steps == slot.steps) {
      copy_across(driver_, on.stream, way_, part.slot, remote_.at(shape_, {0, first, 0, 0}), count);
    } else {
      copy_box(driver_, on.stream, by_kernel_, shape_, packs ? slot : remote_,
               packs ? remote_ : slot, first, count);
    }
  }

  void unpack(const chunk& part, std::size_t first, std::size_t count) const noexcept override {
    unpack_rows(shape_, host_, host_steps_, first * unit_bytes, count * unit_bytes,
                part.slot + (first - part.first) * unit_bytes, copy_);
  }

 private:
  static constexpr std::size_t narrow_below = 512;

  driver& driver_;
  direction way_;
  std::byte* host_;
  box_side remote_;
  box shape_;
  strides host_steps_;
  copy_routine copy_;
  bool by_kernel_;
};

}  // namespace ferry::detail
