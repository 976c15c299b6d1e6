#pragma once

// Host memory with any strides, as the sequence of its bytes in row-major order.

#include <ferry/core/size.hpp>
#include <ferry/pipeline/detail/storage.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/detail/row_copy.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

namespace ferry::detail {

/// Contiguous runs of bytes, repeated along strided axes. No axis has length 1, and none could be
/// joined with the one inside it, so packed memory of any rank is one run.
class strided_bytes {
 public:
  /// `axes` are innermost first, and none is empty.
  strided_bytes(std::byte* data, std::size_t element_bytes, std::span<const strided_axis> axes)
      : data_{data}, run_{element_bytes} {
    for (const strided_axis& next : axes) {
      if (next.length == 1) continue;
      if (axes_.empty() && follows(next, {run_, 1})) {
        run_ *= next.length;
      } else if (!axes_.empty() && follows(next, axes_.back())) {
        axes_.back().length *= next.length;
      } else {
        axes_.push_back(next);
      }
    }
  }

  [[nodiscard]] bool packed() const noexcept { return axes_.empty(); }

  [[nodiscard]] storage_layout storage() const { return {{}, address_of(data_), run_, axes_}; }

  /// False if two elements may share bytes: an axis's step is less than the smaller axes span.
  [[nodiscard]] bool distinct() const {
    std::vector<strided_axis> by_step = axes_;
    std::ranges::sort(by_step, {}, &strided_axis::distance);
    std::size_t reach = run_;
    for (const strided_axis& axis : by_step) {
      if (axis.distance() < reach) return false;
      reach += axis.distance() * (axis.length - 1);
    }
    return true;
  }

  /// Copies the bytes of the sequence from `first` on into `to`.
  void gather(std::size_t first, std::span<std::byte> to) const noexcept {
    for_each_slab(first, to.size(), [&](const slab& part, std::size_t done) {
      copy_rows({part.data, part.pitch, to.data() + done, part.width, part.rows}, part.width,
                copy_cached);
    });
  }

  /// The reverse.
  void scatter(std::size_t first, std::span<const std::byte> from) const noexcept {
    for_each_slab(first, from.size(), [&](const slab& part, std::size_t done) {
      copy_rows({from.data() + done, part.width, part.data, part.pitch, part.rows}, part.width,
                copy_cached);
    });
  }

 private:
  struct slab {
    std::byte* data;
    std::size_t width;
    std::size_t rows = 1;
    std::size_t pitch = 0;
  };

  static bool follows(const strided_axis& outer, const strided_axis& inner) noexcept {
    return static_cast<std::size_t>(outer.step) ==
           static_cast<std::size_t>(inner.step) * inner.length;
  }

  [[nodiscard]] std::byte* start_of(std::size_t run) const noexcept {
    std::ptrdiff_t offset = 0;
    for (const strided_axis& axis : axes_) {
      offset += static_cast<std::ptrdiff_t>(run % axis.length) * axis.step;
      run /= axis.length;
    }
    return data_ + offset;
  }

  /// A slab is part of one run, or whole runs that go forward along the innermost axis.
  template <class Visit>
  void for_each_slab(std::size_t first, std::size_t count, Visit visit) const noexcept {
    for (std::size_t done = 0; done < count;) {
      const std::size_t run = (first + done) / run_;
      const std::size_t column = (first + done) % run_;
      slab part{start_of(run) + column, std::min(run_ - column, count - done)};
      if (part.width == run_ && !packed() && axes_.front().step >= 0) {
        const strided_axis& inner = axes_.front();
        part.rows = std::min(inner.length - run % inner.length, (count - done) / run_);
        part.pitch = inner.distance();
      }
      visit(part, done);
      done += part.width * part.rows;
    }
  }

  std::byte* data_;
  std::size_t run_;
  std::vector<strided_axis> axes_;
};

}  // namespace ferry::detail
