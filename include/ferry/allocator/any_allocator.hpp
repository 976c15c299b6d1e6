#pragma once

#include <ferry/allocator/attachment.hpp>
#include <ferry/allocator/policy.hpp>
#include <ferry/backend/handles.hpp>

#include <concepts>
#include <cstddef>
#include <utility>

namespace ferry::detail {

/// An allocator policy, with its type erased: a buffer's type does not depend on it.
class any_allocator {
 public:
  virtual ~any_allocator() = default;

  virtual void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) = 0;
  virtual void deallocate(stream_ref stream, void* data, std::size_t bytes,
                          std::size_t alignment) noexcept = 0;
  virtual void trim() = 0;
  [[nodiscard]] virtual bool stream_ordered() const noexcept = 0;
};

template <class Policy>
concept declares_stream_order = Policy::stream_ordered;

template <allocator_policy Policy>
class erased_allocator final : public any_allocator {
 public:
  erased_allocator(Policy policy, [[maybe_unused]] const driver_ptr& device)
      : policy_{std::move(policy)} {
    if constexpr (std::derived_from<Policy, attachment>) attach(policy_, device);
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

  [[nodiscard]] bool stream_ordered() const noexcept override {
    return declares_stream_order<Policy>;
  }

 private:
  Policy policy_;
};

}  // namespace ferry::detail
