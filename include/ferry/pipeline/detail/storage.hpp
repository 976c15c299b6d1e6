#pragma once

// Where ferry's own sources and sinks (files and tensors) keep their elements.

#include <ferry/core/size.hpp>
#include <ferry/memory/detail/strided_copy.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace ferry::detail {

/// The process's memory, or one file however it was opened.
struct storage_id {
  enum class medium : unsigned char { memory, file, block_device };

  medium kind = medium::memory;
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  int descriptor = -1;  ///< Any open descriptor of the file. It is not part of the identity.

  friend bool operator==(const storage_id& a, const storage_id& b) noexcept {
    return a.kind == b.kind && a.device == b.device && a.inode == b.inode;
  }
};

enum class readahead : bool { none, allowed };

/// A file, as transfers use it. Any threads may call it together.
class stored_file {
 public:
  /// These move all of the bytes, or throw.
  virtual void read(std::span<std::byte> to, std::size_t offset, readahead more) const = 0;
  virtual void write(std::span<const std::byte> from, std::size_t offset) const = 0;

  /// A device such as /dev/null has no identity.
  [[nodiscard]] virtual std::optional<storage_id> id() const noexcept = 0;
  [[nodiscard]] virtual bool wants_one_writer() const noexcept = 0;

 protected:
  ~stored_file() = default;
};

/// A strided sequence of bytes: contiguous runs of `run` bytes, repeated along `axes`.
struct storage_layout {
  storage_id id;
  std::uint64_t first = 0;  ///< The address, or the offset in the file, of the first byte.
  std::size_t run = max_bytes;
  /// Innermost first.
  std::vector<strided_axis> axes{};  // NOLINT(readability-redundant-member-init)

  [[nodiscard]] bool packed() const noexcept { return axes.empty(); }

  [[nodiscard]] std::size_t size() const noexcept {
    std::size_t bytes = run;
    for (const strided_axis& axis : axes) bytes *= axis.length;
    return bytes;
  }

  /// The address or the offset of that byte of the sequence.
  [[nodiscard]] std::uint64_t position_of(std::size_t byte) const noexcept {
    std::uint64_t position = first + byte % run;
    std::size_t index = byte / run;
    for (const strided_axis& axis : axes) {
      position += index % axis.length * static_cast<std::uint64_t>(axis.step);
      index /= axis.length;
    }
    return position;
  }

  friend bool operator==(const storage_layout&, const storage_layout&) = default;
};

}  // namespace ferry::detail
