#pragma once

// An engine's pinned memory: its policy, counted, and the idle buffers that wait for reuse.

#include <ferry/allocator/any_allocator.hpp>
#include <ferry/allocator/attachment.hpp>
#include <ferry/backend/handles.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/gauge.hpp>
#include <ferry/pinned/policy.hpp>
#include <ferry/pinned/registered.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

namespace ferry::detail {

/// A pinned policy, with its type erased, for any thread.
class pinned_store {
 public:
  explicit pinned_store(driver_ptr device) noexcept : driver_{std::move(device)} {}
  virtual ~pinned_store() = default;

  /// Call it with the device entered.
  void* allocate(std::size_t bytes) {
    const std::lock_guard lock{mutex_};
    void* data = nullptr;
    try {
      data = ask(bytes);
    } catch (const std::bad_alloc&) {
      data = nullptr;
    }
    if (data == nullptr)
      fail(errc::out_of_memory, "no pinned memory, with ", usage.level(), " bytes in use");
    try {
      check(data, bytes);
    } catch (...) {
      give_back(data, bytes);
      throw;
    }
    usage.add(bytes);
    return data;
  }

  void deallocate(void* data, std::size_t bytes) noexcept {
    usage.subtract(bytes);
    tear_down(*driver_, [&, this] {
      std::unique_lock lock{mutex_};
      // Unpinning waits for the whole device, and ferry's own policy needs no lock.
      if (thread_safe()) lock.unlock();
      give_back(data, bytes);
    });
  }

  gauge usage;

 private:
  virtual void* ask(std::size_t bytes) = 0;
  virtual void give_back(void* data, std::size_t bytes) noexcept = 0;
  [[nodiscard]] virtual bool thread_safe() const noexcept = 0;

  void check(const void* data, std::size_t bytes) {
    const location found = driver_->locate(data);
    if (found.kind != space::pinned || found.end - address_of(data) < bytes ||
        address_of(data) % device_alignment != 0) {
      fail(errc::invalid_argument,
           "the pinned policy gave memory that is not pinned in one piece and aligned to ",
           device_alignment);
    }
  }

  driver_ptr driver_;
  std::mutex mutex_;
};

template <pinned_policy Policy>
class erased_pinned final : public pinned_store {
 public:
  erased_pinned(Policy policy, const driver_ptr& device)
      : pinned_store{device}, policy_{std::move(policy)} {
    if constexpr (std::derived_from<Policy, attachment>) attach(policy_, device, 0);
  }

 private:
  void* ask(std::size_t bytes) override { return policy_.allocate(bytes, device_alignment); }
  void give_back(void* data, std::size_t bytes) noexcept override {
    policy_.deallocate(data, bytes, device_alignment);
  }
  [[nodiscard]] bool thread_safe() const noexcept override {
    return std::same_as<Policy, pinned::registered>;
  }

  Policy policy_;
};

/// In a dry run a user's policy is never called, since it would pin real memory.
template <pinned_policy Policy>
std::shared_ptr<pinned_store> erase_pinned(Policy policy, const driver_ptr& device) {
  if constexpr (!std::derived_from<Policy, attachment>) {
    if (device->dry()) return erase_pinned(pinned::registered{}, device);
  }
  return std::make_shared<erased_pinned<Policy>>(std::move(policy), device);
}

/// The allocator under the heap of pinned buffers. It keeps finished blocks for the next buffer of
/// the same size, and past `cap` bytes frees the oldest.
class pinned_cache final : public any_allocator {
 public:
  pinned_cache(std::shared_ptr<pinned_store> store, std::size_t cap) noexcept
      : store_{std::move(store)}, cap_{cap} {}
  pinned_cache(const pinned_cache&) = delete;
  pinned_cache& operator=(const pinned_cache&) = delete;
  ~pinned_cache() override { shrink_to(0); }

  void* allocate(stream_ref, std::size_t bytes, std::size_t) override {
    for (auto at = idle_.end(); at != idle_.begin();) {
      if ((--at)->bytes != bytes) continue;
      void* const data = at->data;
      idle_.erase(at);
      idle_bytes_ -= bytes;
      return data;
    }
    try {
      return store_->allocate(bytes);
    } catch (const error& failure) {
      if (failure.code() != errc::out_of_memory || idle_.empty()) throw;
    }
    shrink_to(0);
    return store_->allocate(bytes);
  }

  void deallocate(stream_ref, void* data, std::size_t bytes, std::size_t) noexcept override {
    if (bytes > cap_ || !attempt([&, this] { idle_.push_back({data, bytes}); })) {
      store_->deallocate(data, bytes);
      return;
    }
    idle_bytes_ += bytes;
    shrink_to(cap_);
  }

  void trim() override { shrink_to(0); }

 private:
  struct idle_block {
    void* data;
    std::size_t bytes;
  };

  void shrink_to(std::size_t bytes) noexcept {
    auto kept = idle_.begin();
    for (; idle_bytes_ > bytes; ++kept) {
      store_->deallocate(kept->data, kept->bytes);
      idle_bytes_ -= kept->bytes;
    }
    idle_.erase(idle_.begin(), kept);
  }

  std::shared_ptr<pinned_store> store_;
  std::size_t cap_;
  std::vector<idle_block> idle_;
  std::size_t idle_bytes_ = 0;
};

}  // namespace ferry::detail
