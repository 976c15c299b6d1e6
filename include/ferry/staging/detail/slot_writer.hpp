#pragma once

#include <ferry/core/size.hpp>
#include <ferry/staging/detail/host_copy.hpp>

#include <array>
#include <cstddef>

namespace ferry::detail {

/// Writes many small neighbouring things to a slot. They gather in the cache and leave in long
/// copies, since only whole lines can be stored past it.
class slot_writer {
 public:
  static constexpr std::size_t capacity = 16 * kib;

  slot_writer(std::byte* to, copy_routine copy) noexcept : to_{to}, copy_{copy} {}
  slot_writer(const slot_writer&) = delete;
  slot_writer& operator=(const slot_writer&) = delete;
  ~slot_writer() { flush(); }

  /// Where to put the next `bytes`, which are at most `capacity`.
  std::byte* next(std::size_t bytes) noexcept {
    if (bytes > capacity - held_) flush();
    held_ += bytes;
    return buffer_.data() + held_ - bytes;
  }

 private:
  void flush() noexcept {
    copy_piece(copy_, buffer_.data(), to_, held_);
    to_ += held_;
    held_ = 0;
  }

  alignas(64) std::array<std::byte, capacity> buffer_;
  std::byte* to_;
  copy_routine copy_;
  std::size_t held_ = 0;
};

}  // namespace ferry::detail
