#pragma once

#include <ferry/staging/transfer.hpp>
#include <ferry/strided/detail/tensor_part.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace ferry::detail {

/// The parts of one transfer, as they lie end to end in its staged bytes.
///
/// A granule (see `tensor_part::granule`) belongs wholly to the chunk that its first byte falls in,
/// and so may reach past that chunk. With one part a unit is a granule, so no granule does.
class staged_parts {
 public:
  /// `parts` is not empty.
  explicit staged_parts(std::vector<tensor_part> parts) : parts_{std::move(parts)} {
    offsets_.reserve(parts_.size());
    for (const tensor_part& part : parts_) {
      const std::size_t bytes = part.size * part.link_bytes;
      // The copy engine is fastest from whole lines, and an element needs its own alignment.
      const std::size_t alignment = device_alignment | (bytes < 64 * kib ? part.link_bytes : 0);
      offsets_.push_back(round_up(bytes_, std::size_t{1} << std::countr_zero(alignment)));
      bytes_ = offsets_.back() + bytes;
      largest_granule_ = std::max(largest_granule_, part.granule() * part.link_bytes);
    }
  }

  [[nodiscard]] std::span<const tensor_part> all() const noexcept { return parts_; }
  [[nodiscard]] bool single() const noexcept { return parts_.size() == 1; }

  [[nodiscard]] std::size_t unit_bytes() const noexcept {
    return single() ? largest_granule_ : device_alignment;
  }
  [[nodiscard]] std::size_t units() const noexcept { return divide_up(bytes_, unit_bytes()); }
  [[nodiscard]] std::size_t extra_slot_bytes() const noexcept {
    return single() ? 0 : largest_granule_;
  }

  /// Visits the elements of each part whose granules start in these units of a chunk.
  template <class Visit>
  void for_each_range(const staging::chunk& whole, std::size_t first, std::size_t count,
                      Visit visit) const {
    const std::size_t unit = unit_bytes();
    const auto next = std::ranges::upper_bound(offsets_, first * unit) - offsets_.begin();
    for (auto i = static_cast<std::size_t>(next - 1);
         i < parts_.size() && offsets_[i] < (first + count) * unit; ++i) {
      const tensor_part& part = parts_[i];
      const std::size_t granule = part.granule();
      const auto before = [&, this](std::size_t units) {
        const std::size_t bytes = std::max(units * unit, offsets_[i]) - offsets_[i];
        return std::min(part.size, divide_up(bytes, granule * part.link_bytes) * granule);
      };
      const std::size_t begin = before(first);
      const std::size_t in_slot = offsets_[i] + begin * part.link_bytes - whole.first * unit;
      if (const std::size_t end = before(first + count); begin != end)
        visit(part, link_range{begin, end - begin, whole.slot + in_slot});
    }
  }

  /// If the parts are one range of a file whose bytes go up as they are: their device memory.
  [[nodiscard]] std::vector<std::span<std::byte>> targets_of_one_file_range() const {
    std::vector<std::span<std::byte>> targets;
    std::optional<std::size_t> next = parts_.front().host.file_offset(0);
    for (const tensor_part& part : parts_) {
      std::byte* const remote = part.flat_place(0);  // NOLINT(misc-const-correctness)
      if (!next || !part.what.up() || remote == nullptr || part.host.file_offset(0) != next)
        return {};
      targets.emplace_back(remote, part.size * part.link_bytes);
      next = part.host.file_offset(part.size);
    }
    return targets;
  }

 private:
  std::vector<tensor_part> parts_;
  std::vector<std::size_t> offsets_;
  std::size_t bytes_ = 0;
  std::size_t largest_granule_ = 0;
};

}  // namespace ferry::detail
