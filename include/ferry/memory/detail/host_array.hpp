#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace ferry::detail {

/// What `host_buffer` and `pinned_buffer` share: sole ownership of elements that the CPU can reach.
template <class T>
class host_array {
 public:
  using value_type = T;
  using iterator = T*;
  using const_iterator = const T*;

  host_array() = default;

  host_array(host_array&& other) noexcept
      : storage_{std::move(other.storage_)}, size_{std::exchange(other.size_, 0)} {}

  host_array& operator=(host_array&& other) noexcept {
    storage_ = std::move(other.storage_);
    size_ = std::exchange(other.size_, 0);
    return *this;
  }

  [[nodiscard]] T* data() noexcept { return static_cast<T*>(storage_.get()); }
  [[nodiscard]] const T* data() const noexcept { return static_cast<const T*>(storage_.get()); }
  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] std::size_t size_bytes() const noexcept { return size_ * sizeof(T); }
  [[nodiscard]] bool empty() const noexcept { return size_ == 0; }

  [[nodiscard]] T* begin() noexcept { return data(); }
  [[nodiscard]] const T* begin() const noexcept { return data(); }
  [[nodiscard]] T* end() noexcept { return data() + size_; }
  [[nodiscard]] const T* end() const noexcept { return data() + size_; }
  T& operator[](std::size_t index) noexcept { return data()[index]; }
  const T& operator[](std::size_t index) const noexcept { return data()[index]; }

 protected:
  /// `storage` points to the elements and owns whatever holds them.
  host_array(std::shared_ptr<void> storage, std::size_t size) noexcept
      : storage_{std::move(storage)}, size_{size} {}
  ~host_array() = default;

 private:
  std::shared_ptr<void> storage_;
  std::size_t size_ = 0;
};

}  // namespace ferry::detail
