#pragma once

// Host memory with any strides, as the sequence of its bytes in the order of its axes.

#include <ferry/core/size.hpp>
#include <ferry/memory/detail/strided_copy.hpp>
#include <ferry/pipeline/detail/storage.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/staging/detail/row_copy.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace ferry::detail {

/// Contiguous runs of bytes, repeated along strided axes. Packed memory of any rank is one run.
class strided_bytes {
 public:
  /// `axes` are innermost first, and none is empty.
  strided_bytes(std::byte* data, std::size_t element_bytes, std::span<const strided_axis> axes)
      : runs_{onto_itself(address_of(data), axes)} {
    runs_.pack_from(0, element_bytes);
    runs_ = simplified(std::move(runs_));
    run_ = take_run(runs_, element_bytes);
  }

  [[nodiscard]] bool packed() const noexcept { return runs_.axes.empty(); }
  [[nodiscard]] std::byte* data() const noexcept { return pointer_to(runs_.to); }
  [[nodiscard]] std::size_t run_bytes() const noexcept { return run_; }

  [[nodiscard]] storage_layout storage() const {
    return {{}, runs_.to, run_, reversed(runs_).from_axes()};
  }

  /// Copies the bytes of the sequence from `first` on into `to`. `wide` copies the long runs.
  void gather(std::size_t first, std::span<std::byte> to,
              copy_routine wide = copy_cached) const noexcept {
    for_each_slab(first, to.size(), [&](const slab& part, std::size_t done) {
      copy_rows({part.data, part.pitch, to.data() + done, part.width, part.rows}, part.width, wide);
    });
  }

  /// The same where the addresses are offsets in a file. It reads no page that holds none of them.
  void gather(const stored_file& file, std::size_t first, std::span<std::byte> to) const {
    constexpr std::size_t page = 4 * kib;
    std::array<std::byte, 64 * kib> buffer;
    for_each_slab(first, to.size(), [&](const slab& part, std::size_t done) {
      // Runs that are less than a page apart are read together.
      const bool close = part.pitch < part.width + page && part.width <= buffer.size() / 4;
      const std::size_t most = close ? (buffer.size() - part.width) / part.pitch + 1 : 1;
      for (std::size_t row = 0; row < part.rows; row += most) {
        const std::size_t rows = std::min(most, part.rows - row);
        std::byte* const packed = to.data() + done + row * part.width;
        file.read({rows == 1 ? packed : buffer.data(), (rows - 1) * part.pitch + part.width},
                  address_of(part.data) + row * part.pitch, readahead::none);
        if (rows != 1)
          copy_rows({buffer.data(), part.pitch, packed, part.width, rows}, part.width, copy_cached);
      }
    });
  }

  /// Copies `from` over the bytes of the sequence from `first` on. `wide` copies the long runs.
  void scatter(std::size_t first, std::span<const std::byte> from,
               copy_routine wide = copy_cached) const noexcept {
    for_each_slab(first, from.size(), [&](const slab& part, std::size_t done) {
      copy_rows({from.data() + done, part.width, part.data, part.pitch, part.rows}, part.width,
                wide);
    });
  }

 private:
  struct slab {
    std::byte* data;
    std::size_t width;
    std::size_t rows;
    std::size_t pitch;
  };

  /// A slab is part of one run, or whole runs along the innermost axis.
  template <class Visit>
  void for_each_slab(std::size_t first, std::size_t count, Visit visit) const {
    for (std::size_t done = 0; done < count;) {
      const std::size_t run = (first + done) / run_;
      const std::size_t column = (first + done) % run_;
      const std::size_t width = std::min(run_ - column, count - done);
      slab part{pointer_to(place_of(runs_, run).second + column), width, 1, width};
      if (width == run_ && !packed()) {
        const copy_axis& inner = runs_.axes.front();
        part.rows = std::min(inner.length - run % inner.length, (count - done) / run_);
        part.pitch = offset_of(1, inner.to);
      }
      visit(part, done);
      done += part.width * part.rows;
    }
  }

  strided_copy runs_;  ///< From the sequence to the memory.
  std::size_t run_;
};

}  // namespace ferry::detail
