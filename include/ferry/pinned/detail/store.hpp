#pragma once

#include <ferry/backend/attachable.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/peak_counter.hpp>
#include <ferry/core/error.hpp>
#include <ferry/core/options.hpp>
#include <ferry/pinned/policy.hpp>
#include <ferry/pinned/registered.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <utility>

namespace ferry::detail {

enum class pinned_use : bool { staging, buffer };

/// A pinned policy, with its type erased, for any thread.
class pinned_store {
 public:
  pinned_store(driver_ptr device, bool thread_safe) noexcept
      : driver_{std::move(device)}, thread_safe_{thread_safe} {}
  virtual ~pinned_store() = default;

  /// Call it with the device entered.
  [[gnu::cold]] void* allocate(std::size_t bytes, pinned_use use) {
    const std::lock_guard lock{mutex_};
    void* data = nullptr;
    try {
      data = policy_allocate(bytes, use);
    } catch (const std::bad_alloc&) {
      data = nullptr;
    }
    if (data == nullptr)
      fail(errc::out_of_memory, "no pinned memory, with ", usage.level(), " bytes in use");
    try {
      check(data, bytes, use);
    } catch (...) {
      policy_deallocate(data, bytes);
      throw;
    }
    usage.add(bytes);
    return data;
  }

  [[gnu::cold]] void deallocate(void* data, std::size_t bytes) noexcept {
    usage.subtract(bytes);
    tear_down(*driver_, [&, this] {
      std::unique_lock lock{mutex_};
      // Unpinning waits for the whole device, so other threads should not wait for it.
      if (thread_safe_) lock.unlock();
      policy_deallocate(data, bytes);
    });
  }

  peak_counter usage;

 private:
  virtual void* policy_allocate(std::size_t bytes, pinned_use use) = 0;
  virtual void policy_deallocate(void* data, std::size_t bytes) noexcept = 0;

  void check(const void* data, std::size_t bytes, pinned_use use) {
    const location found = driver_->locate(data);
    if (found.kind != space::pinned || found.end - address_of(data) < bytes ||
        address_of(data) % device_alignment != 0) {
      fail(errc::invalid_argument,
           "the pinned policy gave memory that is not pinned in one piece and aligned to ",
           device_alignment);
    }
    if (use == pinned_use::staging && !found.same_address &&
        driver_->kernels_reach_pinned_memory()) {
      fail(errc::invalid_argument, "the pinned policy gave memory that kernels cannot reach");
    }
  }

  driver_ptr driver_;
  bool thread_safe_;
  std::mutex mutex_;
};

template <pinned_policy Policy>
class erased_pinned final : public pinned_store {
 public:
  erased_pinned(Policy&& policy, const driver_ptr& device, const options& sizes)
      : pinned_store{device, pinned::enable_concurrent_calls<Policy>}, policy_(std::move(policy)) {
    attach_policy(policy_, device, sizes);
  }

 private:
  void* policy_allocate(std::size_t bytes, [[maybe_unused]] pinned_use use) override {
    if constexpr (pinned::enable_allocate_staging<Policy>) {
      if (use == pinned_use::staging) return policy_.allocate_staging(bytes, device_alignment);
    }
    return policy_.allocate(bytes, device_alignment);
  }
  void policy_deallocate(void* data, std::size_t bytes) noexcept override {
    policy_.deallocate(data, bytes, device_alignment);
  }

  Policy policy_;
};

/// A dry run replaces a policy that is not attachable, since that would pin real memory.
template <pinned_policy Policy>
[[gnu::cold]] std::shared_ptr<pinned_store> erase_pinned(Policy policy, const driver_ptr& device,
                                                         const options& sizes) {
  if constexpr (!wants_device<Policy>) {
    if (device->dry()) return erase_pinned(pinned::registered{}, device, sizes);
  }
  return std::make_shared<erased_pinned<Policy>>(std::move(policy), device, sizes);
}

}  // namespace ferry::detail
