#pragma once

#include <ferry/allocator/detail/attachment.hpp>
#include <ferry/backend/detail/handles.hpp>
#include <ferry/core/detail/peak_counter.hpp>
#include <ferry/core/error.hpp>
#include <ferry/pinned/policy.hpp>
#include <ferry/pinned/registered.hpp>

#include <concepts>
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
  explicit pinned_store(driver_ptr device) noexcept : driver_{std::move(device)} {}
  virtual ~pinned_store() = default;

  /// Call it with the device entered.
  void* allocate(std::size_t bytes, pinned_use use) {
    const std::lock_guard lock{mutex_};
    void* data = nullptr;
    try {
      data = ask(bytes, use);
    } catch (const std::bad_alloc&) {
      data = nullptr;
    }
    if (data == nullptr)
      fail(errc::out_of_memory, "no pinned memory, with ", usage.level(), " bytes in use");
    try {
      check(data, bytes, use);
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

  peak_counter usage;

 private:
  virtual void* ask(std::size_t bytes, pinned_use use) = 0;
  virtual void give_back(void* data, std::size_t bytes) noexcept = 0;
  [[nodiscard]] virtual bool thread_safe() const noexcept = 0;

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
  void* ask(std::size_t bytes, [[maybe_unused]] pinned_use use) override {
    if constexpr (std::same_as<Policy, pinned::registered>) {
      if (use == pinned_use::staging) return allocate_staging(policy_, bytes);
    }
    return policy_.allocate(bytes, device_alignment);
  }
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

}  // namespace ferry::detail
