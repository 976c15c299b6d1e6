#pragma once

#include <ferry/backend/detail/driver.hpp>
#include <ferry/core/size.hpp>
#include <ferry/encoded/detail/any_codec.hpp>
#include <ferry/memory/detail/allocation.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace ferry::detail {

/// The pinned memory of an encoded buffer: its stored blocks end to end, and then a table of where
/// each begins and the last ends. If every block is raw there is no table.
struct stored_blocks {
  [[nodiscard]] std::size_t offset_of(std::size_t block) const noexcept {
    return offsets != nullptr
               ? offsets[block]
               : std::min(block * plain_block_bytes, round_up(plain_bytes, stored_alignment));
  }

  std::byte* data = nullptr;
  const std::uint64_t* offsets = nullptr;
  std::size_t plain_bytes = 0;
  const any_codec* codec = nullptr;
  backend_id backend{};
  origin from;
};

/// Plain bytes `[first, first + size)` of an encoded buffer. Only `part` may be called if it is
/// empty, or if the buffer may be dead.
struct encoded_bytes {
  [[nodiscard]] encoded_bytes part(std::size_t offset, std::size_t bytes) const noexcept {
    return {stored, first + offset, bytes};
  }

  [[nodiscard]] std::size_t first_block() const noexcept { return first / plain_block_bytes; }
  [[nodiscard]] std::size_t end_block() const noexcept {
    return divide_up(first + size, plain_block_bytes);
  }
  [[nodiscard]] std::size_t blocks() const noexcept { return end_block() - first_block(); }

  /// Those of all blocks that hold some of it.
  [[nodiscard]] std::size_t stored_bytes() const noexcept {
    return stored.offset_of(end_block()) - stored.offset_of(first_block());
  }
  [[nodiscard]] std::size_t table_bytes() const noexcept {
    return (blocks() + 1) * sizeof(std::uint64_t);
  }

  /// Where its plain bytes lie, if all its blocks are raw, and else null.
  [[nodiscard]] std::byte* raw() const noexcept {
    const std::size_t begin = first_block() * plain_block_bytes;
    if (stored_bytes() < std::min(blocks() * plain_block_bytes, stored.plain_bytes - begin))
      return nullptr;
    return stored.data + stored.offset_of(first_block()) + (first - begin);
  }

  /// What must cross the link for it.
  [[nodiscard]] std::size_t link_bytes() const noexcept {
    return raw() != nullptr ? size : stored_bytes() + table_bytes();
  }

  /// For a kernel that writes the size of each of its blocks to `sizes`.
  [[nodiscard]] codec_descriptor measuring(std::byte* plain, std::uint32_t* sizes) const noexcept {
    return {.first = first,
            .end = first + size,
            .size = stored.plain_bytes,
            .plain = plain,
            .sizes = sizes,
            .codec = stored.codec->place,
            .value_bytes = stored.codec->value_bytes};
  }

  /// For a kernel that uses the pinned memory in place. It must not be `raw()`.
  [[nodiscard]] codec_descriptor descriptor(std::byte* plain) const noexcept {
    codec_descriptor all = measuring(plain, nullptr);
    all.offsets = stored.offsets + first_block();
    all.first_offset = *all.offsets;
    all.stored = stored.data + all.first_offset;
    return all;
  }

  /// Decodes it on this thread.
  void decode_to(std::byte* plain) const noexcept {
    if (const std::byte* const bytes = raw()) {
      std::copy_n(bytes, size, plain);
    } else {
      run_here(stored.codec->decode, descriptor(plain));
    }
  }

  stored_blocks stored;
  std::size_t first = 0;
  std::size_t size = 0;
};

}  // namespace ferry::detail
