#pragma once

#include <pthread.h>

#include <atomic>

namespace ferry::detail {

/// Detects that its owner is used in the child of a `fork()`. The child has a copy of the owner,
/// but none of its threads, and cannot use CUDA.
class fork_guard {
 public:
  [[nodiscard]] bool in_forked_child() const noexcept {
    return forks_->load(std::memory_order_relaxed) != forks_at_construction_;
  }

 private:
  static const std::atomic<unsigned>* counter() noexcept {
    static std::atomic<unsigned> forks{0};
    [[maybe_unused]] static const int status = ::pthread_atfork(nullptr, nullptr, [] { ++forks; });
    return &forks;
  }

  const std::atomic<unsigned>* forks_ = counter();
  unsigned forks_at_construction_ = *forks_;
};

}  // namespace ferry::detail
