#pragma once

// An allocator policy with its type erased, so that a buffer's type does not depend on it.

#include <ferry/allocator/policy.hpp>
#include <ferry/backend/attachable.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/options.hpp>
#include <ferry/core/size.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <utility>

namespace ferry::detail {

class memory_manager;
struct manager_setup;

/// When an allocator may have a block back.
enum class reuse : unsigned char { when_done, in_stream_order, at_once };

template <class Policy>
constexpr reuse reuse_of() noexcept {
  if (allocator::enable_reuse_at_once<Policy>) return reuse::at_once;
  return declares_stream_order<Policy> ? reuse::in_stream_order : reuse::when_done;
}

class any_allocator {
 public:
  explicit any_allocator(reuse when) noexcept : reuses{when} {}
  virtual ~any_allocator() = default;

  virtual void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) = 0;
  virtual void deallocate(stream_ref stream, void* data, std::size_t bytes,
                          std::size_t alignment) noexcept = 0;
  virtual void trim() {}
  virtual void enable_peer_access(int /*peer*/) {}

  const reuse reuses;
  /// Makes the manager that suits `reuses`. Only `erase_allocator` sets it.
  memory_manager* (*new_manager)(const manager_setup&) = nullptr;
};

template <allocator_policy Policy>
class erased_allocator final : public any_allocator {
 public:
  erased_allocator(Policy&& policy, const driver_ptr& device, const options& sizes)
      : any_allocator{reuse_of<Policy>()}, policy_(std::move(policy)) {
    attach_policy(policy_, device, sizes);
  }

  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) override {
    return policy_.allocate(stream, bytes, alignment);
  }

  void deallocate(stream_ref stream, void* data, std::size_t bytes,
                  std::size_t alignment) noexcept override {
    policy_.deallocate(stream, data, bytes, alignment);
  }

  void trim() override {
    if constexpr (has_trim<Policy>) policy_.trim();
  }

  void enable_peer_access([[maybe_unused]] int peer) override {
    if constexpr (has_peer_access<Policy>) policy_.enable_peer_access(peer);
  }

 private:
  Policy policy_;
};

/// An allocator that threads share. Enter its device and hold `mutex` to call it. Memory that it
/// gave out may keep it alive.
class upstream {
 public:
  upstream(driver_ptr device, std::unique_ptr<any_allocator> allocator) noexcept
      : driver_{std::move(device)}, allocator_{std::move(allocator)} {}

  upstream(const upstream&) = delete;
  upstream& operator=(const upstream&) = delete;

  [[gnu::cold]] ~upstream() {
    tear_down(*driver_, [this] {
      finish_frees();
      allocator_.reset();
    });
  }

  [[nodiscard]] driver& device() const noexcept { return *driver_; }
  [[nodiscard]] reuse reuses() const noexcept { return allocator_->reuses; }

  /// Null if the allocator is exhausted and gives no reason.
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

  /// The stream on which to free blocks whose work is done.
  stream_ref idle_stream() {
    if (!idle_stream_) create_idle_stream();
    idle_stream_used_ = true;
    return idle_stream_.get();
  }

  /// Waits for the frees on that stream, so that other streams can have their memory. False if
  /// there were none since the last call.
  [[gnu::cold]] bool finish_frees() {
    if (idle_stream_) driver_->synchronize(idle_stream_.get());
    return std::exchange(idle_stream_used_, false);
  }

  void trim() { allocator_->trim(); }
  void enable_peer_access(int peer) { allocator_->enable_peer_access(peer); }

  std::mutex mutex;

 private:
  [[gnu::cold]] void create_idle_stream() { idle_stream_ = make_stream(driver_); }

  driver_ptr driver_;
  owned_stream idle_stream_;
  bool idle_stream_used_ = false;
  std::unique_ptr<any_allocator> allocator_;
};

}  // namespace ferry::detail
