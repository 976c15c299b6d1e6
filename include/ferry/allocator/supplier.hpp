#pragma once

#include <ferry/allocator/any_allocator.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <utility>

namespace ferry::detail {

/// An allocator, for any thread that has entered its device. Whatever it gave out may keep it
/// alive.
class supplier {
 public:
  supplier(driver_ptr device, std::unique_ptr<any_allocator> allocator) noexcept
      : driver_{std::move(device)}, allocator_{std::move(allocator)} {}

  supplier(const supplier&) = delete;
  supplier& operator=(const supplier&) = delete;

  ~supplier() {
    // It fails when CUDA is gone, and then the memory is too.
    attempt([this] {
      const driver_scope scope{*driver_};
      finish_frees();
      allocator_.reset();
    });
  }

  [[nodiscard]] driver& device() const noexcept { return *driver_; }
  [[nodiscard]] reuse reuses() const noexcept { return allocator_->reuses(); }

  /// Null if it is exhausted and does not say how.
  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    const std::lock_guard lock{mutex_};
    void* data = nullptr;
    try {
      data = allocator_->allocate(stream, bytes, alignment);
    } catch (const std::bad_alloc&) {
      return nullptr;
    }
    if (address_of(data) % alignment == 0) return data;
    allocator_->deallocate(stream, data, bytes, alignment);
    fail(errc::invalid_argument, "the allocator ignored an alignment of ", alignment);
  }

  void deallocate(stream_ref stream, void* data, std::size_t bytes,
                  std::size_t alignment) noexcept {
    const std::lock_guard lock{mutex_};
    allocator_->deallocate(stream, data, bytes, alignment);
  }

  /// For frees that have nothing left to follow.
  stream_ref idle_stream() {
    const std::lock_guard lock{mutex_};
    if (!idle_stream_) idle_stream_ = make_stream(driver_);
    return idle_stream_.get();
  }

  /// Only past the frees on that stream may other streams have their memory.
  void finish_frees() {
    const std::lock_guard lock{mutex_};
    if (idle_stream_) driver_->synchronize(idle_stream_.get());
  }

  void trim() {
    const std::lock_guard lock{mutex_};
    allocator_->trim();
  }

  /// Called with the peer entered.
  void open_to(int peer) {
    const driver_scope scope{*driver_};
    const std::lock_guard lock{mutex_};
    allocator_->open_to(peer);
  }

 private:
  driver_ptr driver_;
  std::mutex mutex_;
  owned_stream idle_stream_;
  std::unique_ptr<any_allocator> allocator_;
};

}  // namespace ferry::detail
