#pragma once

#include <ferry/allocator/detail/attachment.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/free_list.hpp>
#include <ferry/core/error.hpp>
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
class arena : public detail::attachment, public detail::reuses_at_once {
 public:
  using axis = allocator::axis;

  /// Reserves `options::device_budget`, or without one nine tenths of the free memory.
  arena() = default;
  explicit arena(any_size bytes) : capacity_{detail::checked_bytes("arena", bytes, 1)} {}

  /// A copy has the same size, and a reservation of its own.
  arena(const arena& other) : attachment{other}, capacity_{other.capacity_} {}
  arena(arena&&) noexcept = default;
  arena& operator=(arena&&) noexcept = default;

  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    check_alignment(alignment);
    if (!reserved_) reserve(attached(stream));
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
  struct reservation {
    reservation(detail::driver_ptr from, std::size_t bytes)
        : device{std::move(from)},
          holes{bytes},
          base{static_cast<std::byte*>(device->allocate(bytes))} {}
    reservation(const reservation&) = delete;
    reservation& operator=(const reservation&) = delete;
    ~reservation() { device->free(base); }

    detail::driver_ptr device;
    detail::free_list holes;
    std::byte* base;
  };

  static std::size_t padded(std::size_t bytes) noexcept {
    return detail::round_up(std::clamp<std::size_t>(bytes, 1, detail::max_bytes),
                            detail::device_alignment);
  }

  void reserve(const detail::driver_ptr& device) {
    if (capacity_ == 0) capacity_ = budget() != 0 ? budget() : device->free_bytes() / 10 * 9;
    capacity_ = padded(capacity_);
    try {
      reserved_ = std::make_unique<reservation>(device, capacity_);
    } catch (const error& failure) {
      detail::fail(failure.code(), "the arena cannot reserve ", capacity_,
                   " bytes: ", failure.what());
    }
  }

  std::size_t capacity_ = 0;
  std::unique_ptr<reservation> reserved_;
};

static_assert(allocator_policy<arena>);

}  // namespace ferry::allocator
