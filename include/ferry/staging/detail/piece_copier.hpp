#pragma once

#include <ferry/staging/detail/host_copy.hpp>

#include <array>
#include <cstddef>
#include <cstring>

namespace ferry::detail {

/// Copies scattered pieces of about a page as `copy` would copy one long range: several at once.
/// No two may overlap. Destruction finishes them.
class piece_copier {
 public:
  explicit piece_copier(copy_routine copy) noexcept : copy_{copy} {}
  piece_copier(const piece_copier&) = delete;
  piece_copier& operator=(const piece_copier&) = delete;

  ~piece_copier() {
    if (added_ == 0) return;
    flush();
#ifdef __x86_64__
    store_fence();
#endif
  }

  void add(const std::byte* from, std::byte* to, std::size_t bytes) noexcept {
    if (bytes < long_piece || copy_ == copy_cached) {
      std::memcpy(to, from, bytes);
      return;
    }
    if (added_ == pieces_.size()) flush();
    pieces_[added_++] = {from, to, bytes};
  }

 private:
  /// Other processors have only `copy_cached`, and hold no piece.
  void flush() noexcept {
#ifdef __x86_64__
    copy_ == copy_range<stores::ordinary>
        ? copy_interleaved<stores::ordinary>({pieces_.data(), added_})
        : copy_interleaved<stores::streaming>({pieces_.data(), added_});
#endif
    added_ = 0;
  }

  copy_routine copy_;
  std::array<host_piece, 8 * interleaved_places> pieces_;
  std::size_t added_ = 0;
};

}  // namespace ferry::detail
