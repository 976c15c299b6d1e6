#pragma once

#include <ferry/core/size.hpp>
#include <ferry/memory/detail/host_pages.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace ferry::detail {

/// Untyped memory that only grows. Large blocks use huge pages, or TLB misses would make the time
/// per element grow with the block.
class scratch_block {
 public:
  scratch_block() = default;
  scratch_block(const scratch_block&) = delete;
  scratch_block& operator=(const scratch_block&) = delete;
  ~scratch_block() { ::operator delete(data_, alignment_for(capacity_)); }

  [[nodiscard]] void* data() const noexcept { return data_; }
  [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }

  /// Makes room for `more` elements after the `used` ones, which it keeps. Throws `std::bad_alloc`.
  [[gnu::noinline]] void grow(std::size_t used, std::size_t more, std::size_t each) {
    if (more > max_bytes / 2 / each - used) throw std::bad_alloc{};
    const std::size_t bytes = (used + std::max(used, more)) * each;
    scratch_block larger;
    larger.data_ = ::operator new(bytes, alignment_for(bytes));
    larger.capacity_ = bytes;
    if (bytes >= huge_page_bytes)
      ::madvise(larger.data_, bytes - bytes % huge_page_bytes, MADV_HUGEPAGE);
    if (used != 0) std::memcpy(larger.data_, data_, used * each);
    swap(larger);
  }

  void swap(scratch_block& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  static std::align_val_t alignment_for(std::size_t bytes) noexcept {
    return std::align_val_t{bytes < huge_page_bytes ? alignof(std::max_align_t) : huge_page_bytes};
  }

  void* data_ = nullptr;
  std::size_t capacity_ = 0;
};

/// A vector of plain values that is cleared and refilled for every batch. It keeps its capacity,
/// and leaves new elements uninitialised. Batches need it for a dozen types, and as many
/// `std::vector`s would add seconds to every user's compile.
template <class T>
  requires std::is_trivially_copyable_v<T>
class scratch_vector {
 public:
  scratch_vector() = default;
  scratch_vector(const scratch_vector& other) { assign(other); }
  scratch_vector(scratch_vector&& other) noexcept { swap(other); }
  scratch_vector& operator=(scratch_vector other) noexcept {
    swap(other);
    return *this;
  }

  [[nodiscard]] T* data() const noexcept { return static_cast<T*>(block_.data()); }
  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
  [[nodiscard]] T* begin() const noexcept { return data(); }
  [[nodiscard]] T* end() const noexcept { return data() + size_; }
  [[nodiscard]] T& front() const noexcept { return *data(); }
  [[nodiscard]] T& back() const noexcept { return end()[-1]; }
  T& operator[](std::size_t index) const noexcept { return data()[index]; }

  /// After it, adding `more` elements cannot throw.
  void make_room(std::size_t more) {
    if (more <= capacity_ - size_) return;
    block_.grow(size_, more, each);
    capacity_ = block_.capacity() / each;
  }

  /// Appends `count` elements that the caller has already written past the end.
  void extend(std::size_t count) noexcept { size_ += count; }

  void resize(std::size_t size) {
    if (size > size_) make_room(size - size_);
    size_ = size;
  }

  void push_back(T value) {
    make_room(1);
    data()[size_++] = value;
  }

  /// Constructs the element in place. A value that is built and then copied stalls the CPU,
  /// which cannot forward narrow stores to a wide load.
  template <class... Members>
  T& emplace_back(Members... members) {
    make_room(1);
    return *::new (data() + size_++) T{members...};
  }

  void assign(std::span<const T> values) {
    resize(values.size());
    if (!empty()) std::memcpy(block_.data(), static_cast<const void*>(values.data()), size_ * each);
  }

  void assign(std::size_t count, T value) {
    resize(count);
    for (T& element : *this) element = value;
  }

  void pop_back() noexcept { --size_; }
  void clear() noexcept { size_ = 0; }

  void swap(scratch_vector& other) noexcept {
    block_.swap(other.block_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  static constexpr std::size_t each = sizeof(T);

  scratch_block block_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace ferry::detail
