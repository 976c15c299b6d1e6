#pragma once

#include <ferry/backend/detail/kernel_abi.hpp>
#include <ferry/batch/detail/entry_list.hpp>
#include <ferry/core/size.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ferry::detail {

/// A piece that a kernel moves through staging.
struct segment {
  std::byte* device;
  std::byte* host;
  std::size_t offset;  ///< The slot bytes that all earlier segments take, with their descriptors.
  std::uint16_t size;
  std::uint16_t period;
  std::uint16_t phase;
};

/// A payload lies as far past a word's start as its device side does, so that whole words can move.
inline std::size_t padding_of(const segment& each) noexcept {
  return address_of(each.device) % word_bytes;
}

/// Segments in the order that they lie in staging. They are added one by one, or else are a batch's
/// own entries, each with the room of the largest.
class segment_list {
 public:
  void clear() noexcept {
    added_.clear();
    recorded_ = {};
    bytes_ = 0;
  }

  void make_room(std::size_t more) { added_.make_room(more); }

  /// `size` is at most `max_move_bytes`. With a `period`, `host` is a pattern to repeat.
  void add(std::byte* device, std::byte* host, std::size_t size, std::size_t period = 0,
           std::size_t phase = 0) {
    const segment& next =
        added_.emplace_back(device, host, bytes_, static_cast<std::uint16_t>(size),
                            static_cast<std::uint16_t>(period), static_cast<std::uint16_t>(phase));
    bytes_ += slot_bytes_for(padding_of(next) + (period != 0 ? period : size));
  }

  /// Whether `refer_to` suits the batch: its entries are of one kind, and of about one size, so
  /// that little room is wasted.
  [[nodiscard]] static bool can_refer_to(const entry_list& batch) noexcept {
    const std::span<const entry_group> groups = batch.groups();
    return batch.entries().size() * batch.largest() <= batch.bytes() + batch.bytes() / 4 &&
           std::all_of(groups.begin(), groups.end(),
                       [&](const entry_group& group) { return group.kind == groups.front().kind; });
  }

  /// Uses the batch's entries as the segments, without copying them. The list must be empty, and
  /// the batch must stay as it is. No entry may be a fill, or need more than `padding` bytes of
  /// padding.
  void refer_to(const entry_list& batch, std::size_t padding) noexcept {
    recorded_ = batch.entries();
    host_base_ = address_of(batch.host_of(recorded_.front(), batch.groups().front())) -
                 recorded_.front().host;
    even_step_ = slot_bytes_for(padding + batch.largest());
    bytes_ = recorded_.size() * even_step_;
  }

  [[nodiscard]] std::size_t size() const noexcept { return added_.size() + recorded_.size(); }
  [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

  [[nodiscard]] segment operator[](std::size_t index) const noexcept {
    if (recorded_.empty()) return added_[index];
    const entry& each = recorded_[index];
    return {each.device,
            pointer_to(host_base_ + each.host),
            index * even_step_,
            static_cast<std::uint16_t>(each.size),
            0,
            0};
  }

  /// The slot bytes that a segment has for its payload.
  [[nodiscard]] std::size_t room_of(const segment& each) const noexcept {
    return (recorded_.empty()
                ? slot_bytes_for(padding_of(each) + (each.period != 0 ? each.period : each.size))
                : even_step_) -
           sizeof(copy_descriptor);
  }

  /// The first segment whose offset is at least `offset`.
  [[nodiscard]] std::size_t index_at(std::size_t offset) const noexcept {
    if (!recorded_.empty()) return divide_up(offset, even_step_);
    const segment* const at = std::partition_point(
        added_.begin(), added_.end(), [&](const segment& each) { return each.offset < offset; });
    return static_cast<std::size_t>(at - added_.begin());
  }

 private:
  static constexpr std::size_t slot_bytes_for(std::size_t padded_bytes) noexcept {
    return sizeof(copy_descriptor) + round_up(padded_bytes, word_bytes);
  }

  scratch_vector<segment> added_;
  std::span<const entry> recorded_;
  std::uintptr_t host_base_ = 0;
  std::size_t even_step_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace ferry::detail
