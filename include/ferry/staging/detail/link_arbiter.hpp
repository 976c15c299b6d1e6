#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <thread>
#include <utility>

namespace ferry::detail {

/// A long transfer's turn on one direction of a link. One fills that link. Several at once would
/// only push each other's rings out of the shared cache, which slows all their threads.
///
/// Invariant: nobody waits for a transfer that has stopped. A turn lapses unless each finished
/// chunk renews it, and it excludes nobody whose patience has run out. So it decides speed alone.
class turn {
 public:
  using clock = std::chrono::steady_clock;
  /// When the current turn lapses.
  using link = std::atomic<clock::time_point>;

  /// The process's record of that link.
  static link& link_of(int device, bool down) noexcept {
    static std::array<link, 64> links{};
    return links[(2 * static_cast<std::size_t>(device) + (down ? 1 : 0)) % links.size()];
  }

  /// About the time that the driver would take for so much pageable memory.
  static constexpr clock::duration patience_for(std::size_t bytes) noexcept {
    return std::chrono::nanoseconds{bytes / 10};
  }

  /// Of a transfer that takes none.
  turn() = default;

  /// Waits for it, unless that takes longer than `patience`.
  turn(link& shared, clock::duration patience,
       clock::duration lease = std::chrono::milliseconds{2}) noexcept
      : lease_{lease} {
    const clock::time_point start = clock::now();
    for (clock::time_point now = start; now - start <= patience; now = clock::now()) {
      clock::time_point lapse = shared.load();
      if (lapse <= now && shared.compare_exchange_strong(lapse, now + lease)) {
        link_ = &shared;
        lapse_ = now + lease;
        return;
      }
      std::this_thread::sleep_for(std::chrono::microseconds{50});
    }
  }

  turn(const turn&) = delete;
  turn& operator=(const turn&) = delete;
  ~turn() { end(); }

  [[nodiscard]] bool held() const noexcept { return link_ != nullptr; }

  /// A chunk is finished, and so many are left. The next transfer starts beside the last few.
  void advance(std::size_t chunks_left) noexcept {
    if (!held()) return;
    if (chunks_left <= 3) {
      end();
      return;
    }
    const clock::time_point later = clock::now() + lease_;
    if (link_->compare_exchange_strong(lapse_, later)) {
      lapse_ = later;
    } else {
      link_ = nullptr;
    }
  }

 private:
  void end() noexcept {
    if (held()) std::exchange(link_, nullptr)->compare_exchange_strong(lapse_, {});
  }

  link* link_ = nullptr;
  clock::time_point lapse_;
  clock::duration lease_{};
};

}  // namespace ferry::detail
