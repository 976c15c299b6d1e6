#pragma once

#include <ferry/allocator/detail/attachment.hpp>
#include <ferry/allocator/detail/reuse_events.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/allocator/pooled.hpp>
#include <ferry/backend/detail/handles.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <utility>

namespace ferry::detail {

/// When an allocator may have a block back.
enum class reuse : unsigned char { when_done, in_stream_order, at_once };

/// An allocator policy, with its type erased: a buffer's type does not depend on it.
class any_allocator {
 public:
  virtual ~any_allocator() = default;

  virtual void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) = 0;
  virtual void deallocate(stream_ref stream, void* data, std::size_t bytes,
                          std::size_t alignment) noexcept = 0;
  virtual void trim() = 0;
  /// Lets another device's copies reach its memory directly, if that affects nobody else.
  virtual void open_to(int /*peer*/) {}
  /// Gives back what a cache holds beyond so many bytes. Any thread may call it at any time.
  virtual void keep_at_most(std::size_t /*bytes*/) noexcept {}
  [[nodiscard]] virtual reuse reuses() const noexcept { return reuse::when_done; }
  /// Null unless it reuses at once.
  [[nodiscard]] virtual std::unique_ptr<reuse_events> make_reuse_events() const { return nullptr; }
};

template <class Policy>
concept declares_stream_order = Policy::stream_ordered;

template <allocator_policy Policy>
class erased_allocator final : public any_allocator {
 public:
  erased_allocator(Policy policy, [[maybe_unused]] const driver_ptr& device,
                   [[maybe_unused]] std::size_t budget)
      : policy_{std::move(policy)} {
    if constexpr (std::derived_from<Policy, attachment>) attach(policy_, device, budget);
  }

  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) override {
    return policy_.allocate(stream, bytes, alignment);
  }

  void deallocate(stream_ref stream, void* data, std::size_t bytes,
                  std::size_t alignment) noexcept override {
    policy_.deallocate(stream, data, bytes, alignment);
  }

  void trim() override {
    if constexpr (requires { policy_.trim(); }) policy_.trim();
  }

  void open_to([[maybe_unused]] int peer) override {
    if constexpr (std::derived_from<Policy, allocator::pooled>) open_pool(policy_, peer);
  }

  [[nodiscard]] reuse reuses() const noexcept override {
    if (std::derived_from<Policy, reuses_at_once>) return reuse::at_once;
    return declares_stream_order<Policy> ? reuse::in_stream_order : reuse::when_done;
  }

  [[nodiscard]] std::unique_ptr<reuse_events> make_reuse_events() const override {
    if constexpr (std::derived_from<Policy, reuses_at_once>) {
      return std::make_unique<typename Policy::reuse_event_store>();
    } else {
      return nullptr;
    }
  }

 private:
  Policy policy_;
};

/// In a dry run a user's allocator is never called, since it would take real memory.
template <allocator_policy Policy>
std::unique_ptr<any_allocator> erase_allocator(Policy policy, const driver_ptr& device,
                                               std::size_t budget) {
  if constexpr (!std::derived_from<Policy, attachment>) {
    if (device->dry()) return erase_allocator(allocator::pooled{}, device, budget);
  }
  return std::make_unique<erased_allocator<Policy>>(std::move(policy), device, budget);
}

}  // namespace ferry::detail
