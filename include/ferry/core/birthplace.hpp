#pragma once

#include <pthread.h>

#include <atomic>

namespace ferry::detail {

/// The process that made an object. A forked child has a copy of the object, but none of its
/// threads and no use of CUDA.
class birthplace {
 public:
  [[nodiscard]] bool is_parent() const noexcept {
    return forks_->load(std::memory_order_relaxed) != forks_at_birth_;
  }

 private:
  static const std::atomic<unsigned>* counter() noexcept {
    static std::atomic<unsigned> forks{0};
    [[maybe_unused]] static const int status = ::pthread_atfork(nullptr, nullptr, [] { ++forks; });
    return &forks;
  }

  const std::atomic<unsigned>* forks_ = counter();
  unsigned forks_at_birth_ = *forks_;
};

}  // namespace ferry::detail
