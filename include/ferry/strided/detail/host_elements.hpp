#pragma once

#include <ferry/pipeline/detail/host_function.hpp>
#include <ferry/staging/detail/host_copy.hpp>
#include <ferry/strided/detail/float_environment.hpp>
#include <ferry/strided/detail/strided_bytes.hpp>
#include <ferry/strided/detail/tensor_operands.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>

namespace ferry::detail {

/// The host's end of a transfer, as the sequence of elements that crosses the link. Any threads may
/// use it together.
class host_elements {
 public:
  /// The sequence is the `from` side of `pairs`, with elements of `link_bytes` once `change` is
  /// done.
  host_elements(const tensor_memory& memory, const strided_copy& pairs, std::size_t link_bytes,
                const conversion& change)
      : walk_{pointer_to(pairs.from), memory.element_bytes, pairs.from_axes()},
        function_{memory.function},
        file_{memory.file},
        host_bytes_{memory.element_bytes},
        link_bytes_{link_bytes},
        change_{change} {}

  [[nodiscard]] const strided_bytes& walk() const noexcept { return walk_; }
  [[nodiscard]] const conversion& change() const noexcept { return change_; }

  /// Whether the memory holds the sequence as it is.
  [[nodiscard]] bool is_plain() const noexcept { return is_packed() && !change_; }

  /// The offset of an element in a file that holds the sequence as it is.
  [[nodiscard]] std::optional<std::size_t> file_offset(std::size_t element) const noexcept {
    if (file_ == nullptr || !walk_.packed() || change_) return std::nullopt;
    return address_of(walk_.data()) + element * host_bytes_;
  }

  /// Writes elements `[first, first + count)` to `slot`. False if an integer did not fit. It throws
  /// what a user's function throws.
  bool pack(std::size_t first, std::size_t count, std::byte* slot, copy_routine copy) const {
    if (!change_) {
      read(first, count, slot, copy);
      return true;
    }
    if (is_packed()) return convert(walk_.data() + first * host_bytes_, slot, count, copy);
    return in_steps(count, [&, this](std::size_t done, std::size_t step, std::byte* buffer) {
      read(first + done, step, buffer, copy_cached);
      return convert(buffer, slot + done * link_bytes_, step, copy);
    });
  }

  /// Reads elements `[first, first + count)` from `slot`. It returns and throws as `pack` does.
  bool unpack(std::size_t first, std::size_t count, std::byte* slot, copy_routine copy) const {
    if (!change_) {
      write(first, count, slot, copy);
      return true;
    }
    if (is_packed()) return convert(slot, walk_.data() + first * host_bytes_, count, copy);
    return in_steps(count, [&, this](std::size_t done, std::size_t step, std::byte* buffer) {
      const bool fits = convert(slot + done * link_bytes_, buffer, step, copy_cached);
      write(first + done, step, buffer, copy);
      return fits;
    });
  }

 private:
  [[nodiscard]] bool is_packed() const noexcept {
    return !function_ && file_ == nullptr && walk_.packed();
  }

  bool convert(const std::byte* from, std::byte* to, std::size_t count,
               copy_routine copy) const noexcept {
    const default_float_environment rounding;
    return change_.on_host(from, to, count, copy != copy_cached && copy != caching_copy());
  }

  /// Takes the elements through a buffer that stays in the cache.
  template <class Step>
  [[nodiscard]] bool in_steps(std::size_t count, Step step) const {
    alignas(64) std::array<std::byte, 32 * kib> near;
    // A file is faster in long reads and writes.
    const std::size_t bytes = file_ != nullptr ? std::min(count * host_bytes_, mib) : near.size();
    using bytes_array = std::byte[];  // NOLINT(modernize-avoid-c-arrays)
    const auto far =
        bytes > near.size() ? std::make_unique_for_overwrite<bytes_array>(bytes) : nullptr;
    const std::span buffer{far ? far.get() : near.data(), bytes};
    const std::size_t most = bytes / host_bytes_;
    bool fits = true;
    for (std::size_t done = 0; done < count; done += most)
      fits = step(done, std::min(most, count - done), buffer.data()) && fits;
    return fits;
  }

  void read(std::size_t first, std::size_t count, std::byte* to, copy_routine copy) const {
    if (function_) {
      function_.call(function_.target, to, first, count);
    } else if (file_ != nullptr) {
      walk_.gather(*file_, first * host_bytes_, {to, count * host_bytes_});
    } else {
      walk_.gather(first * host_bytes_, {to, count * host_bytes_}, copy);
    }
  }

  void write(std::size_t first, std::size_t count, std::byte* from, copy_routine copy) const {
    if (function_) {
      function_.call(function_.target, from, first, count);
    } else if (file_ != nullptr) {
      file_->write({from, count * host_bytes_}, address_of(walk_.data()) + first * host_bytes_);
    } else {
      walk_.scatter(first * host_bytes_, {from, count * host_bytes_}, copy);
    }
  }

  strided_bytes walk_;
  host_function function_;
  const stored_file* file_;
  std::size_t host_bytes_;
  std::size_t link_bytes_;
  conversion change_;
};

}  // namespace ferry::detail
