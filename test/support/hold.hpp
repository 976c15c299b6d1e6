#pragma once

#include <ferry/core/stream_ref.hpp>

#include <chrono>

namespace test {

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

  struct flags;

 private:
  flags* flags_;
};

}  // namespace test
