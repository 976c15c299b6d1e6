#pragma once

#include <ferry/allocator/detail/lazy_device.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/backend/attachable.hpp>
#include <ferry/core/detail/free_list.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/options.hpp>
#include <ferry/core/size.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

namespace ferry::allocator {

/// One reservation, made on first use, of which each block takes the smallest hole that fits.
///
/// A freed block is a hole at once, so placement and exhaustion depend on the order of the calls
/// alone. Where work on it is still queued, the stream of its next user waits for that work.
class arena {
 public:
  using axis = allocator::axis;

  /// Reserves `options::device_budget`, or without one nine tenths of the free memory.
  arena() = default;
  /// Reserves `bytes`, rounded up to the device's alignment. 0 gives the default size.
  explicit arena(any_size bytes) : capacity_{detail::checked_bytes("arena", bytes, 1)} {}

  /// A copy has the same size, and a reservation of its own.
  arena(const arena& other)
      : device_{other.device_}, budget_{other.budget_}, capacity_{other.capacity_} {}
  arena(arena&&) noexcept = default;
  arena& operator=(arena&&) noexcept = default;

  /// Without this call it uses the GPU of the first stream that it sees.
  void attach(const backend::any_device& device, const options& sizes) noexcept {
    device_.set(device);
    budget_ = sizes.device_budget;
  }

  /// Throws `errc::out_of_memory` if the reservation fails, or no hole is large enough.
  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    const backend::any_device& device = device_.for_request(stream, alignment);
    if (!reserved_) reserve(device);
    detail::free_list& holes = reserved_->holes;
    if (const auto offset = holes.take(padded(bytes))) return reserved_->base + *offset;
    detail::fail(errc::out_of_memory, "the arena has no room for ", bytes, " bytes: ", holes.free(),
                 " of ", holes.capacity(), " are free, and the largest free block is ",
                 holes.largest_hole());
  }

  void deallocate(stream_ref, void* data, std::size_t bytes, std::size_t) noexcept {
    reserved_->holes.give(detail::address_of(data) - detail::address_of(reserved_->base),
                          padded(bytes));
  }

  /// Gives the reservation back, if no block is in use.
  void trim() noexcept {
    if (reserved_ && reserved_->holes.free() == capacity_) reserved_.reset();
  }

 private:
  friend void attach_base(arena& self, const backend::any_device& device, const options& sizes) {
    self.attach(device, sizes);
  }

  struct reservation {
    reservation(backend::any_device from, std::size_t bytes)
        : device{std::move(from)},
          holes{bytes},
          base{static_cast<std::byte*>(device.allocate(bytes))} {}
    reservation(const reservation&) = delete;
    reservation& operator=(const reservation&) = delete;
    ~reservation() { device.free(base); }

    backend::any_device device;
    detail::free_list holes;
    std::byte* base;
  };

  static std::size_t padded(std::size_t bytes) noexcept {
    return detail::round_up(std::clamp<std::size_t>(bytes, 1, detail::max_bytes),
                            detail::device_alignment);
  }

  [[gnu::cold]] void reserve(const backend::any_device& device) {
    if (capacity_ == 0) capacity_ = budget_ != 0 ? budget_ : device.free_bytes() / 10 * 9;
    capacity_ = padded(capacity_);
    try {
      reserved_ = std::make_unique<reservation>(device, capacity_);
    } catch (const error& failure) {
      detail::fail(failure.code(), "the arena cannot reserve ", capacity_,
                   " bytes: ", failure.what());
    }
  }

  detail::lazy_device device_;
  std::size_t budget_ = 0;
  std::size_t capacity_ = 0;
  std::unique_ptr<reservation> reserved_;
};

template <>
inline constexpr bool enable_reuse_at_once<arena> = true;

static_assert(allocator_policy<arena> && attachable<arena>);

}  // namespace ferry::allocator
