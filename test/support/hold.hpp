#pragma once

#include <ferry/core/stream_ref.hpp>

#include <array>
#include <chrono>

namespace test {

/// Queues a kernel that makes an illegal access, after which the process cannot use CUDA.
void queue_crash(ferry::stream_ref stream);

/// Queues a kernel that ends when `*flag` is 1, and sets it to 2. After 5 s it gives up.
void queue_wait_for(ferry::stream_ref stream, int* flag);

/// Keeps a stream of either backend busy, since races hide on an idle one.
///
/// A brief hold ends by itself, so a call under test may wait for it. A long one shows that a call
/// does not wait: `active()` is still true after the call.
class hold {
 public:
  static constexpr std::chrono::milliseconds briefly{60};
  static constexpr std::chrono::milliseconds until_released{20'000};

  hold(ferry::stream_ref stream, std::chrono::milliseconds limit);
  hold(const hold&) = delete;
  hold& operator=(const hold&) = delete;
  ~hold() { release(); }

  void release() noexcept;
  [[nodiscard]] bool active() const noexcept;

  struct flags {
    int released;
    int ended;
  };

 private:
  void queue_spin(ferry::stream_ref stream, std::chrono::nanoseconds limit) const;

  // They are never reused or unpinned: a hold may be destroyed before its stream has reached it.
  static inline std::array<flags, 65536> all_flags{};

  flags* flags_;
};

}  // namespace test
