#pragma once

#include <ferry/core/detail/resident_code.hpp>
#include <ferry/memory/detail/scratch_vector.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <utility>

namespace ferry::detail {

/// The bytes that a batch has copied. Copies of the batch and its pending submits share them.
///
/// Invariant: bytes are only appended to a shared block, and only one of its owners has the spare
/// capacity. So that owner goes on recording without moving or changing what the others read.
class payload_buffer {
 public:
  payload_buffer() = default;
  payload_buffer(const payload_buffer& other) noexcept : block_{other.block_}, size_{other.size_} {}
  payload_buffer& operator=(payload_buffer other) noexcept {
    swap(other);
    return *this;
  }

  /// The buffer must not be empty.
  [[nodiscard]] std::byte* data() const noexcept { return static_cast<std::byte*>(block_->data()); }

  [[nodiscard]] bool holds(const std::byte* address) const noexcept {
    return size_ != 0 && address_of(address) - address_of(data()) < size_;
  }

  /// Appends `bytes` for the caller to write, and returns their offset. Throws `std::bad_alloc`.
  std::size_t extend(std::size_t bytes) {
    if (bytes > spare_) make_room(bytes);
    spare_ -= bytes;
    return std::exchange(size_, size_ + bytes);
  }

  /// It keeps its capacity, unless the block is shared.
  void clear() noexcept {
    if (block_.use_count() != 1) block_.reset();
    size_ = 0;
    spare_ = block_ ? block_->capacity() : 0;
  }

  void swap(payload_buffer& other) noexcept {
    block_.swap(other.block_);
    std::swap(size_, other.size_);
    std::swap(spare_, other.spare_);
  }

 private:
  [[gnu::noinline]] void make_room(std::size_t more) {
    if (block_.use_count() != 1) {
      keep_code_resident();
      auto own = std::make_shared<scratch_block>();
      own->grow(0, size_ + std::max(size_, more), 1);
      if (size_ != 0) std::memcpy(own->data(), data(), size_);
      block_ = std::move(own);
    } else if (more > block_->capacity() - size_) {
      block_->grow(size_, more, 1);
    }
    spare_ = block_->capacity() - size_;
  }

  std::shared_ptr<scratch_block> block_;
  std::size_t size_ = 0;
  std::size_t spare_ = 0;
};

}  // namespace ferry::detail
