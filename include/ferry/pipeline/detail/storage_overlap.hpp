#pragma once

// Whether a call's input and output (its two ends) share bytes, and whether that could corrupt its
// result. Nothing here touches the memory.
//
// The answers are exact. Packed ends and the usual slices of one tensor are decided by arithmetic.
// Other strided ends whose bounds intersect are compared element by element.

#include <ferry/core/size.hpp>
#include <ferry/pipeline/detail/storage.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace ferry::detail {

/// Positions `[begin, end)` in one storage.
struct byte_interval {
  std::uint64_t begin;
  std::uint64_t end;
};

/// The elements that a call may read or write at one end.
struct footprint {
  footprint(const storage_layout& stored, std::size_t most, std::size_t each) noexcept
      : layout{stored}, count{std::min(most, stored.size() / each)}, element_bytes{each} {}

  /// An interval that holds every element. It leaves out the axes whose step is a multiple of
  /// `period`, if there is one.
  [[nodiscard]] byte_interval bounds(std::size_t period = 0) const noexcept {
    byte_interval all{layout.first, layout.first + std::min(layout.run, count * element_bytes)};
    for (const strided_axis& axis : layout.axes) {
      if (period != 0 && axis.distance() % period == 0) continue;
      const std::size_t reach = axis.distance() * (axis.length - 1);
      if (axis.step < 0) {
        all.begin -= reach;
      } else {
        all.end += reach;
      }
    }
    return all;
  }

  const storage_layout& layout;
  std::size_t count;
  std::size_t element_bytes;
};

/// A bitmap over the intersection of two ends' bounds, with one bit for each granule.
class shared_byte_set {
 public:
  shared_byte_set(const footprint& a, const footprint& b)
      : within_{std::max(a.bounds().begin, b.bounds().begin),
                std::min(a.bounds().end, b.bounds().end)},
        granule_{std::max(a.layout.first, b.layout.first) -
                 std::min(a.layout.first, b.layout.first)} {
    for (const footprint* end : {&a, &b}) {
      granule_ = std::gcd(granule_, end->element_bytes);
      for (const strided_axis& axis : end->layout.axes)
        granule_ = std::gcd(granule_, axis.distance());
    }
    bits_.resize((within_.end - within_.begin) / granule_);
  }

  void insert(const footprint& end, std::size_t element) {
    const byte_interval part = bits_of(end, element);
    for (std::size_t i = part.begin; i < part.end; ++i) bits_[i] = true;
  }

  [[nodiscard]] bool intersects(const footprint& end, std::size_t element) const {
    const byte_interval part = bits_of(end, element);
    for (std::size_t i = part.begin; i < part.end; ++i) {
      if (bits_[i]) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] byte_interval bits_of(const footprint& end, std::size_t element) const noexcept {
    const auto index = [this](std::uint64_t position) {
      return (std::clamp(position, within_.begin, within_.end) - within_.begin) / granule_;
    };
    const std::uint64_t begin = end.layout.position_of(element * end.element_bytes);
    return {index(begin), index(begin + end.element_bytes)};
  }

  byte_interval within_;
  std::size_t granule_;  ///< Every element starts and ends at a multiple of this many bytes.
  std::vector<bool> bits_;
};

/// Whether the ends take different parts of every `period` bytes, as two columns of a table do.
inline bool interleaved(const footprint& a, const footprint& b, std::size_t period) noexcept {
  if (period == 0) return false;
  const byte_interval one = a.bounds(period);
  const byte_interval other = b.bounds(period);
  const std::size_t gap = (other.begin % period + period - one.begin % period) % period;
  return one.end - one.begin <= gap && other.end - other.begin <= period - gap;
}

/// Whether an element of `b` meets one of `a`, by a sorted list of the latter.
inline bool any_listed(const footprint& a, const footprint& b) {
  std::vector<std::uint64_t> starts(a.count);
  for (std::size_t i = 0; i < a.count; ++i) starts[i] = a.layout.position_of(i * a.element_bytes);
  std::sort(starts.begin(), starts.end());
  for (std::size_t i = 0; i < b.count; ++i) {
    const std::uint64_t begin = b.layout.position_of(i * b.element_bytes);
    const auto after = std::lower_bound(starts.begin(), starts.end(), begin + b.element_bytes);
    if (after != starts.begin() && after[-1] + a.element_bytes > begin) return true;
  }
  return false;
}

inline bool share_bytes(const footprint& a, const footprint& b) {
  if (a.layout.id != b.layout.id || a.count == 0 || b.count == 0) return false;
  if (a.bounds().end <= b.bounds().begin || b.bounds().end <= a.bounds().begin) return false;
  if (a.layout.first == b.layout.first || (a.layout.packed() && b.layout.packed())) return true;
  for (const footprint* end : {&a, &b}) {
    for (const strided_axis& axis : end->layout.axes) {
      if (interleaved(a, b, axis.distance())) return false;
    }
  }
  // A bitmap over the bounds of a sparse end would be far larger than a list of its elements.
  if (a.count < (a.bounds().end - a.bounds().begin) / (64 * a.element_bytes))
    return any_listed(a, b);
  shared_byte_set taken{a, b};
  for (std::size_t i = 0; i < a.count; ++i) taken.insert(a, i);
  for (std::size_t i = 0; i < b.count; ++i) {
    if (taken.intersects(b, i)) return true;
  }
  return false;
}

/// Whether each element of one end is the element of the other end that has its index.
inline bool same_elements(const footprint& a, const footprint& b) noexcept {
  const bool both_packed = a.layout.packed() && b.layout.packed();
  return a.element_bytes == b.element_bytes &&
         (both_packed ? a.layout.first == b.layout.first : a.layout == b.layout);
}

/// For ends that share bytes: whether the outputs of some prefix of the inputs can overwrite a
/// later input, which may not have been read yet. Each input gives at most `expansion` outputs.
inline bool overwrites_later_input(const footprint& input, const footprint& output,
                                   std::size_t expansion) {
  if (input.count < 2 || (expansion == 1 && same_elements(input, output))) return false;
  const auto written_after = [&](std::size_t read) {
    return std::min(read * expansion, output.count);
  };
  if (input.layout.packed() && output.layout.packed()) {
    const auto ahead_after = [&](std::size_t read) {
      read = std::clamp<std::size_t>(read, 1, input.count - 1);
      return output.layout.first + written_after(read) * output.element_bytes >
             input.layout.first + read * input.element_bytes;
    };
    // Both ends advance at a steady rate until the output is full.
    const std::size_t full = output.count / expansion;
    return ahead_after(1) || ahead_after(full) || ahead_after(full + 1);
  }
  shared_byte_set unread{input, output};
  for (std::size_t read = input.count - 1; read != 0; --read) {
    unread.insert(input, read);
    for (std::size_t i = written_after(read - 1); i < written_after(read); ++i) {
      if (unread.intersects(output, i)) return true;
    }
  }
  return false;
}

}  // namespace ferry::detail
