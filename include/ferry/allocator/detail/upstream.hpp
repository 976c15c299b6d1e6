#pragma once

#include <ferry/allocator/detail/any_allocator.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <utility>

namespace ferry::detail {

/// An allocator, for any thread that has entered its device and holds `mutex`. Whatever it gave out
/// may keep it alive.
class upstream {
 public:
  upstream(driver_ptr device, std::unique_ptr<any_allocator> allocator) noexcept
      : driver_{std::move(device)}, allocator_{std::move(allocator)} {}

  upstream(const upstream&) = delete;
  upstream& operator=(const upstream&) = delete;

  ~upstream() {
    tear_down(*driver_, [this] {
      finish_frees();
      allocator_.reset();
    });
  }

  [[nodiscard]] driver& device() const noexcept { return *driver_; }
  [[nodiscard]] reuse reuses() const noexcept { return allocator_->reuses(); }

  /// Null if it is exhausted and does not say how.
  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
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
    allocator_->deallocate(stream, data, bytes, alignment);
  }

  /// For frees that have nothing left to follow.
  stream_ref idle_stream() {
    if (!idle_stream_) idle_stream_ = make_stream(driver_);
    idle_stream_used_ = true;
    return idle_stream_.get();
  }

  /// Only past the frees on that stream may other streams have their memory. False if it has had
  /// none since the last time.
  bool finish_frees() {
    if (idle_stream_) driver_->synchronize(idle_stream_.get());
    return std::exchange(idle_stream_used_, false);
  }

  void trim() { allocator_->trim(); }

  /// It needs no mutex.
  void keep_at_most(std::size_t bytes) noexcept { allocator_->keep_at_most(bytes); }

  void open_to(int peer) { allocator_->open_to(peer); }

  std::mutex mutex;

 private:
  driver_ptr driver_;

  owned_stream idle_stream_;
  bool idle_stream_used_ = false;
  std::unique_ptr<any_allocator> allocator_;
};

}  // namespace ferry::detail
